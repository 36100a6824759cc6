# cython: language_level=3
"""An expression: a card, or two expressions joined by an operation. It knows its exact value."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, inf
from typing import TYPE_CHECKING, Any

import cython

from make24 import notation
from make24.cards import MAX_POWER_BITS, Number, number_text
from make24.errors import Undefined
from make24.rules import OPERATORS, Rules

if TYPE_CHECKING:
    from make24.reals.terms import Value

_INF = cython.declare(cython.double, inf)
_BINDING = cython.declare(dict, {op: operator.binding for op, operator in OPERATORS.items()})


@cython.no_gc
@cython.freelist(64)
@cython.cclass
class Expr:
    """An immutable tree. `op` is "" for a card.

    A rational value is `num`/`den` in lowest terms. Any other is `real`, and then `den` is 0.
    `near` is the nearest double, or infinity where no double is near.
    """

    if TYPE_CHECKING:
        op: str
        left: Expr
        right: Expr
        num: int
        den: int
        real: Any
        near: float
        sign: int
        size: int
        text: str

    def __init__(self, number: Any) -> None:
        """A card."""
        self.op, self.size, self.text = "", 1, ""
        self.hold(number.numerator, number.denominator)

    def join(self, op: str, right: Expr) -> Expr:
        """`self op right`. Raises Undefined if that has no real value."""
        step: Expr = Expr.__new__(Expr)
        step.op, step.left, step.right = op, self, right
        step.size, step.text = self.size + right.size, ""
        a, b, c, d = self.num, self.den, right.num, right.den
        if b == 1 and d == 1:
            if op == "+":
                return step.hold(a + c, b)
            if op == "-":
                return step.hold(a - c, b)
            if op == "*":
                return step.hold(a * c, b)
        if op == "/" and not right.sign:
            raise Undefined("it divides by zero")
        if b and d:
            if op == "+":
                return step.hold(a * d + c * b, b * d)
            if op == "-":
                return step.hold(a * d - c * b, b * d)
            if op == "*":
                return step.hold(a * c, b * d)
            if op == "/":
                return step.hold(a * d, b * c)
            if op == "^" and d == 1 and a and (abs(a) * b).bit_length() * abs(c) < MAX_POWER_BITS:
                return step.hold(a**c, b**c) if c >= 0 else step.hold(b**-c, a**-c)
        from make24.reals.values import apply

        return step.hold_real(apply(op, self.value, right.value))

    def hold(self, num: Any, den: Any) -> Expr:
        if den != 1:
            common = gcd(num, den) if den > 0 else -gcd(num, den)
            num, den = num // common, den // common
        self.num, self.den, self.real = num, den, None
        try:
            self.near = float(num) if den == 1 else num / den
        except OverflowError:
            self.near = _INF
        if 1e-290 < abs(self.near) < 1e290:
            self.sign = 1 if self.near > 0 else -1
        else:
            self.sign = (num > 0) - (num < 0)
            self.near = _INF if self.sign else 0.0
        return self

    def hold_real(self, value: Any) -> Expr:
        if isinstance(value, Fraction):
            return self.hold(value.numerator, value.denominator)
        self.num, self.den, self.real, self.near, self.sign = 0, 0, value, _INF, value.sign
        return self

    @property
    def value(self) -> Number | Value:
        """The exact value: an int, a Fraction, or a Real if it is irrational or vast."""
        real: Value = self.real
        return self.rational if self.den else real

    @property
    def rational(self) -> Number:
        """The value, where `den` shows that it is a fraction."""
        return self.num if self.den == 1 else Fraction(self.num, self.den)

    def same_value(self, other: Expr) -> cython.bint:
        if self.den and other.den:
            return self.near == other.near and self.num == other.num and self.den == other.den
        from make24.reals.values import equal

        return self.sign == other.sign and equal(self.value, other.value)

    def is_one(self) -> cython.bint:
        """Whether it is worth 1 or -1."""
        return abs(self.near) == 1 and self.den == 1

    def fits(self, rules: Rules) -> bool:
        """Whether the rules allow this one step, whatever came before it."""
        if self.op not in rules.ops:
            return False
        if not rules.whole:
            return True
        return self.sign >= rules.positive and (self.den == 1 or (not self.den and self.real.whole))

    def obeys(self, rules: Rules) -> bool:
        """Whether the rules allow every step."""
        if not self.op:
            return True
        return self.fits(rules) and self.left.obeys(rules) and self.right.obeys(rules)

    def cards(self) -> list[Any]:
        """The numbers used, from left to right."""
        return self.left.cards() + self.right.cards() if self.op else [self.value]

    def steps(self) -> Iterator[Expr]:
        """Each step, in the order it is worked out."""
        if self.op:
            yield from self.left.steps()
            yield from self.right.steps()
            yield self

    def infix(self) -> str:
        """ASCII infix, with the brackets that the tree needs and no others."""
        if self.text:
            return self.text
        if self.op:
            left, right = self.left.infix(), self.right.infix()
            before = _bracketed(self.op, self.left.op, False)
            after = _bracketed(self.op, self.right.op, True)
            if before and after:
                self.text = f"({left}){self.op}({right})"
            elif before:
                self.text = f"({left}){self.op}{right}"
            else:
                self.text = f"{left}{self.op}({right})" if after else f"{left}{self.op}{right}"
        else:
            plain = number_text(self.value)
            self.text = plain if self.den == 1 and self.sign >= 0 else f"({plain})"
        return self.text

    def bracketed(self) -> tuple[bool, bool]:
        """Whether the left and the right side need brackets."""
        return _bracketed(self.op, self.left.op, False), _bracketed(self.op, self.right.op, True)

    def rounds(self) -> list[str]:
        """One line a step, such as "2 × 12 = 24"."""
        return [notation.round_text(step) for step in self.steps()]

    def __format__(self, style: str) -> str:
        """f"{expr:latex}", and likewise infix, polish and rpn. Other formats pad the infix."""
        write = notation.NOTATIONS.get(style)
        return write(self) if write else format(self.infix(), style)

    def _repr_latex_(self) -> str:
        return f"${notation.latex(self)}$"

    def __str__(self) -> str:
        return self.infix()

    def __repr__(self) -> str:
        return f"<Expr {self.infix()}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expr) and self.infix() == other.infix()

    def __hash__(self) -> int:
        return hash(self.infix())

    def __reduce__(self) -> tuple[Any, ...]:
        return (_joined, (self.left, self.op, self.right)) if self.op else (Expr, (self.value,))


def _joined(left: Expr, op: str, right: Expr) -> Expr:
    return left.join(op, right)


@cython.cfunc
def _bracketed(op: str, inner: str, on_right: cython.bint) -> cython.bint:
    if not inner:
        return False
    outside: cython.int = _BINDING[op]
    inside: cython.int = _BINDING[inner]
    return inside < outside or (inside == outside and (on_right or op == "^" or op == "^^"))


_SMALL_CARDS = cython.declare(list, [Expr(number) for number in range(256)])


def card(number: Any) -> Expr:
    """The card for a number. The usual ones are shared, text and all."""
    if type(number) is int and 0 <= number < 256:
        return _SMALL_CARDS[number]  # type: ignore[no-any-return]
    return Expr(number)
