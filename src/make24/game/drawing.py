"""Expressions as shapes for the page to draw: fractions as fractions, and roots as roots."""

from typing import Literal, NotRequired

from make24.model.cards import number_text
from make24.model.expression import Expr
from make24.model.notation import MINUS as MINUS
from make24.model.notation import drawn_brackets, is_numeral, pretty_value, round_text, value_text
from make24.model.notation import sign_of as sign_of
from make24.model.operators import DIVIDE, FACTORIAL, RAISE, ROOT, SQUARE_ROOT
from make24.shims.typed_dict import TypedDict

_MAX_DIGITS = 24  # a longer value is drawn as it was made

# Any other operation is drawn with its sign.
_SHAPES: dict[str, Literal["fraction", "power", "root"]] = {
    DIVIDE: "fraction",
    RAISE: "power",
    ROOT: "root",
}


class Maths(TypedDict):
    """Something to draw: a number or sign with its `text`, or a shape with its `parts`.

    A root with one part is a square root.
    """

    kind: Literal["number", "sign", "row", "group", "fraction", "power", "root"]
    text: NotRequired[str]
    parts: NotRequired[list["Maths"]]


class Written(TypedDict):
    text: str
    maths: Maths


class Solution(Written):
    """`found` is whether the player found it."""

    rounds: list[Written]
    found: bool


def value(expr: Expr) -> Written:
    return Written(text=value_text(expr), maths=_value(expr))


def worth(expr: Expr) -> Written:
    """Its value, with an irrational one by its first digits and not as it was made."""
    text = pretty_value(expr)
    return Written(text=text, maths=_number(text)) if text.endswith("…") else value(expr)


def step(expr: Expr) -> Written:
    left = _left_operand(expr)
    if expr.right is None:
        parts = [_unary(expr.op, left)]
    elif expr.op in _SHAPES and expr.op != DIVIDE:  # 8 ÷ 3 = 8/3 would have the same two sides
        parts = [Maths(kind=_SHAPES[expr.op], parts=[left, _operand(expr.right)])]
    else:
        parts = [left, _sign(sign_of(expr.op)), _operand(expr.right)]
    if _is_short(expr):
        parts += [_sign("="), _value(expr)]
    elif (digits := value_text(expr)[:_MAX_DIGITS]).endswith("…"):
        parts += [_sign("="), _number(digits)]
    return Written(text=round_text(expr), maths=_row(*parts))


def solution(expr: Expr, *, found: bool = False) -> Solution:
    rounds = list(map(step, expr.steps()))
    return Solution(text=str(expr), maths=_tree(expr), rounds=rounds, found=found)


def _tree(expr: Expr) -> Maths:
    if not expr.op:
        return _card(expr)
    sides = [
        _group(_tree(side)) if bracketed else _tree(side)
        for side, bracketed in zip(expr.operands, drawn_brackets(expr), strict=False)
    ]
    if expr.right is None:
        return _unary(expr.op, *sides)
    left, right = sides
    if expr.op not in _SHAPES:
        return _row(left, _sign(sign_of(expr.op)), right)
    return Maths(kind=_SHAPES[expr.op], parts=[left, right])


def _unary(op: str, operand: Maths) -> Maths:
    """Its sign is set close, like part of a number."""
    if op == SQUARE_ROOT:
        return Maths(kind="root", parts=[operand])
    sign = _number(sign_of(op))
    return _row(operand, sign) if op == FACTORIAL else _row(sign, operand)


def _card(expr: Expr) -> Maths:
    """A fraction card is one number on the line, since a fraction bar shows two cards divided."""
    return _operand(expr) if expr.den == 1 or expr.run else _group(_number(pretty_value(expr)))


def _value(expr: Expr) -> Maths:
    if is_numeral(expr):
        return _number(str(expr))
    if not _is_short(expr):
        return _tree(expr)
    size = _number(number_text(abs(expr.num)))
    if expr.den != 1:
        size = Maths(kind="fraction", parts=[size, _number(number_text(expr.den))])
    return _row(_number(MINUS), size) if expr.sign < 0 else size


def _operand(expr: Expr) -> Maths:
    drawn = _value(expr)
    return _group(drawn) if drawn["kind"] == "row" else drawn


def _left_operand(step: Expr) -> Maths:
    """The base of a power has brackets, unless it is a plain number."""
    if step.op != RAISE:
        return _operand(step.left)
    drawn = _value(step.left)
    return drawn if drawn["kind"] == "number" else _group(drawn)


def _is_short(expr: Expr) -> bool:
    return not expr.op or 0 < abs(expr.num or 1) * expr.den < 10**_MAX_DIGITS


def _number(text: str) -> Maths:
    return Maths(kind="number", text=text)


def _sign(text: str) -> Maths:
    return Maths(kind="sign", text=text)


def _row(*parts: Maths) -> Maths:
    return Maths(kind="row", parts=list(parts))


def _group(inner: Maths) -> Maths:
    return Maths(kind="group", parts=[inner])
