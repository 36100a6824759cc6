import pytest

from make24 import check, solutions
from make24.model.notation import pretty_rounds, round_text


@pytest.mark.parametrize(
    ("hand", "typed", "written"),
    [
        ("1 3 5 7", "(7+5)*(3-1)", "(7 + 5) × (3 − 1)"),
        ("1/2 12", "12/(1/2)", "12 ÷ (1/2)"),
        ("1 2 12", "12/(1/2)", "12 ÷ (1 ÷ 2)"),
        ("-3 2", "(-3)^2", "(−3)²"),
        ("2 2 2 6", "(2*6^^2)^2", "(2 × ²√6)²"),
        ("1 1 8 9", "8*9^^(1+1)", "8 × ¹⁺¹√9"),
        ("1 2 3 2", "2^((1+2)*3)", "2⁽¹⁺²⁾ˣ³"),
        ("1 2 3 1 2", "2^((1+2)*(3-1))", "2⁽¹⁺²⁾ˣ⁽³⁻¹⁾"),
        ("2 3 2", "2^(3^2)", "2^(3²)"),
    ],
)
def test_pretty(hand, typed, written):
    expr = check(typed, hand, rules="advanced").expr
    assert f"{expr:pretty}" == written
    assert check(written, hand, rules="advanced").expr == expr


def test_pretty_rounds():
    expr = check("(1-3)^3+32", "1 3 3 32", rules="advanced").expr
    assert pretty_rounds(expr) == ["1 − 3 = −2", "(−2)³ = −8", "(−8) + 32 = 24"]


def test_the_short_cut_for_rounds_agrees_with_the_general_way():
    for hand, target in [("3 3 8 8", 24), ("0 -2 1/2 6", 24), ("2 3 4 5", 1), ("9 99999999 1", 8)]:
        found = list(solutions(hand, target, "advanced"))
        assert found
        for tree in found:
            assert tree.rounds() == [round_text(step) for step in tree.steps()]
