# cython: language_level=3
"""An expression: a card, or two expressions joined by an operation. It knows its exact value."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, inf
from typing import TYPE_CHECKING, Any

from make24.model import notation
from make24.model.cards import MAX_POWER_BITS, Number, number_text
from make24.model.errors import Undefined
from make24.model.rules import OPERATORS, Rules

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if TYPE_CHECKING:
    from make24.model.reals.terms import Value

_INF = cython.declare(cython.double, inf)
_NOTHING: Any = None
_CARD = cython.declare(cython.int, 4)
_BINDING = cython.declare(
    dict[str, int], {op: operator.binding for op, operator in OPERATORS.items()}
)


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
        size: int  # how many cards
        binding: int  # of `op`; a card binds tightest
        positive: bool  # every card and step is above zero
        whole: bool  # every step is a non-negative integer that can be written out
        small: bool
        text: str

    def __init__(self, number: Any) -> None:
        """A card."""
        self.op, self.size, self.text, self.binding = "", 1, "", _CARD
        self.left = self.right = _NOTHING
        self.hold(number.numerator, number.denominator)
        self.positive, self.whole = self.sign > 0, True

    def join(self, op: str, right: Expr) -> Expr:
        """`self op right`. Raises Undefined if that has no real value."""
        step: Expr = Expr.__new__(Expr)
        step.op, step.left, step.right = op, self, right
        step.size, step.text, step.binding = self.size + right.size, "", _BINDING[op]
        if not (self.small and right.small and step.hold_small(self.near, right.near)):
            step.work_out()
        step.positive = self.positive and right.positive and step.sign > 0
        step.whole = self.whole and right.whole and step.sign >= 0 and step.den == 1
        return step

    def hold_small(self, a: cython.double, b: cython.double) -> cython.bint:
        """The usual step: two integers under 2^26 that give an integer, which a double holds."""
        op = self.op
        if self.binding == 1:
            self.near = a + b if op == "+" else a - b
        elif op == "*":
            self.near = a * b
        elif op == "/" and b:
            self.near = a / b
        else:
            return False
        num: cython.longlong = cython.cast(cython.longlong, self.near)
        self.num, self.den, self.sign = num, 1, (num > 0) - (num < 0)
        self.small, self.real = abs(num) < 1 << 26, None
        return num == self.near

    def work_out(self) -> Expr:
        op, right = self.op, self.right
        a, b, c, d = self.left.num, self.left.den, right.num, right.den
        if op == "/" and not right.sign:
            raise Undefined("it divides by zero")
        if b and d:
            if op == "+":
                return self.hold(a * d + c * b, b * d)
            if op == "-":
                return self.hold(a * d - c * b, b * d)
            if op == "*":
                return self.hold(a * c, b * d)
            if op == "/":
                return self.hold(a * d, b * c)
            if op == "^" and d == 1 and a and (abs(a) * b).bit_length() * abs(c) < MAX_POWER_BITS:
                return self.hold(a**c, b**c) if c >= 0 else self.hold(b**-c, a**-c)
        from make24.model.reals.values import apply

        return self.hold_real(apply(op, self.left.value, right.value))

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
        self.small = den == 1 and abs(self.near) < 1 << 26
        return self

    def hold_real(self, value: Any) -> Expr:
        if isinstance(value, Fraction):
            return self.hold(value.numerator, value.denominator)
        self.num, self.den, self.real, self.near, self.sign = 0, 0, value, _INF, value.sign
        self.small = False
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
        if self.small and other.small:
            return self.near == other.near
        if self.den and other.den:
            return self.near == other.near and self.num == other.num and self.den == other.den
        from make24.model.reals.values import equal

        return self.sign == other.sign and equal(self.value, other.value)

    def is_one(self) -> cython.bint:
        """Whether it is worth 1 or -1."""
        return self.small and abs(self.near) == 1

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
            before, after = _bracket_left(self), _bracket_right(self)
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
        return _bracket_left(self), _bracket_right(self)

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
def _bracket_left(step: Expr) -> cython.bint:
    """Every chain of powers and roots is bracketed, so that no reader has to know its order."""
    return step.left.binding < step.binding or step.left.binding == step.binding == 3


@cython.cfunc
def _bracket_right(step: Expr) -> cython.bint:
    return step.right.binding <= step.binding


_SMALL_CARDS = cython.declare(dict[object, Expr], {number: Expr(number) for number in range(101)})


def card(number: Any) -> Expr:
    """The card for a number. The usual ones are shared, text and all."""
    shared: Expr | None = _SMALL_CARDS.get(number)
    return Expr(number) if shared is None else shared
