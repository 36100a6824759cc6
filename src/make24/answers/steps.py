# cython: language_level=3
# Compiled because each answer is worked out here, step by step.
"""Working out what was parsed, step by step, with a fault for a step that cannot be taken."""

from __future__ import annotations

from typing import Any

from make24.answers.verdict import Fault
from make24.messages import Message
from make24.model.cards import MAX_CARDS
from make24.model.errors import Undefined
from make24.model.expression import Expr
from make24.model.notation import pretty_pair, pretty_value
from make24.model.operators import MAX_IN_A_ROW, OPERATORS, UNARY
from make24.model.rules import Rules

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_NUMBERS = 2 * MAX_CARDS  # on one side of an equation; a fraction is written with two
_MAX_TOKENS = 12 * MAX_NUMBERS  # with a full row of steps on each value
_UNARY = cython.declare(set[str], set(UNARY))


def work_out(program: list[Any], rules: Rules | None) -> Expr:
    """The expression of a postfix program. With no rules, any step that has a value will do."""
    if len(program) > 2 * MAX_NUMBERS and _is_too_long(program):
        raise Fault("too_long", "answer.too_many_numbers", most=MAX_NUMBERS)
    stack = program.copy()  # long enough; a list that grows and shrinks is reallocated
    top: cython.Py_ssize_t = -1
    for token in program:
        if isinstance(token, Expr):
            top += 1
            stack[top] = token
        elif token in _UNARY:
            stack[top] = take_step(stack[top], token, None, rules)
        else:
            top -= 1
            stack[top] = take_step(stack[top], token, stack[top + 1], rules)
    result: Expr = stack[0]
    return result


def _is_too_long(program: list[Any]) -> bool:
    numbers = sum([isinstance(token, Expr) for token in program])
    return numbers > MAX_NUMBERS or len(program) > _MAX_TOKENS


def take_step(left: Expr, op: str, right: Expr | None, rules: Rules | None) -> Expr:
    """A step on two values or one, or a fault that says why the rules, if any, forbid it."""
    if rules is not None:
        check_operations([op], rules.ops)
    try:
        step: Expr = left.apply(op) if right is None else left.join(op, right)
    except Undefined as error:
        shown = shortened(pretty_pair(left, op, right))
        raise Fault("undefined", "answer.undefined", step=shown, cause=error.message) from None
    if rules is not None and not step.fits(rules):
        if step.in_a_row() > MAX_IN_A_ROW:
            raise Fault("illegal_step", "answer.too_many_in_a_row", most=MAX_IN_A_ROW)
        raise _not_whole(step, pretty_pair(left, op, right), rules)
    return step


def check_numeral(numeral: Expr, rules: Rules) -> None:
    check_operations(numeral.spelt_with(), rules.ops)
    if not numeral.may_be_step(rules):
        raise _not_whole(numeral, str(numeral), rules)


def _not_whole(step: Expr, shown: str, rules: Rules) -> Fault:
    rule = Message("answer.positive_steps" if rules.positive else "answer.whole_steps")
    code = "answer.illegal_step" if step.den else "answer.step_not_whole"
    return Fault("illegal_step", code, step=shortened(shown), value=said(step), rule=rule)


def check_operations(program: list[Any], ops: tuple[str, ...]) -> cython.int:
    for token in program:
        if not isinstance(token, Expr) and token not in ops:
            name = OPERATORS[token].name
            raise Fault("illegal_operation", "answer.not_allowed", name=name, symbol=token)
    return 0


def place_of(value: Expr, values: list[Expr]) -> cython.Py_ssize_t:
    """Where the first of the values that equals this one is, or -1. None is a gap."""
    place: cython.Py_ssize_t
    for place in range(len(values)):
        if values[place] is not None and value.same_value(values[place]):
            return place
    return -1


def said(value: Expr) -> str:
    """A value, short enough for a message."""
    if value.small:
        return f"{value.top}" if value.bottom == 1 else f"{value.top}/{value.bottom}"
    if abs(value.near) < 1e15 and 0 < value.den < 1_000_000_000:
        return str(value.num) if value.den == 1 else f"{value.num}/{value.den}"
    return shortened(pretty_value(value))


def shortened(text: str) -> str:
    return text if len(text) <= 80 else f"{text[:40]}…{text[-20:]}"
