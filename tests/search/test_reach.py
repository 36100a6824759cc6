import pickle
from fractions import Fraction
from itertools import combinations

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st
from oracle import reachable

from make24 import COMPILED, BadInput, Rules, Undecided, check, reach, solve, study
from make24.search import reach as search
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.solve import reaches

SUBSET = Rules(use_all=False)
heavy = pytest.mark.heavy


def by_size(gaps):
    return [pytest.param(n, gap, marks=[heavy] if n > 6 else []) for n, gap in enumerate(gaps, 1)]


@pytest.mark.parametrize(("n", "gap"), by_size([2, 4, 10, 29, 76, 284, 1413, 7187]))
def test_the_first_gap_of_one_to_n_is_a060315(n, gap):
    assert reach(range(1, n + 1), range(1, gap + 14), SUBSET).first_gap == gap


@pytest.mark.parametrize(("n", "gap"), by_size([2, 2, 1, 10, 13, 22, 38, 91]))
def test_the_first_gap_of_n_ns_is_a182002(n, gap):
    assert reach([n] * n, range(1, 101)).first_gap == gap
    assert reach([n] * n, "all").first_gap == gap


def test_project_euler_93():
    gaps = {hand: reach(hand, "1-100").first_gap for hand in combinations(range(10), 4)}
    assert (max(gaps, key=gaps.get), max(gaps.values())) == ((1, 2, 5, 8), 52)


@pytest.mark.parametrize(
    ("extras", "reached", "gap"),
    [
        ("join", 30, 11),
        pytest.param("! sqrt join", 76, 33, marks=heavy),
        pytest.param("! sqrt join point", 95, 73, marks=heavy),
    ],
)
def test_four_fours(extras, reached, gap):
    found = reach("4 4 4 4", rules=Rules(f"+ - * / {extras}"))
    assert (len(found), found.first_gap, found.undecided) == (reached, gap, [])
    assert all(solution.value == target for target, solution in found.items())


@given(
    st.lists(st.integers(-3, 13) | strategies.fractions, min_size=1, max_size=4), strategies.rules
)
def test_agrees_with_the_oracle(hand, rules):
    values = reachable(hand, rules)
    targets = sorted([*range(-30, 60), Fraction(1, 2), Fraction(-5, 3), 10**30])
    found = reach(hand, targets, rules)
    assert list(found) == [target for target in targets if target in values]
    assert found.unreachable == [target for target in targets if target not in values]
    for target, solution in found.items():
        assert check(solution, hand, target, rules), solution
    whole = sorted(value for value in values if value.denominator == 1 and value >= 0)
    assert list(reach(hand, "all", rules)) == whole


@pytest.mark.parametrize(
    "hand",
    [
        [10**15 + 37, 10**15 + 36, 3],  # the cards fit a word, and their products do not
        [2**53 + 1, 2**53, 1],  # no double tells these apart
        [10**40, 10**40 + 1, 2],
        [Fraction(1, 10**9), 10**9, Fraction(3, 10**9), 7],
    ],
)
def test_long_numbers(hand):
    whole = sorted(value for value in reachable(hand) if value.denominator == 1 and value >= 0)
    assert list(reach(hand, "all")) == whole
    nearby = sorted({int(value) + step for value in whole for step in (-1, 0, 1)} - {-1})
    assert list(reach(hand, nearby)) == whole


@heavy
@pytest.mark.parametrize("rules", ["standard", "countdown", Rules("- * /")])
@pytest.mark.parametrize("hand", [(-2, 0, 3, 7, 7, 50), (2, 3, 3, 5, 7, 11, 13)])
def test_large_hands_agree_with_the_solver(hand, rules):
    targets = range(-40, 9000, 23)
    found = reach(hand, targets, rules)
    assert list(found) == [target for target in targets if solve(hand, target, rules)]
    assert all(check(solution, hand, target, rules) for target, solution in found.items())


def test_it_is_one_search(monkeypatch):
    monkeypatch.setattr("make24.search.solve.reaches", lambda hand, targets, *_: iter(targets[:0]))
    assert len(reach("3 3 8 8")) == 48  # any target that was left for its own search would fail


def test_whole_steps_and_few_cards_are_preferred():
    hand = (2, 4, 6, 7)
    for target, solution in reach(hand).items():
        assert solution.whole_steps == bool(solve(hand, target, Rules(whole=True)))
    assert [reach(hand, rules=SUBSET)[target].size for target in (7, 28, 34)] == [1, 2, 3]


def test_powers():
    found = reach("1 1 2 5", "20-26", "advanced")
    assert list(found) == [t for t in range(20, 27) if solve("1 1 2 5", t, "advanced")]
    assert 24 in found
    with pytest.raises(BadInput, match="range of targets"):
        reach("1 1 2 5", "all", "advanced")


@given(
    st.lists(st.integers(-3, 9) | strategies.fractions, min_size=2, max_size=4 if COMPILED else 3),
    st.sampled_from(["+ - * / ^ ^^", "+ * ^", "- / ^^", "^ ^^"]),
    st.booleans(),
    st.booleans(),
)
def test_one_search_with_powers_agrees_with_one_a_target(hand, ops, whole, use_all):
    rules, targets = Rules(ops, whole, use_all=use_all), range(-9, 33)
    apart = list(reaches(tuple(hand), targets, rules, NO_DEADLINE))
    assert list(search.verdicts(tuple(hand), targets, rules, NO_DEADLINE)) == apart
    found = reach(hand, targets, rules)
    assert list(found) == [t for t, reached in zip(targets, apart, strict=True) if reached]
    assert all(check(solution, hand, target, rules) for target, solution in found.items())


@heavy
def test_an_irrational_step_is_not_missed():
    assert 24 in reach("2 2 2 6", rules="advanced")  # only as (2*6^^2)^2
    assert len(study("1-9", targets="15-30", rules="advanced").unsolvable(24)) == 495 - 425


def test_undecided_is_not_unreachable(monkeypatch):
    monkeypatch.setattr("make24.search.exact.search.BUDGET", 0)
    found = reach("2 5", [7, 8], "advanced")
    assert (list(found), found.undecided, found.first_gap) == ([7], [8], None)


@pytest.mark.parametrize("ops", ["+ - * /", "+ - * / ^", "+ - * / join"])
def test_past_the_deadline_nothing_is_called_unreachable(ops):
    deadline = Deadline()
    deadline.stop()
    found = search.reach((2, 3, 5, 7, 11), range(2000), Rules(ops), deadline)
    assert (found.unreachable, len(found) + len(found.undecided)) == ([], 2000)


def test_a_result_can_be_pickled():
    found = pickle.loads(pickle.dumps(reach("2 5", "7-8")))
    assert (str(found[7]), found.first_gap) == ("5+2", 8)


def test_a_timeout_raises():
    with pytest.raises(Undecided, match="stopped after"):
        reach("2 3 5 7 11 13 17 19", range(10**5), timeout=0.05)
