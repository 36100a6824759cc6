# cython: language_level=3
# Compiled because it works out and looks up what each value of a part leaves for the rest to make.
"""The expressions that are worth a goal, found by working back from it through the tables."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from make24.model.errors import Undefined
from make24.model.expression import Expr
from make24.model.operators import BINARY, DIVIDE, MULTIPLY, Operator
from make24.search.extended import powers
from make24.search.extended.parts import Part, approaches
from make24.search.extended.tables import Made, Table, Tables

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]


@cython.final
@cython.cclass
class _Step:
    """An operation between a known value and the rest, with what the table says of undoing it."""

    op: str
    known_first: cython.bint
    extras: cython.int
    is_power: cython.bint
    undoing: str  # the operation that gives the rest, where there is just one answer
    from_known: cython.bint  # k-x = g is k-g = x, whereas x-k = g is g+k = x
    can_absorb: cython.bint

    def __init__(self, operator: Operator, ops: tuple[str, ...], *, known_first: bool) -> None:
        self.op, self.known_first = operator.symbol, known_first
        self.extras, self.is_power = not operator.regroups, operator.makes_reals
        self.from_known = known_first and operator.inverts
        undoing = operator.symbol if self.from_known else operator.inverse
        self.undoing = (undoing or "") if operator.regroups else ""
        self.can_absorb = MULTIPLY in ops

    @cython.cfunc
    def needs(self, goal: Expr, known: Expr, cards: cython.Py_ssize_t) -> Any:
        """What the other `cards` may be worth, for the step to reach the goal. None is anything."""
        if self.is_power:
            return powers.operands(goal, self.op, known, known_first=self.known_first)
        if not self.undoing:
            return None
        a: Expr = known if self.from_known else goal
        b: Expr = goal if self.from_known else known
        if b.sign or self.undoing != DIVIDE:
            return [a.join(self.undoing, b)]
        if a.sign:
            return []
        # Any x has x*0 = 0. Zero itself is enough, as it can absorb cards one at a time.
        return [goal] if self.can_absorb and cards > 1 else None


@cache
def _steps(ops: tuple[str, ...], known_first: bool | None) -> list[_Step]:
    """With None, the known value stands on either side."""
    operators = [BINARY[op] for op in ops if op in BINARY]
    steps = [_Step(row, ops, known_first=bool(known_first)) for row in operators]
    if known_first is None:
        steps += [_Step(row, ops, known_first=True) for row in operators if not row.commutes]
    return steps


def trees(tables: Tables, part: Part, goal: Expr, most: int, listed: int) -> Iterator[Made]:
    """Each expression of these cards that is worth the goal, with no more than so many extras.

    Parts of up to `listed` cards are looked up in their tables before they are searched.
    """
    tree: Expr
    if not tables.unary:
        yield from _joined(tables, part, goal, most, listed)
        return
    for start, ops in approaches(goal.rational, tables.unary):
        if len(ops) > most:
            return
        for tree, extras in _joined(tables, part, start, most - len(ops), listed):
            for op in ops:
                tree = tree.apply(op)
                if not tree.fits(tables.rules):
                    break
            else:
                yield tree, extras + len(ops)


def _joined(tables: Tables, part: Part, goal: Expr, most: int, listed: int) -> Iterator[Made]:
    """The same, for those that do not end in a step on one value."""
    step: _Step
    known: Expr
    need: Expr
    leaf: Expr
    rules = tables.rules
    if len(part) > 1 and not goal.may_be_step(rules):
        return
    for leaf, extras in tables.leaves(part):
        if extras <= most and goal.same_value(leaf):
            yield leaf, extras
    for small, large, small_first in tables.cuts_of(part):
        steps = _steps(rules.ops, small_first if rules.ordered else None)
        for known, step, need, least in _meetings(tables, small, large, steps, goal, most, listed):
            if not _reaches(known, step, need, goal):
                continue
            spare = most - step.extras
            for rest, used in trees(tables, large, need, spare - least, listed):
                for side, more in trees(tables, small, known, spare - used, listed):
                    tree = (
                        side.join(step.op, rest) if step.known_first else rest.join(step.op, side)
                    )
                    yield tree, used + more + step.extras


@cython.cfunc
def _meetings(
    tables: Tables,
    small: tuple[Expr, ...],
    large: tuple[Expr, ...],
    steps: list[_Step],
    goal: Expr,
    most: cython.int,
    listed: cython.int,
) -> list[Any]:
    """A value of the small part, a step, what the large part must make, and the value's extras."""
    known: Expr
    need: Expr
    step: _Step
    extras: cython.int
    found: list[Any] = []
    made: Table | None = tables.of(large) if len(large) <= listed else None
    for known, extras in tables.of(small).cheapest_first:
        if extras > most:
            break
        tables.work.spend(len(steps))
        for step in steps:
            spare: cython.int = most - extras - step.extras
            if spare < 0:
                continue
            needs = step.needs(goal, known, len(large))
            if needs is None:
                needs = [value for value, _ in tables.of(large).cheapest_first]
                tables.work.spend(len(needs))
            for need in needs:
                if made is not None:
                    cheapest = made.by_value.get((need.num, need.den))
                    if cheapest is None or cheapest[1] > spare:
                        continue
                found.append((known, step, need, extras))
    return found


@cython.cfunc
def _reaches(known: Expr, step: _Step, need: Expr, goal: Expr) -> cython.bint:
    """A need is only a candidate: x/0 has no value, and x^2 is never negative."""
    left: Expr = known if step.known_first else need
    right: Expr = need if step.known_first else known
    try:
        value = (
            powers.modest_power(left, step.op, right)
            if step.is_power
            else left.join(step.op, right)
        )
    except Undefined:
        return False
    return value is not None and goal.same_value(value)
