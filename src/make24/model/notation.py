"""Other ways to write an expression: rounds, for people, Polish, reverse Polish and LaTeX."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from make24.model.cards import number_text
from make24.model.operators import (
    DIVIDE,
    FACTORIAL,
    NEGATE,
    OPERATORS,
    RAISE,
    ROOT,
    SQUARE_ROOT,
    SUBTRACT,
)

if TYPE_CHECKING:
    from make24.model.expression import Expr

MINUS = "−"  # as wide as a plus, unlike a hyphen
_RAISED = dict(zip(f"0123456789+{MINUS}×÷/() ", [*"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ˣᐟᐟ⁽⁾", ""], strict=True))


def is_numeral(tree: Expr) -> bool:
    """A numeral is shown as it is written, since 2/5 would not tell that .4 is the card 4."""
    return not tree.op and bool(tree.run)


def value_text(tree: Expr) -> str:
    """A fraction in full, an irrational value by its first digits, a vast one as it was made."""
    if is_numeral(tree):
        return str(tree)
    if tree.den:
        top = number_text(tree.num)
        return top if tree.den == 1 else f"{top}/{number_text(tree.den)}"
    with suppress(ArithmeticError):
        if 0.01 < abs(size := float(tree.value)) < 1e9:
            return f"{size:.6f}"[:-3] + "…"
    return str(tree)


def _operand(side: Expr) -> str:
    text = value_text(side)
    return text if _stands_alone(text, side) else f"({text})"


def _stands_alone(text: str, side: Expr) -> bool:
    return text.isdecimal() or is_numeral(side) or (text[-1] == "…" and side.sign > 0)


def round_text(step: Expr) -> str:
    """One step, such as "8 ÷ (1/3) = 24"."""
    if step.right is None:
        return f"{pretty_sum(step).replace(MINUS, SUBTRACT)} = {value_text(step)}"
    sign = OPERATORS[step.op].sign
    return f"{_operand(step.left)} {sign} {_operand(step.right)} = {value_text(step)}"


def sign_of(op: str) -> str:
    """An operation's sign as it is typeset."""
    return MINUS if op in (SUBTRACT, NEGATE) else OPERATORS[op].sign


def label_of(op: str) -> str:
    """Its sign where it stands by itself, in a list or on a button."""
    return "±" if op == NEGATE else sign_of(op)


def pretty(tree: Expr) -> str:
    """As a person writes it, such as "(5² − 1) × ²√9". A fraction card has no ÷: it is (1/2)."""
    if not tree.op:
        return _pretty_operand(tree)
    left = pretty(tree.left)
    before, after = tree.bracketed()
    if tree.right is None:
        return _pretty_unary(tree.op, f"({left})" if before else left)
    right = pretty(tree.right)
    before = before or (tree.op in (RAISE, ROOT) and tree.left.op in (SQUARE_ROOT, FACTORIAL))
    return _pretty_step(f"({left})" if before else left, tree.op, f"({right})" if after else right)


def pretty_value(tree: Expr) -> str:
    text = value_text(tree)
    return text.replace(SUBTRACT, MINUS) if tree.den or text.endswith("…") else pretty(tree)


def pretty_sum(step: Expr) -> str:
    """One step as it is set, such as "8 ÷ (1/3)" or "5²"."""
    return pretty_pair(step.left, step.op, step.right)


def pretty_pair(left: Expr, op: str, right: Expr | None) -> str:
    """The same for a step that may have no value."""
    if right is None:  # −2 = −2 would not look like a step
        return _pretty_unary(
            op, f"({pretty_value(left)})" if op == NEGATE else _pretty_operand(left)
        )
    return _pretty_step(_pretty_operand(left), op, _pretty_operand(right))


def pretty_round(step: Expr) -> str:
    return f"{pretty_sum(step)} = {pretty_value(step)}"


def pretty_rounds(tree: Expr) -> list[str]:
    return list(map(pretty_round, tree.steps()))


def _pretty_operand(side: Expr) -> str:
    text = pretty_value(side)
    return text if _stands_alone(text, side) else f"({text})"


def _pretty_unary(op: str, operand: str) -> str:
    return f"{operand}{sign_of(op)}" if op == FACTORIAL else f"{sign_of(op)}{operand}"


def _pretty_step(left: str, op: str, right: str) -> str:
    """Unicode has no raised form of what is raised already, so that stays on the line."""
    if op not in (RAISE, ROOT):
        return f"{left} {sign_of(op)} {right}"
    if not set(right) <= set(_RAISED):
        return f"{left}{RAISE}{right}" if op == RAISE else OPERATORS[op].latex.format(left, right)
    raised = "".join(map(_RAISED.__getitem__, right.removeprefix("(").removesuffix(")")))
    return f"{left}{raised}" if op == RAISE else f"{raised}√{left}"


def polish(tree: Expr) -> str:
    return " ".join([tree.op, *map(polish, tree.operands)]) if tree.op else str(tree)


def rpn(tree: Expr) -> str:
    return " ".join([*map(rpn, tree.operands), tree.op]) if tree.op else str(tree)


def latex(tree: Expr) -> str:
    if is_numeral(tree):
        return str(tree)
    if not tree.op:
        size = str(abs(tree.num)) if tree.den == 1 else rf"\frac{{{abs(tree.num)}}}{{{tree.den}}}"
        plain = tree.den == 1 and tree.sign >= 0
        return size if plain else _bracket(f"-{size}" if tree.sign < 0 else size)
    sides = zip(map(latex, tree.operands), drawn_brackets(tree), strict=False)
    return OPERATORS[tree.op].latex.format(
        *[_bracket(side) if bracketed else side for side, bracketed in sides]
    )


def drawn_brackets(step: Expr) -> tuple[bool, bool]:
    """The brackets still needed when fraction bars, exponents and root signs do the grouping."""
    before, after = step.bracketed()
    before = before or (step.op == RAISE and step.left.op in (SQUARE_ROOT, FACTORIAL))
    groups_left, groups_right = OPERATORS[step.op].groups_itself
    return before and not groups_left, after and not groups_right and step.right.op != DIVIDE


def _bracket(text: str) -> str:
    return rf"\left({text}\right)"


NOTATIONS: dict[str, Callable[[Expr], str]] = {
    "infix": str,
    "pretty": pretty,
    "polish": polish,
    "rpn": rpn,
    "latex": latex,
}
