"""A round's extras, which are its solutions, rating and points, never get in the way of play."""

from math import inf

import pytest

from make24 import Puzzle, check
from make24.game import recap
from make24.game.difficulty import rating
from make24.game.ordering import simplest_solutions
from make24.game.round import Round
from make24.game.scoring import POINTS
from make24.model.errors import Undecided
from make24.model.rules import PRESETS
from make24.search.deadline import NO_DEADLINE

ADVANCED = PRESETS["advanced"]
VAST = [
    (Puzzle((7, 8, 9, 11, 12, 13), 5765056, ADVANCED), "7^8+9*11+12*13"),
    (Puzzle((2, 3, 4, 5, 6, 7, 8, 30), 2**30 + 33, ADVANCED), "2^30+3+4+5+6+7+8"),
    (
        Puzzle(tuple(10**11 + 7**n for n in range(8)), 8 * 10**11 + 960800),
        "+".join(str(10**11 + 7**n) for n in range(8)),
    ),
]


@pytest.mark.parametrize(("puzzle", "answer"), VAST)
def test_a_right_answer_wins_however_hard_the_puzzle_is_to_search(puzzle, answer):
    game = Round(puzzle)
    assert game.move(answer).kind == "won"
    assert game.points == POINTS[game.recap.rating.level] > 0
    assert any(way in game.found for way in game.recap.solutions)
    assert game.again().kind == "moved"  # the list was cut short, so there may be another way
    assert str(game.skip().message).startswith("One way is")
    assert all(check(way, *puzzle[:3]) for way in game.recap.solutions)


def test_a_search_that_was_cut_short_proves_nothing():
    game = Round(VAST[0][0])
    assert "there may be one" in str(game.skip().message)
    assert (game.recap.more, game.points, game.recap.rating) == (True, 0, None)
    assert str(Round(Puzzle((1, 1, 1, 1))).skip().message) == "That one had no solution."


def test_a_rating_by_one_solution_claims_nothing_about_others():
    game = Round(Puzzle((6, 9, 9, 10)), full_recap=False)
    game.move("10/6*9+9")
    assert str(game.recap.rating.reason) == "going by one solution"


def test_points_stay_as_they_were_won():
    puzzle = Puzzle((1, 2, 3, 4))
    points = set()
    for is_full in (True, False):
        game = Round(puzzle, full_recap=is_full)
        game.move("4/(1/2/3)")
        assert Round(puzzle, game.progress, full_recap=not is_full).points == game.points
        points.add(game.points)
    assert len(points) == 2


def test_an_ordinary_hand_needs_no_budget(monkeypatch):
    monkeypatch.setattr(recap, "MAX_TICKS", 0)
    assert recap.quick_rating(Puzzle((1, 2, 3, 4))) == rating(Puzzle((1, 2, 3, 4)))
    assert recap.quick_rating(Puzzle((3, 5, 7, 11, 13), 997, ADVANCED)) is None


def test_skip_shows_some_solution_if_the_easiest_takes_too_long(monkeypatch):
    def too_long(*_):
        raise Undecided("game.budget")

    monkeypatch.setattr(recap, "MAX_SECONDS", inf)
    monkeypatch.setattr(recap, "simplest_solutions", too_long)
    puzzle = Puzzle((1, 3, 5, 6, 9))
    assert check(Round(puzzle).skip().message.params["solution"], puzzle)


def test_plain_solutions_are_listed_though_the_search_with_powers_is_too_long(monkeypatch):
    monkeypatch.setattr(recap, "MAX_SECONDS", inf)
    found, more = recap.quick_solutions(Puzzle((1, 2, 3, 4, 5, 6, 7), 24, ADVANCED))
    assert found
    assert more


def test_the_simplest_solution_does_not_depend_on_how_many_are_wanted():
    for hand in [(2, 4, 8, 10), (2, 3, 4, 6, 12), (1, 2, 5, 7, 9)]:
        [one], _ = simplest_solutions(Puzzle(hand), NO_DEADLINE, 1)
        assert one == simplest_solutions(Puzzle(hand), NO_DEADLINE, 50)[0][0]
