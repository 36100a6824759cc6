from fractions import Fraction
from itertools import combinations_with_replacement, permutations

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

import make24
from make24 import Rules, check, solve

POWER, ROOT = Rules("+ - * / ^"), Rules("+ - * / ^^")


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        pytest.param(POWER, [420, 588, 1416], marks=pytest.mark.heavy),
        pytest.param(ROOT, [415, 582, 1409], marks=pytest.mark.heavy),
        ("advanced", [425, 595, 1430]),
    ],
)
def test_known_counts(rules, counts):
    hands = combinations_with_replacement(range(1, 14), 4)
    found = {hand: expr for hand in hands if (expr := solve(hand, rules=rules))}
    assert all(check(str(expr), hand, rules=rules) for hand, expr in found.items())
    assert [sum(max(hand) <= top for hand in found) for top in (9, 10, 13)] == counts


def test_a_standard_solution_comes_first():
    assert solve("3 3 8 8", rules="advanced") == solve("3 3 8 8")
    assert solve("1 1 2 5") is None
    assert str(solve("2 2 2 6", rules="advanced")) == "(2*6^^2)^2"


def values_at_80_digits(a, b):
    """Every join of two values, by numbers alone. Vast and tiny ones are left out."""
    yield from (a + b, a - b, a * b, *([a / b] if b else []))
    for exponent in (b, *([1 / b] if b else [])):
        ratio = Fraction(float(exponent)).limit_denominator(10**6)
        is_ratio = mpmath.almosteq(exponent, mpmath.mpf(ratio.numerator) / ratio.denominator, 1e-60)
        if a == 0 and exponent > 0:
            yield a
        elif a and abs(exponent * mpmath.log(abs(a))) < 60:
            if a > 0:
                yield a**exponent
            elif is_ratio and ratio.denominator % 2:
                yield (-1) ** (ratio.numerator % 2) * (-a) ** exponent


@given(st.lists(st.integers(-4, 9), min_size=3, max_size=3))
def test_three_cards_against_high_precision(hand):
    with mpmath.workdps(80):
        values = [
            value
            for a, b, c in permutations(map(mpmath.mpf, hand))
            for part in values_at_80_digits(a, b)
            for value in (*values_at_80_digits(part, c), *values_at_80_digits(c, part))
        ]
        hit = {
            int(mpmath.nint(value)) for value in values if abs(value - mpmath.nint(value)) < 1e-55
        }
    for target in range(-10, 30):
        assert (solve(hand, target, "advanced") is not None) == (target in hit), target


def test_whole_steps_with_powers():
    whole = Rules("+ - * / ^ ^^", whole=True)
    assert solve("2 2 2 6", rules=whole) is None
    assert check(solve("1 1 8 9", rules=whole), "1 1 8 9", rules=whole)
    assert check("1^(13^13^13)", "1 13 13 13", 1, whole)


@pytest.mark.heavy
def test_five_and_six_cards():
    assert solve("1 1 1 1 1", rules="advanced") is None
    assert solve("2 3 5 7 11", 99991, "advanced").value == 99991
    assert solve("2 3 5 7 11 13", 9999991, "advanced").value == 9999991


def test_solutions_with_powers_are_listed():
    assert "1*(5^2-1)" in map(str, make24.solutions("1 1 2 5", rules="advanced"))
