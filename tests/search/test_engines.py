from fractions import Fraction
from itertools import islice

import pytest

from make24 import Puzzle, Rules, canonical, solve
from make24.game.ordering import easiest_first
from make24.model.expression import card
from make24.model.pool import Pool
from make24.model.rules import PRESETS, STANDARD
from make24.search.deadline import NO_DEADLINE
from make24.search.engines import PoolEngine, pool_engine
from make24.search.hands import searchable
from make24.search.listing import distinct_solutions, quickest_solvable, trees_from
from make24.search.solve import reaches

ADVANCED = PRESETS["advanced"]


@pytest.mark.parametrize(
    ("size", "targets", "rules", "engine"),
    [
        (4, [24], STANDARD, PoolEngine.ALL_TARGETS),
        (6, range(100), STANDARD, PoolEngine.ALL_TARGETS),
        (6, [24], PRESETS["countdown"], PoolEngine.ALL_TARGETS),
        (6, [24], STANDARD, PoolEngine.EACH_TARGET),
        (8, range(100), STANDARD, PoolEngine.EACH_TARGET),
        (8, range(1000), STANDARD, PoolEngine.EACH_HAND),
        (4, [1, 10**6], STANDARD, PoolEngine.EACH_TARGET),
        (4, [Fraction(1, 2)], STANDARD, PoolEngine.EACH_TARGET),
        (4, [Fraction(1, 2)], PRESETS["countdown"], PoolEngine.EACH_HAND),
        (4, [2**60], STANDARD, PoolEngine.EACH_HAND),
        (4, [24], ADVANCED, PoolEngine.EACH_HAND),
        (1, [24], STANDARD, PoolEngine.EACH_HAND),
    ],
)
def test_the_engine_for_a_pool(size, targets, rules, engine):
    pool = Pool(dict.fromkeys(range(1, 10), size), size, unique=False, deck=False)
    assert pool_engine(pool, targets, rules) is engine


def test_the_exact_search_takes_over_when_the_kernel_overflows():
    large = [2**40 + 1, 2**40 + 3, 2**40 + 7, 2**40 + 9]
    assert solve(large, large[2] * large[3] - large[0] * large[1], Rules("* -")) is not None


def test_a_solution_builds_on_an_irrational_value():
    root = card(2).join("^^", card(2))
    puzzle = Puzzle((2, 2, 2, 12), 24, ADVANCED)
    found = next(trees_from([root, card(12), card(2)], puzzle, NO_DEADLINE))
    assert found.value == 24
    assert any(step is root for step in found.steps())
    assert list(trees_from([root, card(1)], puzzle, NO_DEADLINE)) == []


def test_a_hand_is_asked_about_one_target_after_another():
    assert list(reaches((2, 5), [7, 8, 25, 32], ADVANCED, NO_DEADLINE)) == [True, False, True, True]
    assert list(reaches((2, 5), [7, 25], Rules("^"), NO_DEADLINE)) == [False, True]


def test_a_long_listing_starts_without_powers_and_repeats_nothing():
    puzzle = Puzzle((1, 1, 2, 3, 7), 42, ADVANCED)
    plain = list(distinct_solutions(puzzle._replace(rules=STANDARD)))
    found = list(islice(easiest_first(puzzle, NO_DEADLINE), len(plain) + 5))
    assert set(map(canonical, found[: len(plain)])) == set(map(canonical, plain))
    assert all("^" in str(solution) for solution in found[len(plain) :])
    assert len(set(found)) == len(plain) + 5


@pytest.mark.parametrize(
    ("hand", "target", "rules"),
    [
        ((1, 2, 3, 4, 5), 24, STANDARD),
        ((1, 2, 3, 4, 5), 1024, ADVANCED),
        ((1, 2, 3, 4), 24, ADVANCED),
    ],
)
def test_powers_are_dropped_only_if_slow_and_needless(hand, target, rules):
    assert quickest_solvable(Puzzle(hand, target, ADVANCED), NO_DEADLINE).rules == rules


@pytest.mark.parametrize(("size", "rules"), [(6, ADVANCED), (7, STANDARD)])
def test_powers_are_dropped_from_a_hand_too_large_for_them(size, rules):
    assert searchable(Puzzle((2,) * size, 24, ADVANCED)).rules == rules
