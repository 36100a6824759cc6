# cython: language_level=3, cdivision=True
"""How long people take over a puzzle.

Each path to the target costs the sum of its steps. The puzzle costs the soft minimum over its
paths, so that many fair paths count like one good one, plus a little for what the cards invite.
"""

from __future__ import annotations

from bisect import bisect_left
from itertools import islice
from math import inf
from operator import mul
from typing import NamedTuple

from make24.model.cards import Hand, Number
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.solve import every_tree, is_solvable

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if cython.compiled:
    from cython.cimports.libc.math import exp, log
else:
    from math import exp, log

# Fitted by tools/fit_difficulty.py.
STEP_WEIGHTS = {
    "held": 0.33,  # log of a value that must be kept in mind
    "dividing": 0.45,  # log of the largest number in a division
    "by_one": -0.81,  # adding or taking away 1
    "equal": -0.39,  # both numbers are the same
    "fraction": 1.90,
    "odd": 0.72,  # an odd value above 3 on the way
    "near": -0.15,  # a value within a sixth of the target on the way
    "carry": 0.52,
    "product_then_add": -0.44,
    "over_difference": -1.03,  # dividing by a difference
}
HAND_WEIGHTS = {
    "different": 0.26,  # cards, each of which opens more false trails
    "pair": 0.14,  # two cards multiply to the target
    "factors": 0.08,  # cards that divide the target
}
SLOPE, BASE = 0.50, 0.73
LEVELS = {"easy": 6.9, "medium": 8.8, "hard": 14.5, "expert": inf}  # up to so many seconds

# Set by judgement, since the timed puzzles all have four cards and + - * /.
FASTEST = 3.5  # seconds
_EXTRA_STEP, _POWER, _NEGATIVE = 2.5, 2.0, 1.0
MAX_PATHS = 2000

_LEVELS, _EDGES = list(LEVELS), list(LEVELS.values())
_WEIGHTS = cython.declare(list[float], list(STEP_WEIGHTS.values()))


class Rating(NamedTuple):
    seconds: float
    level: str | None
    paths: list[Expr]
    easiest: Expr | None
    searched: bool = True  # or else the paths are just those that were to hand

    @property
    def reason(self) -> str:
        """Why it has its level, without giving the answer away."""
        if self.easiest is None:
            return "has no solution"
        if not self.searched:
            return "going by one solution"
        steps = list(self.easiest.steps())
        if any(step.op in ("^", "^^") for step in steps) and self.level != "easy":
            return "calls for a power or a root"
        if self.level != "easy" and all(map(_passes_a_fraction, self.paths)):
            return "needs a fraction"
        if self.level in ("easy", "medium"):
            return "many ways in" if len(self.paths) > 8 else "the steps are plain"
        if any(step.near > 2 * abs(self.easiest.near) + 2 for step in steps):
            return "goes through a large number"
        return "only one way in" if len(self.paths) == 1 else "the way in is easy to miss"


def _passes_a_fraction(path: Expr) -> bool:
    return any(step.den != 1 and step is not path for step in path.steps())


def rating(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Rating:
    return _rated(paths(puzzle, deadline), puzzle)


def rating_by(solution: Expr, puzzle: Puzzle) -> Rating:
    """The rating that the puzzle would have if this were its only path. It takes no search."""
    return _rated([solution], puzzle)._replace(searched=False)


def _rated(trees: list[Expr], puzzle: Puzzle) -> Rating:
    if not trees:
        return Rating(inf, None, [], None)
    easiest: Expr = trees[0]
    least: cython.double = inf
    pull: cython.double = 0  # the sum of exp(least - cost)
    for tree in trees:
        cost: cython.double = path_cost(tree)
        if cost < least - 1e-9:
            easiest, least, pull = tree, cost, pull * exp(cost - least)
        pull += exp(least - cost)
    score: cython.double = BASE + SLOPE * (least - log(pull))
    score += sum(map(mul, HAND_WEIGHTS.values(), hand_features(puzzle.numbers, puzzle.target)))
    seconds = FASTEST + exp(min(score, 100))
    return Rating(seconds, _LEVELS[bisect_left(_EDGES, seconds)], trees, easiest)


def paths(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> list[Expr]:
    """The ways to work up to the target, or the first MAX_PATHS of them."""
    if (
        puzzle.rules.powers and len(puzzle.numbers) > 4
    ):  # a long search, which plain paths make needless
        plain = puzzle.rules.only_arithmetic()
        if plain and is_solvable(puzzle._replace(rules=plain), deadline):
            puzzle = puzzle._replace(rules=plain)
    found: list[Expr] = []
    try:
        found.extend(islice(every_tree(puzzle, deadline), MAX_PATHS))
    except Undecided:
        deadline.tick()
        if not found:
            raise
    return found


def hand_features(hand: Hand, target: Number) -> tuple[int, int, int]:
    pair = factors = 0
    for place, card in enumerate(hand):
        factors += 1 < card < target and target % card == 0
        for other in hand[:place]:
            pair |= card * other == target
    return len(set(hand)), pair, factors


def step_features(tree: Expr) -> list[float]:
    """How much of each thing in STEP_WEIGHTS a path has."""
    units = [[float(a == b) for a in STEP_WEIGHTS] for b in STEP_WEIGHTS]
    unweighted = _cost(tree, tree, [0.0] * len(units))
    return [_cost(tree, tree, unit) - unweighted for unit in units]


@cython.ccall
def path_cost(tree: Expr) -> cython.double:
    return _cost(tree, tree, _WEIGHTS) + _EXTRA_STEP * (tree.size - 4)


@cython.cfunc
def _cost(step: Expr, last: Expr, weights: list[float]) -> cython.double:
    if not step.op:
        return 0
    cost: cython.double = _cost(step.left, last, weights) + _cost(step.right, last, weights)
    a: cython.double = _size(step.left)
    b: cython.double = _size(step.right)
    value: cython.double = _size(step)
    op = step.op
    if op == "/" and b != 1 and a != b:
        cost += weights[1] * log(1 + max(a, b, value))
    if (op == "+" or op == "-") and min(a, b) == 1 and value:
        cost += weights[2]
    if a == b and (op == "+" or (op == "*" and a != 1)):
        cost += weights[3]
    if op == "+" and a % 10 + b % 10 > 10:
        cost += weights[7]
    if op == "+":
        cost += weights[8] * ((step.left.op == "*") + (step.right.op == "*"))
    if op == "/" and step.right.op == "-":
        cost += weights[9]
    if op == "^" or op == "^^":
        cost += _POWER
    if step is not last:
        cost += weights[0] * log(1 + value)
        if step.den != 1:
            cost += weights[4]
        elif value > 3 and value % 2 == 1:
            cost += weights[5]
        if 0 < abs(value - _size(last)) <= _size(last) / 6:
            cost += weights[6]
        if step.sign < 0:
            cost += _NEGATIVE
    return cost


@cython.cfunc
def _size(value: Expr) -> cython.double:
    return min(abs(value.near), 1e12) if value.den else 100
