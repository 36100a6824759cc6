# cython: language_level=3, wraparound=False
# Compiled because with small targets and zeros, many forms take this longer way.
"""The steps from one layout of a solution to another.

In 4*(5+2+3-5) either 5-5 or 2+3-5 is spare. So the layouts "4*(2+3) with 5-5" and "4*5 with 2+3-5"
are one solution, and the step between them is a *trade*.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial

from make24.model.canonical.rejoining import MAX_REJOINED, cuts, expressions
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
        chain,
        flatten,
        insert,
        may_cancel,
        picked,
        with_sign,
    )
    from make24.model.canonical.cores import absorbing_power, core_of
    from make24.model.canonical.layouts import Layout, alike, is_pairs, take_small_zero
    from make24.model.canonical.spares import no_spares

MAX_TRADE_CARDS = 6  # the number of layouts grows steeply with the cards
_NO_GROUPS = 0  # in place of a family

# What a piece of an expression may become: each new piece, with the spares that it sets free.
Changes = list[tuple[Expr, list[Expr]]]


def neighbours(layout: Layout, powers: cython.bint) -> list[Layout]:
    """The layouts that are one step away. Only with `powers` may a power absorb cards."""
    parts, absorbed = layout.parts, layout.absorbed
    found = _steps(parts, absorbed, PRODUCT, _turned) if "/" in layout.text else []
    if sum([part.size for part in parts]) + len(absorbed) > MAX_TRADE_CARDS:
        return found
    if powers:
        found += _steps(parts, absorbed, _NO_GROUPS, _released)
        found += _absorbed_by_powers(parts, absorbed)
    found += _trades(parts, absorbed)
    for spare, rest in _rejoined(tuple(absorbed)) if absorbed else []:
        found.append(Layout([*parts, spare], rest))
        found += _trades([*parts, spare], rest)
    return found


@cython.cfunc
def _steps(
    parts: list[Expr], absorbed: list[Expr], grouped: cython.int, change: Callable[[Expr], Changes]
) -> list[Layout]:
    """The layouts made by changing one piece of one part."""
    found = []
    for place in range(len(parts)):
        for part, freed in _changed(parts[place], grouped, change):
            found.append(Layout([*parts[:place], part, *parts[place + 1 :], *freed], absorbed))
    return found


@cython.cfunc
def _changed(
    expr: Expr, grouped: cython.int, change: Callable[[Expr], Changes]
) -> list[tuple[Expr, list[Expr]]]:
    """Apply a change to each piece in turn. Signs are made good, except the outermost.

    A piece is any step or card, or any group of the parts of a chain of the `grouped` family.
    """
    new: Expr
    found = change(expr)
    family: cython.int = expr.binding
    if not expr.op:
        return found
    if family not in (SUM, PRODUCT):
        base, exponent = expr.left, expr.right
        for new, freed in [] if _absorbs(expr, base) else _changed(base, grouped, change):
            if (signed := with_sign(new, base.sign)) is not None:
                found.append((signed.join(expr.op, exponent), freed))
        for new, freed in [] if _absorbs(expr, exponent) else _changed(exponent, grouped, change):
            if (signed := with_sign(new, exponent.sign)) is not None:
                found.append((base.join(expr.op, signed), freed))
        return found
    ups: list[Expr] = []
    downs: list[Expr] = []
    flatten(expr, family, ups, downs)
    count: cython.int = len(ups) + len(downs)
    chosen: cython.int
    for chosen in range(1, (1 << count) - 1):
        is_single: cython.bint = not chosen & (chosen - 1)
        if not is_single and family != grouped:
            continue
        first, second = picked(ups, chosen), picked(downs, chosen >> len(ups))
        rest_up, rest_down = picked(ups, ~chosen), picked(downs, ~chosen >> len(ups))
        sides = [True] if first else []
        if second and (rest_up or family == SUM):  # a/b is a factor, and b/a a divisor
            sides.append(False)
        for is_up in sides:
            piece: Expr = chain(family, first, second) if is_up else chain(family, second, first)
            for new, freed in _changed(piece, grouped, change) if is_single else change(piece):
                changes_side: cython.bint = family == SUM and new.sign != piece.sign
                if is_up != changes_side:
                    found.append((chain(family, [*rest_up, new], rest_down), freed))
                else:
                    found.append((chain(family, rest_up, [*rest_down, new]), freed))
    return found


def _turned(piece: Expr) -> Changes:
    """A quotient worth 1, upside down. If it is x/x, also one pair of it, with the rest spare."""
    if piece.op != "/" or not piece.is_one():
        return []
    found: Changes = [(piece.right.join("/", piece.left), [])]
    if piece.size > 2 and is_pairs(piece):
        cards: list[Expr] = add_cards(piece, [])
        pairs: list[Expr] = []
        while (pair := take_small_zero(cards)) is not None:
            pairs.append(pair)
        last: Expr = pairs.pop()
        found.append((last.left.join("/", last.right), pairs))
    return found


@cython.cfunc
def _trades(parts: list[Expr], absorbed: list[Expr]) -> list[Layout]:
    found = []
    for place in range(1, len(parts)):
        spare: Expr = parts[place]
        others = parts[:place] + parts[place + 1 :]
        found += _steps(others, absorbed, SUM if spare.sign else PRODUCT, partial(_traded, spare))
        if spare.size == 2 and not spare.sign:  # a pair is also a one
            one = spare.left.join("/", spare.right)
            found += _steps(others, absorbed, SUM, partial(_traded, one))
        for other in range(1, place):  # x/(a*b) can leave 1/b behind, if another one is the 1
            if spare.sign and others[other].sign:
                both = others[other].join("/", spare)
                rest = others[:other] + others[other + 1 :]
                found += _steps(rest, absorbed, SUM, partial(_traded, both))
    return found


def _traded(spare: Expr, piece: Expr) -> Changes:
    """Join a spare to a piece, and take out other parts that cancel."""
    family: cython.int = PRODUCT if spare.sign else SUM
    chosen: cython.int
    found: Changes = []
    if spare.sign and spare.size > 1 and alike(piece, spare):
        found += _turned(piece.join("/", spare))
    if spare.size == piece.size == 2 and spare.sign and is_pairs(spare):
        found += _as_twin_ones(spare, piece)
    for is_up in (True, False):
        ups: list[Expr] = []
        downs: list[Expr] = []
        flatten(piece, family, ups, downs)
        flatten(spare, family, ups if is_up else downs, downs if is_up else ups)
        for chosen in range(1, (1 << (len(ups) + len(downs))) - 1):
            if not may_cancel(family, ups, downs, chosen):
                continue
            rest_up, rest_down = picked(ups, ~chosen), picked(downs, ~chosen >> len(ups))
            freed: Expr = chain(family, picked(ups, chosen), picked(downs, chosen >> len(ups)))
            cancels = (freed.is_one() and bool(rest_up)) if spare.sign else not freed.sign
            if cancels:
                new: Expr = chain(family, rest_up, rest_down)
                if new.infix() != piece.infix():
                    found.append((new, [freed]))
    return found


@cython.cfunc
def _as_twin_ones(pair: Expr, piece: Expr) -> list[tuple[Expr, list[Expr]]]:
    """2/2 times the pair 3/3 is also (3-2)*(3-2)."""
    if not (piece.is_one() and is_pairs(piece)):
        return []
    ones = expressions((pair.left, piece.left))
    others = expressions((pair.right, piece.right))
    return [(one, [other]) for one in ones if one.is_one() for other in others if alike(one, other)]


@lru_cache(maxsize=1024)
def _rejoined(cards: tuple[Expr, ...]) -> list[tuple[Expr, list[Expr]]]:
    """Each spare that a few of these cards can make, with the cards left over."""
    part: Expr
    found = {}
    for some, rest in cuts(cards, MAX_REJOINED):
        for part in expressions(some):
            if not part.sign or part.is_one():
                spare: Expr = core_of(part, no_spares())
                if spare.size == part.size:
                    found[spare] = rest
    return list(found.items())


@cython.cfunc
def _absorbs(power: Expr, side: Expr) -> cython.bint:
    """Whether this side of a power is the x of 1^x or x^0."""
    if not power.right.sign:
        return side is power.left
    return side is power.right and power.left.is_one()


@cython.cfunc
def _absorber(piece: Expr) -> tuple[Expr, list[Expr]] | None:
    """The 1 of 1^x or the 0 of x^0, and the cards of x. None for any other piece."""
    if piece.op == RAISE and _absorbs(piece, piece.left):
        return piece.right, add_cards(piece.left, [])
    if piece.op == RAISE and _absorbs(piece, piece.right):
        return piece.left, add_cards(piece.right, [])
    return None


def _released(piece: Expr) -> Changes:
    """1^x or x^0 without some cards of x: a spare, or one card to be absorbed elsewhere."""
    freed: Expr
    absorber = _absorber(piece)
    if absorber is None:
        return []
    one_or_zero, cards = absorber
    singles = [(some[0], rest) for some, rest in cuts(tuple(cards), 1)]
    found: Changes = []
    for freed, rest in singles + _rejoined(tuple(cards)):
        if one_or_zero.sign:
            found.append((absorbing_power(one_or_zero, rest) if rest else one_or_zero, [freed]))
            continue
        if freed.is_one():  # it takes the place of the power, and the 0 absorbs the rest
            found.append((freed, [one_or_zero, *rest]))
        if any([card.sign for card in rest]):
            found.append((absorbing_power(one_or_zero, rest), [freed]))
    return found


@cython.cfunc
def _absorbed_by_powers(parts: list[Expr], absorbed: list[Expr]) -> list[Layout]:
    found = _steps(parts, [], SUM, partial(_absorbing, absorbed)) if absorbed else []
    for place in range(1, len(parts)):
        others = parts[:place] + parts[place + 1 :]
        if any([RAISE in part.infix() for part in others]):
            cards = add_cards(parts[place], absorbed[:])
            found += _steps(others, [], _NO_GROUPS, partial(_absorbing, cards))
    return found


def _absorbing(more: list[Expr], piece: Expr) -> Changes:
    """1^x or x^0 with more cards in x, or a plain 1 as 1^x."""
    absorber = _absorber(piece)
    if absorber is None:
        one = with_sign(piece, 1) if piece.is_one() else None
        return [] if one is None else [(absorbing_power(one, more), [])]
    one_or_zero, cards = absorber
    for card in more:
        insert(cards, card)
    return [(absorbing_power(one_or_zero, cards), [])]
