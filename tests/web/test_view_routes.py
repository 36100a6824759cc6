"""What the Solve, Study and Worksheets views ask for."""

import shlex
from base64 import b64encode

import pytest

import make24
from make24 import BadInput
from make24.model.cards import hand_text
from make24.web import shapes
from make24.web.work import hand_lists, solving, studying, worksheets


def solve(numbers, **fields):
    return solving.solve(shapes.SolveIn(numbers=numbers, closest=True, **fields))


def preview(**fields):
    return worksheets.preview(shapes.PreviewIn(**fields))


def hands(content, **fields):
    request = shapes.HandsIn(name="mine.csv", content=b64encode(content).decode(), **fields)
    return hand_lists.hands(request)


@pytest.mark.parametrize(
    ("numbers", "fields"),
    [
        ("3 3 8 8", {"whole": True}),
        ("3 3 8 8", {"rules": "krypto"}),
        ("1 2", {"rules": "countdown", "target": "1/2"}),
        ("4 6", {"rules": "krypto", "ops": "+"}),
        ("4 6", {"ops": "+", "whole": True}),
        ("8 3 3 8", {"ordered": True}),
        ("1 5", {"ordered": True, "ops": "+ - * / !", "subset": True}),
        ("1 1 2 5", {}),
    ],
)
def test_the_looser_rules_can_be_asked_for(numbers, fields):
    first = solve(numbers, **fields)
    assert not first["solvable"]
    assert solve(numbers, **fields | first["looser_rules"])["solvable"]


@pytest.mark.parametrize(("numbers", "skill"), [("3 3 8 8", "fractions"), ("1 1 1 1", None)])
def test_a_rating_can_be_asked_for_apart(numbers, skill):
    whole, unrated = solve(numbers), solve(numbers, unrated=True)
    rated = solving.rate(shapes.LoosenedIn(numbers=numbers))
    assert (unrated["difficulty"], unrated["skill"], rated["skill"]) == (None, None, skill)
    assert unrated | rated == whole


def test_a_preview_refuses_what_is_on_a_page_that_it_does_not_draw():
    groups = [{"name": "Red"}, {"name": "Blue\a"}]
    with pytest.raises(BadInput, match=r"U\+0007"):
        preview(groups=groups, versions=8, count=1, cut_out=True)


def test_solutions_come_a_few_at_a_time():
    parts = [solve("2 4 8 10", offset=offset, limit=6) for offset in (0, 6, 12)]
    assert [way for part in parts for way in part["solutions"]] == solve("2 4 8 10")["solutions"]
    assert [part["more"] for part in parts] == [True, False, False]
    assert parts[2]["solvable"]


def test_an_irrational_closest_value_is_given_by_its_digits():
    assert solve("2 3", ops="^^", target=2)["closest_value"]["maths"]["text"] == "1.732…"


def test_one_study_lists_the_failures_of_each_target(monkeypatch):
    monkeypatch.setattr(studying, "MAX_LISTED", 31 * 20)
    request = shapes.StudyIn(cards="1-5", size=3, targets="0-30", each_target=True)
    each, deck = studying.study(request)["each_target"], make24.study("1-5", 3).hand_list()
    for target in range(31):
        failing = [hand_text(hand) for hand in deck if not make24.solve(hand, target)]
        assert [each["names"][place] for place in each["failing"][target]] == failing[:20]
        assert each["failing_counts"][target] == len(failing)


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        (
            "--cards 1-13 --size 3-4 --target 20-30 --unsolvable 0.2 --ops '+ - *' --unique",
            {"cards": "1-13", "size": "3-4", "target": "20-30", "unsolvable": 0.2}
            | {"ops": "+ - *", "unique": True},
        ),
        ("--rules krypto -n 2 --cut-out", {"rules": "krypto", "count": 2, "cut_out": True}),
        ("--file hands.txt --faces ten", {"hands": "K Q 2 2\n2 3 5 = 10", "faces": "ten"}),
        (
            "--exclude hands.txt --cards 5-6 -n 2",
            {"exclude": "6 6 6 6", "cards": "5-6", "count": 2},
        ),
    ],
)
def test_the_route_makes_what_the_command_does(run, tmp_path, options, fields):
    (tmp_path / "hands.txt").write_text(fields.get("hands") or fields.get("exclude", ""))
    if "hands" not in fields:
        options, fields = f"{options} --seed 7", fields | {"seed": "7"}
    done = run("worksheet", "-o", "a.pdf", "--save", "a.csv", *shlex.split(options))
    assert done.returncode == 0, done.stderr
    assert worksheets.worksheet(shapes.WorksheetIn(**fields)) == (tmp_path / "a.pdf").read_bytes()
    assert preview(**fields, save="csv")["saved"] == (tmp_path / "a.csv").read_text()


def test_own_hands_keep_their_letters():
    sheet = preview(hands="1. k♠ Q 1 A\n2. 4 7 8 8")["pages"][0]
    assert all(f">{letter}<" in sheet for letter in "KQA")
    assert ">13<" not in sheet
    assert hands(b"a,b,c,d\nK,Q,1,1\n")["lines"] == ["K Q 1 1"]


def test_the_lines_of_a_file_read_back_as_they_were():
    rows = [f"{first} 2 3 4 5" for first in range(1, 6)]  # which look numbered
    lines = hands("\n".join(["cards", *map('"[{}]"'.format, rows)]).encode(), column="cards")[
        "lines"
    ]
    read = hand_lists.exclusions("\n".join(lines), "rank")
    assert [hand_text(hand) for hand, _ in read] == rows
    assert "names rules" in hands(b"cards,rules\n1 2 3 4,krypto\n")["notes"][0]
    with pytest.raises(make24.BadInput, match=r"^mine\.csv is not UTF-8 .*“Encoding”"):
        hands("1 2 3 4".encode("utf-16"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"count": "lots"}, "puzzles on a sheet must be a whole number from 1 to 60, not 'lots'"),
        ({"versions": 0}, "versions must be a whole number from 1 to 40"),
        ({"size": "4-7"}, "at most 6 numbers"),
        ({"fractions": True, "rules": "krypto"}, "only whole steps"),
        ({"hands": "4 6", "count": 3, "level": "easy"}, "count and level cannot be used"),
        ({"hands": "4 7 8 8\n1 2 x 4"}, "line 2: 'x' is not a number"),
        ({"hands": "4 6\n" * 61}, "at most 60 hands"),
        ({"exclude": "4 7 8 8\n1 2 x 4"}, "“Hands to keep out”, line 2"),
    ],
)
def test_a_bad_worksheet_gets_plain_words(fields, cause):
    with pytest.raises(make24.BadInput, match=cause):
        preview(**fields)


def test_the_preview_refuses_what_the_pdf_cannot_print():
    assert preview(title="五年级 Ω")["pages"]
    with pytest.raises(BadInput, match="U\\+1F389"):
        preview(title="Year 5 🎉")
