# cython: language_level=3, cdivision=True
# Compiled because a rating costs every step of every path, and a deal rates every puzzle.
"""How long people take over a puzzle.

Each path to the target costs the sum of its steps. The puzzle costs the soft minimum over its
paths, so that many fair paths count like one good one, plus a little for what the cards invite.
"""

from __future__ import annotations

from bisect import bisect_left
from itertools import islice
from math import inf
from operator import mul
from typing import Literal, NamedTuple

from make24.messages import Message
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.operators import ADD, DIVIDE, MULTIPLY, OPERATORS, SUBTRACT
from make24.model.puzzle import Puzzle
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.solve import every_tree, quickest_solvable

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if cython.compiled:
    from cython.cimports.libc.math import exp, log
else:
    from math import exp, log

Level = Literal["easy", "medium", "hard", "expert"]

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
# Up to so many seconds.
LEVELS: dict[Level, float] = {"easy": 6.9, "medium": 8.8, "hard": 14.5, "expert": inf}

# Set by judgement, since the timed puzzles all have four cards and + - * /.
FASTEST = 3.5  # seconds
_FITTED_CARDS = cython.declare(cython.int, 4)
_EXTRA_STEP = cython.declare(cython.double, 2.5)
_ADVANCED_STEP = cython.declare(cython.double, 2.0)  # anything beyond + - * /
_NEGATIVE_STEP = cython.declare(cython.double, 1.0)
_IRRATIONAL_SIZE = cython.declare(cython.double, 100)
_MAX_SIZE = cython.declare(cython.double, 1e12)
_MANY_PATHS = 8

MAX_PATHS = 2000
# Costs and times are compared to so many places, past which platforms may differ.
COST_PLACES = 6
_TIE = cython.declare(cython.double, 1e-9)
_MAX_SCORE = cython.declare(cython.double, 100)  # so that the seconds stay finite

_ADD = cython.declare(str, ADD)
_SUBTRACT = cython.declare(str, SUBTRACT)
_MULTIPLY = cython.declare(str, MULTIPLY)
_DIVIDE = cython.declare(str, DIVIDE)
_LEVELS, _EDGES = list(LEVELS), list(LEVELS.values())


class Rating(NamedTuple):
    seconds: float
    level: Level | None
    paths: list[Expr]
    easiest: Expr | None
    searched: bool = True  # or else the paths are just those that were to hand

    @property
    def reason(self) -> Message:
        """Why it has its level, without giving the answer away."""
        if self.easiest is None:
            return Message("game.why_unsolvable")
        if not self.searched:
            return Message("game.why_one_solution")
        steps = list(self.easiest.steps())
        if self.level != "easy" and any(OPERATORS[step.op].makes_reals for step in steps):
            return Message("game.why_power")
        if self.level != "easy" and all(map(_passes_a_fraction, self.paths)):
            return Message("game.why_fraction")
        if self.level in ("easy", "medium"):
            return Message(
                "game.why_many_ways" if len(self.paths) > _MANY_PATHS else "game.why_plain"
            )
        large = 2 * (abs(self.easiest.near) + 1)
        if any(step.near > large for step in steps):
            return Message("game.why_large")
        return Message("game.why_one_way" if len(self.paths) == 1 else "game.why_hidden")


def _passes_a_fraction(path: Expr) -> bool:
    return any(step.den != 1 and step is not path for step in path.steps())


def rating(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Rating:
    return _rated(paths(puzzle, deadline), puzzle)


def rating_by(solution: Expr, puzzle: Puzzle) -> Rating:
    """The rating that the puzzle would have if this were its only path. It takes no search."""
    return _rated([solution], puzzle)._replace(searched=False)


@cython.cfunc
def _rated(trees: list[Expr], puzzle: Puzzle) -> Rating:
    if not trees:
        return Rating(inf, None, [], None)
    easiest: Expr = trees[0]
    least: cython.double = inf
    pull: cython.double = 0  # the sum of exp(least - cost)
    for tree in trees:
        cost: cython.double = path_cost(tree)
        if cost < least - _TIE:
            easiest, least, pull = tree, cost, pull * exp(cost - least)
        pull += exp(least - cost)
    score: cython.double = BASE + SLOPE * (least - log(pull))
    score += sum(map(mul, HAND_WEIGHTS.values(), hand_features(puzzle)))
    seconds = FASTEST + exp(min(score, _MAX_SCORE))
    return Rating(seconds, _LEVELS[bisect_left(_EDGES, seconds)], trees, easiest)


def paths(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> list[Expr]:
    """The ways to work up to the target, or the first MAX_PATHS of them."""
    puzzle = quickest_solvable(puzzle, deadline)
    found: list[Expr] = []
    try:
        found.extend(islice(every_tree(puzzle, deadline), MAX_PATHS))
    except Undecided:
        deadline.tick()
        if not found:
            raise
    return found


@cython.ccall
def hand_features(puzzle: Puzzle) -> tuple[int, int, int]:
    """How much of each thing in HAND_WEIGHTS a puzzle has."""
    hand, target = puzzle.numbers, puzzle.target
    factors: cython.int = 0
    pair: cython.bint = False
    for place, card in enumerate(hand):
        if 1 < card < target and target % card == 0:
            factors += 1
        for other in hand[:place]:
            if card * other == target:
                pair = True
    return len(set(hand)), pair, factors


def step_features(tree: Expr) -> list[float]:
    """How much of each thing in STEP_WEIGHTS a path has."""
    zeros = dict.fromkeys(STEP_WEIGHTS, 0.0)
    unweighted = _cost(tree, tree, zeros)
    return [_cost(tree, tree, zeros | {name: 1.0}) - unweighted for name in STEP_WEIGHTS]


@cython.ccall
def path_cost(tree: Expr) -> cython.double:
    return _cost(tree, tree, STEP_WEIGHTS) + _EXTRA_STEP * (tree.size - _FITTED_CARDS)


@cython.cfunc
def _cost(step: Expr, last: Expr, weights: dict[str, float]) -> cython.double:
    if not step.op:
        return 0
    cost: cython.double = _cost(step.left, last, weights) + _cost(step.right, last, weights)
    a: cython.double = _size(step.left)
    b: cython.double = _size(step.right)
    value: cython.double = _size(step)
    op = step.op
    if op == _ADD:
        if min(a, b) == 1 and value:
            cost += weights["by_one"]
        if a == b:
            cost += weights["equal"]
        if a % 10 + b % 10 > 10:
            cost += weights["carry"]
        products: cython.int = (step.left.op == _MULTIPLY) + (step.right.op == _MULTIPLY)
        cost += weights["product_then_add"] * products
    elif op == _SUBTRACT:
        if min(a, b) == 1 and value:
            cost += weights["by_one"]
    elif op == _MULTIPLY:
        if a == b and a != 1:
            cost += weights["equal"]
    elif op == _DIVIDE:
        if b != 1 and a != b:
            cost += weights["dividing"] * log(1 + max(a, b, value))
        if step.right.op == _SUBTRACT:
            cost += weights["over_difference"]
    else:
        cost += _ADVANCED_STEP
    if step is not last:
        cost += weights["held"] * log(1 + value)
        if step.den != 1:
            cost += weights["fraction"]
        elif value > 3 and value % 2 == 1:
            cost += weights["odd"]
        if 0 < abs(value - _size(last)) <= _size(last) / 6:
            cost += weights["near"]
        if step.sign < 0:
            cost += _NEGATIVE_STEP
    return cost


@cython.cfunc
def _size(value: Expr) -> cython.double:
    return min(abs(value.near), _MAX_SIZE) if value.den else _IRRATIONAL_SIZE
