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
from make24.model.rules import Rules

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

_SPELLINGS = cython.declare(dict[str, str], SPELLINGS)
_BINDING = cython.declare(
    dict[str, int],
    # A leading minus waits for a power, but not for a product.
    {"(": 0, NEGATE: PRODUCT} | {op: row.binding for op, row in BINARY.items()},
)
_MAX_NESTING = cython.declare(cython.int, MAX_NESTING)
_POWER = cython.declare(cython.int, POWER)
_SHOWN = 15  # characters on each side of a stumble
_UNARY_SIGNS = {"!": FACTORIAL, "√": SQUARE_ROOT, "-": NEGATE}
# Signs that people try, and what to say if the rules do not have them.
_OUTLAWS = {"//": "answer.floor_division", "!": "answer.factorial", "%": "answer.remainder"}


def parse(text: str, letters: dict[str, int], known: list[Expr], rules: Rules) -> list[Any]:
    """Numbers, as cards, and operations, in postfix order.

    A number that trails off, such as 2.449…, is the `known` value that begins so. The signs of
    operations on one value are read only if the rules have them.
    """
    extended: cython.bint = rules.extended
    return _postfix(_tokens(text, letters, known, rules.ops if extended else ()), extended)


def is_plain(text: str) -> cython.bint:
    """Whether the text needs no tidying: ASCII infix with a digit in it, and at most one "="."""
    equals: cython.int = 0
    digits: cython.int = 0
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
            equals += letter == "="
            after_number = False
        elif letter == "(":
            if after_number and previous == " ":
                return False
        elif letter != " " and letter != ")":
            return False
        previous = letter
    return after_number and equals < 2 and not (equals and _brackets_hold_equals(text))


@cython.cfunc
def _brackets_hold_equals(text: str) -> cython.bint:
    end: cython.Py_ssize_t = text.index("=")
    return text.count("(", 0, end) > text.count(")", 0, end)


@cython.cfunc
def _tokens(
    text: str, letters: dict[str, int], known: list[Expr], ops: tuple[str, ...]
) -> list[Any]:
    """`ops` is empty unless the rules are extended."""
    tokens: list[Any] = []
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
        token: Any
        if letter.isdecimal() or letter == ".":
            while at < end and (text[at].isdecimal() or text[at] == "."):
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
            if letter == "!" and tokens[-1] == FACTORIAL:
                raise Fault("illegal_operation", "answer.double_factorial")
            tokens.append(_UNARY_SIGNS[letter])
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
                name = text[start:at].upper()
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
        if is_number or token == "(":
            if not wants_number:
                if is_number and isinstance(tokens[-1], Expr):
                    raise _stumble(text, start, at, "answer.no_operation")
                tokens.append(MULTIPLY)  # implied, as in 4(1+2+3)
            wants_number = not is_number
        elif wants_number:
            raise _stumble(text, start, at, "answer.no_number")
        else:
            wants_number = token != ")"
        tokens.append(token)
    if wants_number:
        raise Fault("unreadable", "answer.stops_short")
    if depth:
        raise Fault("unreadable", "answer.never_closed")
    return tokens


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


@cython.cfunc
def _postfix(tokens: list[Any], extended: cython.bint) -> list[Any]:
    """Dijkstra's shunting yard."""
    program: list[Any] = []
    waiting: list[str] = []
    for token in tokens:
        if isinstance(token, Expr):
            program.append(token)
        elif token == "(":
            waiting.append(token)
        elif token == ")":
            while (op := waiting.pop()) != "(":
                program.append(op)
            if extended and waiting and waiting[-1] == SQUARE_ROOT:
                program.append(waiting.pop())
        elif extended and token not in BINARY:
            (program if token == FACTORIAL else waiting).append(token)
        else:
            binding: cython.int = _BINDING[token]
            if binding != _POWER:  # powers group to the right, and bind tightest
                while waiting and _BINDING[waiting[-1]] >= binding:
                    program.append(waiting.pop())
            waiting.append(token)
    while waiting:
        program.append(waiting.pop())
    return program
