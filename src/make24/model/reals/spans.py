# cython: language_level=3, cdivision=True
# Compiled because a search with powers bounds millions of candidates.
"""Intervals of doubles that surely hold a value. They rule expressions out, and never in.

A span of vast or minute values also has a span of the logarithms of their sizes. Without it, the
868th root of 583^822 could be anything, and would have to be worked out.
"""

from __future__ import annotations

from collections.abc import Callable
from math import inf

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
_VAST = cython.declare(cython.double, 1e290)
_LOG_VAST = cython.declare(cython.double, 660)  # a little under the logarithm of _VAST
_MINUTE = cython.declare(cython.double, 1e-8)  # its square is lost in a double's rounding
_MAX_LOG = cython.declare(cython.double, 700)  # that `exp` takes


@cython.no_gc
@cython.freelist(32)
@cython.cclass
class Span:
    def __init__(self, low: cython.double, high: cython.double) -> None:
        self.low, self.high = low, high
        self.logs: Span | None = None

    def meets(self, other: Span) -> cython.bint:
        if not (self.low <= other.high and other.low <= self.high):
            return False
        return _are_plain(self, other) or log_size(self).meets(log_size(other))

    def close_in(self, centre: Span, edge: Span) -> None:
        """Shrink to the values that are no further from `centre` than `edge` is."""
        mirror = plus(centre, plus(centre, minus(edge)))
        self.low = max(self.low, min(edge.low, mirror.low))
        self.high = min(self.high, max(edge.high, mirror.high))

    def may_be_whole(self) -> cython.bint:
        return self.high >= 0 and (self.high == _INF or floor(self.high) >= self.low)


# Where `a op b` may lie.
Bounds = Callable[[Span, Span], list[Span]]
# Where x may lie if `x op known`, or `known op x` when the flag is set, is to lie in a goal.
OperandBounds = Callable[[Span, Span, bool], list[Span]]


def anywhere(a: Span, b: Span) -> list[Span]:
    return [_new(-_INF, _INF)]


def add(a: Span, b: Span) -> list[Span]:
    return [plus(a, b)]


def subtract(a: Span, b: Span) -> list[Span]:
    return [plus(a, minus(b))]


def multiply(a: Span, b: Span) -> list[Span]:
    return [times(a, b)]


def divide(a: Span, b: Span) -> list[Span]:
    return _quotients(a, b)


def power(base: Span, exponent: Span) -> list[Span]:
    return with_logs([times(log_size(base), exponent)], positive=True, negative=base.low < 0)


def root(base: Span, degree: Span) -> list[Span]:
    return with_logs(_quotients(log_size(base), degree), positive=True, negative=base.low < 0)


def power_operand(goal: Span, known: Span, known_first: cython.bint) -> list[Span]:
    if not known_first:
        return with_logs(_quotients(log_size(goal), known), positive=goal.high >= 0, negative=True)
    return [] if goal.high < 0 <= known.low else _quotients(log_size(goal), log_size(known))


def root_operand(goal: Span, known: Span, known_first: cython.bint) -> list[Span]:
    if not known_first:
        return with_logs([times(log_size(goal), known)], positive=goal.high >= 0, negative=True)
    if goal.high < 0 <= known.low:
        return []
    degrees = _quotients(log_size(known), log_size(goal))
    return [degree for degree in degrees if not _is_zero(degree)]  # there is no 0th root of 1


def around(near: cython.double, exact: cython.bint) -> Span:
    """A span for the value whose nearest double this is."""
    return _new(near, near) if exact else _around(near, near, 0)


def beyond_doubles(least_log: cython.double, most_log: cython.double, sign: cython.int) -> Span:
    """A span for a value of this sign, the logarithm of whose size is between these."""
    return _from_logs(_around(least_log, most_log, 0), sign > 0, sign < 0)


def is_minute(span: Span) -> cython.bint:
    return span.low > -_MINUTE and span.high < _MINUTE


def roughly(minute: Span) -> Span:
    """Where log(1+x) and exp(x)-1 lie. Each is off from x by less than the square of x."""
    size: cython.double = max(-minute.low, minute.high)
    return times(minute, _around(1 - size, 1 + size, 0))


def may_be_zero(span: Span) -> cython.bint:
    if span.low > 0 or span.high < 0:
        return False
    return span.logs is None or not (span.logs.low > -_INF or _is_bounded(span.logs))


@cython.cfunc
def _is_bounded(span: Span) -> cython.bint:
    """Whether its size is surely finite, though it may be far past the doubles."""
    if span.low > -_INF and span.high < _INF:
        return True
    return span.logs is not None and (span.logs.high < _INF or _is_bounded(span.logs))


@cython.cfunc
def _new(low: cython.double, high: cython.double) -> Span:
    span: Span = Span.__new__(Span)
    span.low, span.high, span.logs = low, high, None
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
def _are_plain(a: Span, b: Span) -> cython.bint:
    return a.logs is None and b.logs is None


def minus(span: Span) -> Span:
    opposite: Span = _new(-span.high, -span.low)
    opposite.logs = span.logs
    return opposite


def plus(a: Span, b: Span) -> Span:
    if _is_zero(a) or _is_zero(b):
        return b if _is_zero(a) else a
    if not _are_plain(a, b):
        if log_size(a).low < log_size(b).low:
            a, b = b, a
        # Where b is a small share of a, the sum is a times a number near 1.
        log_share: cython.double = plus(log_size(b), minus(log_size(a))).high
        if a.logs is not None and log_share < -1:
            share: cython.double = exp(max(log_share, -_MAX_LOG))
            return times(a, _around(1 - share, 1 + share, 0))
    return _around(a.low + b.low, a.high + b.high, 0)


def times(a: Span, b: Span) -> Span:
    if _is_zero(a) or _is_zero(b):
        return _new(0, 0)
    if _are_plain(a, b):
        plain: Span = _corners(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high)
        if plain.low < _VAST and plain.high > -_VAST:
            return plain
    return _signed_as_product(plus(log_size(a), log_size(b)), a, b)


@cython.cfunc
def _signed_as_product(logs: Span, a: Span, b: Span) -> Span:
    positive: cython.bint = (a.high > 0 and b.high > 0) or (a.low < 0 and b.low < 0)
    negative: cython.bint = (a.high > 0 and b.low < 0) or (a.low < 0 and b.high > 0)
    return _from_logs(logs, positive, negative)


@cython.cfunc
def _quotients(a: Span, b: Span) -> list[Span]:
    """Where x may lie if x*b is to lie in a."""
    if not _are_plain(a, b) and not _is_zero(b):
        if log_size(a).low == -_INF and log_size(b).low == -_INF:  # both may be zero
            return [_new(-_INF, _INF)]
        if _is_zero(a):
            return [a]
        return [_signed_as_product(plus(log_size(a), minus(log_size(b))), a, b)]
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


def log_size(span: Span) -> Span:
    if span.logs is not None:
        return span.logs
    low: cython.double = max(span.low, -span.high)
    high: cython.double = max(span.high, -span.low)
    return _around(log(low) if low > 0 else -_INF, log(high) if high > 0 else -_INF, 0)


def with_logs(logs: list[Span], positive: cython.bint, negative: cython.bint) -> list[Span]:
    """The values whose sizes have these logarithms."""
    spans = []
    for sizes in logs:
        span: Span = _from_logs(sizes, True, False)
        if positive and negative and span.low <= 0:
            spans.append(_from_logs(sizes, True, True))
            continue
        if positive:
            spans.append(span)
        if negative:
            spans.append(minus(span))
    return spans


@cython.cfunc
def _from_logs(logs: Span, positive: cython.bint, negative: cython.bint) -> Span:
    """The same as one span, which has both signs unless just one is asked for."""
    most: cython.double = exp(logs.high) if logs.high < _MAX_LOG else _INF
    span: Span = _around(exp(min(logs.low, _MAX_LOG)), most, _TINY)
    span.low = -span.high if positive == negative else max(span.low, 0)
    if logs.low > _LOG_VAST or logs.high < -_LOG_VAST or positive == negative:
        span.logs = logs
    return minus(span) if negative and not positive else span
