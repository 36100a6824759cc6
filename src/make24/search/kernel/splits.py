# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because `scan` is the inner loop of every proof that there is no solution.
"""The search for one target, with + - * / on numbers that fit a machine word.

The target is one more leaf. Each operation has an inverse, so a solution is an unrooted tree on
the cards and the target, and its centre splits them into three parts, none over half. The kernel
builds the values of parts that small, joins the two smaller, and looks the result up in the
biggest. A part that holds the target holds *needs*: values that would finish the job if the other
cards made them.
"""

from __future__ import annotations

from math import frexp

from make24.search.kernel import joins
from make24.search.kernel.arrays import zeros
from make24.search.kernel.modes import Mode
from make24.search.kernel.part_sets import PARTS, PartSets
from make24.search.kernel.screen import Screen
from make24.search.kernel.value_sets import MIX

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if cython.compiled:
    from cython.cimports.libc.string import memcpy

_HURRIED_WORK = cython.declare(cython.longlong, 400_000)
_ENDLESS_WORK = cython.declare(cython.longlong, 2**62)
_MOST_NOTED_LEAVES = cython.declare(cython.int, 6)  # up to here, the order of splits is remembered

# The sieve is a Bloom filter of sizes, with at least one 64-bit word for each value.
_MOST_SIEVE_WORDS = 1 << 15
_LEAST_SIEVE_BITS = cython.declare(cython.int, 3)
# A small set has instead a table of marks, which is quicker to look in and is never cleared.
_MOST_MARKED = cython.declare(cython.int, 100)  # values
_MARK_BITS = cython.declare(cython.int, 13)

_MIX = cython.declare(cython.ulonglong, MIX)
_MOST_CANCELLING = cython.declare(cython.double, 2**12)  # of a difference that the sieve may judge
_MARGIN = cython.declare(cython.double, 2e-11)  # the sizes in `scan` are then off by under 2^-38


@cython.cclass
class Kernel(PartSets):
    """Reusable, but by one thread at a time.

    To search: `clear`, give `sets.add_leaf` two or more cards in order and then the target,
    `lay_out`, and call `next_meeting`.
    """

    def __init__(self) -> None:
        PartSets.__init__(self, PARTS)
        self.screen = Screen()
        self.sieve = zeros("Q", _MOST_SIEVE_WORDS)
        self.marks, self.mark = zeros("H", 1 << _MARK_BITS), 0
        self.is_marked = False  # whether the biggest part is in the marks, or else in the sieve
        self.following = zeros("h", 1 << 3 * _MOST_NOTED_LEAVES)

    def clear(self) -> None:
        self.sets.drop_from(0)

    def lay_out(self, mode: Mode) -> None:
        leaf: cython.int
        part: cython.int
        self.leaves = self.sets.count
        target: cython.int = self.leaves - 1
        self.goal, self.twins = 1 << target, 0
        for part in range(2 * self.goal):
            self.start[part] = -1
        has_negative: cython.bint = False
        for leaf in range(self.leaves):
            self.start[1 << leaf], self.end[1 << leaf] = leaf, leaf + 1
            has_negative |= self.sets.num[leaf] < 0
            if (
                0 < leaf < target
                and self.sets.num[leaf] == self.sets.num[leaf - 1]
                and self.sets.den[leaf] == self.sets.den[leaf - 1]
            ):
                self.twins |= 1 << leaf
        self.sets.set_mode(mode, has_negative=has_negative)
        self.is_screened = self.screen.take(self.sets)
        self.big = self.middle = self.b = self.b_end = 0
        self.pairs = 0  # that have been scanned
        self.patience = self.sets.work + _HURRIED_WORK if mode.hurried else _ENDLESS_WORK
        if not self.sets.is_step(self.sets.num[target], self.sets.den[target]):
            self.big = 2 * self.goal  # the last step is not allowed, so no split is left to try

    def next_meeting(self) -> cython.int:
        """Go on to the next pair of values that meets the biggest part. 0 when there is none."""
        while not self.scan():
            if self.sets.work > self.patience or not self.next_split():
                return 0
        return 1

    def next_split(self) -> cython.int:
        """Go on to the next way to cut the leaves in three, and build its sets."""
        every: cython.int = 2 * self.goal - 1
        last_big: cython.int = self.big
        while self.big <= every:
            self.follow()
            if self.big <= every and not self.is_screened_out():
                break
        if self.big > every:
            return 0
        if self.big != last_big:
            big: cython.int = self.built(self.big)
            self.sets.look_in(self.start[big], self.end[big])
            self.is_marked = self.end[big] - self.start[big] <= _MOST_MARKED
            if self.is_marked:
                self.fill_marks(self.start[big], self.end[big])
            else:
                self.fill_sieve(self.start[big], self.end[big])
        small: cython.int = every ^ self.big ^ self.middle
        first: cython.int = self.built(self.middle)
        second: cython.int = self.built(small)
        self.a_is_need, self.b_is_need = self.middle & self.goal != 0, small & self.goal != 0
        self.a_start, self.a_end = self.start[first], self.end[first]
        self.a, self.b, self.b_end = self.a_start, self.start[second], self.end[second]
        return 1

    def is_screened_out(self) -> cython.bint:
        small: cython.int = (2 * self.goal - 1) ^ self.big ^ self.middle
        return self.is_screened and not self.screen.may_meet(self.big, self.middle, small)

    def follow(self) -> None:
        """The order of splits depends only on the number of cards, and on which are equal."""
        bits: cython.int = _MOST_NOTED_LEAVES  # for each part
        if self.leaves > bits:
            self.find_following()
            return
        place: cython.int = ((self.goal | self.twins) << bits | self.big) << bits | self.middle
        if not self.following[place]:
            self.find_following()
            self.following[place] = self.big << bits | self.middle
        self.big = self.following[place] >> bits
        self.middle = self.following[place] & ((1 << bits) - 1)

    def find_following(self) -> None:
        """Move `big` and `middle` on. After the last split, `big` is past every part."""
        every: cython.int = 2 * self.goal - 1
        while True:
            if self.middle:
                self.middle = self.next_side(every ^ self.big, self.middle)
                if self.middle and not self.outranks(self.middle, self.big):
                    return
                continue
            self.big += 1
            if self.big > every:
                return
            size: cython.int = self.size[self.big]
            # When the centre is an edge, with half on each side, one of its ends is enough.
            spare: cython.int = self.leaves - 2 * size - (1 if self.big & self.goal else 0)
            if spare >= 0 and 3 * size >= self.leaves and self.leftmost(self.big) == self.big:
                self.middle = every ^ self.big

    def fill_sieve(self, start: cython.int, end: cython.int) -> None:
        """Note the rough size of each value of the biggest part, with a margin on both sides."""
        index: cython.int
        side: cython.int
        bits: cython.int = _LEAST_SIEVE_BITS
        while (1 << bits) < end - start:
            bits += 1
        self.sieve_shift = 64 - bits
        for index in range(1 << bits):
            self.sieve[index] = 0
        one: cython.ulonglong = 1
        for index in range(start, end):
            for side in range(2):
                key: cython.ulonglong = _rough_hash(
                    abs(self.sets.near[index]) * (1 + _MARGIN if side else 1 - _MARGIN)
                )
                self.sieve[key >> self.sieve_shift] |= one << _bit(key, 0) | one << _bit(key, 1)

    def fill_marks(self, start: cython.int, end: cython.int) -> None:
        """The same for a small set. A stale mark that happens to match costs only a second look."""
        index: cython.int
        self.mark = self.mark % 0xFFFF + 1
        for index in range(start, end):
            size: cython.double = abs(self.sets.near[index])
            self.marks[_rough_hash(size * (1 - _MARGIN)) >> (64 - _MARK_BITS)] = self.mark
            self.marks[_rough_hash(size * (1 + _MARGIN)) >> (64 - _MARK_BITS)] = self.mark

    def may_hold(self, size: cython.double, is_marked: cython.bint) -> cython.ulonglong:
        """An odd number if a value of the biggest part may have this size, or else an even one."""
        key: cython.ulonglong = _rough_hash(size)
        if is_marked:
            return 1 if self.marks[key >> (64 - _MARK_BITS)] == self.mark else 0
        word: cython.ulonglong = self.sieve[key >> self.sieve_shift]
        return word >> _bit(key, 0) & word >> _bit(key, 1)

    def scan(self) -> cython.int:
        """Go on through the pairs of this split. Doubles only rule pairs out; `match` rules in."""
        a: cython.int
        marked: cython.bint = self.is_marked
        while self.b < self.b_end:
            y: cython.double = abs(self.sets.near[self.b])
            over_y: cython.double = 1 / y if y else 0
            for a in range(self.a, self.a_end):
                x: cython.double = abs(self.sets.near[a])
                gap: cython.double = abs(x - y)
                wanted: cython.int = joins.ALL
                # A zero, or a difference where too many digits cancel, is left to `match`.
                if x * y != 0 and gap * _MOST_CANCELLING >= x:
                    sums: cython.ulonglong = self.may_hold(x + y, marked)
                    sums |= self.may_hold(gap, marked)
                    product: cython.ulonglong = self.may_hold(x * y, marked)
                    quotients: cython.ulonglong = self.may_hold(x * over_y, marked)
                    quotients |= self.may_hold(y / x, marked)
                    if not (sums | product | quotients) & 1:
                        continue
                    wanted = (
                        (joins.SUMS if sums & 1 else 0)
                        | (joins.A_TIMES_B if product & 1 else 0)
                        | (joins.QUOTIENTS if quotients & 1 else 0)
                    )
                if (
                    self.sets.match(self.b, a, wanted, a_is_need=True)
                    if self.b_is_need
                    else self.sets.match(a, self.b, wanted, a_is_need=self.a_is_need)
                ):
                    self.a = a + 1
                    return 1
            self.sets.spend(self.a_end - self.a_start)
            self.pairs += self.a_end - self.a_start
            self.a, self.b = self.a_start, self.b + 1
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rough_hash(size: cython.double) -> cython.ulonglong:
    """A hash of a double, rounded to 30 binary digits."""
    if cython.compiled:
        dropped: cython.int = 52 - 30
        bits: cython.ulonglong = 0
        memcpy(cython.address(bits), cython.address(size), 8)
        return ((bits + (1 << (dropped - 1))) >> dropped) * _MIX
    else:  # noqa: RET505 - Cython compiles only the branch it takes
        digits, exponent = frexp(size)
        return (round(digits * 2**30) + (exponent << 29)) * _MIX % 2**64


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bit(key: cython.ulonglong, which: cython.int) -> cython.int:
    """The first or the second place in a word of the sieve, from the middle of a hash."""
    skipped: cython.int = 32
    bits_for_a_place: cython.int = 6
    middle: cython.int = key >> (skipped + which * bits_for_a_place)
    return middle & ((1 << bits_for_a_place) - 1)
