from fractions import Fraction
from itertools import combinations_with_replacement, permutations

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

import make24
from make24 import Rules, check, closest, solve
from make24.model.reals import measure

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


@pytest.mark.parametrize(
    ("answer", "numbers", "target", "reason"),
    [
        ("9^9^9^9", "9 9 9 9", 24, "wrong_value"),
        ("9^9^9^9^9^9^9^9^9^9", "9 " * 10, 24, "wrong_value"),
        ("1^(13^13^13)", "1 13 13 13", 1, "correct"),
        ("4*6*2^^(13^13)", "2 4 6 13 13", 24, "wrong_value"),
        ("23+2^^(13^13^13)", "2 23 13 13 13", 24, "wrong_value"),
        ("24+1/13^13^13", "24 1 13 13 13", 24, "wrong_value"),
        ("9^9^9/9^9^9", "9 " * 6, 1, "correct"),
        ("9^9^9-9^9^9", "9 " * 6, 0, "correct"),
        ("(24^(13^13))^^(13^13)", "24 13 13 13 13", 24, "correct"),
        ("(1-2)^(13^13^13)", "1 2 13 13 13", -1, "correct"),
        ("(1-2)^(12^13^13)", "1 2 12 13 13", 1, "correct"),
        ("(2^(2^^2))^(8^^2)", "2 2 2 8 2", 16, "correct"),
        ("(1+2^^2)*(2^^2-1)", "1 1 2 2 2 2", 1, "correct"),
        ("1/(2^^2-1)-2^^2", "1 1 2 2 2 2", 1, "correct"),
        ("(3+8^^2)^^2-2^^2", "3 8 2 2 2 2", 1, "correct"),
        ("1022117^^2*1009^^2/1013^^2", "1022117 1009 1013 2 2 2", 1009, "correct"),
        ("(1-9)^^3", "1 9 3", -2, "correct"),
        ("(1-9)^(2/3)", "1 9 2 3", 4, "correct"),
        ("(1-5)^^2", "1 5 2", 2, "undefined"),
        ("((1-3)^^2)^4", "1 3 2 4", 4, "undefined"),
        ("(1-2)^(2^^2)", "1 2 2 2", 1, "undefined"),
        ("(3-3)^(2-2)", "3 3 2 2", 1, "undefined"),
        ("(3-3)^(1-2)", "3 3 1 2", 0, "undefined"),
        ("1^^(2-2)", "1 2 2", 1, "undefined"),
        ("1/(8^^2-2*2^^2)", "1 8 2 2 2 2", 1, "undefined"),
        ("2^3^2", "2 3 2", 512, "correct"),
        (r"8\sqrt{9}", "2 8 9", 24, "correct"),
    ],
)
def test_reasoning_about_values(answer, numbers, target, reason):
    assert check(answer, numbers, target, "advanced").reason == reason


def test_a_deep_tower_is_not_measured_at_length(monkeypatch):
    """Found by fuzzing: this took many seconds, all at the highest precision."""
    precisions = []
    context = measure._context
    monkeypatch.setattr(measure, "_context", lambda bits: precisions.append(bits) or context(bits))
    answer = "3/3 = 3333331312^^3333^236333^233333331333^233333^2333333; 8*8"
    assert not check(answer, "3 3 8 8", rules="advanced")
    assert max(precisions) < measure.PRECISIONS[-1]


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
    assert len(list(make24.solutions("1 1 2 5", rules="advanced"))) >= 1


def test_closest_may_be_irrational():
    assert str(closest("2 2", "1.4", "advanced")) == "2^^2"
    assert closest("1 1 1 1", 24, "advanced").value == 4
