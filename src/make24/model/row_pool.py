"""The rows of cards that a pool gives, for rules under which their order counts."""

from bisect import bisect_right
from collections import Counter
from functools import cache
from itertools import accumulate
from math import comb, perm, prod

from make24.messages import Message
from make24.model.cards import Hand
from make24.model.pool import Pool
from make24.model.rules import Rules

Copies = tuple[tuple[int, int], ...]  # a number of copies, and how many cards have so many


class RowPool(Pool):
    """Each order of a hand is a hand of its own. They are numbered in dictionary order."""

    def __init__(self, pool: Pool) -> None:
        super().__init__(
            pool.stock, pool.size, unique=pool.unique, deck=pool.deck, listed=pool.listed
        )
        self.count = _rows(_tally(self.copies, self.size), self.size)
        # For each length, the last start of a row that was asked about, with its `_before`.
        self._recent: dict[int, tuple[tuple[int, ...], list[int]]] = {}

    def hand(self, number: int) -> Hand:
        places: tuple[int, ...] = ()
        for _ in range(self.size):
            before = self._before(places)
            place = bisect_right(before, number) - 1
            number -= before[place]
            places += (place,)
        return tuple([self.cards[place] for place in places])

    def deals(self, hand: Hand) -> int:
        return prod([perm(self.stock[card], times) for card, times in Counter(hand).items()])

    @property
    def summary(self) -> Message:
        return Message("pool.in_order", pool=super().summary)

    def _before(self, start: tuple[int, ...]) -> list[int]:
        """For each card, how many of the rows with this start go on with an earlier card."""
        recent, before = self._recent.get(len(start), (None, []))
        if recent != start:
            left, size = self.copies[:], self.size - len(start) - 1
            for place in start:
                left[place] -= 1
            endings = {0: 0}  # by the copies that the next card has left
            for copies in set(left) - {0}:
                rest = [*left, copies - 1]
                rest.remove(copies)
                endings[copies] = _rows(_tally(rest, size), size)
            before = list(accumulate(map(endings.__getitem__, left), initial=0))
            self._recent[len(start)] = start, before
        return before


def pool_under(rules: Rules, pool: Pool) -> Pool:
    """The hands of a pool that these rules tell apart."""
    return RowPool(pool) if rules.ordered else pool


def _tally(copies: list[int], size: int) -> Copies:
    return tuple(sorted(Counter([min(count, size) for count in copies]).items()))


@cache
def _rows(tally: Copies, size: int) -> int:
    """How many rows of this size the cards make. One card after another takes its positions."""
    rows = [1] + [0] * size  # of each length
    for copies, cards in tally:
        for _ in range(cards):
            rows = [
                sum(comb(length, n) * rows[length - n] for n in range(min(copies, length) + 1))
                for length in range(size + 1)
            ]
    return rows[size]
