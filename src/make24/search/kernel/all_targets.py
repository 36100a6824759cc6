# cython: language_level=3, cdivision=True, wraparound=False
# Compiled so that a run of stems is worked through without Python's lock.
"""Many integer targets at once: join the two sides of a hand, and note each target that is hit.

The work goes by *stems*, which are hands less one card. A stem's values are built once, serve
every hand that it is part of, and are dropped. Smaller sets are kept and shared. The values of a
full hand are never stored.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from make24.model.pool import Pool
from make24.model.rules import Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.kernel.modes import Mode
from make24.search.kernel.part_sets import PartSets
from make24.search.kernel.pool_sets import PoolSets
from make24.search.kernel.target_hits import TargetHits
from make24.search.kernel.value_sets import NO_AIM

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_KEPT = 2_000_000  # values that are kept before it starts afresh

_NO_AIM = cython.declare(cython.double, NO_AIM)


@cython.cclass
class AllTargets(PoolSets):
    """For one thread. No value's top or bottom may reach `target_hits.MAX_SIZE`."""

    def __init__(self, pool: Pool, targets: Sequence[int], rules: Rules) -> None:
        PoolSets.__init__(self, pool)
        self.rules, self.use_all = rules, rules.use_all
        natural = pool.cards[0] >= 0 and set(map(type, pool.cards)) == {int}
        self.sets.obey(rules, NO_DEADLINE)
        self.sets.set_mode(
            Mode(natural_cards=natural), has_negative=pool.cards[0] < 0 or targets[0] < 0
        )
        self.hits = TargetHits(self.sets, self.stem_slot + 1, targets)
        self.restart()

    def restart(self) -> cython.int:
        slot: cython.int
        PoolSets.restart(self)
        for slot in range(self.first_slot[1], self.first_slot[2]):
            self.hits.sort(slot, self.start[slot], self.end[slot])
        return 0

    def build(self, part: cython.int, slot: cython.int, aim: cython.double) -> cython.int:
        PartSets.build(self, part, slot, aim)
        self.sets.to_lowest_terms(self.start[slot], self.end[slot])
        return self.hits.sort(slot, self.start[slot], self.end[slot])

    def reached(self, start: int, stop: int, deadline: Deadline) -> tuple[array[int], array[int]]:
        """For each stem of a run and each card: the hand's number (or -1), and a row of bits.

        A hand reaches the targets that any of its rows has, over all the stems of the pool.
        """
        stem: cython.int
        count: cython.int = stop - start
        most: cython.int = MAX_KEPT
        self.sets.obey(self.rules, deadline)
        self.stems = self.pool.run(start, stop, self.hand_size - 1)
        self.hand_numbers = hand_numbers = array("q", [-1]) * (count * self.cards)
        rows = self.hits.new_rows(count * self.cards)
        with cython.nogil:
            for stem in range(count):
                if self.sets.count > most:
                    with cython.gil:
                        self.restart()
                self.add_one_card(stem)
                if self.hand_size > 3 or not self.use_all:
                    self.cut_elsewhere(stem)
                self.sets.spend(self.cards * self.hits.span)
        return hand_numbers, rows

    def add_one_card(self, stem: cython.int) -> cython.int:
        """Join the stem's values to each card that the pool has left."""
        place: cython.int
        hand: cython.int = (1 << self.hand_size) - 1
        self.take(stem, self.cards)  # a place past the last leaves the stem at the front
        slot: cython.int = self.stem_slot
        if self.hand_size == 2:
            slot = self.built(hand >> 1)
        else:
            self.build(hand >> 1, slot, _NO_AIM)
        for place in range(self.cards):
            if self.take(stem, place):
                self.hand_numbers[stem * self.cards + place] = self.number(hand)
                self.hit_joins(slot, self.first_slot[1] + place)
                if not self.use_all:
                    self.hits.hit_values(slot)
                self.hits.move_to_row(stem * self.cards + place)
        if self.hand_size > 2:
            self.sets.drop_from(self.start[slot])
        return 0

    def cut_elsewhere(self, stem: cython.int) -> cython.int:
        """The other ways to cut a hand are left to the stem that lacks its last card."""
        place: cython.int
        hand: cython.int = (1 << self.hand_size) - 1
        for place in range(self.stems[(stem + 1) * (self.hand_size - 1) - 1], self.cards):
            if not self.take(stem, place):
                continue
            side: cython.int = self.next_side(hand, hand)
            while side:
                small: cython.int = self.built(hand ^ side)
                if self.size[side] < self.hand_size - 1:
                    big: cython.int = self.built(side)
                    self.hit_joins(big, small)
                    if not self.use_all:
                        self.hits.hit_values(big)
                if not self.use_all:
                    self.hits.hit_values(small)
                side = self.next_side(hand, side)
            self.hits.move_to_row(stem * self.cards + place)
        return 0

    def hit_joins(self, big: cython.int, small: cython.int) -> None:
        self.hits.hit_joins(big, self.start[small], self.end[small])
