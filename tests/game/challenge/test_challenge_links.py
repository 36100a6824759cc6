"""Challenge and result links are stored formats."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pupils import ANSWERS, THREE, played

from make24 import BadInput, Undecided, solve
from make24.game.challenge.challenge import read_challenge, set_challenge
from make24.game.challenge.marking import marks_of
from make24.game.challenge.names import name_key, read_name
from make24.game.challenge.tokens import Reader, Writer
from make24.game.challenge.work import read_result
from make24.game.links import link_of
from make24.game.player.settings import Settings, scale_of

# Links of version 1 must always open as they do here.
FIRST_CHALLENGE = "100Z00142NY0LT68ACYT88DD0T6666nPV5d"
FIRST_RESULT = "10172tzwowtrV5qQmq2LqG4045210B8LBN9A8JDH9404O30BOFJ0A0J0A0O41013zTQdP"
FIRST_COUNTDOWN = "101HyqrvCqqS062tyxettyIFqUqXqOqHqVTqFqRqXqQqWqGqRqZqQHw8AqS88B7JwbCqSAFr1Eza6mA"


def test_the_first_challenge_links_open():
    assert read_challenge(FIRST_CHALLENGE) == THREE
    countdown = read_challenge(FIRST_COUNTDOWN)
    assert (countdown.title, countdown.seconds) == ("数学", 600)
    assert [(link_of(puzzle), level, skill) for puzzle, level, skill in countdown.tasks] == [
        ("cards=5+75+3+3+6+2&target=367&rules=countdown", "medium", "multiply"),
        ("cards=7+75+5+10+100+9&target=396&rules=countdown", "expert", "multiply"),
    ]


def test_a_decoy_stays_one_when_rating_takes_too_long(monkeypatch):
    def overdue(*_):
        raise Undecided("search.timed_out", seconds=5)

    monkeypatch.setattr("make24.game.challenge.challenge.rating", overdue)
    tasks = set_challenge(Settings(decoys=True), "slow", 5).tasks
    assert [task.level is None for task in tasks] == [not solve(task.puzzle) for task in tasks]
    assert not all(task.level for task in tasks)


def test_every_level_and_skill_of_a_pool_shares_its_scale():
    pool = {"size": 3, "target": "10"}
    assert scale_of(Settings(**pool)) is scale_of(Settings(**pool, level="hard", skill="add"))


def test_the_first_result_link_opens():
    result = read_result(FIRST_RESULT)
    marks = marks_of(THREE, result)
    assert (result.name, result.challenge_id) == ("李雷", THREE.id)
    assert [(mark.ending, mark.points, mark.seconds) for mark in marks] == [
        ("won", 7, 4),
        ("skipped", 0, 4),
        ("won", 30, 1),
    ]
    assert [[str(step.told) for step in mark.steps] for mark in marks] == [
        ["1 + 3 = 4", "hint", "undo", "(5+7)*(3-1)"],
        ["8 ÷ 3 = 8/3", "“no solution”: wrong", "8/3 * 3 * 8", "skip"],
        ["“no solution”: right"],
    ]


@given(
    st.lists(st.integers(0, 10**15)),
    st.text(st.characters(min_codepoint=32, codec="utf-8"), max_size=9),
)
def test_numbers_and_text_come_back(numbers, words):
    writer = Writer()
    writer.number(*numbers)
    writer.text(words)
    reader = Reader(writer.token())
    assert ([reader.number() for _ in numbers], reader.text(9)) == (numbers, words)
    assert reader.is_done


@pytest.mark.parametrize(
    "settings",
    [
        Settings(),
        Settings(size=3, ops="+ - * ! sqrt", subset=True),
        Settings(faces="ten", decoys=True),
        Settings(cards="-5-5", target="1/2", ops="+ - /"),
        Settings(size=3, target="10-20", whole=True, level="hard"),
    ],
)
def test_a_link_carries_its_puzzles_and_says_which_have_no_solution(settings):
    challenge = set_challenge(settings, "seed", 10, seconds=90, title=" 7B\n maths ")
    assert read_challenge(challenge.token) == challenge
    assert (challenge.title, len(set(challenge.puzzles))) == ("7B maths", 10)
    assert all(bool(solve(puzzle)) == bool(level) for puzzle, level, _ in challenge.tasks)
    assert sum(not task.level for task in challenge.tasks) == (2 if settings.decoys else 0)


def test_links_are_short():
    challenge = set_challenge(Settings(), "seed", 10)
    actions = [action for p in challenge.puzzles for action in (str(solve(p)), "next")]
    attempt, _ = played(*actions, challenge=challenge)
    assert attempt.solved == 10
    assert len(challenge.token) < 90
    assert len(attempt.result(challenge).token) < 220


@pytest.mark.parametrize(
    ("token", "read"), [(FIRST_CHALLENGE, read_challenge), (FIRST_RESULT, read_result)]
)
def test_every_cut_and_every_changed_character_is_refused(token, read):
    for place in range(len(token)):
        with pytest.raises(BadInput, match="cut off"):
            read(token[:place])
        for other in {"0", "z", "é", " "} - {token[place]}:
            with pytest.raises(BadInput):
                read(token[:place] + other + token[place + 1 :])
    with pytest.raises(BadInput, match="later version"):
        read("2" + token[1:])


@given(st.lists(st.integers(0, 60) | st.integers(0, 10**6), max_size=30))
def test_a_sound_token_of_any_numbers_is_read_or_refused(numbers):
    for start, read in (([0, 0, 0, 2, 0, 0], read_challenge), ([1, 33, 0], read_result)):
        writer = Writer()
        writer.number(*start, *numbers)
        try:
            found = read(writer.token())
            assert len(found.tasks) if read is read_challenge else len(marks_of(THREE, found)) <= 3
        except BadInput as error:
            assert str(error)


def test_the_missed_puzzles_are_another_challenge():
    second = THREE.only([1], "x" * 39 + " and more", "seed")
    assert read_challenge(second.token).tasks == THREE.tasks[1:2]
    assert second.id not in (THREE.id, THREE.only([1], second.title, "other").id)
    assert played(ANSWERS[1], challenge=second)[0].tally.points == 50


def test_names():
    assert read_name(" Zoe\u0308\u202e\t\x00 Li\ud83d ") == "Zoë Li"
    assert name_key("ＡＮＮ  lee") == name_key("AnnLee") != name_key("Anne Lee")
    for unfit in ("", " \u200b\u200d", "x" * 41):
        with pytest.raises(BadInput):
            read_name(unfit)


@pytest.mark.parametrize("unfit", [{"count": 0}, {"count": 51}, {"count": 1, "seconds": 10801}])
def test_limits(unfit):
    with pytest.raises(BadInput):
        set_challenge(Settings(), "seed", **unfit)
