from dataclasses import asdict
from itertools import combinations_with_replacement

import pytest

import make24
from make24 import Puzzle
from make24.game.hints import way_on
from make24.game.progress import Progress
from make24.game.round import Round
from make24.model.rules import PRESETS
from make24.search.deadline import NO_DEADLINE


def said(game):
    return str(game.hint().message)


def values_made(solution):
    return sorted(step.value for step in solution.steps())


def follow_hints(game):
    while not game.over:
        *_, next_move = (game.hint().message for _ in range(3))
        reply = game.move(next_move.params["step"])
        assert reply.kind != "wrong", reply.message
        assert Round(game.puzzle, game.progress).board.position == game.board.position
    return game.board.solution


@pytest.mark.parametrize(
    ("puzzle", "strategy"),
    [
        (Puzzle((4, 7, 8, 8)), "Keep the 4 for last. Can the others make 6?"),
        (Puzzle((6, 9, 9, 10)), "Keep the 9 for last. Can the others make 15?"),
        (
            Puzzle((7, 7, 12, 13)),
            "Can you make 25 with some of the cards, and 1 with the others?",
        ),
        (
            Puzzle((100, 3, 9, 1), 927, PRESETS["countdown"]),
            "Keep the 9 for last. Can some of the others make 103?",
        ),
        (Puzzle((-4, 6), -24), "One step will do it. Which operation makes −24?"),
    ],
)
def test_the_first_hint_is_a_strategy(puzzle, strategy):
    assert said(Round(puzzle)) == strategy


def test_steps_are_whole_from_here_even_after_a_fraction():
    game = Round(Puzzle((6, 9, 9, 10, 1, 2), 12))
    game.move("1/2")
    steps = way_on(game.board.position.table, game.puzzle, game.found, NO_DEADLINE)
    assert all(step.den == 1 for step in steps)


def test_following_the_hints_leads_to_the_easiest_solution():
    for puzzle in map(Puzzle, combinations_with_replacement(range(1, 11), 4)):
        if easiest := make24.solve(puzzle, easiest=True):
            assert values_made(follow_hints(Round(puzzle))) == values_made(easiest)


@pytest.mark.parametrize("hand", [(2, 4, 8, 10), (2, 2, 4, 8), (3, 3, 6, 6), (1, 2, 3, 4)])
def test_hints_lead_to_each_way_that_is_not_yet_found(hand):
    game = Round(Puzzle(hand))
    follow_hints(game)
    while game.again().kind == "moved":
        follow_hints(game)
    assert len(game.progress.found) == len(list(make24.solutions(hand)))


def test_a_way_that_was_found_is_a_dead_end():
    game = Round(Puzzle((1, 3, 5, 7)))
    game.move("(7+5)*(3-1)")
    game.again()
    game.move("7+5")
    assert said(game) == "No new way goes on from here. Undo your last move."
    assert str(game.skip().message) == "One way is (5 + 1) × (7 − 3)."


def test_a_sentence_is_charged_once():
    game = Round(Puzzle((3, 3, 8, 8)))
    for _ in range(2):
        said(game)
        game.move("3+3")
        assert len({said(game) for _ in range(4)}) == 1
        game.claim()
        game.undo()
        game = Round(game.puzzle, Progress(**asdict(game.progress)))
        assert game.progress.helps == 3


def test_a_last_step_is_not_sold_three_times():
    game = Round(Puzzle((4, 6)))
    assert [said(game) for _ in range(4)][1:] == ["Try 6 × 4 to make 24."] * 3
    assert game.progress.helps == 2


def test_a_claim_at_a_dead_end_is_about_the_cards_as_dealt():
    game = Round(Puzzle((3, 3, 8, 8)))
    game.move("3+3")
    assert "about the cards as dealt" in str(game.move("no solution").message)


def test_a_rounded_result_is_told_so():
    game = Round(Puzzle((3, 3, 8, 8)))
    assert str(game.move("8/3=2.67").message) == "2.67 is not exact: use 8/3."
