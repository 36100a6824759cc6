"""The sign of a sum of terms, proved with interval arithmetic."""

from fractions import Fraction
from functools import cache
from math import lcm, prod
from typing import Any

from mpmath.ctx_iv import MPIntervalContext

from make24.model.errors import Undecided
from make24.model.reals.terms import Powers, Real, Terms, Value, terms_of

PRECISIONS = (64, 512, 4096, 16384)  # bits
_EFFORT = 6 * 16384**2  # exp and log calls times precision squared: a fraction of a second
_VAST = 2**64  # e to any higher power is known only to be larger than e to this one


def sign(terms: Terms) -> int:
    """-1, 0 or 1. Raises Undecided if the sum is too close to zero to tell."""
    bits, calls = _least_size(terms), 0
    for precision in PRECISIONS:
        if calls * precision**2 > _EFFORT:
            break
        ruler = _Ruler(precision)
        if len(terms) == 2:
            # Logarithms tell 2^^(13^13^13) from 1, which no number of digits would.
            (down, less), (up, more) = sorted(terms.items(), key=lambda term: term[1])
            gap = ruler.log_of(up) - ruler.log_of(down) + ruler.log(more / -less)
        else:
            gap = ruler.sum(terms)
        if gap.a > 0 or gap.b < 0:
            return 1 if gap.a > 0 else -1
        if bits and bits < precision and abs(ruler.sum(terms)).b < ruler.iv.mpf(2) ** -bits:
            return 0
        calls = ruler.calls
    raise Undecided("value.too_close")


class _Ruler:
    """Encloses values at one precision, and each of them only once."""

    def __init__(self, precision: int) -> None:
        self.iv = _context(precision)
        self.slack = 1 + self.iv.mpf([-256, 256]) / 2**precision  # for the last bits of exp and log
        self.calls = 0  # of those two
        self.value, self.log = cache(self._value), cache(self._log)

    def sum(self, terms: Terms) -> Any:
        return sum(
            self.value(scale) * (self.exp(self.log_of(powers)) if powers else 1)
            for powers, scale in terms.items()
        )

    def log_of(self, powers: Powers) -> Any:
        logs = (self.value(exponent) * self.log(base) for base, exponent in powers)
        return sum(logs, self.iv.mpf(0))

    def exp(self, power: Any) -> Any:
        self.calls += 1
        low = self.iv.exp(min(power.a, _VAST)).a if power.a > -_VAST else 0
        high = self.iv.exp(max(power.b, -_VAST)).b if power.b < _VAST else self.iv.inf
        return self.iv.mpf([low, high]) * self.slack

    def _value(self, value: int | Value) -> Any:
        if isinstance(value, Real):
            return self.sum(terms_of(value))
        return self.iv.mpf(value.numerator) / value.denominator

    def _log(self, positive: int | Value) -> Any:
        self.calls += 1
        span = self.value(positive)
        return self.iv.log(self.iv.mpf([max(span.a, 0), span.b])) * self.slack


@cache
def _context(precision: int) -> Any:
    context = MPIntervalContext()
    context.prec = precision
    return context


def _least_size(terms: Terms) -> int | None:
    """A number of bits b such that the sum is zero or above 2^-b, where that can be reached.

    This is Liouville's inequality for algebraic numbers: b is the degree times the height.
    """
    degrees: dict[int | Real, int] = {}

    def height(terms: Terms) -> Fraction:
        total = Fraction(len(terms))
        for powers, scale in terms.items():
            total += max(abs(scale.numerator), scale.denominator).bit_length()
            for base, exponent in powers:
                if isinstance(exponent, Real):
                    return Fraction(PRECISIONS[-1]) ** 2
                degrees[base] = lcm(degrees.get(base, 1), exponent.denominator)
                size = height(terms_of(base)) if isinstance(base, Real) else base.bit_length()
                total += max(abs(exponent), Fraction(1)) * size
        return total

    bits = height(terms) * prod(degrees.values())
    return int(bits) + 1 if bits < PRECISIONS[-1] else None
