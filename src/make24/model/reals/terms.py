"""The normal form of a value that is not a plain fraction, and what its shape alone proves."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, Overflow, Underflow, localcontext
from fractions import Fraction
from itertools import combinations
from math import gcd, isfinite, prod

from make24.model.cards import number_text
from make24.model.errors import Undecided

# A product of base**exponent. A base is an integer above 1 or a positive sum, so it is positive.
Powers = frozenset[tuple["int | Real", "Fraction | Real"]]
Terms = dict[Powers, Fraction]
PLAIN: Powers = frozenset()

# A power of a sum is kept multiplied out, and its terms may cancel in more digits than a float has.
_DIGITS = Context(prec=80, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[Overflow, Underflow])
_MOST_LOST = 10**30  # of the precision, in one sum or one power


@dataclass(frozen=True)
class Real:
    """A sum of terms, each a fraction times some powers. It is never zero."""

    terms: frozenset[tuple[Powers, Fraction]]
    sign: int = field(compare=False)

    @property
    def is_integer(self) -> bool:
        """Whether it is an integer."""
        if all(
            scale.denominator == 1 and all(_counts(*power) for power in powers)
            for powers, scale in self.terms
        ):
            return True
        if independent(dict(self.terms)) and (len(self.terms) == 1 or self.has_roots()):
            return False
        raise Undecided("value.unknown_whole")

    @property
    def is_rational(self) -> bool:
        """Whether it is a fraction, though too vast or too fine to be written out."""
        exponents = [power for powers, _ in self.terms for power in powers]
        if all(isinstance(base, int) and is_integer(exponent) for base, exponent in exponents):
            return True
        if independent(dict(self.terms)):
            return False
        raise Undecided("value.unknown_rational")

    def has_roots(self) -> bool:
        return any(
            isinstance(exponent, Fraction) and exponent.denominator > 1
            for powers, _ in self.terms
            for _, exponent in powers
        )

    def __float__(self) -> float:
        """Only to show: it decides nothing. Raises OverflowError if it would mislead."""
        with suppress(ArithmeticError), localcontext(_DIGITS):
            if isfinite(size := float(_approximate(self))):
                return size
        raise OverflowError("this value is too vast or too fine for a float")

    def __str__(self) -> str:
        def text(value: int | Value) -> str:
            return str(value) if isinstance(value, Real) else number_text(value)

        def power_text(base: int | Real, exponent: Fraction | Real) -> str:
            return f"({text(base)})^({text(exponent)})"

        return " + ".join(
            sorted(
                "*".join([text(scale), *sorted(power_text(*power) for power in powers)])
                for powers, scale in self.terms
            )
        )


Value = Fraction | Real


def terms_of(value: Value) -> Terms:
    if isinstance(value, Real):
        return dict(value.terms)
    return {PLAIN: value} if value else {}


def independent(terms: Terms) -> bool:
    """Whether these are rational powers of coprime integers, with a different root in each term.

    Such terms cannot cancel (Besicovitch, 1940), so one with a root makes the sum irrational.
    """
    bases, roots = set(), set()
    for powers in terms:
        root = set()
        for base, exponent in powers:
            if isinstance(base, Real) or isinstance(exponent, Real):
                return False
            bases.add(base)
            if exponent % 1:
                root.add((base, exponent % 1))
        roots.add(frozenset(root))
    return len(roots) == len(terms) and all(gcd(a, b) == 1 for a, b in combinations(bases, 2))


def is_integer(value: Value) -> bool:
    return value.is_integer if isinstance(value, Real) else value.denominator == 1


def sign_of(value: Value) -> int:
    return value.sign if isinstance(value, Real) else (value > 0) - (value < 0)


def _approximate(value: int | Value) -> Decimal:
    if not isinstance(value, Real):
        return Decimal(value.numerator) / value.denominator
    sizes = [
        _approximate(scale) * prod(_approximate_power(*power) for power in powers)
        for powers, scale in value.terms
    ]
    total = sum(sizes, Decimal())
    if abs(total) * _MOST_LOST < max(map(abs, sizes)):
        raise OverflowError
    return total


def _approximate_power(base: int | Real, exponent: Value) -> Decimal:
    times = _approximate(exponent)
    if abs(times) > _MOST_LOST:
        raise OverflowError
    return _approximate(base) ** times


def _counts(base: int | Real, exponent: Value) -> bool:
    return isinstance(base, int) and sign_of(exponent) > 0 and is_integer(exponent)
