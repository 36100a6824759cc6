"""What a pupil does is noted so that a replay comes to what they saw."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pupils import ANSWERS, THREE, action_of, played

from make24 import BadInput
from make24.game.challenge.attempt import Finish, act
from make24.game.challenge.challenge import Challenge, Task
from make24.game.challenge.desk import Begin, Desk, HandOver, at_desk, restored, stored
from make24.game.challenge.marking import marks_of
from make24.game.challenge.work import MAX_EVENTS, Event, Result, Work, can_keep, read_result
from make24.game.links import read_link
from make24.game.player.actions import InRound, Look
from make24.game.player.settings import MAX_DEALT_CARDS
from make24.model.operators import BINARY, UNARY

SLOT = st.integers(-1, 4)
ACTIONS = (
    st.tuples(SLOT, st.sampled_from(["+", "-", "*", "/", "^", "×"]), SLOT)
    | st.sampled_from(["undo", "undo", "hint", "claim", "skip", "next", "next", "again"])
    | st.sampled_from([*ANSWERS, "5+7", "3-1\n5+7", "12*2", "8/3", "what?", "3*8", "1+3+5+7"])
    | st.just("( " * 25 + "(5 + 7) * (3 - 1)" + " )" * 25)
)
COUNTDOWN = Challenge(
    (Task(read_link("cards=100+5+2+1&target=507&rules=countdown"), "easy", None),)
)


def marks(attempt, challenge=THREE):
    return marks_of(challenge, read_result(attempt.result(challenge).token))


@given(st.lists(ACTIONS, max_size=40), st.integers(0, 30))
def test_a_replay_agrees_with_the_game(actions, detours):
    attempt, _ = played("hint", *[(0, "+", 1), "undo"] * detours, *actions)
    replayed = marks(attempt)
    assert sum(mark.points for mark in replayed) == attempt.tally.points
    assert sum(mark.ending == "won" for mark in replayed) == attempt.solved
    assert sum(mark.ending != "unfinished" for mark in replayed) == attempt.done
    if attempt.turn:
        assert replayed[-1].helps == attempt.turn.progress.helps


def test_help_that_is_heard_again_is_free_in_the_replay_too():
    attempt, _ = played("claim", "no solution", "hint", (0, "+", 1), "undo", "hint", ANSWERS[0])
    [mark] = marks(attempt)
    assert (mark.helps, mark.points, attempt.tally.points) == (2, 5, 5)


def test_endless_trying_keeps_a_link_short_and_its_hints():
    attempt, _ = played("hint", *[(0, "+", 1), "undo"] * 100, (2, "+", 3), "3-1", "12*2")
    [mark] = marks(attempt)
    assert (mark.ending, mark.helps, len(mark.steps) + mark.left_out) == ("won", 1, 204)
    assert len(mark.steps) <= MAX_EVENTS


def test_a_link_has_a_place_for_every_move_of_the_board():
    for slot in range(MAX_DEALT_CARDS):
        assert all(can_keep((slot, op, slot)) for op in UNARY)
        assert all(can_keep((slot, op, (slot + 1) % MAX_DEALT_CARDS)) for op in BINARY)


def test_steps_on_one_card_are_replayed_however_many_stand():
    puzzle = read_link("cards=1+3&ops=%2B+!+neg")
    challenge = Challenge((Task(puzzle, "easy", "advanced"),))
    attempt, _ = played(*[(0, "neg", 0)] * 60, (0, "+", 1), (1, "!", 1), challenge=challenge)
    [mark] = marks(attempt, challenge)
    assert (attempt.solved, mark.ending, mark.points, len(mark.steps)) == (1, "won", 10, 62)


def test_no_score_can_be_claimed():
    works = [Work([Event("move", "24"), Event("move", "8*3"), Event("skip")])]
    works += [Work([Event("claim"), Event("skip"), Event("move", ANSWERS[1])])]
    found = marks_of(THREE, Result(THREE.id, "Eve", works))
    assert [(mark.ending, mark.points) for mark in found] == [("skipped", 0)] * 2
    for impossible in ([Work(), Work()], works * 2):
        with pytest.raises(BadInput, match="damaged"):
            marks_of(THREE, Result(THREE.id, "Eve", impossible))


def test_a_time_limit_ends_it_and_a_late_answer_does_not_count():
    timed = replace(THREE, seconds=60)
    attempt, screen = played(ANSWERS[0], "next", challenge=timed)
    assert screen["run"]["seconds_left"] == 58
    attempt, screen = act(timed, attempt, action_of(ANSWERS[1]), 5000)
    assert (attempt.is_over, screen["round"]) == (True, None)
    found = [(mark.ending, mark.seconds) for mark in marks(attempt, timed)]
    assert found == [("won", 1), ("unfinished", 58)]


def test_putting_the_clock_back_wins_no_time():
    timed = replace(THREE, seconds=60)
    attempt, _ = played(challenge=timed)
    for now in (50, -1000, -995):
        attempt, _ = act(timed, attempt, Look(), now)
    assert attempt.seconds_left == 5


def test_a_near_miss_on_the_table_counts_at_the_end():
    attempt, _ = played((0, "*", 1), "finish", challenge=COUNTDOWN)
    [mark] = marks(attempt, COUNTDOWN)
    assert (mark.ending, mark.points, mark.answer) == ("near", 5, "100 × 5")


def test_an_action_leaves_the_earlier_state_as_it_was():
    attempt, _ = played("hint")
    for given_action in (ANSWERS[0], "finish"):
        act(THREE, attempt, action_of(given_action), 9)
    assert attempt == played("hint")[0]


def test_no_level_gives_a_decoy_away():
    assert played()[1]["round"]["level"] is None
    assert played(challenge=replace(THREE, has_decoys=False))[1]["round"]["level"] == "easy"


def test_a_second_tap_on_a_table_that_has_moved_on_does_nothing():
    attempt, screen = played()
    for kind in ("skip", "next", "skip"):
        attempt, _ = act(THREE, attempt, InRound(kind, position=screen["position"]), 1)
    assert [mark.ending for mark in marks(attempt)] == ["skipped"]


def at(desk, *actions):
    for action in actions:
        desk, _ = at_desk(THREE, desk, action, 0)
        desk = restored(json.loads(json.dumps(stored(desk))), THREE)
    return desk


def test_a_pupil_cannot_start_again_and_the_next_loses_no_result():
    desk = at(Desk(), Begin("Ann"), InRound("hint"), InRound("move", (0, "+", 1)))
    assert at(desk, Begin("Ann"), Begin("Bo"), HandOver()) == desk
    desk = at(desk, Finish(), HandOver())
    with pytest.raises(BadInput, match="already played"):
        at(desk, Begin("ann "))
    desk = at(desk, Begin("Bo"), Finish(), HandOver(), HandOver())
    results = list(map(read_result, desk.earlier))
    assert [(r.name, marks_of(THREE, r)[0].helps) for r in results] == [("Ann", 1), ("Bo", 0)]


@pytest.mark.parametrize(
    "change", [{"works": []}, {"name": "\n"}, {"works": [{"events": [["move", [0, "+", 9]]]}]}]
)
def test_a_damaged_desk_is_refused(change):
    data = json.loads(json.dumps(stored(at(Desk(), Begin("Ann")))))
    data["attempt"] |= change
    with pytest.raises(BadInput):
        restored(data, THREE)
