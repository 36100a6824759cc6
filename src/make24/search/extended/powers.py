"""Powers and roots that are fractions of modest size, found without the algebra of irrationals."""

from fractions import Fraction
from functools import lru_cache
from math import gcd, prod

from make24.model.errors import Undefined
from make24.model.expression import Expr
from make24.model.operators import RAISE
from make24.model.reals.factors import factor

MAX_BITS = 256  # of a power's top or bottom


def modest_power(base: Expr, op: str, other: Expr) -> Expr | None:
    """The value of a power or root, as a card. None if it is irrational or vast.

    Raises Undefined if it has none.
    """
    top, bottom = _exponent(other, inverted=op != RAISE)
    if not bottom or (not base.sign and top <= 0) or (base.sign < 0 and bottom % 2 == 0):
        raise Undefined("value.not_real")
    if not base.sign:
        return Expr(0)
    size = _raised(abs(base.num), base.den, top, bottom)
    if size is None:
        return None
    return Expr(-size if base.sign < 0 and top % 2 else size)


def operands(goal: Expr, op: str, known: Expr, *, known_first: bool) -> list[Expr] | None:
    """Among them is each modest x for which `known op x`, or else `x op known`, is the goal.

    None if x may be nearly anything, as in 1^x.
    """
    if known_first and (not known.sign or known.is_one()):
        return None if (abs(goal.num), goal.den) == (abs(known.num), 1) else []
    if not known.sign:
        return None if op == RAISE and goal.num == goal.den else []
    if not goal.sign:
        return [] if known_first else [goal]
    if known_first:
        exponent = _logarithm(goal, known)
        if exponent is None or (not exponent and op != RAISE):
            return []
        return [Expr(exponent if op == RAISE else 1 / exponent)]
    size = _raised(abs(goal.num), goal.den, *_exponent(known, inverted=op == RAISE))
    return [] if size is None else [Expr(size), Expr(-size)]


def _exponent(value: Expr, *, inverted: bool) -> tuple[int, int]:
    """The top and bottom of a value, or of one over it. The top has the sign."""
    return (value.den * value.sign, abs(value.num)) if inverted else (value.num, value.den)


def _raised(num: int, den: int, top: int, bottom: int) -> Fraction | None:
    """(num/den)^(top/bottom) for a positive base, unless that is irrational or vast."""
    if num == den:
        return Fraction(1)
    if bottom > 1:
        num, den, times = _as_power(num, den)
        if times % bottom:
            return None
        top *= times // bottom
    if (max(num, den).bit_length() - 1) * abs(top) > MAX_BITS:
        return None
    return Fraction(num, den) ** top


def _logarithm(value: Expr, base: Expr) -> Fraction | None:
    """The fraction x for which |base|^x is |value|, if there is one."""
    if value.is_one():
        return Fraction(0)
    num, den, times = _as_power(abs(value.num), value.den)
    base_num, base_den, base_times = _as_power(abs(base.num), base.den)
    if (num, den) == (base_num, base_den):
        return Fraction(times, base_times)
    return Fraction(-times, base_times) if (num, den) == (base_den, base_num) else None


@lru_cache(maxsize=2**14)
def _as_power(num: int, den: int) -> tuple[int, int, int]:
    """A positive fraction other than 1, as the highest power of another: top, bottom, exponent."""
    sides = factor(num), factor(den)
    times = gcd(*[exponent for side in sides for _, exponent in side])
    top, bottom = (prod(base ** (exponent // times) for base, exponent in side) for side in sides)
    return top, bottom, times
