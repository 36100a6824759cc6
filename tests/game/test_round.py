import json

import pytest

import make24
from make24 import BadInput, Puzzle, Rules
from make24.game.progress import MAX_WAYS, Progress
from make24.game.round import Round
from make24.model.operators import SPELLINGS
from make24.model.rules import PRESETS
from make24.search.deadline import Deadline

ADVANCED = PRESETS["advanced"]


def heard(reply):
    return reply.kind, str(reply.message)


def test_a_round_by_joining_and_undoing():
    game = Round(Puzzle((3, 3, 8, 8)))
    assert heard(game.move((2, "/", 1))) == ("moved", "8 ÷ 3 = 8/3")
    assert game.move((2, "+", 0)).kind == "wrong"  # that slot is empty now
    game.move((0, "+", 1))
    assert heard(game.move((3, "/", 1))) == (
        "wrong",
        "That makes 24/17, not 24. Undo and try again.",
    )
    game.undo()
    game.undo()
    game = Round(game.puzzle, game.progress)  # as the server takes it up again
    assert game.move("3 - 8/3").kind == "moved"
    assert game.move("8 / (1/3) = 24").kind == "won"
    assert (game.over, game.points) == (True, 50)


def test_a_round_keeps_to_its_rules():
    game = Round(Puzzle((3, 3, 8, 8), rules=Rules(whole=True)))
    assert "whole number" in str(game.move((2, "/", 1)).message)
    assert "not allowed" in str(game.move((2, "^", 1)).message)
    assert "not 24" in str(game.move("3+3+8+8").message)
    assert "two numbers" in str(game.move("8").message)
    assert not game.progress.moves
    assert game.claim().kind == "won"
    assert Round(Puzzle((4, 6, 9), rules=PRESETS["countdown"])).move((0, "*", 1)).kind == "won"


def test_hints_come_in_stages_from_where_the_player_is():
    game = Round(Puzzle((3, 3, 8, 8)))
    said = [str(game.hint().message) for _ in range(4)]
    assert said[:3] == [
        "Keep the 8 for last. Can the others make 1/3?",
        "Aim to finish with 8 ÷ (1/3). Make 1/3 by subtracting.",
        "Try 8 ÷ 3 to make 8/3.",
    ]
    assert said[3].endswith("8 ÷ (1/3) = 24.")
    game.move((0, "+", 1))
    game.move((2, "+", 3))
    assert str(game.hint().message) == "This is a dead end. Undo 2 moves."
    assert game.move("8/(3-8/3)").kind == "won"
    assert game.points == 0
    assert "no solution" in str(Round(Puzzle((1, 1, 1, 1))).hint().message)


def test_a_hint_from_an_irrational_value():
    game = Round(Puzzle((2, 2, 2, 6), rules=Rules("+ - * / ^ ^^")))
    game.move((3, "^^", 0))
    assert [str(game.hint().message) for _ in range(4)][-1].endswith("4.898…² = 24.")


def test_another_way_must_really_be_new():
    game = Round(Puzzle((1, 3, 5, 7)))
    assert game.move("none").kind == "wrong"
    assert game.move("(3-1)*(7+5)").kind == "won"
    game.again()
    assert "found already" in str(game.move("(5+7)*(3-1)").message)
    assert game.move("(1-5*1)").kind == "wrong"
    assert str(game.move("(7-3)*(1+5)").message).startswith("A new way")
    assert str(game.again().message) == "You have found every way."


@pytest.mark.parametrize(("spelling", "op"), [*SPELLINGS.items(), ("X", "*"), ("＋", "+")])
def test_a_join_takes_any_spelling_of_an_operation(spelling, op):
    game = Round(Puzzle((8, 3, 5), rules=ADVANCED))
    assert game.move((0, spelling, 1)).kind == "moved"
    assert game.progress.moves == [(0, op, 1)]


def test_an_unknown_operation_is_named():
    with pytest.raises(BadInput, match="'@' is not an operation"):
        Round(Puzzle((4, 6))).move((0, "@", 1))


def test_a_long_move_is_kept_short():
    game = Round(Puzzle((3, 8, 3, 8)))
    assert game.move("3-8/" + "\u3000" * 900 + "3").kind == "moved"
    assert len(json.dumps(game.progress.moves)) < 100
    again = Round(game.puzzle, game.progress)
    assert again.board.position == game.board.position
    assert again.move("8/(1/3)").kind == "won"


def test_a_round_keeps_only_so_many_ways():
    puzzle = Puzzle((2, 3, 4, 6, 8, 12))
    game = Round(puzzle, Progress())
    for way, _ in zip(make24.solutions(puzzle.numbers), range(MAX_WAYS), strict=False):
        assert game.move(str(way)).kind == "won"
        said = str(game.again().message)
    assert (game.over, said) == (True, "You have found 50 ways, the most that a round keeps.")


def test_a_winning_chain_is_shown_as_rounds():
    reply = Round(Puzzle((2, 3, 5, 9))).move("9x3=27-5=22+2=24")
    assert (reply.kind, "27 − 5 = 22; 22 + 2 = 24" in str(reply.message)) == ("won", True)


def test_moves_kept_by_the_first_version_still_open():
    game = Round(Puzzle((3, 3, 8, 8, 1)), Progress(["8/3", "3-8/3", "8 / 1/3"]))
    assert sorted(value.value for value in game.board.position.table) == [1, 24]
    game = Round(Puzzle((-3, 2, 15), rules=Rules("+ ^")), Progress(["-3^2"]))
    assert sorted(value.value for value in game.board.position.table) == [9, 15]


def test_a_hint_that_cannot_be_worked_out_costs_nothing():
    stopped = Deadline()
    stopped.stop()
    for puzzle, deadline in [
        (Puzzle((7, 8, 9, 11, 12, 13), 5765056, ADVANCED), stopped),
        (Puzzle((2, 3, 4, 5, 6, 7, 8, 30), 2**30 + 33, ADVANCED), Deadline()),
    ]:
        game = Round(puzzle)
        assert game.act("hint", deadline=deadline).message.code == "game.no_hint"
        assert game.progress == Progress()


def test_hints_start_again_whenever_the_position_changes():
    game = Round(Puzzle((3, 3, 8, 8)))
    game.hint()
    game.move("8/3")
    assert str(game.hint().message).startswith("Keep the 8")
    game.undo()
    assert str(game.hint().message).startswith("Keep the 8")
    game.move("3+3")
    assert str(game.hint().message) == "This is a dead end. Undo your last move."


def test_a_decoy_scores_less_a_quarter_for_each_help():
    game = Round(Puzzle((1, 1, 1, 1)))
    game.hint()
    assert (game.points, game.claim().kind, game.points) == (0, "won", 22)


# Each is an answer, and the text that version 0.1 kept for it.
@pytest.mark.parametrize(
    ("puzzle", "answer", "kept"),
    [
        (Puzzle((1, 8, 7, 2), 3), "(8-7)*(2+1)", "(8-7)*(2+1)"),
        (Puzzle((1, 8, 7, 2), 3), "2+7/(8-1)", "2+7/(8-1)"),
        (Puzzle((5, 4, 6, 1), 8, ADVANCED), "((1-5)^6)^^4", "((1-5)^6)^^4"),
        (Puzzle((5, 5, 5, 2), 1, ADVANCED), "2-(5/5)^5", "2-(5/5)^5"),
        (Puzzle((9, 7, 9, 10, 8), 6), "7-10/(9+9-8)", "7-10/(9+9-8)"),
        (Puzzle((7, 12, 11, 6, 5), 5, PRESETS["krypto"]), "12-7+6+5-11", "12-7+6+5-11"),
        (Puzzle((5, 50, 50, 50, 2, 2), 1, PRESETS["countdown"]), "(50+2)/(50+2)", "(50+2)/(50+2)"),
        (Puzzle((1, 7, 3, 2), 6, Rules("- /")), "(7-1)/(3-2)", "(3-2)*(7-1)"),
    ],
)
def test_a_way_found_under_the_first_version_stays_found(puzzle, answer, kept):
    assert str(make24.canonical(make24.check(answer, puzzle).expr, puzzle.rules)) != kept
    game = Round(puzzle, Progress(found=[kept]))
    assert sum(way in game.found for way in game.recap.solutions) == 1
    assert game.move(answer).message.code == "game.found_already"
    assert game.progress.found == [kept]


def test_a_kept_text_that_is_no_solution_counts_for_no_way():
    game = Round(Puzzle((4, 6)), Progress(found=["4+6", "", "(("]))
    assert game.move("4*6").kind == "won"
