# cython: language_level=3, cdivision=True, wraparound=False
"""The kernel's store: sets of exact values that fit a machine word, and how each was made.

A value is an unreduced fraction. Its key is the nearest double, which equal fractions share, and
a match of keys is confirmed in integers before it counts.
"""

from __future__ import annotations

from fractions import Fraction
from math import inf
from mmap import ACCESS_COPY, mmap
from struct import calcsize
from typing import TYPE_CHECKING, Any

from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.search.deadline import NO_DEADLINE, Deadline

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if cython.compiled:
    from cython.cimports.libc.string import memcpy

WORD = 2**57  # no stored numerator or denominator reaches this
MAX_VALUES = 24_000_000  # about 1 GB

# The six joins of a and b, as (operation, whether b comes first). Their places are bits in a mask.
JOINS = (("+", False), ("-", False), ("-", True), ("*", False), ("/", False), ("/", True))
# If a is a value to be made and b a part at hand, each join gives the x that is still needed.
# These are the steps that then make a, as (operation, whether b comes before x).
STEPS = (("-", False), ("+", False), ("-", True), ("/", False), ("*", False), ("/", True))

MIX = 0x9E3779B97F4A7C15  # 2^64 over the golden ratio, for hashing

_MIX = cython.declare(cython.ulonglong, MIX)
_LOOKUP = cython.declare(cython.int, 1 << 16)  # slots below this hold the set being looked in
_FOREVER = cython.declare(cython.double, inf)


@cython.cclass
class ValueSets:
    """Values lie end to end, so a set is a range of indices.

    A value's `way` leads a chain, linked by `other`, of the joins that make it.
    """

    def __init__(self) -> None:
        self.room = room = 1 << 16
        self.num, self.den, self.near = zeros("q", room), zeros("q", room), zeros("d", room)
        self.way, self.other, self.how = zeros("i", room), zeros("i", room), zeros("h", room)
        self.left, self.right, self.slots = zeros("i", room), zeros("i", room), zeros("i", 2 * room)
        self.regroup = False
        self.every_way, self.deadline = False, NO_DEADLINE
        self.work = self.next_tick = self.hits = self.start = self.bits = self.lookup_bits = 0
        self.clear(False, 0)

    if TYPE_CHECKING:
        deadline: Deadline

    def obey(self, rules: Any) -> cython.int:
        self.joins = sum([1 << how for how in range(6) if JOINS[how][0] in rules.ops])
        self.inverse_joins = sum([1 << how for how in range(6) if STEPS[how][0] in rules.ops])
        return 0

    def clear(self, whole: cython.bint, least: cython.longlong) -> None:
        """Forget every value. From now on, keep none whose numerator is under `least`."""
        self.whole, self.least, self.count, self.ways = whole, least, 0, 0
        self.aim, self.gap = 0.0, _FOREVER
        self.overflowed = False  # whether a value was left out for being too large

    def leaf(self, num: cython.longlong, den: cython.longlong, near: cython.double) -> cython.int:
        index: cython.int = self.count
        self.num[index], self.den[index], self.near[index], self.way[index] = num, den, near, -1
        self.count += 1
        self.ways += 1
        return index

    def begin(self, pairs: cython.longlong) -> cython.int:
        """Start a set that about this many pairs will be joined into. Returns its first index."""
        self.start, self.bits = self.count, 5
        while self.bits < 20 and (1 << self.bits) < 6 * pairs:
            self.bits += 1
        self.make_room(self.bits)
        return self.start

    def join(
        self,
        a_start: cython.int,
        a_end: cython.int,
        b_start: cython.int,
        b_end: cython.int,
        inverse: cython.bint,
    ) -> cython.int:
        """Add every join of two sets to the set that was begun last."""
        a: cython.int
        b: cython.int
        for b in range(b_start, b_end):
            joins: cython.int = 63 if inverse else self.fresh_joins(b)
            for a in range(a_start, a_end):
                if 3 * (self.count - self.start + 6) > 2 << self.bits:
                    self.make_room(self.bits + 1)
                elif self.ways + 32 > self.room:
                    self.make_room(self.bits)
                self.pair(a, b, inverse, joins, True)
            self.spend(8 * (a_end - a_start))
        return 0

    def fresh_joins(self, b: cython.int) -> cython.int:
        """The joins with b, as the smaller side, that a more uneven cut does not also give.

        a+(x-y) is also (a+x)-y, and a*(x/y) is also (a*x)/y. But (x*y)/a may be whole when x/a and
        y/a are not.
        """
        if not self.regroup or self.way[b] < 0:
            return 63
        if self.how[self.way[b]] < 3:
            return 8 | 16 | 32
        return 7 | 32 if self.whole else 7

    def look_in(self, start: cython.int, end: cython.int) -> cython.int:
        """Choose the set that `match` looks in."""
        self.lookup_start, self.lookup_end, self.lookup_bits = start, end, 0
        return 0

    def match(
        self, a: cython.int, b: cython.int, inverse: cython.bint, joins: cython.int
    ) -> cython.int:
        """How many of these joins of a and b are in the chosen set.

        The hits are noted as ways just past the last, with the value that was met as `other`.
        """
        if not self.lookup_bits:  # most small sets are never looked in, so it is indexed only now
            self.lookup_bits = 4
            while (1 << self.lookup_bits) < 2 * (self.lookup_end - self.lookup_start):
                self.lookup_bits += 1
            self.fill(self.lookup_start, self.lookup_end, 0, self.lookup_bits)
        self.hits = 0
        self.pair(a, b, inverse, joins, False)
        return self.hits

    def spend(self, work: cython.longlong) -> cython.int:
        self.work += work
        if self.work > self.next_tick:
            self.next_tick = self.work + (1_000_000 if cython.compiled else 5_000)
            with cython.gil:
                self.deadline.tick()
        return 0

    def pair(
        self,
        a: cython.int,
        b: cython.int,
        inverse: cython.bint,
        joins: cython.int,
        keep: cython.bint,
    ) -> cython.int:
        a_num: cython.longlong = self.num[a]
        a_den: cython.longlong = self.den[a]
        b_num: cython.longlong = self.num[b]
        b_den: cython.longlong = self.den[b]
        joins &= self.inverse_joins if inverse else self.joins
        if a_num == 0 or b_num == 0:
            if inverse and a_num == b_num and joins & 16:
                # Any x has x*0 = 0. Zero itself is enough, as it can absorb cards one at a time.
                self.offer(0, 1, a, b, 4, keep)
            if a_num == 0:
                joins &= ~32
            if b_num == 0:
                joins &= ~(8 | 16 | 32) if inverse else ~16
        a_size: cython.double = abs(a_num) + a_den
        if a_size * (abs(b_num) + b_den) > 9e15:  # just under 2^53
            return self.wide_pair(a, b, joins, keep)
        p: cython.longlong = a_num * b_den
        q: cython.longlong = b_num * a_den
        den: cython.longlong = a_den * b_den
        if joins & 1:
            self.offer(p + q, den, a, b, 0, keep)
        if joins & 6 == 6 and (self.least >= 0 or p == q):
            self.offer(abs(p - q), den, a, b, 1 + (p < q), keep)
        else:
            if joins & 2:
                self.offer(p - q, den, a, b, 1, keep)
            if joins & 4:
                self.offer(q - p, den, a, b, 2, keep)
        if joins & 8:
            self.offer(a_num * b_num, den, a, b, 3, keep)
        if joins & 16:
            self.offer(p if q > 0 else -p, abs(q), a, b, 4, keep)
        if joins & 32:
            self.offer(q if p > 0 else -q, abs(p), a, b, 5, keep)
        return 0

    def wide_pair(
        self, a: cython.int, b: cython.int, joins: cython.int, keep: cython.bint
    ) -> cython.int:
        """The same for a pair whose joins may not fit, worked out in Python's integers."""
        how: cython.int
        with cython.gil:
            for how in range(6):
                if joins >> how & 1:
                    self.wide_join(a, b, how, keep)
        return self.spend(500)

    def wide_join(
        self, a: cython.int, b: cython.int, how: cython.int, keep: cython.bint
    ) -> cython.int:
        op, swapped = JOINS[how]
        result: Expr = self.value(b if swapped else a).join(op, self.value(a if swapped else b))
        legal = result.num >= self.least and (result.den == 1 or not self.whole)
        if abs(result.num) >= WORD or result.den >= WORD:
            self.overflowed |= keep and legal
        elif legal or not keep:
            self.take(result.num, result.den, result.near, a, b, how, keep)
        return 0

    def offer(
        self,
        num: cython.longlong,
        den: cython.longlong,
        a: cython.int,
        b: cython.int,
        how: cython.int,
        keep: cython.bint,
    ) -> None:
        if num == 0:
            den = 1
        if keep:
            if num < self.least:
                return
            if self.whole and den != 1:
                if num < den or num % den:
                    return
                num, den = num // den, 1
        near: cython.double = num
        self.take(num, den, near / den, a, b, how, keep)

    def take(
        self,
        num: cython.longlong,
        den: cython.longlong,
        near: cython.double,
        a: cython.int,
        b: cython.int,
        how: cython.int,
        keep: cython.bint,
    ) -> None:
        index: cython.int
        way: cython.int = self.ways
        if not keep:
            index = self.slots[self.find(num, den, near, 0, self.lookup_bits)]
            if index < 0:
                return
            way += self.hits
            self.other[way] = index
            self.hits += 1
        else:
            if self.gap < _FOREVER:  # only what may be closest to the aim is wanted
                if self.is_far(near):
                    return
                self.gap = min(self.gap, abs(near - self.aim) * (1 + 1e-14))
            slot: cython.int = self.find(num, den, near, _LOOKUP, self.bits)
            index = self.slots[slot]
            if index < 0:
                index = self.slots[slot] = self.count
                self.num[index], self.den[index], self.near[index] = num, den, near
                self.way[index], self.other[way] = way, -1
                self.count += 1
            elif self.every_way:
                self.other[way] = self.other[self.way[index]]
                self.other[self.way[index]] = way
            else:
                return
            self.ways += 1
        self.left[way], self.right[way], self.how[way] = a, b, how

    def is_far(self, near: cython.double) -> cython.bint:
        """Whether a value is surely further from the aim than one already seen."""
        return abs(near - self.aim) > self.gap + 1e-14 * (abs(near) + abs(self.aim))

    def find(
        self,
        num: cython.longlong,
        den: cython.longlong,
        near: cython.double,
        table: cython.int,
        bits: cython.int,
    ) -> cython.int:
        """The slot that holds this value, or the empty one where it belongs."""
        slot: cython.int = _scatter(near) >> (64 - bits)
        index: cython.int = self.slots[table + slot]
        while index >= 0 and not (
            self.near[index] == near and _same(num, den, self.num[index], self.den[index])
        ):
            slot = (slot + 1) & ((1 << bits) - 1)
            index = self.slots[table + slot]
        return table + slot

    def fill(self, start: cython.int, end: cython.int, table: cython.int, bits: cython.int) -> None:
        index: cython.int
        for index in range(table, table + (1 << bits)):
            self.slots[index] = -1
        for index in range(start, end):
            self.slots[
                self.find(self.num[index], self.den[index], self.near[index], table, bits)
            ] = index

    def make_room(self, bits: cython.int) -> cython.int:
        """See that a few more values fit, and index the open set in 2^bits slots."""
        if self.ways + 32 > self.room or _LOOKUP + (1 << bits) > len(self.slots):
            with cython.gil:
                self.grow(bits)
        self.bits = bits
        self.fill(self.start, self.count, _LOOKUP, bits)
        return 0

    def grow(self, bits: cython.int) -> cython.int:
        self.slots = longer(self.slots, _LOOKUP + (1 << bits))
        if self.ways + 32 > self.room:
            if self.room >= MAX_VALUES:
                raise Undecided(f"the search needs more than {MAX_VALUES:,} values in memory")
            room = min(self.room * 2, MAX_VALUES)
            self.num = longer(self.num, room)
            self.den = longer(self.den, room)
            self.near = longer(self.near, room)
            self.way = longer(self.way, room)
            self.left = longer(self.left, room)
            self.right = longer(self.right, room)
            self.other = longer(self.other, room)
            self.how = longer(self.how, room)
            self.room = room
        return 0

    def value(self, index: cython.int) -> Expr:
        if self.den[index] == 1:
            return Expr(self.num[index])
        return Expr(Fraction(self.num[index], self.den[index]))


def zeros(kind: Any, size: int) -> Any:
    """An array that takes up memory only where it is used."""
    try:
        return memoryview(mmap(-1, size * calcsize(kind), access=ACCESS_COPY)).cast(kind)
    except OSError:
        raise Undecided("the search needs more memory than it can get") from None


def longer(items: Any, size: int) -> Any:
    old = memoryview(items)
    if len(old) >= size:
        return items
    new = zeros(old.format, size)
    new[: len(old)] = old
    return new


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scatter(near: cython.double) -> cython.ulonglong:
    """A hash whose top bits are well mixed."""
    if cython.compiled:
        bits: cython.ulonglong = 0
        memcpy(cython.address(bits), cython.address(near), 8)
        return (bits ^ bits >> 32) * _MIX
    else:  # noqa: RET505 - Cython compiles only the branch it takes
        return hash(near) * _MIX % 2**64


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _same(
    a: cython.ulonglong, b: cython.ulonglong, c: cython.ulonglong, d: cython.ulonglong
) -> cython.bint:
    """Whether a/b = c/d, given that they share a key.

    The products may wrap. But they are under 2^114 and agree to 52 bits, so they differ by less
    than 2^64, and are equal if their last 64 bits are.
    """
    return a * d == c * b
