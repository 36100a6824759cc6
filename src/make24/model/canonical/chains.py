# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because listing solutions takes the form of every tree that is found.
"""A sum or a product as two sorted lists of parts, and back again.

The `ups` are the terms added, or the factors multiplied by. The `downs` are those taken away, or
divided by. A choice of parts is a mask, with a bit for each of the ups and then of the downs.
"""

from __future__ import annotations

from make24.model import operators
from make24.model.canonical.rejoining import MAX_REJOINED, expressions
from make24.model.expression import Expr
from make24.model.operators import RAISE

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

# The two families of operations.
SUM = operators.SUM
PRODUCT = operators.PRODUCT


def flatten(expr: Expr, family: cython.int, ups: list[Expr], downs: list[Expr]) -> cython.int:
    """Put the terms or the factors of an expression in the lists."""
    if expr.family != family:
        return insert(ups, expr)
    flatten(expr.left, family, ups, downs)
    if not expr.inverts:
        return flatten(expr.right, family, ups, downs)
    return flatten(expr.right, family, downs, ups)


def insert(parts: list[Expr], part: Expr) -> cython.int:
    place: cython.Py_ssize_t = len(parts)
    parts.append(part)
    while place and before(part, parts[place - 1]):
        parts[place] = parts[place - 1]
        place -= 1
    parts[place] = part
    return 0


def before(a: Expr, b: Expr) -> cython.bint:
    """The order of parts: by size, then with fewer cards first, then by text."""
    if abs(a.near) != abs(b.near):
        return abs(a.near) < abs(b.near)
    return a.size < b.size if a.size != b.size else a.infix() < b.infix()


def chain(family: cython.int, ups: list[Expr], downs: list[Expr]) -> Expr:
    """The parts joined from the left, ups first, so that no step is a needless fraction or debt.

    With no ups, the downs take their place.
    """
    index: cython.Py_ssize_t
    if not ups:
        ups, downs = downs, ups
    last: cython.Py_ssize_t = len(ups) - 1
    is_sum: cython.bint = family == SUM  # sums read best from large to small, products the reverse
    joined: Expr = ups[last if is_sum else 0]
    for index in range(1, last + 1):
        joined = joined.join("+" if is_sum else "*", ups[last - index if is_sum else index])
    last = len(downs) - 1
    for index in range(last + 1):
        joined = joined.join("-" if is_sum else "/", downs[last - index if is_sum else index])
    return joined


def leads(parts: list[Expr], others: list[Expr]) -> cython.bint:
    """For two sides that balance: whether `parts` is the one to write first."""
    if not parts or not others:
        return not others
    return before(chain(SUM, others, []), chain(SUM, parts, []))


def add_cards(expr: Expr, cards: list[Expr]) -> list[Expr]:
    """Put the cards of an expression in a sorted list, and return the list."""
    if expr.op:
        return add_cards(expr.right, add_cards(expr.left, cards))
    insert(cards, expr)
    return cards


def picked(parts: list[Expr], chosen: cython.int) -> list[Expr]:
    found: list[Expr] = []
    for part in parts:
        if chosen & 1:
            found.append(part)
        chosen >>= 1
    return found


def may_cancel(
    family: cython.int, ups: list[Expr], downs: list[Expr], chosen: cython.int
) -> cython.bint:
    """False if the chosen parts surely do not come to 0 in a sum, or to 1 or -1 in a product."""
    index: cython.int
    part: Expr
    up_count: cython.int = len(ups)
    is_sum: cython.bint = family == SUM
    up: cython.double = 0 if is_sum else 1
    down: cython.double = up
    scale: cython.double = 0
    for index in range(up_count + len(downs)):
        if chosen >> index & 1:
            part = ups[index] if index < up_count else downs[index - up_count]
            if index < up_count:
                up = up + part.near if is_sum else up * abs(part.near)
            else:
                down = down + part.near if is_sum else down * abs(part.near)
            scale += abs(part.near)
    # A total that is infinite or nan rules nothing out.
    return not abs(up - down) > 1e-13 * (scale if is_sum else up + down)


def with_sign(form: Expr, sign: cython.int) -> Expr | None:
    """The form or its opposite, made by turning a difference round. None if there is none."""
    if form.sign == sign:
        return form
    if not form.op:
        return None
    if form.binding == SUM:
        return _opposite_sum(form)
    is_power: cython.bint = form.binding != PRODUCT
    if is_power and form.left.is_one():
        return _signed_one(form, sign)
    if is_power and not _is_odd(form.right):
        return None  # only an odd power has the sign of its base
    left = with_sign(form.left, -form.left.sign)
    if left is not None:
        return left.join(form.op, form.right)
    right = None if is_power else with_sign(form.right, -form.right.sign)
    return None if right is None else form.left.join(form.op, right)


@cython.cfunc
def _opposite_sum(form: Expr) -> Expr | None:
    term: Expr
    ups: list[Expr] = []
    downs: list[Expr] = []
    flatten(form, SUM, ups, downs)
    if downs:
        return chain(SUM, downs, ups)
    for term in ups:
        opposite = with_sign(term, -term.sign)
        if opposite is not None:
            ups.remove(term)
            return chain(SUM, [opposite], ups)
    return None


@cython.cfunc
def _signed_one(power: Expr, sign: cython.int) -> Expr | None:
    """A power of 1 or -1 with this sign. The cards of its exponent may be joined in any way."""
    exponent: Expr
    one = with_sign(power.left, 1)
    if one is not None and sign > 0:
        return one.join(RAISE, power.right)
    minus_one = with_sign(power.left, -1)
    if minus_one is None:
        return None
    cards = tuple(add_cards(power.right, []))
    for exponent in [power.right] if len(cards) > MAX_REJOINED else expressions(cards):
        if exponent.den % 2 and _is_odd(exponent) == (sign < 0):
            return minus_one.join(RAISE, exponent)
    return None


@cython.cfunc
def _is_odd(exponent: Expr) -> cython.bint:
    return exponent.num % 2 == 1 and exponent.den % 2 == 1


def in_order(expr: Expr) -> Expr:
    """With its terms and factors sorted, which is all that holds whatever the operations."""
    if not expr.op:
        return expr
    if expr.right is None:
        return in_order(expr.left).apply(expr.op)
    left, right = in_order(expr.left), in_order(expr.right)
    if expr.family:
        ups: list[Expr] = []
        downs: list[Expr] = []
        flatten(left.join(expr.op, right), expr.family, ups, downs)
        return chain(expr.family, ups, downs)
    if operators.OPERATORS[expr.op].commutes and before(right, left):
        left, right = right, left
    return left.join(expr.op, right)


def grouped_left(expr: Expr) -> Expr:
    """The same operations, with no brackets round the right side of a + or a * that can go."""
    if not expr.op:
        return expr
    right: Expr = expr.right
    if right is None:
        return grouped_left(expr.left).apply(expr.op)
    if expr.family and not expr.inverts and right.family == expr.family:
        if expr.left.family != expr.family:  # a swap changes no step
            return grouped_left(right).join(expr.op, grouped_left(expr.left))
        return grouped_left(expr.left.join(expr.op, right.left).join(right.op, right.right))
    return grouped_left(expr.left).join(expr.op, grouped_left(right))
