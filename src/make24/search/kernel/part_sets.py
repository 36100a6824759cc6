# cython: language_level=3, wraparound=False
# Compiled because every search of the kernel walks these cuts, without Python's lock.
"""The set of values that each part of a hand makes, built when it is first asked for.

A part is a bit mask of leaves. The leaves are the sorted cards, and may end with a target.
"""

from __future__ import annotations

from array import array

from make24.model.cards import MAX_CARDS
from make24.search.kernel.value_sets import NO_AIM, ValueSets

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

PARTS = 2 << MAX_CARDS  # of the largest hand and its target

_SIZES = array("i", [part.bit_count() for part in range(PARTS)])
_NO_AIM = cython.declare(cython.double, NO_AIM)


@cython.cclass
class PartSets:
    """The set in a *slot* runs from its `start`, which is -1 until it is built, to its `end`.

    A subclass lays out the leaves, and may say which parts share a slot.
    """

    def __init__(self, slots: int) -> None:
        self.sets = ValueSets()
        self.size = _SIZES  # of each part
        self.start, self.end = array("i", [-1]) * slots, array("i", [-1]) * slots
        self.twins = 0  # the cards that equal the one before
        self.goal = 0  # the target, if it is a leaf

    def slot(self, part: cython.int) -> cython.int:
        return self.leftmost(part)

    def built(self, part: cython.int) -> cython.int:
        """The slot of this part's set, which is built if it is not there."""
        slot: cython.int = self.slot(part)
        if self.start[slot] < 0:
            self.build(self.leftmost(part), slot, _NO_AIM)
        return slot

    def build(self, part: cython.int, slot: cython.int, aim: cython.double) -> cython.int:
        """Make the set of a part, after those of its own parts. See `ValueSets.begin` for `aim`."""
        first: cython.int = self.next_side(part, part)
        pairs: cython.longlong = 0
        two_leaves: cython.bint = self.size[part] == 2  # which have one cut, and nothing to build
        side: cython.int = 0 if two_leaves else first
        while side:
            a: cython.int = self.built(side)
            b: cython.int = self.built(part ^ side)
            count: cython.longlong = self.end[a] - self.start[a]
            pairs += count * (self.end[b] - self.start[b])
            side = self.next_side(part, side)
        start: cython.int = self.sets.begin(pairs, aim)
        needs: cython.bint = part & self.goal != 0
        if needs:  # the other cards must make each need, and they can make only so much
            self.sets.keep_within(self.size_bound(2 * self.goal - 1 - part))
        side = first
        while side:
            a, b = self.slot(side), self.slot(part ^ side)
            if (part ^ side) & self.goal:
                a, b = b, a
            self.sets.join(self.start[a], self.end[a], self.start[b], self.end[b], a_is_need=needs)
            side = 0 if two_leaves else self.next_side(part, side)
        self.start[slot], self.end[slot] = start, self.sets.count
        return 0

    def size_bound(self, cards: cython.int) -> cython.double:
        """No value of these cards has a larger top or bottom."""
        bound: cython.double = 1
        leaf: cython.int = 0
        while cards >> leaf:
            if cards >> leaf & 1:
                bound *= abs(self.sets.num[leaf]) + self.sets.den[leaf]
            leaf += 1
        return bound

    def next_side(self, part: cython.int, side: cython.int) -> cython.int:
        """The larger side of the next way to cut a part in two. 0 when there is none.

        Equal cards are taken from the left, so that each cut comes up once.
        """
        while True:
            side = (side - 1) & part
            if side == 0 or (
                2 * self.size[side] >= self.size[part]
                and (side & self.twins) >> 1 & (part ^ side) == 0
                and not self.outranks(part ^ side, side)
            ):
                return side

    def outranks(self, part: cython.int, other: cython.int) -> cython.bint:
        """Whether a part is the larger, or is as large and has the later cards."""
        if self.size[part] != self.size[other]:
            return self.size[part] > self.size[other]
        return self.leftmost(part) > self.leftmost(other)

    def leftmost(self, part: cython.int) -> cython.int:
        """The part with the same numbers that takes equal cards from the left."""
        loose: cython.int = part & self.twins & ~(part << 1)
        while loose:
            part = (part ^ loose) | loose >> 1
            loose = part & self.twins & ~(part << 1)
        return part
