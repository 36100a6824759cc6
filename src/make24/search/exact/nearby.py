# cython: language_level=3
# Compiled because a search with large cards meets such values by the hundred thousand.
"""A second look at a candidate that is too close to a target for its span to tell them apart.

The 97^38th root of 82 is above 1 by far less than a double can show, and so 24 times it passes for
24. Here a value is an exact fraction, its *anchor*, plus a span for the *rest*, however minute.
Like spans, this only rules candidates out.
"""

from __future__ import annotations

from fractions import Fraction
from math import factorial

from make24.model.expression import Expr, card
from make24.model.operators import (
    ADD,
    DIVIDE,
    FACTORIAL,
    MULTIPLY,
    NEGATE,
    OPERATORS,
    RAISE,
    ROOT,
    SQUARE_ROOT,
    SUBTRACT,
)
from make24.model.reals import spans
from make24.model.reals.spans import (
    Span,
    around,
    is_minute,
    log_size,
    may_be_zero,
    minus,
    plus,
    roughly,
    times,
    with_logs,
)
from make24.model.unary import MAX_FACTORIAL
from make24.search.exact.parts import Candidate, is_quick, span_of

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

_MOST_READINGS = cython.declare(cython.int, 8)  # of one candidate; each doubtful sign makes two
_ZERO, _HALF, _ONE = card(0), card(Fraction(1, 2)), card(1)
_NOTHING = around(0, True)


@cython.final
@cython.no_gc
@cython.freelist(32)
@cython.cclass
class _Nearby:
    anchor: Expr
    rest: Span


def may_be_worth(candidate: Candidate, target: Expr) -> cython.bint:
    """False only if the candidate surely has another value, or none. The target is a fraction."""
    return any([_may_equal(value, target) for value in _readings(candidate)])


def may_lie_in(candidate: Candidate, span: Span) -> cython.bint:
    """False only if the candidate surely lies outside the span, or has no value."""
    return any([span.meets(_span(value)) for value in _readings(candidate)])


@cython.cfunc
def _readings(candidate: Candidate) -> list[_Nearby]:
    """The candidate's value, if it has one, is in one of these."""
    if candidate.readings is not None:
        return candidate.readings
    if not candidate.op:
        expr: Expr = candidate.expr
        return [_new(expr, _NOTHING) if expr.den else _new(_ZERO, candidate.span)]
    found: list[_Nearby] = []
    for a in _readings(candidate.left):
        for b in [a] if OPERATORS[candidate.op].arity == 1 else _readings(candidate.right):
            found += _step(a, candidate.op, b)
    if len(found) > _MOST_READINGS:
        found = [_new(_ZERO, spans.anywhere(_NOTHING, _NOTHING)[0])]
    candidate.readings = found
    return found


@cython.cfunc
def _step(a: _Nearby, op: str, b: _Nearby) -> list[_Nearby]:
    """A step on one value has it on both sides. Any step can be bounded without an anchor."""
    found: list[_Nearby] | None = None
    if op in (ADD, SUBTRACT):
        found = [_new(a.anchor.join(op, b.anchor), OPERATORS[op].bounds(a.rest, b.rest)[0])]
    elif op == MULTIPLY:
        found = [_product(a, b)]
    elif op == DIVIDE:
        found = [_product(a, inverse) for inverse in _inverses(b)]
    elif op == RAISE:
        found = _powers(a, b)
    elif op == ROOT and len(inverses := _inverses(b)) == 1:
        found = _powers(a, inverses[0])
    elif op == SQUARE_ROOT:
        found = _powers(a, _new(_HALF, _NOTHING))
    elif op == NEGATE:
        found = [_opposite(a)]
    elif op == FACTORIAL:
        numbers = [number for number in range(MAX_FACTORIAL + 1) if _may_equal(a, card(number))]
        found = [_new(card(factorial(number)), _NOTHING) for number in numbers]
    if found is None:
        return [_new(_ZERO, span) for span in OPERATORS[op].bounds(_span(a), _span(b))]
    return found


@cython.cfunc
def _product(a: _Nearby, b: _Nearby) -> _Nearby:
    rest: Span = plus(times(span_of(a.anchor), b.rest), times(a.rest, _span(b)))
    return _new(a.anchor.join(MULTIPLY, b.anchor), rest)


@cython.cfunc
def _inverses(a: _Nearby) -> list[_Nearby]:
    """1/(x+r) is 1/x - (r/x)/(x+r)."""
    if not a.anchor.sign or not is_minute(_share(a)):
        return [_new(_ZERO, span) for span in spans.divide(span_of(_ONE), _span(a))]
    anchor: Expr = _ONE.join(DIVIDE, a.anchor)
    return [_new(anchor, rest) for rest in spans.divide(minus(_share(a)), _span(a))]


@cython.cfunc
def _powers(base: _Nearby, exponent: _Nearby) -> list[_Nearby] | None:
    """None if the sign of the base is in doubt. The anchor is the power of the anchors, or 1."""
    span: Span = _span(base)
    if span.low < 0 < span.high:
        return None
    size: _Nearby = _opposite(base) if span.low < 0 else base
    anchor: Expr = _ONE
    log: Span = times(_span(exponent), _log(size))
    log_ratio: Span = log  # of the power to the anchor
    if size.anchor.sign > 0 and is_quick(size.anchor, RAISE, exponent.anchor):
        anchor = size.anchor.join(RAISE, exponent.anchor)
        log_ratio = times(span_of(exponent.anchor), _log(_new(_ONE, _share(size))))
        log_ratio = plus(log_ratio, times(exponent.rest, _log(size)))
    if is_minute(log_ratio):
        power: _Nearby = _new(anchor, times(span_of(anchor), roughly(log_ratio)))
    else:
        power = _new(_ZERO, with_logs([log], positive=True, negative=False)[0])
    return [power, _opposite(power)] if span.low < 0 else [power]


@cython.cfunc
def _log(size: _Nearby) -> Span:
    past_one: Span = _gap(size, _ONE)
    return roughly(past_one) if is_minute(past_one) else log_size(_span(size))


@cython.cfunc
def _may_equal(a: _Nearby, number: Expr) -> cython.bint:
    return may_be_zero(_gap(a, number))


@cython.cfunc
def _gap(a: _Nearby, number: Expr) -> Span:
    return plus(span_of(a.anchor.join(SUBTRACT, number)), a.rest)


@cython.cfunc
def _share(a: _Nearby) -> Span:
    """The rest over the anchor, which is not zero."""
    return times(a.rest, span_of(_ONE.join(DIVIDE, a.anchor)))


@cython.cfunc
def _span(a: _Nearby) -> Span:
    return plus(span_of(a.anchor), a.rest)


@cython.cfunc
def _opposite(a: _Nearby) -> _Nearby:
    return _new(_ZERO.join(SUBTRACT, a.anchor), minus(a.rest))


@cython.cfunc
def _new(anchor: Expr, rest: Span) -> _Nearby:
    value: _Nearby = _Nearby.__new__(_Nearby)
    value.anchor, value.rest = anchor, rest
    return value
