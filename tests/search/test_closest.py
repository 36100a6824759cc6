from fractions import Fraction

import pytest
import strategies
from hypothesis import given
from oracle import reachable, trees

import make24
from make24 import Rules, check, closest
from make24.model.expression import card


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


@pytest.mark.parametrize("hand", [(2, 3, 5, 7), (1, 4, 4, 9)])
def test_with_roots_no_expression_is_closer(hand):
    rules = Rules("+ * ^^")
    values = [float(tree.value) for tree in trees([card(number) for number in hand], rules)]
    for target in (Fraction(step, 7) for step in range(1, 400, 13)):
        wanted = min(values, key=lambda value: abs(value - target))
        assert float(closest(hand, target, rules).value) == pytest.approx(wanted, rel=1e-12)


@pytest.mark.heavy
def test_six_cards_with_powers_are_decided():
    """On the way it meets negative numbers to powers that may have no value, but are too far."""
    assert str(closest("10 10 10 7 8 11", 7678090, "advanced")) == "(7-(10/11)^^10)^10/8"


@pytest.mark.parametrize(
    ("target", "value"), [(10**400, 15), (-(10**400), -2), (Fraction(1, 10**400), Fraction(3, 5))]
)
def test_a_target_that_no_double_is_near(target, value):
    assert closest([3, 5], target).value == value


def test_the_closest_value_of_many_cards_is_undecided():
    with pytest.raises(make24.Undecided, match=r"closest value was not found: .* up to 7 numbers"):
        closest([1] * 8, 1000)
