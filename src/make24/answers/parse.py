# cython: language_level=3
"""One side of an equation, read into the order in which it is worked out."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import cython

from make24.answers.spelling import MAX_NESTING
from make24.answers.verdict import Fault
from make24.cards import MAX_DIGITS
from make24.errors import quoted
from make24.expr import Expr, card
from make24.rules import OPERATORS, SPELLINGS

_SPELLINGS = cython.declare(dict[str, str], SPELLINGS)
_BINDING = cython.declare(
    dict[str, int], {"(": 0} | {op: operator.binding for op, operator in OPERATORS.items()}
)
_MAX_NESTING = cython.declare(cython.int, MAX_NESTING)
_OUTLAWS = {"//": "Floor division", "!": "Factorial", "%": "Remainder", "√": "The sign √"}


def parse(text: str, table: list[Expr], letters: dict[str, int]) -> list[Any]:
    """Numbers, as cards, and operations, in postfix order.

    The text is read against the table: 1/2 is one number if the table has it.
    """
    tokens = _tokens(text, letters)
    value: Expr
    for value in table:
        if value.den > 1:
            return _postfix(_with_fractions(tokens, table))
    return _postfix(tokens)


@cython.cfunc
def _tokens(text: str, letters: dict[str, int]) -> list[Any]:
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
        elif letter in "([{":
            token, depth = "(", depth + 1
            if depth > _MAX_NESTING:
                raise Fault("too_long", f"Brackets may go at most {MAX_NESTING} deep.")
        elif letter in ")]}":
            token, depth = ")", depth - 1
            if depth < 0:
                raise Fault("unreadable", "A bracket is closed that was never opened.")
        elif letter == "-" and wants_number and not negative:
            negative = True
            continue
        elif letter in "*^/" and at < end and text[at] == letter:
            at += 1
            token = _SPELLINGS.get(text[start:at])
        else:
            token = _SPELLINGS.get(letter)
            if token is None:
                name = text[start:at].upper()
                token = card(letters[name]) if name in letters else "*" if name == "X" else None
        is_number: cython.bint = isinstance(token, Expr)
        if token is None:
            raise _stumble(text, start, at, "")
        if negative:
            if not is_number:
                raise Fault("illegal_operation", "A minus sign needs a number on each side.")
            token, negative = card(-token.rational), False
        if is_number or token == "(":
            if not wants_number:
                if is_number and isinstance(tokens[-1], Expr):
                    raise _stumble(text, start, at, "an operation is missing before it")
                tokens.append("*")  # implied, as in 4(1+2+3)
            wants_number = not is_number
        elif wants_number:
            raise _stumble(text, start, at, "a number is missing before it")
        else:
            wants_number = token != ")"
        tokens.append(token)
    if wants_number:
        raise Fault("unreadable", "The answer stops too soon: a number is missing at the end.")
    if depth:
        raise Fault("unreadable", "A bracket is opened and never closed.")
    return tokens


@cython.cfunc
def _number(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> Any:
    if end - start < 4:  # the usual case, without making a string
        at: cython.Py_ssize_t
        number: cython.int = 0
        for at in range(start, end):
            if not "0" <= text[at] <= "9":
                break
            number = 10 * number + ord(text[at]) - 48
        else:
            return card(number)
    digits = text[start:end]
    if len(digits) > 4 * MAX_DIGITS:
        raise Fault("too_long", f"A number in an answer may have at most {4 * MAX_DIGITS} digits.")
    if digits == "." or digits.count(".") > 1:
        raise _stumble(text, start, end, "")
    return card(Fraction(digits) if "." in digits else int(digits))


def _stumble(text: str, start: int, end: int, why: str) -> Fault:
    if text[start:end] in _OUTLAWS:
        return Fault("illegal_operation", f"{_OUTLAWS[text[start:end]]} is not allowed.")
    while start and text[start - 1 : start + 1].isalpha():
        start -= 1
    place = f"after {quoted(text[max(start - 15, 0) : start].strip())}" if start else "at the start"
    problem = f"I cannot read {quoted(text[start:].strip(), 15)} {place}"
    return Fault("unreadable", f"{problem}: {why}." if why else f"{problem}.")


def _with_fractions(tokens: list[Any], table: list[Expr]) -> list[Any]:
    """Read p/q as one number while the table has such a number: first where it is bracketed."""
    left = [value.value for value in table if value.den]
    read: list[Any] = ["", *tokens, ""]
    for bracketed in (True, False):
        for bar in range(len(read) - 3, 1, -1):
            top, bottom = read[bar - 1], read[bar + 1]
            if not (read[bar] == "/" and isinstance(top, Expr) and isinstance(bottom, Expr)):
                continue
            fraction = Fraction(top.rational, bottom.rational) if bottom.num else Fraction(0)
            if fraction.denominator == 1 or fraction not in left:
                continue
            before, after = read[bar - 2], read[bar + 2]
            if bracketed:
                fits = before == "(" and after == ")"
            else:
                fits = bool(before or after) and before not in ("/", "^", "^^")
            # It can be a division only if both its numbers are there to be divided.
            divisible = top.value in left and bottom.value in left
            if after not in ("^", "^^") and (
                (fits and fraction.numerator == top.value) or not (divisible or bracketed)
            ):
                left.remove(fraction)
                read[bar - 1 : bar + 2] = [card(fraction), None, None]
        read = [token for token in read if token is not None]
    return read[1:-1]


@cython.cfunc
def _postfix(tokens: list[Any]) -> list[Any]:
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
        else:
            binding: cython.int = _BINDING[token]
            if token != "^" and token != "^^":  # these two group to the right, and bind tightest
                while waiting and _BINDING[waiting[-1]] >= binding:
                    program.append(waiting.pop())
            waiting.append(token)
    while waiting:
        program.append(waiting.pop())
    return program
