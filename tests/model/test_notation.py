import pytest

from make24 import check
from make24.model.notation import pretty_rounds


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
