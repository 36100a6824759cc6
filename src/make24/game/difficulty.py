# cython: language_level=3, cdivision=True
# Compiled because a rating costs every step of every path, and a deal rates every puzzle.
"""How long people take over a puzzle.

Each path to the target costs the sum of its steps. The puzzle costs the soft minimum over its
paths, so that many fair paths count like one good one, plus a little for what the cards invite.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from math import inf
from operator import mul
from typing import NamedTuple

from make24.game import levels
from make24.game.levels import Level
from make24.game.reasons import reason
from make24.messages import Message
from make24.model.cards import Number
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.operators import ADD, DIVIDE, MULTIPLY, SUBTRACT
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.solve import every_tree, plainest_trees, quickest_solvable, sorted_cards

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

# Set by judgement, since the timed puzzles all have four cards and + - * /.
FASTEST = 3.5  # seconds
_FITTED_CARDS = cython.declare(cython.int, 4)
_EXTRA_STEP = cython.declare(cython.double, 2.5)
_ADVANCED_STEP = cython.declare(cython.double, 2.0)  # anything beyond + - * /
_NEGATIVE_STEP = cython.declare(cython.double, 1.0)
_IRRATIONAL_SIZE = cython.declare(cython.double, 100)
_MAX_SIZE = cython.declare(cython.double, 1e12)

MAX_PATHS = 2000
_SAMPLING_SECONDS = 3.0  # for the natural pool of a lone puzzle; most take a fiftieth of that
_TIE = cython.declare(cython.double, 1e-9)
_MAX_SCORE = cython.declare(cython.double, 100)  # so that the seconds stay finite

_ADD = cython.declare(str, ADD)
_SUBTRACT = cython.declare(str, SUBTRACT)
_MULTIPLY = cython.declare(str, MULTIPLY)
_DIVIDE = cython.declare(str, DIVIDE)


class Rating(NamedTuple):
    puzzle: Puzzle
    seconds: float
    paths: list[Expr]
    easiest: Expr | None
    searched: bool = True  # or else the paths are just those that were to hand
    known_level: Level | None = None  # from earlier in a round

    @property
    def level(self) -> Level | None:
        """Among the puzzles that it was dealt from, or else among those of its kind."""
        if self.easiest is None:
            return None
        if self.known_level:
            return self.known_level
        if not self.searched:
            return levels.standard_level(self.seconds)
        scale: levels.Scale | None = getattr(self.puzzle, "scale", None)
        if scale:
            return scale.level(self.puzzle, self.seconds)
        return _lone_level(self.puzzle, self.seconds)

    @property
    def has_every_path(self) -> bool:
        return self.searched and self.puzzle.rules.arithmetic and len(self.paths) < MAX_PATHS

    @property
    def reason(self) -> Message:
        """Why it has its level, without giving the answer away."""
        if self.easiest is None:
            return Message("game.why_unsolvable")
        if not self.searched:
            return Message("game.why_one_solution")
        is_easier = self.level in ("easy", "medium")
        return reason(self.puzzle, self.paths, is_easier=is_easier, are_all=self.has_every_path)


def _lone_level(puzzle: Puzzle, seconds: float) -> Level:
    size, rules = len(puzzle.numbers), puzzle.rules
    if not levels.is_standard(puzzle.numbers, size, puzzle.target, rules):
        cards, targets = levels.natural_pool(puzzle)
        if scale := _natural_scale(cards, size, targets, rules):
            return scale.level(puzzle, seconds)
    return levels.standard_level(seconds)


@lru_cache
def _natural_scale(
    cards: range | None, size: int, targets: Sequence[Number], rules: Rules
) -> levels.Scale | None:
    """None if its puzzles are too slow to rate."""
    scale = levels.Scale([levels.plain_pool(cards, size, rules)], targets, rules, seconds_of)
    with suppress(Undecided):
        scale.measure(Deadline(_SAMPLING_SECONDS))
        return scale
    return None


def seconds_of(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> float:
    return rating(puzzle, deadline).seconds


def rating(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Rating:
    return _rated(paths(puzzle, deadline), puzzle)


def rating_by(solution: Expr, puzzle: Puzzle) -> Rating:
    """The rating that the puzzle would have if this were its only path. It takes no search."""
    return _rated([solution], puzzle)._replace(searched=False)


@cython.cfunc
def _rated(trees: list[Expr], puzzle: Puzzle) -> Rating:
    if not trees:
        return Rating(puzzle, inf, [], None)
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
    return Rating(puzzle, seconds, trees, easiest)


def paths(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> list[Expr]:
    """The ways to work up to the target, or the first MAX_PATHS of them."""
    if puzzle.rules.extended:  # they are countless, and people try the plainest
        trees = plainest_trees(sorted_cards(puzzle.numbers, puzzle.rules), puzzle, deadline)
    else:
        trees = every_tree(quickest_solvable(puzzle, deadline), deadline)
    found: list[Expr] = []
    try:
        found.extend(islice(trees, MAX_PATHS))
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
        return _ADVANCED_STEP if step.run else 0
    cost: cython.double = _cost(step.left, last, weights)
    a: cython.double = _size(step.left)
    b: cython.double = a
    if step.right is not None:
        cost += _cost(step.right, last, weights)
        b = _size(step.right)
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
