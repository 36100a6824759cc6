# cython: language_level=3
# Compiled because it makes and looks up every candidate of the exact search.
"""The exact search's store: every expression of a small part of the hand, to be looked up."""

from __future__ import annotations

from bisect import bisect_left
from math import inf, log
from typing import TYPE_CHECKING, Any

from make24.model.errors import Undefined
from make24.model.expression import Expr
from make24.model.operators import (
    ADD,
    BINARY,
    DIVIDE,
    MULTIPLY,
    OPERATORS,
    RAISE,
    ROOT,
    UNARY,
    next_steps,
)
from make24.model.reals.spans import Span, around, beyond_doubles
from make24.model.rules import Rules

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

NOT_BY_ZERO = (DIVIDE, ROOT)  # a step that may have any span, but has no value

_NARROW = cython.declare(cython.double, 1e-9)  # the width of a narrow span, relative to its size
_LOG_ERROR = 1e-14  # far more than `log` is out by, relative to its result
_QUICK_EXPONENT, _QUICK_BASE, _QUICK_RESULT = 16, 1e18, 1e9


@cython.no_gc
@cython.cclass
class Candidate:
    """An expression that is worked out only if need be. Until it is `known`, a span will do."""

    if TYPE_CHECKING:
        op: str
        left: Candidate
        right: Candidate
        span: Span
        expr: Expr
        known: bool
        readings: list[Any] | None  # kept by `nearby`

    def join(self, op: str, right: Candidate) -> Candidate:
        step: Candidate = Candidate.__new__(Candidate)
        step.op, step.left, step.right, step.known = op, self, right, False
        step.readings = None
        return step

    def apply(self, op: str) -> Candidate:
        return self.join(op, self)  # a step on one value has it on both sides

    def is_zero(self) -> cython.bint:
        return self.span.low == 0 and self.span.high == 0

    def only_adds(self) -> cython.bint:
        """Whether it only adds up its cards. A listed sum of fractions is always known."""
        return self.known and _only_adds(self.expr)

    def absorbs(self, op: str, *, is_first: cython.bint) -> cython.bint:
        """Whether a step with this on one side has the same value whatever is on the other."""
        if self.is_zero():
            return op in (MULTIPLY, RAISE) or (is_first and op in (DIVIDE, ROOT))
        is_one: cython.bint = self.known and self.expr.is_one() and self.expr.sign > 0
        return is_one and is_first and op in (RAISE, ROOT)

    def work_out(self) -> Expr:
        if not self.known:
            left: Expr = self.left.work_out()
            is_unary: cython.bint = self.op in UNARY
            self.expr = (
                left.apply(self.op) if is_unary else left.join(self.op, self.right.work_out())
            )
            self.known = True
        return self.expr


@cython.cclass
class PartValues:
    def __init__(self) -> None:
        self.candidates: list[Candidate] = []
        self.by_value: dict[tuple[int, int], list[Candidate]] = {}
        self.narrow: list[Candidate] = []  # in order of `lows`
        self.wide: list[Candidate] = []
        self.lows: list[float] = []

    def add(self, expr: Expr) -> cython.int:
        candidate: Candidate = Candidate.__new__(Candidate)
        candidate.expr, candidate.span, candidate.known = expr, span_of(expr), True
        candidate.op, candidate.readings = "", None
        self.candidates.append(candidate)
        return 0

    def add_joins(
        self, a: Candidate, b: Candidate, rules: Rules, *, skips_repeats: cython.bint
    ) -> cython.int:
        left: Candidate
        right: Candidate
        for op in rules.ops:
            operator = BINARY.get(op)
            if operator is None:
                continue
            is_one_way: cython.bint = operator.commutes or rules.ordered
            for left, right in ((a, b),) if is_one_way else ((a, b), (b, a)):
                if right.is_zero() and op in NOT_BY_ZERO:
                    continue
                if skips_repeats and is_repeat(left, op, right):
                    continue
                if left.known and right.known and _is_worked_out(left, op, right):
                    try:
                        step: Expr = left.expr.join(op, right.expr)
                    except Undefined:
                        continue
                    if step.den:
                        if not rules.whole or step.fits(rules):
                            self.add(step)
                        continue
                span: Span
                for span in operator.bounds(left.span, right.span):
                    if not rules.whole or span.may_be_whole():
                        candidate: Candidate = left.join(op, right)
                        candidate.span = span
                        self.candidates.append(candidate)
        return 0

    def add_unary(self, operand: Candidate, row: tuple[str, ...], rules: Rules) -> cython.int:
        """Add all that further steps on one value lead to. `row` has those so far, last first."""
        step: Candidate
        for op in next_steps(rules.ops, row):
            is_fraction: cython.bint = operand.known and operand.expr.den != 0
            if is_fraction and not UNARY[op].has_value(operand.expr.num, operand.expr.den):
                continue
            for span in UNARY[op].bounds(operand.span, operand.span):
                step = operand.apply(op)
                step.span = span
                if is_fraction and step.work_out().same_value(operand.expr):
                    continue
                self.candidates.append(step)
                self.add_unary(step, (op, *row), rules)
        return 0

    def worth(self, goal: Expr) -> list[Candidate]:
        candidate: Candidate
        if not self.by_value:
            for candidate in self.candidates:
                self.by_value.setdefault((candidate.expr.num, candidate.expr.den), []).append(
                    candidate
                )
        return self.by_value.get((goal.num, goal.den), [])

    def within(self, goal: Span) -> list[Candidate]:
        """The candidates that may lie in a span."""
        candidate: Candidate
        index: cython.Py_ssize_t
        if not self.narrow and not self.wide:
            for candidate in sorted(self.candidates, key=_low):
                size: cython.double = 1 + min(abs(candidate.span.low), abs(candidate.span.high))
                thin = candidate.span.high - candidate.span.low <= _NARROW * size < inf
                (self.narrow if thin else self.wide).append(candidate)
            self.lows = [_low(candidate) for candidate in self.narrow]
        found = [candidate for candidate in self.wide if goal.meets(candidate.span)]
        lowest: cython.double = goal.low - 2 * _NARROW * (1 + abs(goal.low))
        first: cython.Py_ssize_t = bisect_left(self.lows, lowest)
        for index in range(first, len(self.narrow)):
            candidate = self.narrow[index]
            if candidate.span.low > goal.high:
                break
            if goal.meets(candidate.span):
                found.append(candidate)
        return found


def is_repeat(left: Candidate, op: str, right: Candidate) -> cython.bint:
    """Whether the step absorbs cards that are not simply added up, which is the same solution.

    It holds for natural numbers, whose sum is a legal step and is 0 only if they all are.
    """
    absorbs_right: cython.bint = left.absorbs(op, is_first=True)
    absorbs_left: cython.bint = right.absorbs(op, is_first=False)
    if (absorbs_right and right.only_adds()) or (absorbs_left and left.only_adds()):
        return False
    return absorbs_right or absorbs_left


@cython.cfunc
def _only_adds(expr: Expr) -> cython.bint:
    return not expr.op or (expr.op == ADD and _only_adds(expr.left) and _only_adds(expr.right))


def span_of(expr: Expr) -> Span:
    """A span that holds the expression's value."""
    if not expr.den:
        spans = OPERATORS[expr.op].bounds(span_of(expr.left), span_of(expr.operands[-1]))
        if len(spans) == 1:
            return spans[0]
        return Span(min([span.low for span in spans]), max([span.high for span in spans]))
    if expr.near != inf:
        return around(expr.near, exact=expr.den == 1 and abs(expr.near) < 2**53)
    top, bottom = log(abs(expr.num)), log(expr.den)
    error = _LOG_ERROR * (top + bottom)
    return beyond_doubles(top - bottom - error, top - bottom + error, expr.sign)


def _low(candidate: Candidate) -> float:
    return candidate.span.low


@cython.cfunc
def _is_worked_out(left: Candidate, op: str, right: Candidate) -> cython.bint:
    """A root that may be whole is worked out too: less its equal, it must be 0 and not nearly 0."""
    span: Span
    if is_quick(left.expr, op, right.expr):
        return True
    if not (left.expr.small and right.expr.small):
        return False
    for span in BINARY[op].bounds(left.span, right.span):
        is_minute: cython.bint = span.low <= 0 and left.expr.sign != 0
        if span.high < _QUICK_RESULT and span.may_be_whole() and not is_minute:
            return True
    return False


def is_quick(left: Expr, op: str, right: Expr) -> cython.bint:
    """Whether the step is sure to give a fraction of modest size."""
    if not (left.den and right.den):
        return False
    if op == RAISE:
        small_exponent = right.den == 1 and abs(right.near) <= _QUICK_EXPONENT
        return small_exponent and 0 < abs(left.num) * left.den < _QUICK_BASE
    return not OPERATORS[op].makes_reals
