"""Which values on the table an expression speaks of.

`8/3` may divide two cards, or name a value that an earlier round made. Every reading here has the
value of the text as it is written.
"""

from collections.abc import Iterator
from typing import Any

from make24.answers.steps import place_of
from make24.model.expression import Expr
from make24.model.operators import DIVIDE, MULTIPLY, NEGATE
from make24.model.rules import Rules


def best_reading(written: Expr, table: list[Expr], rules: Rules, *, use_all: bool) -> list[Any]:
    """As a postfix program, the reading that lacks the fewest numbers and leaves fewest over."""
    best, least = [], (float("inf"), 0)
    # A fraction by itself is a step, unless the rules allow no such step.
    is_step = DIVIDE in rules.ops and not rules.whole
    for program in _readings(written, table, is_step=is_step):
        lacking, left_over = _mismatch(program, table)
        if (score := (lacking, left_over if use_all else 0)) < least:
            best, least = program, score
        if least == (0, 0):
            break
    return best


def names(written: Expr, value: Expr) -> bool:
    """Whether an expression just writes a value down, or tells again how it was made."""
    if not written.same_value(value):
        return False
    if not written.op or _is_fraction(written) or not value.den:
        return True
    if written.op != value.op:
        return False
    if value.right is None:
        return names(written.left, value.left)
    orders = [(value.left, value.right), (value.right, value.left)]
    return any(names(written.left, left) and names(written.right, right) for left, right in orders)


def writes_negative(written: Expr, value: Expr) -> bool:
    """Whether it is a negative number written down, such as -3 or -1/3, where - is a step too."""
    top = written.left if written.op == DIVIDE and not written.right.op else written
    if top.op != NEGATE or not written.same_value(value):
        return False
    if top is written:
        return not top.left.op or _is_fraction(top.left)
    return _is_fraction(top.left.join(DIVIDE, written.right))


def _readings(written: Expr, table: list[Expr], *, is_step: bool) -> Iterator[list[Any]]:
    """The likeliest first: a fraction is one number if it can be, and anything else is worked."""
    if not written.op:
        yield [written]
        return
    named = [[value] for value in table if names(written, value)][:1]
    if _is_fraction(written) and not is_step:
        yield from named
        named = []
    if regrouped := with_fraction_last(written, table):
        yield from _joined(regrouped, table)
    yield from _joined(written, table)
    yield from named


def _joined(step: Expr, table: list[Expr]) -> Iterator[list[Any]]:
    rights = list(_readings(step.right, table, is_step=False))
    for left in _readings(step.left, table, is_step=False):
        for right in rights:
            yield [*left, *right, step.op]


def with_fraction_last(written: Expr, table: list[Expr]) -> Expr | None:
    """`a*p/q` as `a*(p/q)`, if the table has p/q."""
    if written.op != DIVIDE or written.left.op != MULTIPLY:
        return None
    fraction = written.left.right.join(DIVIDE, written.right)
    place = place_of(fraction, table) if _is_fraction(fraction) else -1
    return written.left.left.join(MULTIPLY, table[place]) if place >= 0 else None


def _is_fraction(written: Expr) -> bool:
    if written.op != DIVIDE or written.left.op or written.right.op:
        return False
    return written.left.den == written.right.den == 1 and written.den > 1


def _mismatch(program: list[Any], table: list[Expr]) -> tuple[int, int]:
    left, lacking = list(table), 0
    for number in (token for token in program if isinstance(token, Expr)):
        place = place_of(number, left)
        if place < 0:
            lacking += 1
        else:
            del left[place]
    return lacking, len(left)
