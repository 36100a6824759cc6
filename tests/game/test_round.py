"""A round's extras, which are its solutions, rating and points, never get in the way of play."""

import json

import pytest

import make24
from make24 import BadInput, Rules, check
from make24.game import recap
from make24.game.difficulty import rating
from make24.game.ordering import simplest_solutions
from make24.game.round import MAX_WAYS, POINTS, Progress, Round
from make24.model.operators import SPELLINGS
from make24.model.puzzle import Puzzle
from make24.model.rules import PRESETS
from make24.search.deadline import NO_DEADLINE, Deadline

ADVANCED = PRESETS["advanced"]
VAST = [
    (Puzzle((7, 8, 9, 11, 12, 13), 5765056, ADVANCED), "7^8+9*11+12*13"),
    (Puzzle((2, 3, 4, 5, 6, 7, 8, 30), 2**30 + 33, ADVANCED), "2^30+3+4+5+6+7+8"),
    (
        Puzzle(tuple(10**11 + 7**n for n in range(8)), 8 * 10**11 + 960800),
        "+".join(str(10**11 + 7**n) for n in range(8)),
    ),
]


def stopped():
    deadline = Deadline()
    deadline.stop()
    return deadline


@pytest.mark.parametrize(("puzzle", "answer"), VAST)
def test_a_right_answer_wins_however_hard_the_puzzle_is_to_search(puzzle, answer):
    game = Round(puzzle, deadline=stopped())
    assert game.move(answer).kind == "won"
    assert game.points == POINTS[game.rating.level] > 0
    assert any(map(game.is_found, game.solutions))
    assert game.again().kind == "moved"  # the list was cut short, so there may be another way
    assert game.skip().message.startswith("One way is")
    assert all(check(way, *puzzle[:3]) for way in game.solutions)


def test_a_search_that_was_cut_short_proves_nothing():
    game = Round(VAST[0][0], deadline=stopped())
    assert "there may be one" in game.skip().message
    assert (game.more_solutions, game.points, game.rating) == (True, 0, None)
    assert Round(Puzzle((1, 1, 1, 1))).skip().message == "That one had no solution."
    assert "cannot work out" in Round(VAST[1][0]).hint().message


def test_a_rating_by_one_solution_claims_nothing_about_others():
    game = Round(Puzzle((6, 9, 9, 10)), review=False)
    game.move("10/6*9+9")
    assert game.rating.reason == "going by one solution"


def test_points_stay_as_they_were_won():
    puzzle = Puzzle((1, 2, 3, 4))
    points = set()
    for reviewed in (True, False):
        game = Round(puzzle, review=reviewed)
        game.move("4/(1/2/3)")
        assert Round(puzzle, game.progress, review=not reviewed).points == game.points
        points.add(game.points)
    assert len(points) == 2


def test_an_ordinary_hand_needs_no_budget(monkeypatch):
    monkeypatch.setattr(recap, "MAX_TICKS", 0)
    assert recap.quick_rating(Puzzle((1, 2, 3, 4))) == rating(Puzzle((1, 2, 3, 4)))
    assert recap.quick_rating(Puzzle((3, 5, 7, 11, 13), 997, ADVANCED)) is None


def test_plain_solutions_are_listed_though_the_search_with_powers_is_too_long():
    found, more = recap.quick_solutions(Puzzle((1, 2, 3, 4, 5, 6, 7), 24, ADVANCED))
    assert found
    assert more


def test_the_simplest_solution_does_not_depend_on_how_many_are_wanted():
    for hand in [(2, 4, 8, 10), (2, 3, 4, 6, 12), (1, 2, 5, 7, 9)]:
        [one], _ = simplest_solutions(Puzzle(hand), NO_DEADLINE, 1)
        assert one == simplest_solutions(Puzzle(hand), NO_DEADLINE, 50)[0][0]


@pytest.mark.parametrize(("spelling", "op"), [*SPELLINGS.items(), ("X", "*"), ("＋", "+")])
def test_a_join_takes_any_spelling_of_an_operation(spelling, op):
    game = Round(Puzzle((8, 3, 5), rules=ADVANCED))
    assert game.move((0, spelling, 1)).kind == "moved"
    assert game.progress.moves == [(0, op, 1)]


def test_an_unknown_operation_is_named():
    with pytest.raises(BadInput, match="'%' is not an operation"):
        Round(Puzzle((4, 6))).move((0, "%", 1))


def test_a_long_move_is_kept_short():
    game = Round(Puzzle((3, 8, 3, 8)))
    assert game.move("3-8/" + "\u3000" * 900 + "3").kind == "moved"
    assert len(json.dumps(game.progress.moves)) < 100
    again = Round(game.puzzle, game.progress)
    assert again.position == game.position
    assert again.move("8/(1/3)").kind == "won"


def test_a_round_keeps_only_so_many_ways():
    puzzle = Puzzle((2, 3, 4, 6, 8, 12))
    game = Round(puzzle, Progress())
    for way, _ in zip(make24.solutions(puzzle.numbers), range(MAX_WAYS), strict=False):
        assert game.move(str(way)).kind == "won"
        said = game.again().message
    assert (game.over, said) == (True, "You have found 50 ways, the most that a round keeps.")


def test_the_terminal_game_ends_with_a_score(run):
    hand = ["7", "8", "9", "11", "12", "13", "--target", 5765056, "--rules", "advanced"]
    done = run("play", *hand, stdin="7^8+9*11+12*13")
    assert (done.returncode, "Score: 50." in done.stdout) == (0, True)


def test_a_winning_chain_is_shown_as_rounds():
    reply = Round(Puzzle((2, 3, 5, 9))).move("9x3=27-5=22+2=24")
    assert (reply.kind, "27 - 5 = 22; 22 + 2 = 24" in reply.message) == ("won", True)


def test_moves_kept_by_the_first_version_still_open():
    game = Round(Puzzle((3, 3, 8, 8, 1)), Progress(["8/3", "3-8/3", "8 / 1/3"]))
    assert sorted(value.value for value in game.position.table) == [1, 24]
    game = Round(Puzzle((-3, 2, 15), rules=Rules("+ ^")), Progress(["-3^2"]))
    assert sorted(value.value for value in game.position.table) == [9, 15]
