# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because a census numbers every part of every hand, without Python's lock.
"""Sets that the hands of a pool share: a part's slot comes from its number in the pool.

A *stem* is a hand less one card. A card is known by its *place* in the pool.
"""

from __future__ import annotations

from array import array
from itertools import accumulate

from make24.model.expression import card
from make24.model.pool import Pool
from make24.search.kernel.part_sets import PartSets
from make24.search.kernel.value_sets import NO_AIM

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]


@cython.cclass
class PoolSets(PartSets):
    """Each card, and each part smaller than a stem, has a slot. The stems share one."""

    def __init__(self, pool: Pool) -> None:
        self.pool, self.hand_size, self.cards = pool, pool.size, len(pool.cards)
        self.copies, self.hand = array("i", pool.copies), array("i", [0]) * pool.size
        self.hands_from = array("q", [count for row in pool.ways for count in row])
        self.first_slot = array("q", [0, *accumulate([row[0] for row in pool.ways])])  # by size
        self.stem_slot = self.first_slot[max(pool.size - 1, 2)]
        self.stems = array("i", [0])  # the places of a run of stems, end to end
        PartSets.__init__(self, self.stem_slot + 1)

    def restart(self) -> cython.int:
        """Forget every set but the single cards."""
        self.sets.drop_from(0)
        self.start = array("i", [-1]) * (self.stem_slot + 1)
        for slot, leaf in enumerate(map(card, self.pool.cards), self.first_slot[1]):
            self.start[slot] = self.sets.begin(0, NO_AIM)
            self.end[slot] = self.sets.add_leaf(leaf.num, leaf.den, leaf.near) + 1
        return 0

    def take(self, stem: cython.int, card: cython.int) -> cython.bint:
        """Make the stem and this card the hand. False if the pool has no such card left."""
        at: cython.int
        same: cython.int = 0
        self.hand[self.hand_size - 1] = card
        for at in range(self.hand_size - 2, -1, -1):
            place: cython.int = self.stems[stem * (self.hand_size - 1) + at]
            same += place == card
            if place > card:
                self.hand[at], self.hand[at + 1] = card, place
            else:
                self.hand[at] = place
        self.twins = 0
        for at in range(1, self.hand_size):
            if self.hand[at] == self.hand[at - 1]:
                self.twins |= 1 << at
        return card < self.cards and same < self.copies[card]

    def slot(self, part: cython.int) -> cython.int:
        return self.first_slot[self.size[part]] + self.number(part)

    def number(self, part: cython.int) -> cython.longlong:
        """The pool's number for this part of the hand, among hands of its size."""
        at: cython.int
        more: cython.int
        number: cython.longlong = 0
        size: cython.int = self.size[part]
        stride: cython.int = self.cards + 1
        after: cython.int = 0
        times: cython.int = 0
        for at in range(self.hand_size):
            times += part >> at & 1
            place: cython.int = self.hand[at]
            if times and (at + 1 == self.hand_size or self.hand[at + 1] != place):
                row: cython.int = size * stride
                number += self.hands_from[row + after] - self.hands_from[row + place]
                for more in range(times + 1, min(self.copies[place], size) + 1):
                    number += self.hands_from[(size - more) * stride + place + 1]
                after, size, times = place + 1, size - times, 0
        return number
