# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because listing solutions takes the form of every tree that is found.
"""A quick way to know that no trade leads to a simpler layout, in the usual cases.

A trade needs a piece of the core that is worth as much as a piece of a spare. Doubles rule that
out, and any doubt is left to the full search.
"""

from __future__ import annotations

from make24.model.expression import Expr

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if not cython.compiled:
    from make24.model.canonical.chains import PRODUCT, SUM
    from make24.model.canonical.spares import Spares


def is_settled(core: Expr, spares: Spares) -> cython.bint:
    """True only if these give the simplest layout of their solution."""
    part: Expr
    if not core.positive:
        return False
    if spares.is_empty():
        return not _may_make(core, 1, False)
    if _may_make(core, 1, True):
        return False
    large: Expr | None = None
    for part in spares.ones + spares.zeros:
        if large is None and part.op and part.left.positive and part.right.positive:
            large = part
        elif part.op or part.sign <= 0:
            return False
    if large is None:  # every spare is the card 1
        return not spares.absorbed
    if large.size == 2 and not large.sign:
        return _is_settled_pair(core, large.left.near, spares)
    if large.size > 3 or spares.absorbed or len(spares.ones) + len(spares.zeros) > 1:
        return False
    if large.sign and _may_have_card(core, 1):
        return False
    return _matches_nothing(core, large, PRODUCT if large.sign else SUM)


@cython.cfunc
def _is_settled_pair(core: Expr, card: cython.double, spares: Spares) -> cython.bint:
    """A pair gains nothing from a trade with a 1 or with its own card."""
    part: Expr
    for part in spares.absorbed:
        if part.sign <= 0 or len(spares.absorbed) + len(spares.ones) > 1:
            return False
    return not (_may_make(core, card, True) or (card != 1 and _may_have_card(core, 1 / card)))


@cython.cfunc
def _matches_nothing(core: Expr, spare: Expr, family: cython.int) -> cython.bint:
    """In a spare of up to three parts, every group is as large as one part or its inverse."""
    if spare.binding == family:
        return _matches_nothing(core, spare.left, family) and _matches_nothing(
            core, spare.right, family
        )
    return not (
        _may_make(spare, 1, False)
        or _may_make(core, spare.near, True)
        or _may_have_card(core, spare.near)
        or _may_have_card(core, 1 / spare.near)
    )


@cython.cfunc
def _may_have_card(core: Expr, value: cython.double) -> cython.bint:
    if core.op:
        return _may_have_card(core.left, value) or _may_have_card(core.right, value)
    return _is_near(core.near, 0, value)


@cython.cfunc
def _may_make(core: Expr, value: cython.double, has_spare: cython.bint) -> cython.bint:
    """Whether a piece of two or more cards may be worth the value or its inverse.

    With no spare to trade, only a quotient matters, as it could be turned upside down.
    """
    family: cython.int = core.binding
    if not core.op:
        return False
    if family == PRODUCT:
        if not has_spare and core.op == "/" and core.size == 2 and core.is_one():
            return False
        if _may_group(core, family, 0, 1, 0, value):
            return True
    elif family != SUM or (has_spare and _may_group(core, family, 0, 0, 0, value)):
        return True
    while core.binding == family:
        if _may_make(core.right, value, has_spare):
            return True
        core = core.left
    return _may_make(core, value, has_spare)


@cython.cfunc
def _may_group(
    rest: Expr,
    family: cython.int,
    count: cython.int,
    total: cython.double,
    scale: cython.double,
    value: cython.double,
) -> cython.bint:
    """The same for the groups in a chain, given `count` parts that come to `total` already."""
    is_first: cython.bint = rest.binding != family
    part: cython.double = rest.near if is_first else rest.right.near
    is_up: cython.bint = is_first or not rest.inverts
    more: cython.double
    if family == SUM:
        more = total + part if is_up else total - part
    else:
        more = total * part if is_up else total / part
    if count and (_is_near(more, scale + part, value) or _is_near(more, scale + part, 1 / value)):
        return True
    return not is_first and (
        _may_group(rest.left, family, count, total, scale, value)
        or _may_group(rest.left, family, count + 1, more, scale + part, value)
    )


@cython.cfunc
def _is_near(total: cython.double, scale: cython.double, value: cython.double) -> cython.bint:
    """`scale` is the sum of the parts in the total. An infinity or a nan is near everything."""
    size: cython.double = abs(total)
    return not abs(size - value) > 1e-13 * (scale + size + value)
