# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because listing solutions takes the form of every tree that is found.
"""An expression's core: what is left without its spare parts, in a fixed order.

A sum is flattened into its terms and a product into its factors, signs are moved outward, and the
parts are sorted. Parts worth 0 in a sum, or 1 in a product, are spare. Where there is a choice,
the fewest are taken out.
"""

from __future__ import annotations

from make24.model.errors import Undecided, Undefined
from make24.model.expression import Expr
from make24.model.operators import RAISE

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if not cython.compiled:
    from make24.model.canonical.chains import (
        PRODUCT,
        SUM,
        add_cards,
        before,
        chain,
        flatten,
        grouped_left,
        in_order,
        insert,
        leads,
        may_cancel,
        picked,
        with_sign,
    )
    from make24.model.canonical.spares import Spares, no_spares


def tidied(expr: Expr, keep_spares: cython.bint) -> Expr:
    """An expression as it reads best: its core, and then its spare parts."""
    if not expr.lawful:
        return in_order(expr)
    try:
        spares: Spares = no_spares()
        if not keep_spares:
            return signed_core(expr, None)
        for _ in range(expr.size):
            form = spares.put_back(core_of(expr, spares), expr.sign)
            if form is None:
                break
            if not _may_cancel_again(spares) or form.infix() == expr.infix():
                return form
            expr, spares = form, no_spares()
    except (Undefined, Undecided):  # regrouping a power can lead to a step that cannot be taken
        pass
    return grouped_left(expr)


@cython.cfunc
def _may_cancel_again(spares: Spares) -> cython.bint:
    """Put back, a spare of many cards may cancel in a simpler way."""
    if spares.is_empty():
        return False
    return bool(spares.absorbed) or any([part.size > 2 for part in spares.ones + spares.zeros])


def core_of(expr: Expr, spares: Spares) -> Expr:
    """The core, whose sign may be the opposite one. What is left out is added to `spares`."""
    if not expr.op:
        return expr
    family: cython.int = expr.binding
    if family != SUM and not expr.sign:
        return _zero_factor(expr, spares)
    if family != SUM and family != PRODUCT:
        return _power(expr, spares)
    if expr.positive and _are_all(expr.left, expr.right, family):  # most are, and need no lists
        a: Expr = core_of(expr.left, spares)
        b: Expr = core_of(expr.right, spares)
        if (expr.op == "+" and before(a, b)) or (expr.op == "*" and before(b, a)):
            a, b = b, a
        if a is not expr.left or b is not expr.right:
            expr = a.join(expr.op, b)
        if _are_all(a, b, family):
            return expr
    ups: list[Expr] = []
    downs: list[Expr] = []
    if family == SUM and expr.sign < 0:
        _gather(expr, family, downs, ups, spares)
    else:
        _gather(expr, family, ups, downs, spares)
    while _take_spare(family, ups, downs, spares):
        pass
    if family == SUM and not expr.sign and leads(downs, ups):
        ups, downs = downs, ups
    return chain(family, ups, downs)


def signed_core(expr: Expr, spares: Spares | None) -> Expr:
    """The core with the expression's own sign. A spare stays in if it must, as in 0-5.

    The others are added to `spares`, or dropped if that is None.
    """
    part: Expr
    found: Spares = no_spares()
    core: Expr = core_of(expr, found)
    form = with_sign(core, expr.sign)
    for part in [] if form is not None else found.ones + found.zeros:
        kept: Spares = no_spares()
        insert(kept.ones if part.sign else kept.zeros, part)
        if spares is not None and found.zeros == [part]:  # no other zero could absorb them
            kept.absorbed, found.absorbed = found.absorbed, []
        form = kept.put_back(core, expr.sign)
        if form is not None:
            (found.ones if part.sign else found.zeros).remove(part)
            break
    if form is None:
        raise Undefined("value.no_sign")
    if spares is not None:
        for part in found.ones + found.zeros:
            insert(spares.ones if part.sign else spares.zeros, part)
        for part in found.absorbed:
            insert(spares.absorbed, part)
    return form


@cython.cfunc
def _are_all(a: Expr, b: Expr, family: cython.int) -> cython.bint:
    """Whether two positive parts are all there is to a sum or product, and neither is spare."""
    if a.binding == family or b.binding == family:
        return False
    return family == SUM or not (a.is_one() or b.is_one())


@cython.cfunc
def _gather(
    expr: Expr, family: cython.int, ups: list[Expr], downs: list[Expr], spares: Spares
) -> cython.int:
    """Flatten a sum or product into the cores of its parts."""
    if not expr.op:
        return insert(ups, expr)
    if expr.binding == family:
        _gather(expr.left, family, ups, downs, spares)
        if not expr.inverts:
            return _gather(expr.right, family, ups, downs, spares)
        return _gather(expr.right, family, downs, ups, spares)
    part: Expr = core_of(expr, spares)  # without its spares, it may turn out to be of the family
    if family == SUM and part.sign != expr.sign:
        ups, downs = downs, ups
    return flatten(part, family, ups, downs)


@cython.cfunc
def _take_spare(
    family: cython.int, ups: list[Expr], downs: list[Expr], spares: Spares
) -> cython.bint:
    """Take out the fewest parts that cancel, if some do and others are left."""
    count: cython.int = len(ups) + len(downs)
    size: cython.int
    for size in range(1, count):
        chosen: cython.int = (1 << size) - 1
        while chosen < 1 << count:
            if may_cancel(family, ups, downs, chosen) and _set_aside(
                family, ups, downs, chosen, spares
            ):
                return True
            low: cython.int = chosen & -chosen  # on to the next number with as many bits set
            chosen = (chosen + low) | ((chosen + low) ^ chosen) // low >> 2
    return False


@cython.cfunc
def _set_aside(
    family: cython.int, ups: list[Expr], downs: list[Expr], chosen: cython.int, spares: Spares
) -> cython.bint:
    chosen_downs: cython.int = chosen >> len(ups)
    first: list[Expr] = picked(ups, chosen)
    second: list[Expr] = picked(downs, chosen_downs)
    if family == PRODUCT and len(first) == len(ups) and len(second) < len(downs):
        return False  # 1/x has no other way to be written
    if leads(second, first):
        first, second = second, first
    spare: Expr = chain(family, first, second)
    if spare.sign if family == SUM else not spare.is_one():
        return False
    ups[:] = picked(ups, ~chosen)
    downs[:] = picked(downs, ~chosen_downs)
    if len(first) == 1 and first == second and first[0].size == second[0].size:
        # x-x and x/x are one idea, whatever x is made of.
        twin: Expr
        for twin in add_cards(first[0], []):
            insert(spares.zeros, twin.join("-", twin))
    else:
        insert(spares.zeros if family == SUM else spares.ones, spare)
    return True


@cython.cfunc
def _zero_factor(expr: Expr, spares: Spares) -> Expr:
    """The zero in a product or power worth zero. How the other cards are joined is no matter."""
    zero, other = expr.left, expr.right
    if zero.sign or (
        not other.sign and before(core_of(other, no_spares()), core_of(zero, no_spares()))
    ):
        zero, other = other, zero
    if other.is_one():
        insert(spares.ones, core_of(other, spares))
    else:
        add_cards(other, spares.absorbed)
    return core_of(zero, spares)


@cython.cfunc
def _power(expr: Expr, spares: Spares) -> Expr:
    base, exponent = expr.left, expr.right
    if exponent.is_one() and (exponent.sign > 0 or base.is_one()):
        return core_of(base.join("*", exponent), spares)
    inner: Spares = no_spares()
    if not exponent.sign:
        zero: Expr = core_of(exponent, inner)
        for part in inner.ones + inner.zeros:
            add_cards(part, inner.absorbed)
        return absorbing_power(zero, add_cards(base, inner.absorbed))
    # The sign of a base is moved outward too, unless the power cannot do without it.
    positive = with_sign(core_of(base, inner), 1)
    if base.sign > 0 and positive is None and not base.is_one():
        base = signed_core(base, spares)
    else:
        base = core_of(base, spares)
        base = base if positive is None else positive
    if base.is_one():
        return absorbing_power(base, add_cards(exponent, []))
    return base.join(expr.op, signed_core(exponent, spares))


def absorbing_power(one_or_zero: Expr, cards: list[Expr]) -> Expr:
    """1^x or x^0, where x is made of these sorted cards. None cancels another: 0^0 has no value."""
    ups: list[Expr] = [card for card in cards if card.sign >= 0]
    total: Expr = chain(SUM, ups, [card for card in cards if card.sign < 0])
    return one_or_zero.join(RAISE, total) if one_or_zero.sign else total.join(RAISE, one_or_zero)
