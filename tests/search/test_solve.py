import hashlib
import os
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import prod

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st
from oracle import reachable

import make24
from make24 import Rules, check, closest, solve
from make24.model.expression import card
from make24.search.deadline import NO_DEADLINE
from make24.search.exact.search import ExactSearch

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)
WHOLE = Rules(whole=True)


def solved(hands, rules="standard"):
    found = [(hand, solve(hand, rules=rules)) for hand in hands]
    assert all(check(str(expr), hand, rules=rules) for hand, expr in found if expr)
    return sum(expr is not None for _, expr in found)


def test_the_build_is_the_one_asked_for():
    wanted = os.environ.get("MAKE24_EXPECT")
    if wanted is None:
        pytest.skip("MAKE24_EXPECT names no build")
    assert wanted == ("compiled" if make24.COMPILED else "uncompiled")


@pytest.mark.parametrize(
    ("top", "size", "count", "whole"),
    [(9, 4, 404, 397), (10, 4, 566, 556), (13, 4, 1362, 1346), (13, 5, 6104, None)],
)
def test_published_counts(top, size, count, whole):
    hands = list(combinations_with_replacement(range(1, top + 1), size))
    assert solved(hands) == count
    assert whole is None or solved(hands, WHOLE) == whole


def test_all_different_digits():
    assert solved(combinations(range(1, 10), 4)) == 124


def test_both_builds_show_the_same_solutions():
    """CI runs this compiled and uncompiled, against one digest."""
    draw = random.Random(24)
    hands = [[draw.randint(-2, 13) for _ in range(draw.randint(2, 7))] for _ in range(400)]
    shown = " ".join(str(solve(hand)) for hand in hands)
    assert hashlib.sha256(shown.encode()).hexdigest()[:12] == "820685315d5a"


@given(strategies.hands(), strategies.rules, strategies.numbers, st.data())
def test_agrees_with_the_oracle(hand, rules, stray, data):
    values = reachable(hand, rules)
    targets = [0, 24, stray]
    if values:
        targets += data.draw(st.lists(st.sampled_from(sorted(values)), min_size=4, max_size=4))
    for target in [*targets, targets[-1] + Fraction(1, 2**60), targets[-1] + 1]:
        expr = solve(hand, target, rules)
        assert (expr is not None) == (target in values)
        assert expr is None or check(str(expr), hand, target, rules)
        if expr and rules.use_all and target in reachable(hand, rules.but(whole=True)):
            assert check(str(expr), hand, target, rules.but(whole=True))


@given(
    st.lists(st.integers(-2, 9), min_size=5, max_size=6), strategies.rules, st.integers(-50, 400)
)
def test_the_two_searches_agree(hand, rules, target):
    hand = hand if make24.COMPILED else hand[:5]
    rules = Rules(rules.ops, rules.whole, rules.positive)
    exact = ExactSearch([card(number) for number in sorted(hand)], rules, NO_DEADLINE)
    assert (solve(hand, target, rules) is None) == (next(exact.trees(card(target)), None) is None)


@pytest.mark.heavy
@pytest.mark.parametrize("top", [13, 99, 999])
@pytest.mark.parametrize("size", [5, 6, 7, 8])
def test_finds_a_planted_solution(size, top):
    draw = random.Random(size * top)
    for _ in range(15):
        hand = [draw.randint(1, top) for _ in range(size)]
        table = [card(number) for number in hand]
        while len(table) > 1:
            draw.shuffle(table)
            a, b = table.pop(), table.pop()
            table.append(a.join(draw.choice("+-**//" if b.sign else "+-*"), b))
        target = table[0].value
        if max(abs(target.numerator), target.denominator) < 2**57:
            assert check(str(solve(hand, target)), hand, target)


@pytest.mark.parametrize(
    ("hand", "target"),
    [
        (PRIMES[:6], 99991),
        (PRIMES[:7], 999983),
        pytest.param(PRIMES[:8], 9999991, marks=pytest.mark.heavy),
        pytest.param((4, 6, 9, 11, 17, 22, 27, 37), 90000049, marks=pytest.mark.heavy),
    ],
)
def test_unreachable(hand, target):
    assert solve(hand, target) is None


@pytest.mark.heavy
def test_eight_two_digit_numbers_stay_in_the_kernel(monkeypatch):
    monkeypatch.setattr("make24.search.exact.search.BUDGET", 0)
    hand = [97, 89, 83, 79, 73, 71, 67, 61]
    target = prod(hand[1:]) + hand[0]
    assert check(str(solve(hand, target)), hand, target)
    assert solve(hand, prod(hand) - 1) is None


@pytest.mark.heavy
def test_ten_long_numbers():
    hand = [8311, 5077, 9463, 1289, 6967, 3529, 7723, 2441, 4603, 9887]
    assert check(solve(hand), hand)


def test_known_solutions():
    assert str(solve("3 3 8 8")) == "8/(3-8/3)"
    assert check(solve([2, 3, 4, 5, 6], -0.475), [2, 3, 4, 5, 6], "-19/40")
    assert solve([25, 50, 75, 100, 3, 6], 952, "countdown").value == 952
    assert solve([25, 50, 75, 100, 3, 6], 100, "countdown").cards() == [100]
    assert solve(range(1, 11)).value == 24
    assert str(solve([24])) == "24"
    assert solve([0, 0, 0, 0], 1) is None


def test_thousand_digit_numbers():
    hand = [10**999 + step for step in (1, 3, 7, 9, 19)]
    assert solve(hand, 10**500) is None
    target = Fraction(hand[0], hand[3] - hand[1] + hand[4] - hand[2])
    assert check(str(solve(hand, target)), hand, target)
    near = closest(hand, 10**999)
    assert check(str(near), hand, near.value)
    assert abs(near.value - 10**999) <= 1


@pytest.mark.heavy
def test_past_its_budget_the_exact_search_is_undecided():
    with pytest.raises(make24.Undecided, match="budget"):
        solve([prime**40 for prime in PRIMES[:8]], 24)


def test_a_timeout_is_undecided():
    with pytest.raises(make24.Undecided, match="stopped"):
        solve(PRIMES, 999999999989, timeout=0.05)


def test_threads_do_not_disturb_each_other():
    puzzles = [(PRIMES[: 4 + index % 4], 500 + index) for index in range(60)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda puzzle: solve(*puzzle), puzzles))
    assert together == [solve(*puzzle) for puzzle in puzzles]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"numbers": ""}, "at least one"),
        ({"numbers": range(10**12)}, "at most 10"),
        ({"numbers": "3 3 8 z"}, "'z' is not a number"),
        ({"numbers": "11123"}, "could be 1 1 12 3 or 1 11 2 3 or 11 1 2 3"),
        ({"numbers": "1,000 2 3"}, "commas"),
        ({"numbers": [True, 2]}, "not a number"),
        ({"numbers": 3388}, "list of numbers"),
        ({"numbers": [10**1000]}, "1000 digits"),
        ({"numbers": "9" * 1001 + " 1"}, "1000 digits"),
        ({"target": "1e999999999"}, "1000 digits"),
        ({"target": "1e-5000"}, "1000 digits"),
        ({"target": float("nan")}, "not a number"),
        ({"target": "1/0"}, "divides by zero"),
        ({"rules": "easy"}, "not a rule set"),
        ({"faces": "jack"}, "'ten' or 'rank'"),
        ({"timeout": -1}, "positive"),
        ({"numbers": range(7), "rules": "advanced"}, "at most 6"),
    ],
)
def test_bad_input_names_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        solve(**{"numbers": "1 2 3 4"} | arguments)
