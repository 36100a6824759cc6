# cython: language_level=3
# Compiled because it goes through an answer a character at a time.
"""One side of an equation, read into the order in which it is worked out."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from make24.answers.verdict import MAX_NESTING, Fault
from make24.messages import Message, quoted
from make24.model.cards import MAX_DIGITS
from make24.model.expression import Expr, card, written_as
from make24.model.operators import (
    BINARY,
    FACTORIAL,
    MULTIPLY,
    NEGATE,
    POWER,
    PRODUCT,
    SPELLINGS,
    SQUARE_ROOT,
)
from make24.model.puzzle import Puzzle

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

_SPELLINGS = cython.declare(dict[str, str], SPELLINGS)
_BINDING = cython.declare(
    dict[str, int],
    # A leading minus waits for a power, but not for a product.
    {NEGATE: PRODUCT} | {op: row.binding for op, row in BINARY.items()},
)
_MAX_NESTING = cython.declare(cython.int, MAX_NESTING)
_POWER = cython.declare(cython.int, POWER)
_SQUARE_ROOT = cython.declare(str, SQUARE_ROOT)
_SHOWN = 15  # characters on each side of a stumble
_UNARY_SIGNS = {"!": FACTORIAL, "√": SQUARE_ROOT, "-": NEGATE}
# Signs that people try, and what to say if the rules do not have them.
_OUTLAWS = {"//": "answer.floor_division", "!": "answer.factorial", "%": "answer.remainder"}


def parse(text: str, known: list[Expr], puzzle: Puzzle) -> list[Any]:
    """Numbers, as cards, and operations, in postfix order.

    A number that trails off, such as 2.449…, is the `known` value that begins so. The signs of
    operations on one value are read only if the rules have them.
    """
    rules = puzzle.rules
    ops: tuple[str, ...] = rules.ops if rules.extended else ()
    yard: _Yard = _Yard(2 * len(text))  # a character may imply a product too
    token: Any = None
    at: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = len(text)
    depth: cython.int = 0
    wants_number: cython.bint = True
    negative: cython.bint = False
    while at < end:
        start: cython.Py_ssize_t = at
        letter = text[at]
        at += 1
        if letter.isspace():
            continue
        previous = token
        if _is_in_number(text, start):
            while at < end and _is_in_number(text, at):
                at += 1
            token = _number(text, start, at)
            if at + 3 < end and text[at] == " " and "0" <= text[at + 1] <= "9":
                token, at = _mixed_number(token, text, at)
            elif at < end and text[at] == "…":
                at += 1
                token = _trailing_off(("-" if negative else "") + text[start:at], known)
                known, negative = [value for value in known if value is not token], False
            elif ops and not negative:  # .40 and .4 are different cards
                token = written_as(text[start:at], token.value, (token,))
        elif letter in "([{":
            token, depth = "(", depth + 1
            if depth > _MAX_NESTING:
                raise Fault("too_long", "answer.too_deep", most=MAX_NESTING)
        elif letter in ")]}":
            token, depth = ")", depth - 1
            if depth < 0:
                raise Fault("unreadable", "answer.never_opened")
        elif ops and _is_unary(letter, ops, wants_number):
            if negative:
                raise Fault("illegal_operation", "answer.leading_minus")
            if letter == "!" and previous == FACTORIAL:
                raise Fault("illegal_operation", "answer.double_factorial")
            token = _UNARY_SIGNS[letter]
            if token == FACTORIAL:
                yard.program.append(token)
            else:
                yard.hold(token)
            continue
        elif letter == "-" and wants_number and not negative:
            negative = True
            continue
        elif at < end and text[at] == letter and letter in "*^/":
            at += 1
            token = _SPELLINGS.get(text[start:at])
        else:
            token = _SPELLINGS.get(letter)
            if token is None:
                name, letters = text[start:at].upper(), puzzle.letters
                token = (
                    card(letters[name]) if name in letters else MULTIPLY if name == "X" else None
                )
        is_number: cython.bint = isinstance(token, Expr)
        if token is None:
            raise _stumble(text, start, at, "answer.unreadable")
        if negative:
            if not is_number or (FACTORIAL in ops and re.match(r"\s*+!", text[at : at + 9])):
                raise Fault("illegal_operation", "answer.leading_minus")
            if re.match(r"\s*+(?:\^|\*\*)", text[at : at + 9]):
                raise Fault("illegal_operation", "answer.minus_then_power", number=text[start:at])
            token, negative = card(-token.rational), False
        if is_number or letter in "([{":
            if not wants_number:
                if is_number and isinstance(previous, Expr):
                    raise _stumble(text, start, at, "answer.no_operation")
                yard.join(MULTIPLY)  # implied, as in 4(1+2+3)
            if is_number:
                yard.program.append(token)
            else:
                yard.hold(token)
            wants_number = not is_number
        elif wants_number:
            raise _stumble(text, start, at, "answer.no_number")
        elif letter in ")]}":
            yard.close()
        else:
            yard.join(token)
            wants_number = True
    if wants_number:
        raise Fault("unreadable", "answer.stops_short")
    if depth:
        raise Fault("unreadable", "answer.never_closed")
    yard.close()
    return yard.program


def is_plain(text: str) -> cython.bint:
    """Whether the text needs no tidying: ASCII infix with a digit in it, and at most one "=".

    That may not stand in brackets, where it would be an aside.
    """
    equals: cython.bint = False
    digits: cython.int = 0
    depth: cython.int = 0
    after_number: cython.bint = False
    previous: cython.Py_UCS4 = " "
    for letter in text:
        if "0" <= letter <= "9":
            if after_number and previous == " ":
                return False  # as in Polish notation
            digits += 1
            after_number = True
        elif letter in "+-*/^=":
            if not digits or (letter == "*" and not after_number and previous != "*"):
                return False  # as in Polish notation and Markdown
            if letter == "=" and (equals or depth > 0):
                return False
            equals |= letter == "="
            after_number = False
        elif letter == "(":
            if after_number and previous == " ":
                return False
            depth += 1
        elif letter == ")":
            depth -= 1
        elif letter != " ":
            return False
        previous = letter
    return after_number


@cython.cfunc
@cython.inline
def _is_in_number(text: str, at: cython.Py_ssize_t) -> cython.bint:
    letter = text[at]
    return "0" <= letter <= "9" or letter == "." or (letter > "~" and letter.isdecimal())


@cython.cfunc
def _is_unary(letter: str, ops: tuple[str, ...], wants_number: cython.bint) -> cython.bint:
    return _UNARY_SIGNS.get(letter) in ops and wants_number == (letter != "!")


@cython.cfunc
def _number(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> Any:
    if end - start < 4:  # the usual case, without making a string
        at: cython.Py_ssize_t
        number: cython.int = 0
        for at in range(start, end):
            if not "0" <= text[at] <= "9":
                break
            number = 10 * number + ord(text[at]) - ord("0")
        else:
            return card(number)
    digits = text[start:end]
    if len(digits) > 4 * MAX_DIGITS:
        raise Fault("too_long", "answer.too_many_digits", most=4 * MAX_DIGITS)
    if digits == "." or digits.count(".") > 1:
        raise _stumble(text, start, end, "answer.unreadable")
    return card(Fraction(digits) if "." in digits else int(digits))


def _mixed_number(whole: Expr, text: str, at: int) -> tuple[Expr, int]:
    """The number and where it ends, taking in a proper fraction that follows it, as in 2 2/3."""
    part = re.compile(r" (\d{1,9})/(\d{1,9})(?![\d.^])").match(text, at)
    if part is None or whole.den != 1 or not 0 < int(part[1]) < int(part[2]):
        return whole, at
    return card(whole.num + Fraction(int(part[1]), int(part[2]))), part.end()


def _trailing_off(text: str, known: list[Expr]) -> Expr:
    digits = text.removesuffix("…").replace(" ", "")
    for value in known:
        if value.den != 1 and "." in digits and is_near(value, digits):
            return value
    raise Fault("wrong_numbers", "answer.not_there", number=quoted(text))


def is_near(value: Expr, decimal: str) -> bool:
    """Whether a decimal is right to its last digit, be that rounded or cut short."""
    shown, unit = Fraction(decimal), Fraction(10) ** -len(decimal.partition(".")[2])
    return value.join("-", card(shown - unit)).sign > 0 > value.join("-", card(shown + unit)).sign


def _stumble(text: str, start: int, end: int, code: str) -> Fault:
    if text[start:end] in _OUTLAWS:
        return Fault("illegal_operation", _OUTLAWS[text[start:end]])
    while start and text[start - 1 : start + 1].isalpha():
        start -= 1
    before = text[max(start - _SHOWN, 0) : start].strip()
    place = Message("answer.after", before=before) if start else Message("answer.at_start")
    return Fault("unreadable", code, text=quoted(text[start:].strip(), _SHOWN), place=place)


@cython.final
@cython.no_gc
@cython.cclass
class _Yard:
    """Dijkstra's shunting yard. Signs wait in it until their operands are in the `program`."""

    program: list[Any]
    waiting: list[str]  # made long enough; a list that grows and shrinks is reallocated
    top: cython.Py_ssize_t

    def __init__(self, room: cython.Py_ssize_t) -> None:
        self.program, self.waiting, self.top = [], ["("] * (room + 1), 0

    @cython.cfunc
    def hold(self, sign: str) -> cython.int:
        """An opening bracket, or a sign before one value."""
        self.top += 1
        self.waiting[self.top] = sign
        return 0

    @cython.cfunc
    def join(self, op: str) -> cython.int:
        binding: cython.int = _BINDING[op]
        if binding != _POWER:  # powers group to the right, and bind tightest
            while self.waiting[self.top] != "(" and _BINDING[self.waiting[self.top]] >= binding:
                self._release()
        return self.hold(op)

    @cython.cfunc
    def close(self) -> cython.int:
        """A bracket, or the one that stands for the whole text."""
        while self.waiting[self.top] != "(":
            self._release()
        self.top -= 1
        if self.top > 0 and self.waiting[self.top] == _SQUARE_ROOT:
            self._release()
        return 0

    @cython.cfunc
    def _release(self) -> cython.int:
        self.program.append(self.waiting[self.top])
        self.top -= 1
        return 0
