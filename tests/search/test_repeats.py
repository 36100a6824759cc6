"""A listing passes over trees that repeat a solution, and yet loses none."""

import random
from fractions import Fraction

import pytest

from make24 import Puzzle, Rules, canonical, solutions
from make24.search.deadline import NO_DEADLINE
from make24.search.listing import every_tree, solutions_with_work

POOLS = [[0, 1, 2, 3], [0, 0, 1, 5, 7], [1, 1, 2, 3, 4], range(-2, 4), [Fraction(1, 2), 0, 1, 2, 3]]
OPS = ["+-*/"] * 4 + ["+-", "+*", "+-*", "*/", "+*/", "-*/", "+-/", "+"]


@pytest.mark.parametrize("size", [3, 4, pytest.param(5, marks=pytest.mark.heavy)])
def test_a_listing_has_the_solutions_of_all_the_trees(size):
    draw, listed = random.Random(size), 0
    for _ in range(150):
        pool, steps = draw.choice(POOLS), draw.random()
        rules = Rules(draw.choice(OPS), whole=steps < 0.3, positive=steps < 0.1)
        hand = tuple(draw.choice(pool) for _ in range(size))
        puzzle = Puzzle(hand, draw.choice([0, 1, 2, 3, 6, -1]), rules)
        forms = [canonical(solution) for solution in solutions(puzzle)]
        assert set(forms) == set(map(canonical, every_tree(puzzle))), puzzle
        listed += len(forms)
    assert listed > 50


@pytest.mark.parametrize("size", [3, pytest.param(4, marks=pytest.mark.heavy)])
def test_a_listing_with_powers_has_the_solutions_of_all_the_trees(size):
    draw, listed = random.Random(size), 0
    for _ in range(120):
        pool, steps = draw.choice(POOLS), draw.random()
        ops = draw.choice(["+ - * / ^ ^^"] * 3 + ["+ ^", "+ / ^^", "- * ^"])
        rules = Rules(ops, whole=steps < 0.3, positive=steps < 0.1)
        puzzle = Puzzle(tuple(draw.choices(pool, k=size)), draw.choice([0, 1, 2, 3]), rules)
        forms = [canonical(solution) for solution in solutions(puzzle)]
        assert set(forms) == set(map(canonical, every_tree(puzzle))), puzzle
        listed += len(forms)
    assert listed > 50


@pytest.mark.heavy
def test_cards_that_a_power_absorbs_are_not_joined_in_every_way():
    puzzle = Puzzle((1, 5, 7, 11, 24), 24, Rules("+ - * / ^ ^^"))
    trees = list(every_tree(puzzle))
    found = [tree for tree, _ in solutions_with_work(puzzle, NO_DEADLINE)]
    assert set(map(canonical, filter(None, found))) == set(map(canonical, trees))
    assert len(found) < len(trees) / 2


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("hand", "target", "rules", "count"),
    [
        ((0, 0, 0, 0, 1, 1, 1, 24), 24, Rules(), 1),
        (tuple(range(10)), 0, Rules(), 1),
        ((1, 3, 5, 10, 10, 25, 75, 100), -7, Rules("+-"), 1),
        ((2, 3, 5, 7, 11, 13, 17, 19), 77, Rules("+-", whole=True), 1),
    ],
)
def test_a_large_hand_with_few_solutions_has_few_trees_to_look_at(hand, target, rules, count):
    found = [tree for tree, _ in solutions_with_work(Puzzle(hand, target, rules), NO_DEADLINE)]
    assert len(list(filter(None, found))) == count
    assert len(found) < 1000
