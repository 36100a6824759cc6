# cython: language_level=3, wraparound=False
# Compiled because with small targets and zeros, many forms take this longer way.
"""A layout: one way to see a solution as a core and spare parts, apart from signs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from make24.model.expression import Expr

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if not cython.compiled:
    from make24.model.canonical.chains import PRODUCT, SUM, add_cards, chain, flatten, insert, leads
    from make24.model.canonical.cores import core_of
    from make24.model.canonical.spares import Spares, no_spares


@cython.no_gc
@cython.cclass
class Layout:
    """`parts` is the core and then the spares. If one is a zero, it absorbs all other spares."""

    if TYPE_CHECKING:
        parts: list[Expr]
        absorbed: list[Expr]
        text: str

    def __init__(self, parts: list[Expr], absorbed: list[Expr]) -> None:
        """Take the spares out of the parts. A card after the core that is no spare is absorbed."""
        part: Expr
        found: Spares = no_spares()
        core: Expr = core_of(parts[0], found)
        for part in parts[1:]:
            if part.sign and not part.is_one():
                insert(found.absorbed, part)
            else:
                insert(found.ones if part.sign else found.zeros, core_of(part, found))
        for part in absorbed:
            insert(found.absorbed, part)
        if not core.sign:
            insert(found.zeros, core)
        zero = _one_zero(found)
        if zero is None:
            self.parts = [core, *_right_way_up(found.ones)]
        else:
            self.parts = [core, zero] if core.sign else [zero]
        self.absorbed = found.absorbed
        self.text = " ".join([part.infix() for part in self.parts])
        self.text += ";" + " ".join([part.infix() for part in self.absorbed])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layout):
            return False
        that: Layout = other
        if self.text != that.text:
            return False
        for place in range(len(self.parts)):
            if not _same_shape(self.parts[place], that.parts[place]):
                return False
        return True

    def __hash__(self) -> int:
        return hash(self.text)

    def written(self, sign: cython.int) -> Expr | None:
        """As an expression with this sign, if it can be one."""
        part: Expr
        spares: Spares = no_spares()
        for part in self.parts[1:]:
            insert(spares.ones if part.sign else spares.zeros, part)
        spares.absorbed = self.absorbed
        if self.absorbed and all([part.sign for part in self.parts]):
            return None
        return spares.put_back(self.parts[0], sign)

    def cards_at_work(self) -> cython.int:
        """How many cards are not plainly spare: absorbed, alone as a 1 or a 0, or in a pair."""
        part: Expr
        count: cython.int = self.parts[0].size
        for part in self.parts[1:]:
            if part.size > (1 if part.sign else 2):
                count += part.size
        return count


@cython.cfunc
def _same_shape(a: Expr, b: Expr) -> cython.bint:
    """Equal text is not enough, as (1/2) may be one card or two."""
    if a.size != b.size:
        return False
    return not a.op or (_same_shape(a.left, b.left) and _same_shape(a.right, b.right))


@cython.cfunc
def _right_way_up(ones: list[Expr]) -> list[Expr]:
    """A spare a/b is also b/a, so one of them is chosen."""
    found: list[Expr] = []
    for one in ones:
        ups: list[Expr] = []
        downs: list[Expr] = []
        flatten(one, PRODUCT, ups, downs)
        insert(found, chain(PRODUCT, downs, ups) if leads(downs, ups) else one)
    return found


@cython.cfunc
def _one_zero(spares: Spares) -> Expr | None:
    """Choose the simplest zero, and let it absorb the other spares. None if there is no zero."""
    part: Expr
    card_ones: cython.int = sum([part.size == 1 for part in spares.ones])
    if not (spares.zeros or card_ones > 1 or any([is_pairs(part) for part in spares.ones])):
        return None
    # A zero of many cards stays whole, in case no simpler one turns up.
    large: list[Expr] = []
    for part in spares.zeros:
        if not large and part.size > 2 and not is_pairs(part):
            large.append(part)
        else:
            add_cards(part, spares.absorbed)
    for part in spares.ones:
        add_cards(part, spares.absorbed)
    zero = take_small_zero(spares.absorbed)
    if zero is None:
        return large[0]
    if not large:
        return zero
    add_cards(large[0], add_cards(zero, spares.absorbed))
    return take_small_zero(spares.absorbed)


def take_small_zero(cards: list[Expr]) -> Expr | None:
    """Take a 0, or else the lowest pair, out of some sorted cards."""
    place: cython.Py_ssize_t
    if cards and not cards[0].sign:
        return cards.pop(0)
    for place in range(len(cards) - 1):
        a: Expr = cards[place]
        b: Expr = cards[place + 1]
        if alike(a, b):
            del cards[place : place + 2]
            return b.join("-" if a.sign == b.sign else "+", a)
    return None


def is_pairs(part: Expr) -> cython.bint:
    """Whether a core worth 0 or 1 is x-x, x/x or x/x-y/y, apart from signs."""
    if part.binding != (PRODUCT if part.sign else SUM):
        return False
    a, b = part.left, part.right
    if part.op != "*" and alike(a, b):
        return True
    return not part.sign and a.is_one() and is_pairs(a) and is_pairs(b)


def alike(a: Expr, b: Expr) -> cython.bint:
    """Whether two cores are the same apart from signs."""
    if a.binding != b.binding or a.size != b.size or a.den != b.den or abs(a.num) != abs(b.num):
        return False
    if a.size == 1 or a.infix() == b.infix():
        return True
    if not a.den or a.binding not in (SUM, PRODUCT):
        return False
    these: list[Expr] = []
    those: list[Expr] = []
    flatten(a, a.binding, these, these)
    flatten(b, b.binding, those, those)
    return len(these) == len(those) and all(
        [alike(these[place], those[place]) for place in range(len(these))]
    )
