# cython: language_level=3, cdivision=True
# Compiled because a rating costs every step of every path, and a deal rates every puzzle.
"""How long people take over a puzzle.

Each path to the target costs the sum of its steps. The puzzle costs the soft minimum over its
paths, so that many fair paths count like one good one, plus a little for what the cards invite.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import islice
from math import inf
from typing import NamedTuple

from make24.game import levels, skills
from make24.game.levels import Level
from make24.game.reasons import reason
from make24.messages import Message
from make24.model.cards import Number
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.operators import PRODUCT, SUM
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.hands import is_small, sorted_cards
from make24.search.listing import every_tree, plainest_trees, quickest_solvable, spread_trees

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if cython.compiled:
    from cython.cimports.libc.math import exp, log
else:
    from math import exp, log


@cython.final
@cython.cclass
@dataclass(frozen=True)
class StepWeights:
    """Fitted by tools/fit_difficulty.py, as are the figures that follow."""

    held: cython.double = 0.33  # log of a value that must be kept in mind
    dividing: cython.double = 0.45  # log of the largest number in a division
    by_one: cython.double = -0.81  # adding or taking away 1
    equal: cython.double = -0.39  # both numbers are the same
    fraction: cython.double = 1.90
    odd: cython.double = 0.72  # an odd value above 3 on the way
    near: cython.double = -0.15  # a value within a sixth of the target on the way
    carry: cython.double = 0.52
    product_then_add: cython.double = -0.44
    over_difference: cython.double = -1.03  # dividing by a difference


_STEP_WEIGHTS = cython.declare(StepWeights, StepWeights())
STEP_WEIGHTS = asdict(_STEP_WEIGHTS)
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

_SUM = cython.declare(cython.int, SUM)
_PRODUCT = cython.declare(cython.int, PRODUCT)


class Rating(NamedTuple):
    puzzle: Puzzle
    seconds: float
    paths: list[Expr]
    easiest: Expr | None
    has_every_path: bool = False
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

    def skill(self, deadline: Deadline = NO_DEADLINE) -> skills.Skill | None:
        """It takes no search where every path is to hand."""
        if self.easiest is None:
            return None
        if self.has_every_path:
            return skills.skill_among(self.paths)
        return skills.skill(self.puzzle, deadline)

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
    if levels.is_standard(puzzle.numbers, size, puzzle.target, rules):
        return levels.standard_level(seconds)
    cards, targets = levels.natural_pool(puzzle)
    return _natural_scale(cards, size, targets, rules).level(puzzle, seconds)


@lru_cache
def _natural_scale(
    cards: range | None, size: int, targets: Sequence[Number], rules: Rules
) -> levels.Scale:
    if rules.extended:  # a sample with the extras would take far longer than the puzzle itself
        rules = rules.only_arithmetic() or rules
    scale = levels.Scale([levels.plain_pool(cards, size, rules)], targets, rules, seconds_of)
    scale.estimate(Deadline(_SAMPLING_SECONDS))
    return scale


def seconds_of(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> float:
    return rating(puzzle, deadline).seconds


def rating(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Rating:
    rules = puzzle.rules
    if rules.arithmetic and is_small(puzzle):
        trees, stride = spread_trees(puzzle, MAX_PATHS, deadline)
        return _rated(trees, stride, puzzle, is_complete=stride == 1)
    trees = paths(puzzle, deadline)
    return _rated(trees, 1, puzzle, is_complete=rules.arithmetic and len(trees) < MAX_PATHS)


def rating_by(solution: Expr, puzzle: Puzzle) -> Rating:
    """The rating that the puzzle would have if this were its only path. It takes no search."""
    return _rated([solution], 1, puzzle, is_complete=False)._replace(searched=False)


@cython.cfunc
def _rated(trees: list[Expr], stride: int, puzzle: Puzzle, *, is_complete: bool) -> Rating:
    """Each tree stands for `stride` paths."""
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
    score: cython.double = BASE + SLOPE * (least - log(pull * stride))
    different, pair, factors = hand_features(puzzle)
    score += (
        HAND_WEIGHTS["different"] * different
        + HAND_WEIGHTS["pair"] * pair
        + HAND_WEIGHTS["factors"] * factors
    )
    seconds = FASTEST + exp(min(score, _MAX_SCORE))
    return Rating(puzzle, seconds, trees, easiest, is_complete)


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
    hand: tuple[Number, ...] = puzzle.numbers
    target = puzzle.target
    factors: cython.int = 0
    pair: cython.bint = False
    place: cython.Py_ssize_t
    earlier: cython.Py_ssize_t
    for place, card in enumerate(hand):
        if 1 < card < target and target % card == 0:
            factors += 1
        for earlier in range(place):
            if card * hand[earlier] == target:
                pair = True
    return len(set(hand)), pair, factors


def step_features(tree: Expr) -> list[float]:
    """How much of each thing in STEP_WEIGHTS a path has."""
    zeros = dict.fromkeys(STEP_WEIGHTS, 0.0)
    unweighted = _cost(tree, tree, StepWeights(**zeros))
    return [_cost(tree, tree, StepWeights(**zeros | {name: 1.0})) - unweighted for name in zeros]


@cython.ccall
def path_cost(tree: Expr) -> cython.double:
    return _cost(tree, tree, _STEP_WEIGHTS) + _EXTRA_STEP * (tree.size - _FITTED_CARDS)


@cython.cfunc
def _cost(step: Expr, last: Expr, weights: StepWeights) -> cython.double:
    if not step.op:
        return _ADVANCED_STEP if step.run else 0
    cost: cython.double = _cost(step.left, last, weights)
    a: cython.double = _size(step.left)
    b: cython.double = a
    if step.right is not None:
        cost += _cost(step.right, last, weights)
        b = _size(step.right)
    value: cython.double = _size(step)
    if step.family == _SUM and not step.inverts:
        if min(a, b) == 1 and value:
            cost += weights.by_one
        if a == b:
            cost += weights.equal
        if a % 10 + b % 10 > 10:
            cost += weights.carry
        products: cython.int = _multiplies(step.left) + _multiplies(step.right)
        cost += weights.product_then_add * products
    elif step.family == _SUM:
        if min(a, b) == 1 and value:
            cost += weights.by_one
    elif _multiplies(step):
        if a == b and a != 1:
            cost += weights.equal
    elif step.family == _PRODUCT:
        if b != 1 and a != b:
            cost += weights.dividing * log(1 + max(a, b, value))
        if step.right.family == _SUM and step.right.inverts:
            cost += weights.over_difference
    else:
        cost += _ADVANCED_STEP
    if step is not last:
        cost += weights.held * log(1 + value)
        if not step.is_whole(-1):
            cost += weights.fraction
        elif value > 3 and value % 2 == 1:
            cost += weights.odd
        if 0 < abs(value - _size(last)) <= _size(last) / 6:
            cost += weights.near
        if step.sign < 0:
            cost += _NEGATIVE_STEP
    return cost


@cython.cfunc
def _multiplies(step: Expr) -> cython.bint:
    return step.family == _PRODUCT and not step.inverts


@cython.cfunc
def _size(value: Expr) -> cython.double:
    return min(abs(value.near), _MAX_SIZE) if value.small or value.den else _IRRATIONAL_SIZE
