"""Other ways to write an expression: rounds, Polish, reverse Polish and LaTeX."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from make24.model.cards import number_text
from make24.model.operators import DIVIDE, OPERATORS

if TYPE_CHECKING:
    from make24.model.expression import Expr


def value_text(tree: Expr) -> str:
    """A fraction in full, an irrational value by its first digits, a vast one as it was made."""
    if tree.den:
        top = number_text(tree.num)
        return top if tree.den == 1 else f"{top}/{number_text(tree.den)}"
    with suppress(ArithmeticError):
        if 0.01 < abs(size := float(tree.value)) < 1e6:
            return f"{size:.6f}"[:-3] + "…"
    return str(tree)


def sum_text(left: Expr, op: str, right: Expr) -> str:
    """One step as it is set, such as "8 ÷ (1/3)"."""
    return f"{_operand(left)} {OPERATORS[op].sign} {_operand(right)}"


def _operand(side: Expr) -> str:
    text = value_text(side)
    return text if text.isdecimal() or (text[-1] == "…" and side.sign > 0) else f"({text})"


def round_text(step: Expr) -> str:
    return f"{sum_text(step.left, step.op, step.right)} = {value_text(step)}"


def polish(tree: Expr) -> str:
    return f"{tree.op} {polish(tree.left)} {polish(tree.right)}" if tree.op else str(tree)


def rpn(tree: Expr) -> str:
    return f"{rpn(tree.left)} {rpn(tree.right)} {tree.op}" if tree.op else str(tree)


def latex(tree: Expr) -> str:
    if not tree.op:
        size = str(abs(tree.num)) if tree.den == 1 else rf"\frac{{{abs(tree.num)}}}{{{tree.den}}}"
        plain = tree.den == 1 and tree.sign >= 0
        return size if plain else _bracket(f"-{size}" if tree.sign < 0 else size)
    left, right = latex(tree.left), latex(tree.right)
    before, after = drawn_brackets(tree)
    return OPERATORS[tree.op].latex.format(
        _bracket(left) if before else left, _bracket(right) if after else right
    )


def drawn_brackets(step: Expr) -> tuple[bool, bool]:
    """The brackets still needed when fraction bars, exponents and root signs do the grouping."""
    before, after = step.bracketed()
    groups_left, groups_right = OPERATORS[step.op].groups_itself
    return before and not groups_left, after and not groups_right and step.right.op != DIVIDE


def _bracket(text: str) -> str:
    return rf"\left({text}\right)"


NOTATIONS: dict[str, Callable[[Expr], str]] = {
    "infix": str,
    "polish": polish,
    "rpn": rpn,
    "latex": latex,
}
