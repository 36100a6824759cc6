# cython: language_level=3
# Compiled because a search with powers beside these bounds millions of their operands.
"""The arithmetic of the operations on one value: where each has a value, and what leads to one.

The functions on spans take the further arguments of those for two values, and pass over them.
"""

from __future__ import annotations

from fractions import Fraction
from math import factorial as _factorial
from math import isqrt

from make24.model.cards import Number
from make24.model.errors import Undefined
from make24.model.reals import spans, values
from make24.model.reals.spans import Span
from make24.model.reals.terms import Real
from make24.model.reals.values import Exact

MAX_FACTORIAL = 20

_FACTORIALS = [_factorial(number) for number in range(MAX_FACTORIAL + 1)]
_FACTORIAL_SPANS = [
    (spans.around(number, True), spans.around(result, False))
    for number, result in enumerate(_FACTORIALS)
]
_ZERO, _TWO = spans.around(0, True), spans.around(2, True)


def has_factorial(num: int, den: int) -> bool:
    return den == 1 and 0 <= num <= MAX_FACTORIAL


def factorial(value: Exact) -> Exact:
    if isinstance(value, Real):  # nested roots may hide a whole number
        is_modest = value.sign > 0 and values.is_at_most(value, MAX_FACTORIAL)
        for number, result in enumerate(_FACTORIALS if is_modest else []):
            if values.equal(value, number):
                return result
    elif has_factorial(value.numerator, value.denominator):
        return _FACTORIALS[value.numerator]
    raise Undefined("value.no_factorial", most=MAX_FACTORIAL)


def before_factorial(result: Number) -> list[Number]:
    if result not in _FACTORIALS:
        return []
    return [number for number, known in enumerate(_FACTORIALS) if known == result]


def factorial_bounds(operand: Span, _: Span) -> list[Span]:
    return [result for number, result in _FACTORIAL_SPANS if operand.meets(number)]


def factorial_operand(goal: Span, *_: object) -> list[Span]:
    return [number for number, result in _FACTORIAL_SPANS if goal.meets(result)]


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


def square_root_bounds(operand: Span, _: Span) -> list[Span]:
    return [root for root in spans.root(operand, _TWO) if root.high >= 0 and operand.high >= 0]


def square_root_operand(goal: Span, *_: object) -> list[Span]:
    return spans.multiply(goal, goal) if goal.high >= 0 else []


def has_opposite(num: int, den: int) -> bool:
    return True


def opposite(value: Exact) -> Exact:
    return values.multiply(value, -1) if isinstance(value, Real) else -value


def before_opposite(result: Number) -> list[Number]:
    return [-result]


def opposite_bounds(span: Span, *_: object) -> list[Span]:
    return spans.subtract(_ZERO, span)
