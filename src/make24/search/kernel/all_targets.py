# cython: language_level=3, cdivision=True, wraparound=False
"""Many integer targets at once: join the two sides of a hand, and mark each target that is hit.

The work goes by *stems*, which are hands less one card. A stem's values are built once, serve
every hand that it is part of, and are dropped. Smaller sets are kept and shared. The values of a
whole hand are never stored.
"""

from __future__ import annotations

from array import array
from itertools import accumulate
from typing import Any

from make24.model.expression import card
from make24.search.kernel.splits import Kernel
from make24.search.kernel.value_sets import longer

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_KEPT = 2_000_000  # values that one worker keeps before it starts afresh

# A join is an integer only if the denominators suit, so a set is filed by denominator, and then
# again upside down. The last file takes every larger denominator. The first, the integers, is
# itself in parts by their number of bits, so that those too large to matter can be passed over.
_FILES = cython.declare(cython.int, 64)
_BITS = cython.declare(cython.int, 24)
_SIDE = cython.declare(cython.int, 88)
_ROUNDER = cython.declare(cython.double, 1.5 * 2**52)  # adding this drops any fraction
_EDGES = cython.declare(cython.int, 177)  # for each set: where its files begin and end


@cython.cclass
class Marker:
    """One worker's part in a census. No value's top or bottom may reach 2^51."""

    def __init__(self, job: Any) -> None:
        pool, rules, targets = job.pool, job.rules, job.targets
        self.job, self.kernel = job, Kernel()
        self.sets = self.kernel.sets
        self.size, self.cards, self.subsets = pool.size, len(pool.cards), not rules.use_all
        self.copies, self.hand = array("i", pool.copies), array("i", [0]) * pool.size
        self.ways = array("q", [count for row in pool.ways for count in row])
        self.offsets = array("q", [0, *accumulate([row[0] for row in pool.ways])])
        self.stem_slot = self.offsets[max(pool.size - 1, 2)]
        self.edges = array("i", [0]) * (_EDGES * (self.stem_slot + 1))
        self.tops = self.bottoms = array("d", [0])
        self.first, self.span = targets[0], targets[len(targets) - 1] - targets[0] + 1
        self.least = max(self.first, rules.positive) if rules.whole else self.first
        self.columns = array("i", [target - self.first for target in targets])
        self.width, self.found = job.width // 2, array("i", [0])
        self.powers = array("H", [1 << bit for bit in range(16)])
        self.reach = max(-self.first, self.first + self.span)
        self.hits = array("H", [0]) * (self.span + 64)  # the place past the last takes the misses
        self.kernel.obey(rules, self.sets.deadline)
        self.restart()

    def restart(self) -> cython.int:
        """Forget every set but the single cards."""
        rules, cards = self.job.rules, self.job.pool.cards
        self.kernel.clear(rules.whole, rules.positive, cards[0] < 0 or self.first < 0)
        if cards[0] >= 0 and set(map(type, cards)) == {int}:
            self.sets.regroup = self.kernel.free  # such cards can be regrouped in whole steps too
        self.start = array("i", [-1]) * (self.stem_slot + 1)
        self.end = array("i", [-1]) * (self.stem_slot + 1)
        for place, leaf in enumerate(map(card, cards)):
            self.start[place + 1] = self.sets.begin(0)
            self.end[place + 1] = self.sets.leaf(leaf.num, leaf.den, leaf.near) + 1
            self.file(place + 1)
        return 0

    def mark(self, first: int, last: int, deadline: Any) -> tuple[Any, Any]:
        """Rows of target bits for these stems, and the hand that each belongs to (or -1)."""
        stem: cython.int
        count: cython.int = last - first
        self.sets.deadline = deadline
        self.stems = self.job.pool.run(first, last, self.size - 1)
        self.ranks = ranks = array("q", [-1]) * (count * self.cards)
        self.rows = rows = array("H", [0]) * (count * self.cards * self.width)
        most: cython.int = MAX_KEPT
        with cython.nogil:
            for stem in range(count):
                if self.sets.count > most:
                    with cython.gil:
                        self.restart()
                self.mark_stem(stem, stem * self.cards)
        return ranks, rows

    def mark_stem(self, stem: cython.int, row: cython.int) -> cython.int:
        place: cython.int
        part: cython.int
        whole: cython.int = (1 << self.size) - 1
        self.take(stem, self.cards)
        slot: cython.int = self.stem_slot
        if self.size == 2:
            slot = self.kept(1)
        else:
            self.build(whole >> 1, slot)
        for place in range(self.cards):
            if self.take(stem, place):
                self.ranks[row + place] = self.rank(whole)
                self.mark_joins(slot, place + 1)
                if self.subsets:
                    self.mark_values(slot)
                self.pack(row + place)
        if self.size > 2:
            self.sets.count = self.sets.ways = self.start[slot]
        # The other ways to cut a hand are left to the stem that lacks its last card.
        for place in range(self.stems[(stem + 1) * (self.size - 1) - 1], self.cards):
            if (self.size > 3 or self.subsets) and self.take(stem, place):
                part = self.kernel.next_part(whole, whole)
                while part:
                    if self.kernel.size[part] < self.size - 1:
                        self.mark_joins(self.kept(part), self.kept(whole ^ part))
                        if self.subsets:
                            self.mark_values(self.kept(part))
                    if self.subsets:
                        self.mark_values(self.kept(whole ^ part))
                    part = self.kernel.next_part(whole, part)
                self.pack(row + place)
        self.sets.spend(self.cards * self.span)
        return 0

    def take(self, stem: cython.int, card: cython.int) -> cython.bint:
        """Make the stem and this card the hand. False if the pool has no such card left."""
        at: cython.int
        same: cython.int = 0
        self.hand[self.size - 1] = card
        for at in range(self.size - 2, -1, -1):
            place: cython.int = self.stems[stem * (self.size - 1) + at]
            same += place == card
            if place > card:
                self.hand[at], self.hand[at + 1] = card, place
            else:
                self.hand[at] = place
        self.kernel.twins = 0
        for at in range(1, self.size):
            if self.hand[at] == self.hand[at - 1]:
                self.kernel.twins |= 1 << at
        return card < self.cards and same < self.copies[card]

    def rank(self, part: cython.int) -> cython.longlong:
        """The pool's number for this part of the hand, among hands of its size."""
        at: cython.int
        more: cython.int
        rank: cython.longlong = 0
        size: cython.int = self.kernel.size[part]
        stride: cython.int = self.cards + 1
        after: cython.int = 0
        times: cython.int = 0
        for at in range(self.size):
            times += part >> at & 1
            place: cython.int = self.hand[at]
            if times and (at + 1 == self.size or self.hand[at + 1] != place):
                rank += self.ways[size * stride + after] - self.ways[size * stride + place]
                for more in range(times + 1, min(self.copies[place], size) + 1):
                    rank += self.ways[(size - more) * stride + place + 1]
                after, size, times = place + 1, size - times, 0
        return rank

    def kept(self, part: cython.int) -> cython.int:
        """The slot of this part's set, which is built if it is not there."""
        slot: cython.int = self.offsets[self.kernel.size[part]] + self.rank(part)
        if self.start[slot] < 0:
            self.build(part, slot)
        return slot

    def build(self, whole: cython.int, slot: cython.int) -> cython.int:
        pairs: cython.longlong = 0
        part: cython.int = self.kernel.next_part(whole, whole)
        while part:
            a: cython.int = self.kept(part)
            b: cython.int = self.kept(whole ^ part)
            pairs += (self.end[a] - self.start[a]) * (self.end[b] - self.start[b])
            part = self.kernel.next_part(whole, part)
        self.start[slot] = self.sets.begin(pairs)
        part = self.kernel.next_part(whole, whole)
        while part:
            a, b = self.kept(part), self.kept(whole ^ part)
            self.sets.join(self.start[a], self.end[a], self.start[b], self.end[b], False)
            part = self.kernel.next_part(whole, part)
        self.end[slot] = self.sets.count
        return self.file(slot)

    def file(self, slot: cython.int) -> cython.int:
        """Bring a set to lowest terms, and sort it into its files by counting."""
        index: cython.int
        edge: cython.int = slot * _EDGES
        if len(self.tops) < 2 * self.sets.room:
            with cython.gil:
                self.tops = longer(self.tops, 2 * self.sets.room)
                self.bottoms = longer(self.bottoms, 2 * self.sets.room)
                self.found = longer(self.found, self.sets.room)
        for index in range(edge, edge + _EDGES):
            self.edges[index] = 0
        for index in range(self.start[slot], self.end[slot]):
            num: cython.longlong = self.sets.num[index]
            den: cython.longlong = self.sets.den[index]
            if den != 1:
                common: cython.longlong = _gcd(abs(num), den)
                num, den = num // common, den // common
                self.sets.num[index], self.sets.den[index] = num, den
            self.edges[edge + _file(num, den)] += 1
            if num:
                self.edges[edge + _SIDE + _file(den, abs(num))] += 1
        self.edges[edge] += 2 * self.start[slot]
        for index in range(edge + 1, edge + _EDGES):
            self.edges[index] += self.edges[index - 1]
        for index in range(self.start[slot], self.end[slot]):
            num, den = self.sets.num[index], self.sets.den[index]
            file: cython.int = edge + _file(num, den)
            self.edges[file] -= 1
            self.tops[self.edges[file]], self.bottoms[self.edges[file]] = num, den
            if num:
                file = edge + _SIDE + _file(den, abs(num))
                self.edges[file] -= 1
                self.tops[self.edges[file]], self.bottoms[self.edges[file]] = den, num
        return 0

    def mark_joins(self, big: cython.int, small: cython.int) -> None:
        b: cython.int
        edge: cython.int = big * _EDGES
        for b in range(self.start[small], self.end[small]):
            p: cython.longlong = self.sets.num[b]
            q: cython.longlong = self.sets.den[b]
            joins: cython.int = self.sets.joins & self.sets.fresh_joins(b)
            if joins & 7:
                start: cython.int = self.edges[edge + (_file(0, q) if q > 1 else 0)]
                end: cython.int = self.edges[edge + _file(self.reach + abs(p), q) + 1]
                if joins & 1:
                    self.sweep(start, end, q, p, q, 1)
                if joins & 2:
                    self.sweep(start, end, q, -p, q, -1)
                if joins & 2 and self.least < 0:
                    self.sweep(start, end, q, -p, -q, -1)
            if joins & 8:
                self.mark_scaled(edge, p, q)
            if joins & 16 and p:
                self.mark_scaled(edge, q, p)
            if joins & 32:
                self.mark_scaled(edge + _SIDE, p, q)

    def mark_scaled(self, edge: cython.int, p: cython.longlong, q: cython.longlong) -> None:
        """Mark the values times p/q. Only a denominator that divides p can cancel."""
        den: cython.int
        most: cython.double = self.reach
        most = min(most * abs(q) / abs(p) + 1, 1e9) if p else 1e9
        last: cython.int = _file(cython.cast(cython.longlong, most), 1)
        self.sweep(self.edges[edge], self.edges[edge + last + 1], p, 0, q, 1)
        top: cython.int = min(abs(p), _FILES) if p else _FILES
        start: cython.int = self.edges[edge + _BITS + 1]
        end: cython.int = self.edges[edge + _BITS + top]
        if end - start <= 16 + 3 * top:  # so few that it is quicker to try them all
            self.sweep(start, end, p, 0, q, 1)
            return
        for den in range(2, top + 1):
            if den == _FILES or p % den == 0:
                file: cython.int = edge + _BITS + den - 1
                self.sweep(self.edges[file], self.edges[file + 1], p, 0, q, 1)

    def mark_values(self, slot: cython.int) -> None:
        """Mark a part's own values. A card left as it is need not be a legal step."""
        least: cython.longlong = self.least
        self.least = self.first
        self.mark_scaled(slot * _EDGES, 1, 1)
        self.least = least

    def sweep(
        self,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        a: cython.double,
        b: cython.double,
        c: cython.double,
        flip: cython.double,
    ) -> None:
        """Mark (a*x + b)/c for each filed x; if `flip` is -1, with the size of a*x + b.

        Top and bottom are integers under 2^51, so their quotient is a whole double only if it is
        exactly an integer. The first loop has no branch, and the compiler makes it a vector one.
        """
        index: cython.Py_ssize_t
        low: cython.double = self.least - 0.5
        high: cython.double = self.first + self.span - 0.5
        first: cython.double = self.first
        miss: cython.double = self.first + self.span
        for index in range(start, end):
            top: cython.double = a * self.tops[index] + b * self.bottoms[index]
            value: cython.double = max(top, flip * top) / (c * self.bottoms[index])
            inside: cython.double = min(max(value, low), high)  # either edge is no integer
            place: cython.double = inside if inside + _ROUNDER - _ROUNDER == inside else miss
            self.found[index - start] = cython.cast(cython.int, place - first)
        for index in range(end - start):
            self.hits[self.found[index]] = 1

    def pack(self, row: cython.int) -> None:
        """Move the marks into a row of bits."""
        column: cython.Py_ssize_t
        word: cython.Py_ssize_t
        count: cython.Py_ssize_t = len(self.columns)
        if count < self.span:
            for column in range(count):
                self.hits[column] = self.hits[self.columns[column]]
        for column in range(count, count + 64):
            self.hits[column] = 0
        at: cython.Py_ssize_t = row
        for word in range(self.width):
            bits: cython.ushort = 0
            for column in range(16):
                bits |= self.hits[16 * word + column] * self.powers[column]
            self.rows[at * self.width + word] |= bits
        for column in range(self.span):
            self.hits[column] = 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _file(num: cython.longlong, den: cython.longlong) -> cython.int:
    if den > 1:
        return _BITS + min(den, _FILES) - 1
    size: cython.longlong = abs(num)
    bits: cython.int = 0
    step: cython.int
    for step in range(5):
        bits += (16 >> step) * (size >> (bits + (16 >> step)) != 0)
    return min(bits, _BITS)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gcd(a: cython.longlong, b: cython.longlong) -> cython.longlong:
    while b:
        a, b = b, a % b
    return a
