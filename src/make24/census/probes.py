# cython: language_level=3, wraparound=False
"""Few targets, or large hands: one search for each pair, without holding Python's lock."""

from __future__ import annotations

from array import array
from typing import Any

from make24.model.expression import card
from make24.search.kernel.splits import Kernel

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]


@cython.cclass
class Prober:
    """For two or more cards, all used, whose values and targets fit a word."""

    def __init__(self, job: Any, deadline: Any) -> None:
        self.kernel = Kernel()
        self.kernel.obey(job.rules, deadline)
        self.size, self.cards, self.targets = job.pool.size, len(job.pool.cards), len(job.targets)
        self.whole = job.rules.whole
        leaves = [card(number) for number in (*job.pool.cards, *job.targets)]
        self.num = array("q", [leaf.num for leaf in leaves])
        self.den = array("q", [leaf.den for leaf in leaves])
        self.near = array("d", [leaf.near for leaf in leaves])

    def probe(self, hands: Any) -> Any:
        """A byte for each hand and target. `hands` holds the places of their cards, end to end."""
        pair: cython.int
        pairs: cython.int = len(hands) // self.size * self.targets
        self.hands = hands
        self.reached = reached = array("B", [0]) * pairs
        with cython.nogil:
            for pair in range(pairs):
                goal: cython.int = self.cards + pair % self.targets
                self.reached[pair] = self.reaches(pair // self.targets * self.size, goal)
        return reached

    def reaches(self, hand: cython.int, goal: cython.int) -> cython.int:
        at: cython.int
        if self.whole and (self.den[goal] != 1 or self.num[goal] < self.kernel.positive):
            return 0
        negative: cython.bint = self.num[self.hands[hand]] < 0 or self.num[goal] < 0
        self.kernel.clear(self.whole, self.kernel.positive, negative)
        for at in range(self.size + 1):
            leaf: cython.int = self.hands[hand + at] if at < self.size else goal
            self.kernel.sets.leaf(self.num[leaf], self.den[leaf], self.near[leaf])
        self.kernel.lay_out()
        return self.kernel.next_meeting()
