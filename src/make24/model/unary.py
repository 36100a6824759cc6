"""The arithmetic of the operations on one value: where each has a value, and what leads to one."""

from fractions import Fraction
from math import factorial as _factorial
from math import isqrt

from make24.model.cards import Number
from make24.model.errors import Undefined
from make24.model.reals import values
from make24.model.reals.terms import Real
from make24.model.reals.values import Exact

MAX_FACTORIAL = 20
MAX_IN_A_ROW = 3  # of factorials and square roots on one value; it is what keeps a search finite

_FACTORIALS = [_factorial(number) for number in range(MAX_FACTORIAL + 1)]


def has_factorial(num: int, den: int) -> bool:
    return den == 1 and 0 <= num <= MAX_FACTORIAL


def factorial(value: Exact) -> Exact:
    if isinstance(value, Real):  # nested roots may hide a whole number
        for number, result in enumerate(_FACTORIALS):
            if values.equal(value, number):
                return result
    elif has_factorial(value.numerator, value.denominator):
        return _FACTORIALS[value.numerator]
    raise Undefined("value.no_factorial", most=MAX_FACTORIAL)


def before_factorial(result: Number) -> list[Number]:
    if result not in _FACTORIALS:
        return []
    return [number for number, known in enumerate(_FACTORIALS) if known == result]


def has_square_root(num: int, den: int) -> bool:
    """A fraction in lowest terms is a square if the product of its top and bottom is."""
    return num >= 0 and isqrt(num * den) ** 2 == num * den


def square_root(value: Exact) -> Exact:
    if isinstance(value, Real):
        root = values.root(value, 2)
        if not isinstance(root, Real) or root.is_rational:
            return root
    elif has_square_root(value.numerator, value.denominator):
        return Fraction(isqrt(value.numerator), isqrt(value.denominator))
    raise Undefined("value.no_square_root")


def before_square_root(result: Number) -> list[Number]:
    return [result * result] if result >= 0 else []


def has_opposite(num: int, den: int) -> bool:
    return True


def opposite(value: Exact) -> Exact:
    return values.multiply(value, -1) if isinstance(value, Real) else -value


def before_opposite(result: Number) -> list[Number]:
    return [-result]
