"""Dealing, rating, playing, linking and printing under the extra operations and a fixed order."""

from itertools import product

import pytest

import make24
from make24 import BadInput, Puzzle, Rules
from make24.files.rule_names import named_rules, rules_name
from make24.game import drawing
from make24.game.dealt import DealtPuzzle
from make24.game.links import link_of, read_link
from make24.game.round import Round
from make24.game.skills import skill
from make24.model.rules import PRESETS
from make24.worksheet import maths

HOUSE = Rules("+ - * / ! sqrt")
IN_ORDER = Rules(ordered=True)


def test_each_order_of_a_hand_is_dealt_once():
    rows = {row for row in product(range(1, 4), repeat=3) if make24.solve(row, 5, IN_ORDER)}
    options = {"cards": "1-3", "size": 3, "target": 5, "rules": IN_ORDER, "seed": 1}
    dealt = make24.deal(len(rows), **options)
    assert {puzzle.numbers for puzzle in dealt} == rows
    assert all(tuple(puzzle.solution.cards()) == puzzle.numbers for puzzle in dealt)
    with pytest.raises(BadInput):
        make24.deal(len(rows) + 1, **options)


def test_a_deal_can_ask_for_puzzles_that_need_an_extra():
    for puzzle in make24.deal(3, rules=HOUSE, skill="advanced", seed=2):
        assert make24.solve(puzzle.numbers) is None
        assert make24.check(puzzle.solution, puzzle)


def test_solutions_are_counted():
    assert DealtPuzzle((8, 1, 1, 5), 10, IN_ORDER).solution_count == 1
    assert DealtPuzzle((2, 2), 24, HOUSE).solution_count == 2  # (2+2)! and (2*2)!


@pytest.mark.heavy
def test_every_operation_gives_too_many_solutions_to_count():
    assert DealtPuzzle((1, 2, 3, 4), 24, PRESETS["fours"]).solution_count is None


@pytest.mark.parametrize(
    ("rules", "named"), [(PRESETS["fours"], "join, point"), (IN_ORDER, "ordered")]
)
def test_a_game_refuses_by_name_what_it_has_no_move_for(rules, named):
    with pytest.raises(BadInput, match=named):
        Round(Puzzle((4, 6), 24, rules))


def test_a_fixed_order_changes_the_skill():
    assert skill(Puzzle((1, 3, 6), 24, IN_ORDER)) == "brackets"
    assert skill(Puzzle((4, 4, 5), 24, IN_ORDER)) == "multiply"
    assert skill(Puzzle((1, 2), 12, Rules("+ join"))) == "advanced"
    with pytest.raises(BadInput):
        make24.deal(rules=IN_ORDER, skill="advanced")


def test_an_extra_makes_a_puzzle_take_longer():
    assert make24.difficulty("2 4", 24, Rules("+ join")) > make24.difficulty("20 4", 24)


def test_a_step_on_one_card_is_a_move_and_the_last_card_may_still_win():
    game = Round(Puzzle((1, 9), 24, HOUSE))
    assert game.move((0, "!", 1)).kind == "wrong"
    assert game.move((1, "√", 1)).kind == "moved"
    assert game.move((0, "+", 1)).kind == "moved"
    assert Round(game.puzzle, game.progress).move((1, "!", 1)).kind == "won"
    assert Round(Puzzle((1, 9), 24, HOUSE)).move("(1+√9)!").kind == "won"
    assert Round(Puzzle((1, 9), 24, HOUSE)).move("1+9").kind == "wrong"
    assert Round(Puzzle((1, 9), 24)).move((1, "sqrt", 1)).kind == "wrong"


def test_hints_lead_to_a_win():
    game = Round(Puzzle((1, 1, 1, 1), 24, HOUSE))
    told = [str(game.hint().message) for _ in range(4)]
    assert "Make 4 first" in told[0]
    assert "4! = 24" in told[3]
    game.move("1+1+1+1")
    game.hint()
    assert "4!" in str(game.hint().message)


def test_a_hint_counts_the_steps_already_in_a_row():
    game = Round(Puzzle((65536, 0), 2, Rules("+ sqrt")))
    for _ in range(3):
        game.move((0, "sqrt", 0))
    assert game.move((0, "sqrt", 0)).kind == "wrong"
    assert "4 + 0" in [str(game.hint().message) for _ in range(3)][-1].replace("0 + 4", "4 + 0")


@pytest.mark.parametrize(
    "rules", [HOUSE, PRESETS["fours"], IN_ORDER.but(use_all=False), PRESETS["krypto"].but("+ neg")]
)
def test_links_and_rows_carry_the_rules(rules):
    assert read_link(link_of(Puzzle((4, 1, 2), 24, rules))).rules == rules
    assert named_rules(rules_name(rules)) == rules


def test_a_solution_is_drawn_as_it_is_written():
    solution = make24.check("-(√4)!+4/.4+44", "4 4 4 4 4", 52, "fours").expr

    def texts(shape):
        return shape.get("text", "") + "".join(map(texts, shape.get("parts", [])))

    drawn = drawing.solution(solution)
    assert texts(drawn["maths"]) == "−4!+4.4+44"  # but for its bars and brackets
    assert [step["text"] for step in drawn["rounds"]][:3] == ["√4 = 2", "2! = 2", "-(2) = -2"]
    assert f"{solution:latex}" == r"-\left(\sqrt{4}\right)! + \frac{4}{.4} + 44"
    assert f"{solution:polish}" == "+ + neg ! sqrt 4 / 4 .4 44"
    assert len(maths.steps(solution)) == 6
    assert maths.equation(solution, 52).width > maths.number(52).width
