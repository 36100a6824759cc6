"""Arithmetic, powers and roots on exact values. Every rewrite is an identity, and none a guess."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import comb, floor

from make24.model.cards import MAX_POWER_BITS
from make24.model.errors import Undecided, Undefined
from make24.model.reals.factors import factor, strip
from make24.model.reals.terms import (
    PLAIN,
    Real,
    Terms,
    Value,
    independent,
    is_integer,
    sign_of,
    terms_of,
)

Exact = int | Value

_MAX_TERMS = 100  # a power of a sum is not multiplied out past this
_ONE = Fraction(1)


def add(a: Exact, b: Exact) -> Exact:
    if isinstance(a, Real) or isinstance(b, Real):
        return _plus(_exact(a), _exact(b))
    return a + b


def subtract(a: Exact, b: Exact) -> Exact:
    return add(a, multiply(b, -1))


def multiply(a: Exact, b: Exact) -> Exact:
    if isinstance(a, Real) or isinstance(b, Real):
        return _times(_exact(a), _exact(b))
    return a * b


def divide(a: Exact, b: Exact) -> Exact:
    if isinstance(a, Real) or isinstance(b, Real):
        return 1 if a == b else multiply(a, _reciprocal(b))
    return Fraction(a, b)


def power(a: Exact, b: Exact) -> Exact:
    """Raises Undefined if it has no real value, or Undecided if in doubt."""
    if a == 1:
        return a
    if a and not isinstance(a, Real) and not isinstance(b, Real) and b.denominator == 1:
        times = b.numerator
        if (abs(a.numerator) * a.denominator).bit_length() * abs(times) < MAX_POWER_BITS:
            return (a if times >= 0 else Fraction(a)) ** times
    return _power(_exact(a), _exact(b))


def root(a: Exact, b: Exact) -> Exact:
    if b == 0:
        raise Undefined("value.zeroth_root")
    return power(a, _reciprocal(b))


def equal(left: Exact, right: Exact) -> bool:
    gap = _sum(terms_of(_exact(left)), terms_of(_exact(right)), -1)
    return not gap or (not independent(gap) and _sign(gap) == 0)


def is_at_most(left: Exact, right: Exact) -> bool:
    return sign_of(_exact(subtract(left, right))) <= 0


def _reciprocal(value: Exact) -> Value:
    return _power(value, -_ONE) if isinstance(value, Real) else Fraction(1, value)


def _plus(a: Value, b: Value) -> Value:
    return _settled(_sum(terms_of(a), terms_of(b)))


def _exact(value: Exact) -> Value:
    return Fraction(value) if isinstance(value, int) else value


def _sign(terms: Terms) -> int:
    signs = {sign_of(scale) for scale in terms.values()}
    if len(signs) < 2:
        return sum(signs)
    from make24.model.reals.measure import sign  # mpmath is slow to import, and seldom needed

    return sign(terms)


def _settled(terms: Terms, sign: int | None = None) -> Value:
    if terms.keys() <= {PLAIN}:
        return terms.get(PLAIN, Fraction(0))
    sign = _sign(terms) if sign is None else sign
    return Real(frozenset(terms.items()), sign) if sign else Fraction(0)


def _sum(first: Terms, second: Terms, sign: int = 1) -> Terms:
    total = dict(first)
    for powers, scale in second.items():
        total[powers] = total.get(powers, 0) + sign * scale
    return {powers: scale for powers, scale in total.items() if scale}


def _product(first: Terms, second: Terms) -> Terms:
    total: Terms = {}
    for powers, scale in first.items():
        for other_powers, other_scale in second.items():
            total = _sum(total, _term(scale * other_scale, [*powers, *other_powers]))
    return total


def _times(a: Value, b: Value) -> Value:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a * b
    return _settled(_product(terms_of(a), terms_of(b)), sign_of(a) * sign_of(b))


def _term(scale: Fraction, powers: Iterable[tuple[int | Real, Value]]) -> Terms:
    """One product in normal form: each base once, and whatever is small multiplied out."""
    exponents: dict[int | Real, Value] = {}
    for base, exponent in powers:
        exponents[base] = _plus(exponents[base], exponent) if base in exponents else exponent
    kept: list[tuple[int | Real, Value]] = []
    sums: list[Real] = []
    for base, exponent in exponents.items():
        if isinstance(base, int):
            scale, exponent = _share(scale, base, exponent)
        elif times := _few_times(base, exponent):
            sums += [base] * times
            continue
        if exponent != 0:
            kept.append((base, exponent))
    terms = {frozenset(kept): scale}
    for base in sums:
        terms = _product(terms, terms_of(base))
    return terms


def _few_times(base: Real, exponent: Value) -> int:
    """The exponent, if that power of a sum is worth multiplying out. Otherwise 0."""
    if isinstance(exponent, Real) or exponent.denominator > 1 or not 0 < exponent < 16:
        return 0
    times = exponent.numerator
    return times if comb(len(base.terms) + times, times) < _MAX_TERMS else 0


def _share(scale: Fraction, base: int, exponent: Value) -> tuple[Fraction, Value]:
    """Move all the whole powers of `base` into the scale if they are few, or else all out of it."""

    def small(exponent: Value) -> bool:
        return isinstance(exponent, Fraction) and abs(exponent) * base.bit_length() < MAX_POWER_BITS

    if not small(exponent):
        (num, up), (den, down) = strip(scale.numerator, base), strip(scale.denominator, base)
        scale, exponent = Fraction(num, den), _plus(exponent, Fraction(up - down))
    if isinstance(exponent, Fraction) and small(exponent):
        return scale * Fraction(base) ** floor(exponent), exponent % 1
    return scale, exponent


def _power(base: Value, exponent: Value) -> Value:
    if base == 0:
        if sign_of(exponent) <= 0:
            raise Undefined("value.zero_base")
        return base
    if isinstance(base, Fraction) and exponent == -1:
        return 1 / base
    sign = 1
    if sign_of(base) < 0:
        sign, base = -1 if _is_odd(exponent) else 1, _times(base, -_ONE)
    if isinstance(base, Real) and len(base.terms) > 1:
        return _settled(_term(Fraction(sign), [(base, exponent)]), sign)
    [(powers, scale)] = terms_of(base).items()
    factors = [
        *powers,
        *((prime, Fraction(times)) for prime, times in factor(scale.numerator)),
        *((prime, Fraction(-times)) for prime, times in factor(scale.denominator)),
    ]
    raised = [(prime, _times(times, exponent)) for prime, times in factors]
    return _settled(_term(Fraction(sign), raised), sign)


def _is_odd(exponent: Value) -> bool:
    """Whether a negative base stays negative. The exponent must have an odd denominator."""
    undefined = Undefined("value.not_real")
    terms = terms_of(exponent)
    if isinstance(exponent, Real) and exponent.has_roots() and independent(terms):
        raise undefined
    twos = []  # for each term: is there a 2 on top (1), below (-1) or neither (0)?
    for powers, scale in terms.items():
        if not all(isinstance(base, int) and is_integer(power) for base, power in powers):
            raise Undecided("value.unknown_power")
        in_scale = scale.denominator % 2 - scale.numerator % 2
        twos.append(in_scale or sign_of(dict(powers).get(2, Fraction(0))))
    if twos.count(-1) > 1:
        raise Undecided("value.unknown_power")
    if -1 in twos:
        raise undefined
    return twos.count(0) % 2 == 1
