"""Expressions as shapes for the page to draw: fractions as fractions, and roots as roots."""

from typing import Literal

from make24.model.cards import number_text
from make24.model.expression import Expr
from make24.model.notation import drawn_brackets, round_text, value_text
from make24.model.operators import OPERATORS
from make24.web.shapes import Maths, Solution, Written

_SHAPES: dict[str, Literal["fraction", "power", "root"]] = {
    "/": "fraction",
    "^": "power",
    "^^": "root",
}
_MAX_DIGITS = 24  # a longer value is drawn as it was made


def value(expr: Expr) -> Written:
    return Written(text=value_text(expr), maths=_value(expr))


def step(expr: Expr) -> Written:
    left, right = _operand(expr.left, expr.op == "^"), _operand(expr.right, False)
    if expr.op in ("^", "^^"):
        parts = [Maths(kind=_SHAPES[expr.op], parts=[left, right])]
    else:
        parts = [left, sign(expr.op), right]
    result = _value(expr) if _is_short(expr) else _number(value_text(expr)[:_MAX_DIGITS])
    if _is_short(expr) or result.get("text", "").endswith("…"):
        parts += [Maths(kind="sign", text="="), result]
    return Written(text=round_text(expr), maths=Maths(kind="row", parts=parts))


def solution(expr: Expr, found: bool = False) -> Solution:
    return Solution(
        text=str(expr), maths=_tree(expr), rounds=list(map(step, expr.steps())), found=found
    )


def sign(op: str) -> Maths:
    return Maths(kind="sign", text=OPERATORS[op].sign.replace("-", "−"))


def _tree(expr: Expr) -> Maths:
    if not expr.op:
        return _operand(expr, False)
    left, right = (
        _group(_tree(side)) if bracketed else _tree(side)
        for side, bracketed in zip((expr.left, expr.right), drawn_brackets(expr), strict=True)
    )
    if expr.op in _SHAPES:
        return Maths(
            kind=_SHAPES[expr.op],
            parts=[left if expr.left.op else _operand(expr.left, expr.op == "^"), right],
        )
    return Maths(kind="row", parts=[left, sign(expr.op), right])


def _value(expr: Expr) -> Maths:
    if not _is_short(expr):
        return _tree(expr)
    size = _number(number_text(abs(expr.num)))
    if expr.den != 1:
        size = Maths(kind="fraction", parts=[size, _number(number_text(expr.den))])
    return Maths(kind="row", parts=[_number("−"), size]) if expr.sign < 0 else size


def _operand(expr: Expr, is_base: bool) -> Maths:
    drawn = _value(expr)
    return (
        _group(drawn)
        if drawn["kind"] == "row" or (is_base and drawn["kind"] != "number")
        else drawn
    )


def _is_short(expr: Expr) -> bool:
    return not expr.op or 0 < abs(expr.num or 1) * expr.den < 10**_MAX_DIGITS


def _number(text: str) -> Maths:
    return Maths(kind="number", text=text)


def _group(inner: Maths) -> Maths:
    return Maths(kind="group", parts=[inner])
