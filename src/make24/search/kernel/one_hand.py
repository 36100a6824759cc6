# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because `join_sides` goes through every pair of values, without Python's lock.
"""The integers that one hand makes, with a tree for each.

The values of a hand's parts are built once. The two sides of each cut are then joined, and only
the results that may be wanted are stored.
"""

from __future__ import annotations

from collections.abc import Callable

from make24.model.expression import Expr
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.kernel import joins
from make24.search.kernel.modes import Mode
from make24.search.kernel.part_sets import PartSets
from make24.search.kernel.value_sets import NO_AIM

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

_NO_AIM = cython.declare(cython.double, NO_AIM)
_ROUNDER = cython.declare(cython.double, 1.5 * 2**52)  # adding this drops any fraction
_ROUNDING = cython.declare(cython.double, 1e-14)  # more than the relative error of a few doubles


@cython.cclass
class OneHand(PartSets):
    """For one thread, and sorted cards that fit a word."""

    def __init__(
        self, cards: list[Expr], rules: Rules, deadline: Deadline, *, has_negative: bool
    ) -> None:
        """`has_negative` says whether a card or a target is."""
        card: Expr
        PartSets.__init__(self, 1 << len(cards))
        self.cards = cards
        self.trees: dict[int, Expr] = dict(enumerate(cards))
        natural = all([card.is_whole(0) for card in cards])
        self.sets.obey(rules, deadline)
        self.sets.set_mode(Mode(natural_cards=natural), has_negative=has_negative)
        for leaf, card in enumerate(cards):
            self.start[1 << leaf] = self.sets.add_leaf(card.num, card.den, card.near)
            self.end[1 << leaf] = leaf + 1
            if leaf and card.same_value(cards[leaf - 1]):
                self.twins |= 1 << leaf

    def cuts(self, size: cython.int) -> list[tuple[int, int]]:
        """Each part of so many cards, with the larger side of each way to cut it.

        The even cuts come first, since they need the least building.
        """
        part: cython.int
        cuts = []
        for part in range(1 << len(self.cards)):
            if self.size[part] == size and self.leftmost(part) == part:
                side: cython.int = part
                while side := self.next_side(part, side):
                    cuts.append((part, side))
        return sorted(cuts, key=lambda cut: cut[1].bit_count())

    def overflowed(self) -> cython.bint:
        """Whether a value was too large to keep, so that an integer may have been missed."""
        return self.sets.overflowed

    def integers(
        self,
        part: cython.int,
        side: cython.int,
        low: cython.double,
        high: cython.double,
        is_wanted: Callable[[int], bool],
    ) -> list[Expr]:
        """A tree for each wanted integer, from low to high, that this cut makes."""
        index: cython.int
        self.low, self.high = low, high
        with cython.nogil:
            small: cython.int = self.built(part ^ side)
            big: cython.int = self.built(side)
            start: cython.int = self.sets.begin(0, _NO_AIM)
            self.join_sides(big, small)
        found = []
        for index in range(start, self.sets.count):
            num: cython.longlong = self.sets.num[index]
            den: cython.longlong = self.sets.den[index]
            if num % den == 0 and is_wanted(num // den):
                found.append(self.joined(self.sets.way[index]))
        if self.size[side] == len(self.cards) - 1 > 1:  # the largest of sets, and never used again
            start, self.start[big] = self.start[big], -1
            self.trees = dict(enumerate(self.cards))
        self.sets.drop_from(start)
        return found

    def join_sides(self, big: cython.int, small: cython.int) -> cython.int:
        a: cython.int
        b: cython.int
        for b in range(self.start[small], self.end[small]):
            for a in range(self.start[big], self.end[big]):
                wanted: cython.int = self.promising(self.sets.near[a], self.sets.near[b])
                if wanted:
                    self.sets.add_joins(a, b, wanted, a_is_need=False)
            self.sets.spend(self.end[big] - self.start[big])
        return 0

    def promising(self, x: cython.double, y: cython.double) -> cython.int:
        """The joins that may give a wanted integer. Doubles only rule joins out."""
        if x == 0 or y == 0:
            return joins.ALL
        size: cython.double = abs(x) + abs(y)
        return (
            (joins.A_PLUS_B if self.may_be_wanted(x + y, size) else 0)
            | (joins.A_MINUS_B if self.may_be_wanted(x - y, size) else 0)
            | (joins.B_MINUS_A if self.may_be_wanted(y - x, size) else 0)
            | (joins.A_TIMES_B if self.may_be_wanted(x * y, abs(x * y)) else 0)
            | (joins.A_OVER_B if self.may_be_wanted(x / y, abs(x / y)) else 0)
            | (joins.B_OVER_A if self.may_be_wanted(y / x, abs(y / x)) else 0)
        )

    def may_be_wanted(self, value: cython.double, size: cython.double) -> cython.bint:
        """`size` is what the value's rounding error is relative to."""
        nearest: cython.double = value + _ROUNDER - _ROUNDER
        slack: cython.double = size * _ROUNDING
        return abs(value - nearest) <= slack and self.low - slack <= value <= self.high + slack

    def tree(self, index: cython.int) -> Expr:
        if index not in self.trees:
            self.trees[index] = self.joined(self.sets.way[index])
        return self.trees[index]

    def joined(self, way: cython.int) -> Expr:
        a: Expr = self.tree(self.sets.left[way])
        b: Expr = self.tree(self.sets.right[way])
        op = joins.OPERATION[self.sets.how[way]]
        return b.join(op, a) if self.sets.how[way] & joins.B_FIRST else a.join(op, b)
