from fractions import Fraction

import pytest
import strategies
from hypothesis import given
from oracle import reachable

import make24
from make24 import check, closest


@given(strategies.hands(), strategies.rules, strategies.numbers)
def test_closest_agrees_with_the_oracle(hand, rules, target):
    values = reachable(hand, rules)
    expr = closest(hand, target, rules)
    if not values:
        assert expr is None
        return
    assert expr.value == min(values, key=lambda value: (abs(value - target), value))
    assert check(str(expr), hand, expr.value, rules)


def test_closest_may_be_irrational():
    assert str(closest("2 2", "1.4", "advanced")) == "2^^2"
    assert closest("1 1 1 1", 24, "advanced").value == 4


@pytest.mark.parametrize(
    ("target", "value"), [(10**400, 15), (-(10**400), -2), (Fraction(1, 10**400), Fraction(3, 5))]
)
def test_a_target_that_no_double_is_near(target, value):
    assert closest([3, 5], target).value == value


def test_the_closest_value_of_many_cards_is_undecided():
    with pytest.raises(make24.Undecided, match="only for up to 7 numbers"):
        closest([1] * 8, 1000)
