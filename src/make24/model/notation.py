# cython: language_level=3, annotation_typing=False
"""Other ways to write an expression: rounds, Polish, reverse Polish and LaTeX."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from make24.model.cards import number_text
from make24.model.rules import OPERATORS

if TYPE_CHECKING:
    from typing import Any, Protocol

    class Tree(Protocol):
        """As much of an Expr as writing it takes."""

        op: str
        left: Any
        right: Any
        num: int
        den: int
        sign: int

        @property
        def value(self) -> Any: ...

        def bracketed(self) -> tuple[bool, bool]: ...


def value_text(tree: Tree) -> str:
    """A fraction in full, an irrational value by its first digits, a vast one as it was made."""
    if tree.den:
        top = number_text(tree.num)
        return top if tree.den == 1 else f"{top}/{number_text(tree.den)}"
    with suppress(ArithmeticError):
        if 0.01 < abs(size := float(tree.value)) < 1e6:
            return f"{size:.6f}"[:-3] + "…"
    return str(tree)


def sum_text(left: Tree, op: str, right: Tree) -> str:
    """One step as it is set, such as "8 ÷ (1/3)"."""
    return f"{_operand(left)} {OPERATORS[op].sign} {_operand(right)}"


def _operand(side: Tree) -> str:
    text = value_text(side)
    return text if text.isdecimal() or (text[-1] == "…" and side.sign > 0) else f"({text})"


def round_text(step: Tree) -> str:
    return f"{sum_text(step.left, step.op, step.right)} = {value_text(step)}"


def polish(tree: Tree) -> str:
    return f"{tree.op} {polish(tree.left)} {polish(tree.right)}" if tree.op else str(tree)


def rpn(tree: Tree) -> str:
    return f"{rpn(tree.left)} {rpn(tree.right)} {tree.op}" if tree.op else str(tree)


def latex(tree: Tree) -> str:
    if not tree.op:
        size = str(abs(tree.num)) if tree.den == 1 else rf"\frac{{{abs(tree.num)}}}{{{tree.den}}}"
        plain = tree.den == 1 and tree.sign >= 0
        return size if plain else _bracket("-" * (tree.sign < 0) + size)
    left, right = latex(tree.left), latex(tree.right)
    before, after = drawn_brackets(tree)
    return OPERATORS[tree.op].latex.format(
        _bracket(left) if before else left, _bracket(right) if after else right
    )


def drawn_brackets(step: Tree) -> tuple[bool, bool]:
    """The brackets still needed when fraction bars, exponents and root signs do the grouping."""
    if step.op in ("/", "^^"):
        return False, False
    before, after = step.bracketed()
    return before, after and step.op != "^" and step.right.op != "/"


def _bracket(text: str) -> str:
    return rf"\left({text}\right)"


NOTATIONS: dict[str, Callable[[Tree], str]] = {
    "infix": str,
    "polish": polish,
    "rpn": rpn,
    "latex": latex,
}
