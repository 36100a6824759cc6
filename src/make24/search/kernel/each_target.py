# cython: language_level=3, wraparound=False
# Compiled so that a run of hands is searched without Python's lock, and threads share the work.
"""Many hands and few targets: the kernel is asked about each pair, and no tree is rebuilt."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from make24.model.cards import Number
from make24.model.expression import card
from make24.model.pool import Pool
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.kernel.modes import ANY_TREE, Mode
from make24.search.kernel.splits import Kernel

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]


@cython.cclass
class EachTarget:
    """For two or more cards, all used, whose values and targets fit a word."""

    def __init__(
        self, pool: Pool, targets: Sequence[Number], rules: Rules, deadline: Deadline
    ) -> None:
        self.pool, self.kernel = pool, Kernel()
        self.kernel.sets.obey(rules, deadline)
        self.size, self.cards, self.targets = pool.size, len(pool.cards), len(targets)
        numbers = [card(number) for number in (*pool.cards, *targets)]
        self.num = array("q", [number.num for number in numbers])
        self.den = array("q", [number.den for number in numbers])
        self.near = array("d", [number.near for number in numbers])

    def reached(self, start: int, stop: int) -> array[int]:
        """For each of this run of the pool's hands and each target, a byte: 1 if it is reached."""
        hand: cython.int
        target: cython.int
        at: cython.int
        hands: cython.int = stop - start
        mode: Mode = ANY_TREE
        self.places = self.pool.run(start, stop, self.size)
        self.cells = reached = array("B", [0]) * (hands * self.targets)
        with cython.nogil:
            for hand in range(hands):
                for target in range(self.targets):
                    self.kernel.clear()
                    for at in range(hand * self.size, (hand + 1) * self.size):
                        self.add_leaf(self.places[at])
                    self.add_leaf(self.cards + target)
                    self.kernel.lay_out(mode)
                    self.cells[hand * self.targets + target] = self.kernel.next_meeting()
        return reached

    def add_leaf(self, number: cython.int) -> None:
        self.kernel.sets.add_leaf(self.num[number], self.den[number], self.near[number])
