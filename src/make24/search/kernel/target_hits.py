# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because `sweep` is the inner loop of a census, and becomes vector instructions.
"""Which integer targets are hit by the joins of two sets.

A join is an integer only if the denominators suit, so a set is sorted into *buckets* by
denominator, and then again upside down. The integers have a bucket for each number of bits, so
that those too large to matter can be passed over.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from make24.search.kernel import joins
from make24.search.kernel.arrays import longer
from make24.search.kernel.value_sets import ValueSets

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_SIZE = 2**51  # no target, and no top or bottom of a value, may reach this

# Integers of more bits, and larger denominators, share the last bucket of their kind.
_MOST_BITS = cython.declare(cython.int, 24)
_LAST_DENOMINATOR = cython.declare(cython.int, 64)
_UPSIDE_DOWN = cython.declare(cython.int, _MOST_BITS + _LAST_DENOMINATOR)  # where those begin
_STARTS_PER_SET = cython.declare(cython.int, 2 * _UPSIDE_DOWN + 1)  # the last is the set's end
_IN_LAST_INTEGERS = cython.declare(cython.double, 1e9)  # a size with more than _MOST_BITS

# Up to so many fractions, and so many more for each bucket, are quicker to try than to choose from.
_FEW = cython.declare(cython.int, 16)
_FEW_PER_BUCKET = cython.declare(cython.int, 3)

_ROUNDER = cython.declare(cython.double, 1.5 * 2**52)  # adding this drops any fraction
_ROW_PADDING = cython.declare(cython.int, 64)  # a row is a whole number of words of so many bits


def row_bytes(targets: int) -> int:
    """The size of a row that has a bit for each target."""
    words: int = (targets + _ROW_PADDING - 1) // _ROW_PADDING
    return words * _ROW_PADDING // 8


@cython.cclass
class TargetHits:
    """Hits gather in `is_hit`, one place for each integer from the first target to the last."""

    def __init__(self, sets: ValueSets, slots: int, targets: Sequence[int]) -> None:
        self.sets = sets
        self.bucket_starts = array("i", [0]) * (_STARTS_PER_SET * slots)
        self.tops = self.bottoms = array("d", [0])
        self.found = array("i", [0])
        self.first, self.span = targets[0], targets[len(targets) - 1] - targets[0] + 1
        self.least = max(self.first, sets.least)
        self.reach = max(-self.first, self.first + self.span)
        self.columns = array("i", [target - self.first for target in targets])
        self.is_hit = array("H", [0]) * (self.span + _ROW_PADDING)  # the first spare takes misses
        # Rows are filled in words of 16 bits.
        self.row_words = row_bytes(len(targets)) // 2
        self.bit_values = array("H", [1 << bit for bit in range(16)])

    def new_rows(self, count: cython.int) -> array[int]:
        self.rows = rows = array("H", [0]) * (count * self.row_words)
        return rows

    def sort(self, slot: cython.int, start: cython.int, end: cython.int) -> cython.int:
        """Sort a set in lowest terms into the buckets of its slot, by counting."""
        index: cython.int
        buckets: cython.int = slot * _STARTS_PER_SET
        if len(self.tops) < 2 * self.sets.room:
            with cython.gil:
                self.tops = longer(self.tops, 2 * self.sets.room)
                self.bottoms = longer(self.bottoms, 2 * self.sets.room)
                self.found = longer(self.found, self.sets.room)
        for index in range(buckets, buckets + _STARTS_PER_SET):
            self.bucket_starts[index] = 0
        for index in range(start, end):
            num: cython.longlong = self.sets.num[index]
            den: cython.longlong = self.sets.den[index]
            self.bucket_starts[buckets + _bucket(num, den)] += 1
            if num:
                self.bucket_starts[buckets + _UPSIDE_DOWN + _bucket(den, abs(num))] += 1
        self.bucket_starts[buckets] += 2 * start
        for index in range(buckets + 1, buckets + _STARTS_PER_SET):
            self.bucket_starts[index] += self.bucket_starts[index - 1]
        for index in range(start, end):
            num, den = self.sets.num[index], self.sets.den[index]
            self.put(buckets + _bucket(num, den), num, den)
            if num:
                self.put(buckets + _UPSIDE_DOWN + _bucket(den, abs(num)), den, num)
        return 0

    def put(self, bucket: cython.int, top: cython.longlong, bottom: cython.longlong) -> None:
        """A bucket is filled from its end, so its start is right once it is full."""
        self.bucket_starts[bucket] -= 1
        index: cython.int = self.bucket_starts[bucket]
        self.tops[index], self.bottoms[index] = top, bottom

    def hit_joins(self, big: cython.int, small_start: cython.int, small_end: cython.int) -> None:
        """Join each value a of the slot `big` to each value b, or p/q, of a smaller set."""
        b: cython.int
        buckets: cython.int = big * _STARTS_PER_SET
        for b in range(small_start, small_end):
            p: cython.longlong = self.sets.num[b]
            q: cython.longlong = self.sets.den[b]
            wanted: cython.int = self.sets.value_joins & self.sets.fresh_joins(b)
            if wanted & joins.SUMS:  # only the same denominator can cancel
                start: cython.int = self.bucket_starts[buckets + _bucket(0, q)]
                end: cython.int = self.bucket_starts[buckets + _bucket(self.reach + abs(p), q) + 1]
                if wanted & joins.A_PLUS_B:
                    self.sweep(start, end, q, p, q, 1)
                if wanted & joins.DIFFERENCES:
                    self.sweep(start, end, q, -p, q, -1)
                    if self.least < 0:
                        self.sweep(start, end, q, -p, -q, -1)
            if wanted & joins.A_TIMES_B:
                self.hit_scaled(buckets, p, q)
            if wanted & joins.A_OVER_B and p:
                self.hit_scaled(buckets, q, p)
            if wanted & joins.B_OVER_A:
                self.hit_scaled(buckets + _UPSIDE_DOWN, p, q)

    def hit_values(self, slot: cython.int) -> None:
        """Hit a set's own values. A card left as it is need not be a legal step."""
        least: cython.longlong = self.least
        self.least = self.first
        self.hit_scaled(slot * _STARTS_PER_SET, 1, 1)
        self.least = least

    def hit_scaled(self, buckets: cython.int, p: cython.longlong, q: cython.longlong) -> None:
        """Hit the values times p/q. Only a denominator that divides p can cancel."""
        den: cython.int
        most: cython.double = self.reach
        most = min(most * abs(q) / abs(p) + 1, _IN_LAST_INTEGERS) if p else _IN_LAST_INTEGERS
        last: cython.int = _bucket(cython.cast(cython.longlong, most), 1)
        self.sweep(self.bucket_starts[buckets], self.bucket_starts[buckets + last + 1], p, 0, q, 1)
        top: cython.int = min(abs(p), _LAST_DENOMINATOR) if p else _LAST_DENOMINATOR
        start: cython.int = self.bucket_starts[buckets + _fraction_bucket(2)]
        end: cython.int = self.bucket_starts[buckets + _fraction_bucket(top) + 1]
        if end - start <= _FEW + _FEW_PER_BUCKET * top:
            self.sweep(start, end, p, 0, q, 1)
            return
        for den in range(2, top + 1):
            if den == _LAST_DENOMINATOR or p % den == 0:
                bucket: cython.int = buckets + _fraction_bucket(den)
                self.sweep(self.bucket_starts[bucket], self.bucket_starts[bucket + 1], p, 0, q, 1)

    def sweep(
        self,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        a: cython.double,
        b: cython.double,
        c: cython.double,
        flip: cython.double,
    ) -> None:
        """Hit (a*x + b)/c for each sorted x; if `flip` is -1, with the size of a*x + b.

        Top and bottom are integers under MAX_SIZE, so their quotient is an integer as a double
        only if it is exactly one. The first loop has no branch, so that it can be a vector one.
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
            self.is_hit[self.found[index]] = 1

    def move_to_row(self, row: cython.int) -> None:
        """Add the hits to a row of bits, and forget them."""
        column: cython.Py_ssize_t
        word: cython.Py_ssize_t
        count: cython.Py_ssize_t = len(self.columns)
        if count < self.span:
            for column in range(count):
                self.is_hit[column] = self.is_hit[self.columns[column]]
        for column in range(count, count + _ROW_PADDING):
            self.is_hit[column] = 0
        at: cython.Py_ssize_t = row
        for word in range(self.row_words):
            bits: cython.ushort = 0
            for column in range(16):
                bits |= self.is_hit[16 * word + column] * self.bit_values[column]
            self.rows[at * self.row_words + word] |= bits
        for column in range(self.span):
            self.is_hit[column] = 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bucket(num: cython.longlong, den: cython.longlong) -> cython.int:
    if den > 1:
        return _fraction_bucket(min(den, _LAST_DENOMINATOR))
    size: cython.longlong = abs(num)
    bits: cython.int = 0
    step: cython.int
    for step in range(5):  # a binary search for the top bit, by 16, 8, 4, 2 and 1
        more: cython.int = 16 >> step
        bits += more if size >> (bits + more) else 0
    return min(bits, _MOST_BITS)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fraction_bucket(den: cython.int) -> cython.int:
    return _MOST_BITS + den - 1
