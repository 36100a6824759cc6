import json
import subprocess
import sys

import pytest

from make24 import Puzzle, check
from make24.game import drawing
from make24.game.round import Round
from make24.game.view import round_view
from make24.model.operators import RAISE
from make24.model.rules import PRESETS

ON_THE_STANDARD_LIBRARY = """
import json, sys
sys.modules.update(dict.fromkeys(["pydantic", "fastapi", "numpy", "typing_extensions", "click"]))
from make24 import Puzzle
from make24.game.round import Round
from make24.game.view import round_view

game = Round(Puzzle((3, 3, 8, 8)))
for action, move in [("hint", ""), ("move", (2, "/", 1)), ("move", "3-8/3"), ("move", (3, "/", 0))]:
    view = round_view(game, game.act(action, move))
print(json.dumps(view))
"""


def outline(maths):
    if "text" in maths:
        return maths["text"]
    return f"{maths['kind']}[{' '.join(map(outline, maths['parts']))}]"


def test_a_round_is_played_and_shown_without_the_servers_libraries():
    printed = subprocess.check_output([sys.executable, "-c", ON_THE_STANDARD_LIBRARY])
    view = json.loads(printed)
    assert (view["reply"], view["message"], view["points"]) == (
        "won",
        "Correct! That makes 24.",
        37,
    )
    assert [(way["text"], way["found"]) for way in view["solutions"]] == [("8/(3-8/3)", True)]
    assert view["difficulty"]["why"] == "needs a fraction"


def test_a_round_in_play_gives_nothing_away():
    game = Round(Puzzle((13, 3, 8, 8), 1, names=("K", "3", "8", "8")))
    view = round_view(game, game.move((2, "/", 1)))
    slots = [slot and (slot["text"], slot["face"]) for slot in view["slots"]]
    assert slots == [("13", "K"), ("8/3", None), None, ("8", "8")]
    assert (view["solutions"], view["difficulty"], view["points"]) == ([], None, 0)


def test_the_buttons_are_the_operations_of_the_rules():
    view = round_view(Round(Puzzle((4, 6), rules=PRESETS["advanced"])))
    assert [button["sign"] for button in view["operations"]] == ["+", "−", "×", "÷", "^", "^^"]


@pytest.mark.parametrize(
    ("answer", "hand", "drawn", "last_round"),
    [
        ("(1+2)*8", "1 2 8", "row[group[row[1 + 2]] × 8]", "row[3 × 8 = 24]"),
        ("8/(3-1)", "8 3 1", "fraction[8 row[3 − 1]]", "row[8 ÷ 2 = 4]"),
        ("(-3)^2", "-3 2", "power[group[row[− 3]] 2]", "row[power[group[row[− 3]] 2] = 9]"),
        (
            "(1/2)^2",
            "1/2 2",
            "power[group[1/2] 2]",
            "row[power[group[fraction[1 2]] 2] = fraction[1 4]]",
        ),
        ("2^^2", "2 2", "root[2 2]", "row[root[2 2] = 1.414…]"),
        ("9^99", "9 99", "power[9 99]", "row[power[9 99]]"),
    ],
)
def test_maths_is_drawn_as_in_a_book(answer, hand, drawn, last_round):
    solution = drawing.solution(check(answer, hand, rules="advanced").expr)
    assert outline(solution["maths"]) == drawn
    assert outline(solution["rounds"][-1]["maths"]) == last_round


def test_an_operation_with_no_shape_is_drawn_with_its_sign(monkeypatch):
    monkeypatch.delitem(drawing._SHAPES, RAISE)
    solution = drawing.solution(check("2^3", "2 3", rules="advanced").expr)
    assert outline(solution["maths"]) == "row[2 ^ 3]"
    assert outline(solution["rounds"][0]["maths"]) == "row[2 ^ 3 = 8]"
