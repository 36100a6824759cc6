# cython: language_level=3
# Compiled because a deal that is written out looks at every path of every puzzle.
"""What a child must know to solve a puzzle: the lowest rung of a ladder that solves it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from make24.game.sums_of_products import is_sum_of_products
from make24.model.expression import Expr, card
from make24.model.operators import ADD, ARITHMETIC, DIVIDE, MULTIPLY, SUBTRACT
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.listing import every_tree
from make24.search.solve import is_solvable

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

Skill = Literal["add", "subtract", "multiply", "brackets", "divide", "fractions", "advanced"]

# The operations of each rung, lowest first. The last has whichever the rules allow.
SKILLS: dict[Skill, tuple[str, ...]] = {
    "add": (ADD,),
    "subtract": (ADD, SUBTRACT),
    "multiply": (ADD, SUBTRACT, MULTIPLY),
    "brackets": (ADD, SUBTRACT, MULTIPLY),
    "divide": ARITHMETIC,
    "fractions": ARITHMETIC,
    "advanced": (),
}
_LADDER = list(SKILLS)
_RUNGS = {name: rung for rung, name in enumerate(SKILLS)}
_RUNG_OF_OP = cython.declare(dict[str, int], {ADD: _RUNGS["add"], SUBTRACT: _RUNGS["subtract"]})
_RUNG_OF_OP.update({MULTIPLY: _RUNGS["multiply"], DIVIDE: _RUNGS["divide"]})
_MULTIPLYING = cython.declare(cython.int, _RUNGS["multiply"])
_DIVIDING = cython.declare(cython.int, _RUNGS["divide"])
_ADVANCED = cython.declare(cython.int, _RUNGS["advanced"])
_MAX_LISTED_CARDS = 6  # past this, a hand has too many solutions to look through


def skill(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Skill | None:
    """None if there is no solution."""
    return next((name for name in SKILLS if _solves(name, puzzle, deadline)), None)


def has_skill(puzzle: Puzzle, name: Skill, deadline: Deadline) -> bool:
    """Whether this is the puzzle's skill. No higher rung is searched."""
    lower = _LADDER[: _RUNGS[name]]
    return _solves(name, puzzle, deadline) and not any(_solves(s, puzzle, deadline) for s in lower)


def skill_among(paths: Iterable[Expr]) -> Skill:
    """The skill of a puzzle, from a list of every one of its paths. It takes no search."""
    return _LADDER[min([rung(path) for path in paths])]


def can_need(rules: Rules, name: Skill) -> bool:
    """Whether the rules allow what this skill adds to the one below."""
    if name == "advanced":
        return not set(rules.ops) <= set(ARITHMETIC)
    if name == "fractions" and rules.whole:
        return False
    return SKILLS[name][-1] in rules.ops


def _solves(name: Skill, puzzle: Puzzle, deadline: Deadline) -> bool:
    rules = _rules_of(name, puzzle.rules)
    if rules is None:  # there is no operation left, but one card may be the target itself
        may_stand_alone = len(puzzle.numbers) == 1 or not puzzle.rules.use_all
        return may_stand_alone and puzzle.target in puzzle.numbers
    puzzle = Puzzle(puzzle.numbers, puzzle.target, rules)
    if name == "multiply" and rules.ordered:
        trees = every_tree(puzzle, deadline)
        return MULTIPLY in rules.ops and any(map(_has_no_brackets, trees))
    if name == "multiply":
        return MULTIPLY in rules.ops and _solves_without_brackets(puzzle, deadline)
    return is_solvable(puzzle, deadline)


@lru_cache
def _rules_of(name: Skill, rules: Rules) -> Rules | None:
    ops = [op for op in rules.ops if op in SKILLS[name] or name == "advanced"]
    return rules.but(ops, whole=rules.whole or name == "divide") if ops else None


def _solves_without_brackets(puzzle: Puzzle, deadline: Deadline) -> bool:
    hand, target, rules = puzzle.numbers, puzzle.target, puzzle.rules
    # If the cards and the target could be steps, so can every product, and every sum on the way.
    any_order_works = all([card(number).may_be_step(rules) for number in (*hand, target)])
    if len(hand) > _MAX_LISTED_CARDS and any_order_works:
        return is_sum_of_products(puzzle, deadline)
    return any(_needs_no_brackets(tree) for tree in every_tree(puzzle, deadline))


def _has_no_brackets(tree: Expr) -> bool:
    """As it stands, since a fixed order lets no sides be swapped."""
    return not any(any(step.bracketed()) for step in tree.steps())


@cython.ccall
def rung(path: Expr) -> cython.int:
    """How far up the ladder one solution is, from 0."""
    height: cython.int = _highest_op(path)
    if height == _MULTIPLYING and not _needs_no_brackets(path):
        height = _RUNGS["brackets"]
    elif height == _DIVIDING and not path.whole_steps:
        height = _RUNGS["fractions"]
    return height


@cython.cfunc
def _highest_op(step: Expr) -> cython.int:
    if step.right is None:
        return _RUNGS["advanced"] if step.op or step.run else 0
    own: cython.int = _RUNG_OF_OP.get(step.op, _ADVANCED)
    return max(own, _highest_op(step.left), _highest_op(step.right))


@cython.cfunc
def _needs_no_brackets(step: Expr) -> cython.bint:
    """Whether it is a run of products, once the sides of + and × are swapped as need be."""
    if step.op == ADD and _is_product(step.left):
        return _needs_no_brackets(step.right)
    if step.op in (ADD, SUBTRACT):
        return _is_product(step.right) and _needs_no_brackets(step.left)
    return _is_product(step)


@cython.cfunc
def _is_product(step: Expr) -> cython.bint:
    if step.op != MULTIPLY:
        return not step.op
    if step.left.op:
        return not step.right.op and _is_product(step.left)
    return _is_product(step.right)
