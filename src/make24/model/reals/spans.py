# cython: language_level=3, cdivision=True
"""Intervals of doubles that surely hold a value. They rule expressions out, and never in."""

from __future__ import annotations

from math import inf

from make24.model.expression import Expr

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if cython.compiled:
    from cython.cimports.libc.math import exp, floor, log
else:
    from math import exp, floor, log

_INF = cython.declare(cython.double, inf)
_SLACK = cython.declare(cython.double, 2e-15)  # some ten roundings, enough for exp and log too
_TINY = cython.declare(cython.double, 1e-300)


@cython.no_gc
@cython.freelist(32)
@cython.cclass
class Span:
    def __init__(self, low: cython.double, high: cython.double) -> None:
        self.low, self.high = low, high

    def meets(self, other: Span) -> cython.bint:
        return self.low <= other.high and other.low <= self.high

    def close_in(self, centre: Span, edge: Span) -> None:
        """Shrink to the values that are no further from `centre` than `edge` is."""
        mirror = _sum(centre, _sum(centre, _minus(edge)))
        self.low = max(self.low, min(edge.low, mirror.low))
        self.high = min(self.high, max(edge.high, mirror.high))

    def may_be_whole(self) -> cython.bint:
        return self.high >= 0 and (self.high == _INF or floor(self.high) >= self.low)

    def outcomes(self, op: str, other: Span) -> list[Span]:
        """Where `self op other` may lie."""
        if op == "+":
            return [_sum(self, other)]
        if op == "-":
            return [_sum(self, _minus(other))]
        if op == "*":
            return [_product(self, other)]
        if op == "/":
            return _quotients(self, other)
        size = _log_size(self)
        logs = [_product(size, other)] if op == "^" else _quotients(size, other)
        return _signed(logs, True, self.low < 0)

    def needs(self, op: str, known: Span, known_first: cython.bint) -> list[Span]:
        """Where x may lie if `x op known`, or `known op x`, is to lie in this span."""
        if op == "+":
            return [_sum(self, _minus(known))]
        if op == "-":
            return [_sum(known, _minus(self)) if known_first else _sum(self, known)]
        if op == "*":
            return _quotients(self, known)
        if op == "/":
            return _quotients(known, self) if known_first else [_product(self, known)]
        size = _log_size(self)
        if not known_first:
            logs = _quotients(size, known) if op == "^" else [_product(size, known)]
            return _signed(logs, self.high >= 0, True)
        if self.high < 0 <= known.low:
            return []
        return (
            _quotients(size, _log_size(known)) if op == "^" else _quotients(_log_size(known), size)
        )


def span_of(expr: Expr) -> Span:
    """A span that holds the expression's value."""
    if not expr.den:
        spans = span_of(expr.left).outcomes(expr.op, span_of(expr.right))
        return _new(min([span.low for span in spans]), max([span.high for span in spans]))
    if expr.near == _INF:
        size = _new(1e289, _INF) if abs(expr.num) > expr.den else _new(0, 1e-289)
        return size if expr.sign > 0 else _minus(size)
    if expr.den == 1 and abs(expr.near) < 9e15:
        return _new(expr.near, expr.near)
    return _around(expr.near, expr.near, 0)


@cython.cfunc
def _new(low: cython.double, high: cython.double) -> Span:
    span: Span = Span.__new__(Span)
    span.low, span.high = low, high
    return span


@cython.cfunc
def _around(low: cython.double, high: cython.double, underflow: cython.double) -> Span:
    if not low <= high:  # one of them is nan
        return _new(-_INF, _INF)
    low, high = min(low, 1e300), max(high, -1e300)
    return _new(low - abs(low) * _SLACK - underflow, high + abs(high) * _SLACK + underflow)


@cython.cfunc
def _corners(a: cython.double, b: cython.double, c: cython.double, d: cython.double) -> Span:
    if a != a or b != b or c != c or d != d:
        return _new(-_INF, _INF)
    return _around(min(a, b, c, d), max(a, b, c, d), _TINY)


@cython.cfunc
def _is_zero(span: Span) -> cython.bint:
    return span.low == 0 and span.high == 0


@cython.cfunc
def _minus(span: Span) -> Span:
    return _new(-span.high, -span.low)


@cython.cfunc
def _sum(a: Span, b: Span) -> Span:
    return _around(a.low + b.low, a.high + b.high, 0)


@cython.cfunc
def _product(a: Span, b: Span) -> Span:
    if _is_zero(a) or _is_zero(b):
        return _new(0, 0)
    return _corners(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high)


@cython.cfunc
def _quotients(a: Span, b: Span) -> list[Span]:
    """Where x may lie if x*b is to lie in a."""
    if b.low > 0 or b.high < 0:
        if _is_zero(a):
            return [a]
        return [_corners(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high)]
    if a.low <= 0 <= a.high:
        return [_new(-_INF, _INF)]
    if _is_zero(b):
        return []
    least: cython.double = min(abs(a.low), abs(a.high)) / max(-b.low, b.high)
    return [_around(least, _INF, _TINY), _around(-_INF, -least, _TINY)]


@cython.cfunc
def _log_size(span: Span) -> Span:
    low: cython.double = max(span.low, -span.high)
    high: cython.double = max(span.high, -span.low)
    return _around(log(low) if low > 0 else -_INF, log(high) if high > 0 else -_INF, 0)


@cython.cfunc
def _signed(logs: list[Span], positive: cython.bint, negative: cython.bint) -> list[Span]:
    """The values whose sizes have these logarithms."""
    spans = []
    size: Span
    for size in logs:
        size = _around(
            exp(min(size.low, 700.0)), exp(size.high) if size.high < 700 else _INF, _TINY
        )
        if positive and negative and size.low <= 0:
            spans.append(_new(-size.high, size.high))
            continue
        if positive:
            spans.append(size)
        if negative:
            spans.append(_minus(size))
    return spans
