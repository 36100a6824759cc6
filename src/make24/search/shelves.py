# cython: language_level=3
"""The exact search's store: every expression of a few cards, ready to be looked up."""

from __future__ import annotations

from bisect import bisect_left
from math import inf
from typing import TYPE_CHECKING, Any

import cython

from make24.errors import Undefined
from make24.expr import Expr
from make24.search.spans import Span, span_of


@cython.no_gc
@cython.cclass
class Sketch:
    """An expression that is worked out only if need be. Until it is `known`, a span will do."""

    if TYPE_CHECKING:
        op: str
        left: Sketch
        right: Sketch
        span: Span
        expr: Expr
        known: bool

    def join(self, op: str, right: Sketch) -> Sketch:
        step: Sketch = Sketch.__new__(Sketch)
        step.op, step.left, step.right, step.known = op, self, right, False
        return step

    def work_out(self) -> Expr:
        if not self.known:
            self.expr, self.known = self.left.work_out().join(self.op, self.right.work_out()), True
        return self.expr


@cython.cclass
class Shelf:
    def __init__(self) -> None:
        self.sketches: list[Sketch] = []
        self.by_value: dict[tuple[int, int], list[Sketch]] = {}
        self.narrow: list[Sketch] = []  # in order of `lows`
        self.wide: list[Sketch] = []
        self.lows: list[float] = []

    def add(self, expr: Expr) -> cython.int:
        sketch: Sketch = Sketch.__new__(Sketch)
        sketch.expr, sketch.span, sketch.known = expr, span_of(expr), True
        self.sketches.append(sketch)
        return 0

    def add_joins(self, a: Sketch, b: Sketch, rules: Any) -> cython.int:
        left: Sketch
        right: Sketch
        for op in rules.ops:
            for left, right in ((a, b),) if op in "+*" else ((a, b), (b, a)):
                if left.known and right.known and _is_quick(left.expr, op, right.expr):
                    try:
                        step: Expr = left.expr.join(op, right.expr)
                    except Undefined:
                        continue
                    if not rules.whole or step.fits(rules):
                        self.add(step)
                    continue
                span: Span
                for span in left.span.outcomes(op, right.span):
                    if not rules.whole or span.may_be_whole():
                        sketch: Sketch = left.join(op, right)
                        sketch.span = span
                        self.sketches.append(sketch)
        return 0

    def worth(self, goal: Expr) -> list[Sketch]:
        sketch: Sketch
        if not self.by_value:
            for sketch in self.sketches:
                self.by_value.setdefault((sketch.expr.num, sketch.expr.den), []).append(sketch)
        return self.by_value.get((goal.num, goal.den), [])

    def within(self, goal: Span) -> list[Sketch]:
        """The sketches that may lie in a span."""
        sketch: Sketch
        index: cython.Py_ssize_t
        if not self.narrow and not self.wide:
            for sketch in sorted(self.sketches, key=_low):
                size: cython.double = 1 + min(abs(sketch.span.low), abs(sketch.span.high))
                thin = sketch.span.high - sketch.span.low <= 1e-9 * size < inf
                (self.narrow if thin else self.wide).append(sketch)
            self.lows = [_low(sketch) for sketch in self.narrow]
        found = [sketch for sketch in self.wide if goal.meets(sketch.span)]
        first: cython.Py_ssize_t = bisect_left(self.lows, goal.low - 2e-9 * (1 + abs(goal.low)))
        for index in range(first, len(self.narrow)):
            sketch = self.narrow[index]
            if sketch.span.low > goal.high:
                break
            if sketch.span.high >= goal.low:
                found.append(sketch)
        return found


def _low(sketch: Sketch) -> float:
    return sketch.span.low


@cython.cfunc
def _is_quick(left: Expr, op: str, right: Expr) -> cython.bint:
    """Whether the step is sure to give a fraction of modest size."""
    if not (left.den and right.den) or op == "^^":
        return False
    return op != "^" or (
        right.den == 1 and abs(right.near) <= 16 and 0 < abs(left.num) * left.den < 1e18
    )
