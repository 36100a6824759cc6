# cython: language_level=3
# Compiled because every search and every check builds its steps here.
"""An expression: a card, a numeral, or an operation on expressions. It knows its exact value."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, inf
from typing import TYPE_CHECKING, Any, TypeAlias

from make24.model import notation
from make24.model.cards import Number, number_text
from make24.model.errors import Undecided, Undefined
from make24.model.operators import (
    BINARY,
    CARD,
    JOIN,
    MAX_IN_A_ROW,
    NEGATE,
    OPERATORS,
    POINT,
    POWER,
    RAISE,
    ROOT,
    SQUARE_ROOT,
    SUM,
    UNARY,
    Operator,
)
from make24.model.reals.terms import Real, Value
from make24.model.reals.values import equal
from make24.model.rules import Rules

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

_INF = cython.declare(cython.double, inf)
_NOTHING: Any = None
_SUM = cython.declare(cython.int, SUM)
_POWER = cython.declare(cython.int, POWER)
_CARD = cython.declare(cython.int, CARD)
_SMALL = cython.declare(cython.longlong, 2**26)  # two of these multiply, and add, within a double
_MOST_LOW_EXPONENT = cython.declare(cython.int, 64)  # a small value's power can then be written out

# A function that takes these is compiled twice: for machine words, and for Python's integers.
Integer: TypeAlias = cython.fused_type(cython.longlong, object)  # type: ignore[valid-type]


@cython.final
@cython.cclass
class _Row:
    """What each step asks of its row in the operator table, as C fields."""

    operator: Operator
    binding: cython.int
    regroups: cython.bint
    inverts: cython.bint
    lawful: cython.bint

    def __init__(self, operator: Operator) -> None:
        self.operator, self.binding = operator, operator.binding
        self.regroups, self.inverts = operator.regroups, operator.inverts
        self.lawful = operator.regroups or operator.symbol in (RAISE, ROOT)


_ROWS = cython.declare(dict[str, _Row], {op: _Row(row) for op, row in BINARY.items()})
_ROWS_BY_CODE = cython.declare(list[_Row], [_ROWS.get(chr(code)) for code in range(128)])


@cython.cfunc
@cython.inline
def _row_of(op: str) -> _Row:
    """Looking in the dictionary would be a quarter of the cost of a step."""
    if len(op) == 1:
        code: cython.int = ord(op[0])
        if code < 128 and _ROWS_BY_CODE[code] is not None:
            return _ROWS_BY_CODE[code]
    return _ROWS[op]


@cython.no_gc
@cython.freelist(64)
@cython.cclass
class Expr:
    """An immutable tree. `op` is "" for a card, and `right` is None for a step on one value.

    A numeral, such as 44 or .4, is like a card but for the `run` of cards that it is written with.

    A rational value is `num`/`den` in lowest terms. Any other is `real`, and then `den` is 0.
    `near` is the nearest double, or infinity where no double is near.
    """

    if TYPE_CHECKING:
        op: str
        left: Expr
        right: Expr
        run: tuple[Expr, ...]  # only where `op` is ""
        num: int
        den: int
        real: Any
        near: float
        sign: int
        size: int  # how many cards
        binding: int  # of `op`; a card binds tightest
        family: int  # SUM or PRODUCT for a step that can be regrouped, or else 0
        inverts: bool  # it is the - of a sum or the / of a product
        lawful: bool  # every step is a sum, product, power or root, whose laws are known
        positive: bool  # every card and step is above zero
        whole_steps: bool  # every step is a non-negative integer that can be written out
        small: bool  # then `top` and `bottom` are `num` and `den` as machine words
        top: int
        bottom: int
        text: str

    def __init__(self, number: Any) -> None:
        """A card."""
        self.op, self.size, self.text, self.binding = "", 1, "", _CARD
        self.left = self.right = _NOTHING
        self.run = ()
        self.family, self.inverts, self.lawful = 0, False, True
        self.hold(number)
        self.positive, self.whole_steps = self.sign > 0, True

    def join(self, op: str, right: Expr) -> Expr:
        """`self op right`. Raises Undefined if that has no real value."""
        row: _Row = _row_of(op)
        step: Expr = Expr.__new__(Expr)
        step.op, step.left, step.right = op, self, right
        step.size, step.text, step.binding = self.size + right.size, "", row.binding
        step.family, step.inverts = row.binding if row.regroups else 0, row.inverts
        has_short_cut: cython.bint = step.family == _SUM or (step.family != 0 and right.sign != 0)
        if has_short_cut and self.small and right.small:
            _hold_regrouping(step, self.top, self.bottom, right.top, right.bottom)
        elif has_short_cut and self.den and right.den:
            _hold_regrouping(step, self.num, self.den, right.num, right.den)
        elif op == RAISE and self.small and self.sign != 0 and _is_low_exponent(right):
            _hold_power(step, self, right.top)
        else:
            step.hold(_value_of(row.operator, self, right))
        step.lawful = self.lawful and right.lawful and row.lawful
        step.positive = self.positive and right.positive and step.sign > 0
        step.whole_steps = self.whole_steps and right.whole_steps and step.is_whole(0)
        return step

    def apply(self, op: str) -> Expr:
        """An operation on this one value. Raises Undefined if that has no value."""
        operator = UNARY[op]
        step: Expr = Expr.__new__(Expr)
        step.op, step.left, step.right = op, self, _NOTHING
        step.size, step.text, step.binding = self.size, "", operator.binding
        step.family, step.inverts, step.lawful = 0, False, False
        step.hold(operator.value(self.value))
        step.positive = self.positive and step.sign > 0
        step.whole_steps = self.whole_steps and step.is_whole(0)
        return step

    def hold(self, value: Any) -> Expr:
        if isinstance(value, Real):
            self.num, self.den, self.real, self.near, self.sign = 0, 0, value, _INF, value.sign
            self.small = False
            return self
        return self.hold_fraction(value.numerator, value.denominator)

    def hold_fraction(self, num: Any, den: Any) -> Expr:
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
        self.small = abs(self.near) < _SMALL and den < _SMALL and abs(num) < _SMALL
        if self.small:
            self.top, self.bottom = num, den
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
            return self.top == other.top and self.bottom == other.bottom
        if self.den and other.den:
            return self.near == other.near and self.num == other.num and self.den == other.den
        return self.sign == other.sign and equal(self.value, other.value)

    def is_one(self) -> cython.bint:
        """Whether it is worth 1 or -1."""
        return self.small and abs(self.near) == 1

    def is_whole(self, least: cython.int) -> cython.bint:
        """Whether it is an integer that can be written out, and at least 0 or 1."""
        return self.sign >= least and (self.bottom == 1 if self.small else self.den == 1)

    def may_be_step(self, rules: Rules) -> bool:
        """Whether the rules let a step have this value."""
        if not rules.whole:
            return True
        if self.den:
            return self.is_whole(rules.positive)
        return self.sign > 0 and bool(self.real.is_integer)

    def fits(self, rules: Rules) -> bool:
        """Whether the rules allow this one step, whatever came before it."""
        if self.right is None and self.in_a_row() > MAX_IN_A_ROW:
            return False
        return self.op in rules.ops and self.may_be_step(rules)

    def obeys(self, rules: Rules) -> bool:
        """Whether the rules allow every step."""
        if self.op:
            is_allowed = self.fits(rules) and self.left.obeys(rules)
            return is_allowed and (self.right is None or self.right.obeys(rules))
        return not self.run or (
            set(self.spelt_with()) <= set(rules.ops) and self.may_be_step(rules)
        )

    def spelt_with(self) -> list[str]:
        """The operations that a numeral is written with, each as often as it is used."""
        return [JOIN] * (self.size - 1) + [POINT] * self.text.count(".")

    def extras(self) -> cython.int:
        """How many times it uses an operation beyond + - * /."""
        if not self.op:
            return len(self.spelt_with()) if self.run else 0
        earlier: cython.int = self.left.extras() + (
            0 if self.right is None else self.right.extras()
        )
        return earlier if self.family else earlier + 1

    def in_a_row(self) -> cython.int:
        """How many factorials and square roots it ends with. A minus does not break the row."""
        if not self.op or self.right is not None:
            return 0
        return self.left.in_a_row() + (self.op != NEGATE)

    @property
    def operands(self) -> tuple[Expr, ...]:
        """What the last step works on: two expressions, one, or none for a card or numeral."""
        if not self.op:
            return ()
        return (self.left,) if self.right is None else (self.left, self.right)

    def with_operands(self, *operands: Expr) -> Expr:
        """The same last step, on other operands."""
        if len(operands) == 2:
            return operands[0].join(self.op, operands[1])
        return operands[0].apply(self.op) if operands else self

    def cards(self) -> list[Any]:
        """The numbers used, from left to right."""
        if not self.op and not self.run:
            return [self.value]
        return [number for part in self.operands or self.run for number in part.cards()]

    def steps(self) -> Iterator[Expr]:
        """Each step, in the order it is worked out."""
        if self.op:
            yield from self.left.steps()
            if self.right is not None:
                yield from self.right.steps()
            yield self

    def infix(self) -> str:
        """ASCII infix, with the brackets that the tree needs and no others."""
        if self.text:
            return self.text
        if self.right is not None:
            left, right = self.left.infix(), self.right.infix()
            before, after = _bracket_left(self), _bracket_right(self)
            if before and after:
                self.text = f"({left}){self.op}({right})"
            elif before:
                self.text = f"({left}){self.op}{right}"
            else:
                self.text = f"{left}{self.op}({right})" if after else f"{left}{self.op}{right}"
        elif self.op:
            inner = self.left.infix()
            if self.op == SQUARE_ROOT and not self.left.op:
                inner = inner.strip("()")
            elif self.op != SQUARE_ROOT and _bracket_operand(self):
                inner = f"({inner})"
            self.text = UNARY[self.op].template.format(inner)
        else:
            plain = number_text(self.value)
            self.text = plain if self.den == 1 and self.sign >= 0 else f"({plain})"
        return self.text

    def bracketed(self) -> tuple[bool, bool]:
        """Whether the left and the right side need brackets."""
        if self.right is None:
            return _bracket_operand(self), False
        return _bracket_left(self), _bracket_right(self)

    def rounds(self) -> list[str]:
        """One line a step, such as "2 × 12 = 24"."""
        return [_round_text(step) for step in self.steps()]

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
        if self.right is not None:
            return _joined, (self.left, self.op, self.right)
        if self.op:
            return _applied, (self.left, self.op)
        return (
            (written_as, (self.text, self.value, self.run)) if self.run else (Expr, (self.value,))
        )


@cython.cfunc
def _hold_regrouping(step: Expr, a: Integer, b: Integer, c: Integer, d: Integer) -> cython.int:
    """A short cut to the row's value for a sum or product of a/b and c/d, with no Fraction made."""
    if step.family == _SUM:
        a = a * d + (-c if step.inverts else c) * b
    else:
        if step.inverts:
            c, d = (d, c) if c > 0 else (-d, -c)
        a *= c
    b *= d
    if b > 1:
        d = gcd(a, b) if a % b else b
        a, b = a // d, b // d
    if not (-_SMALL < a < _SMALL and b < _SMALL):
        step.hold_fraction(a, b)
        return 0
    step.num, step.den, step.top, step.bottom, step.real, step.small = a, b, a, b, None, True
    step.near = cython.cast(cython.double, step.top) / step.bottom
    step.sign = (step.top > 0) - (step.top < 0)
    return 0


@cython.cfunc
def _is_low_exponent(expr: Expr) -> cython.bint:
    return expr.small and expr.bottom == 1 and abs(expr.top) <= _MOST_LOW_EXPONENT


@cython.cfunc
def _hold_power(step: Expr, base: Expr, exponent: Any) -> Expr:
    """The same for a whole power of a fraction that is not zero. It stays in lowest terms."""
    if exponent >= 0:
        return step.hold_fraction(base.num**exponent, base.den**exponent)
    return step.hold_fraction((base.sign * base.den) ** -exponent, abs(base.num) ** -exponent)


@cython.cfunc
def _value_of(operator: Operator, left: Expr, right: Expr) -> Any:
    if not (operator.takes_reals or (left.den and right.den)):
        raise Undecided("value.not_rational", name=operator.name)
    try:
        return operator.value(left.value, right.value)
    except ZeroDivisionError:
        raise Undefined("value.zero_divisor") from None


@cython.cfunc
def _round_text(step: Expr) -> str:
    """A short cut to `notation.round_text` for small whole numbers, as a deal has three a row."""
    a, b = step.left, step.right
    is_small: cython.bint = step.lawful and step.small and a.small and b.small
    if is_small and step.is_whole(0) and a.is_whole(0) and b.is_whole(0):
        return f"{a.top} {_row_of(step.op).operator.sign} {b.top} = {step.top}"
    return notation.round_text(step)


def _joined(left: Expr, op: str, right: Expr) -> Expr:
    return left.join(op, right)


def _applied(operand: Expr, op: str) -> Expr:
    return operand.apply(op)


@cython.cfunc
def _bracket_operand(step: Expr) -> cython.bint:
    """Only -3! needs none. 3!! would be a double factorial, and √4! could be read two ways."""
    return bool(step.left.op) and (step.op != NEGATE or step.left.binding < _CARD)


@cython.cfunc
def _bracket_left(step: Expr) -> cython.bint:
    """Every chain of powers and roots is bracketed, so that no reader has to know its order."""
    return step.left.binding < step.binding or step.left.binding == step.binding == _POWER


@cython.cfunc
def _bracket_right(step: Expr) -> cython.bint:
    return step.right.binding <= step.binding


_SMALL_CARDS = cython.declare(list[Expr], [Expr(number) for number in range(101)])


def card(number: Any) -> Expr:
    """The card for a number. The usual ones are shared, text and all."""
    if type(number) is int and 0 <= number <= 100:
        place: cython.Py_ssize_t = number
        return _SMALL_CARDS[place]
    return Expr(number)


def numeral(cards: tuple[Expr, ...], point: int | None = None) -> Expr:
    """Whole cards side by side, with a decimal point before the one at this place, if any."""
    digits = [part.infix() for part in cards]
    if point is not None:
        digits.insert(point, ".")
    text = "".join(digits)
    return written_as(text, OPERATORS[JOIN].value(text), cards)


def stand_in(hidden: Expr) -> Expr:
    """What passes for one card with the value of an expression, which is its `run`."""
    made: Expr = written_as(f"[{hidden} {hidden.cards()}]", hidden.value, (hidden,))
    made.lawful, made.whole_steps = True, hidden.whole_steps
    return made


def written_as(text: str, value: Any, cards: tuple[Expr, ...]) -> Expr:
    """One value with no steps, which uses up these cards."""
    made: Expr = Expr(value)
    made.text, made.run, made.size, made.lawful = text, cards, len(cards), False
    made.whole_steps = made.is_whole(0)
    return made
