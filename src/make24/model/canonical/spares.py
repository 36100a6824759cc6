# cython: language_level=3, wraparound=False
# Compiled because listing solutions takes the form of every tree that is found.
"""The parts of an expression that do nothing for its value, and where they are written."""

from __future__ import annotations

from typing import TYPE_CHECKING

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
        with_sign,
    )


@cython.no_gc
@cython.freelist(4)
@cython.cclass
class Spares:
    """Three sorted lists. A pair of equal cards that cancel is among the zeros, as x-x."""

    if TYPE_CHECKING:
        ones: list[Expr]  # factors worth 1 or -1
        zeros: list[Expr]  # terms worth 0
        absorbed: list[Expr]  # cards multiplied by zero

    def is_empty(self) -> cython.bint:
        return not (self.ones or self.zeros or self.absorbed)

    def put_back(self, core: Expr, sign: cython.int) -> Expr | None:
        """The core times the ones, plus the zeros. None if that cannot be given this sign."""
        if self.is_empty():
            return with_sign(core, sign)
        if not self.absorbed:
            return _written(core, self.ones, self.zeros, sign)
        ones: list[Expr] = self.ones[:]
        zeros: list[Expr] = self.zeros[:]
        if _release(self.absorbed, ones, zeros):
            return _written(core, ones, zeros, sign)
        # One zero absorbs everything that is spare.
        if not core.sign:
            insert(zeros, core)
        cards: list[Expr] = self.absorbed[:]
        for part in self.ones + zeros[1:]:
            add_cards(part, cards)
        zero: Expr = zeros[0]
        for part in cards:
            zero = zero.join("*", part)
        return _written(core, [], [zero], sign) if core.sign else zero


def no_spares() -> Spares:
    spares: Spares = Spares.__new__(Spares)
    spares.ones, spares.zeros, spares.absorbed = [], [], []
    return spares


@cython.cfunc
def _release(absorbed: list[Expr], ones: list[Expr], zeros: list[Expr]) -> cython.bint:
    """If the absorbed cards are only ones, zeros and pairs, list them as those."""
    card: Expr
    others: list[Expr] = [card for card in absorbed if card.sign and not card.is_one()]
    if others[::2] != others[1::2]:
        return False
    for card in others[::2]:
        insert(zeros, card.join("-", card))
    for card in absorbed:
        if card.is_one():
            ones.append(card)
        elif not card.sign:
            insert(zeros, card)
    return True


@cython.cfunc
def _written(core: Expr, ones: list[Expr], zeros: list[Expr], sign: cython.int) -> Expr | None:
    zero: Expr
    factors: list[Expr] = ones[:]
    terms: list[Expr] = []
    for zero in zeros:
        if zero.size == 2 and zero.left.is_one():  # 1-1 is written *1*1
            factors += [zero.left, zero.right]
        else:
            terms.append(zero)
    product: Expr = _times(core, factors)
    form = with_sign(product, sign)
    if form is not None:
        return _plus(form, terms)
    if not zeros:
        return _with_minus_one(core, ones, sign)
    if not terms:  # the sign needs 1-1 as a zero after all
        product, terms = _times(core, ones), zeros
    if product.sign == sign:
        return _plus(product, terms)
    return _plus(terms[0], terms[1:]).join("-", product)


@cython.cfunc
def _times(core: Expr, ones: list[Expr]) -> Expr:
    if not ones:
        return core
    ups: list[Expr] = []
    downs: list[Expr] = []
    flatten(core, PRODUCT, ups, downs)
    for one in ones:
        flatten(one, PRODUCT, ups, downs)
    return chain(PRODUCT, ups, downs)


@cython.cfunc
def _plus(total: Expr, zeros: list[Expr]) -> Expr:
    for zero in zeros:
        total = _added(total, zero)
    return total


@cython.cfunc
def _added(total: Expr, part: Expr) -> Expr:
    if part.binding == SUM:
        return _added(total, part.left).join(part.op, part.right)
    return total.join("+", part)


@cython.cfunc
def _with_minus_one(core: Expr, ones: list[Expr], sign: cython.int) -> Expr | None:
    """Get the sign by putting a factor worth -1 where it does not change the value."""
    one: Expr
    for place, one in enumerate(ones):
        if one.sign < 0:
            form = _hidden(_times(core, ones[:place] + ones[place + 1 :]), one)
            if form is not None:
                return with_sign(form, sign)
    return None


@cython.cfunc
def _hidden(form: Expr, minus_one: Expr) -> Expr | None:
    """The same value, with some a+b written as a-b*(-1), or a^2 as (a*(-1))^2."""
    if form.op == "+":
        return form.left.join("-", _times(form.right, [minus_one]))
    if not form.op:
        return None
    if form.op == RAISE and form.right.num % 2 == 0 and form.right.den % 2 == 1:
        return _times(form.left, [minus_one]).join(RAISE, form.right)
    left = _hidden(form.left, minus_one)
    if left is not None:
        return left.join(form.op, form.right)
    right = _hidden(form.right, minus_one)
    return None if right is None else form.left.join(form.op, right)
