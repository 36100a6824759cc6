# cython: language_level=3, cdivision=True, wraparound=False
"""The search for + - * / on numbers that fit a machine word.

The target is one more leaf. Each operation has an inverse, so a solution is an unrooted tree on
the cards and the target, and its centre splits them into three parts, none over half. The kernel
builds the values of parts that small, joins the two smaller, and looks the result up in the
biggest. A part is a bit mask of leaves. One that holds the target holds *needs*: values that
would finish the job if the other cards made them.
"""

from __future__ import annotations

from array import array
from math import frexp
from typing import Any

from make24.model.cards import MAX_CARDS
from make24.search.kernel.value_sets import MIX, ValueSets, zeros

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if cython.compiled:
    from cython.cimports.libc.string import memcpy

_MIX = cython.declare(cython.ulonglong, MIX)
_SIZES = array("i", [part.bit_count() for part in range(2 << MAX_CARDS)])


@cython.cclass
class Kernel:
    """Reusable, but by one thread at a time."""

    def __init__(self) -> None:
        self.sets = ValueSets()
        self.size = _SIZES
        self.start, self.end = array("i", _SIZES), array("i", _SIZES)
        self.sieve = zeros("Q", 1 << 15)
        self.rules: Any = None

    def obey(self, rules: Any, deadline: Any) -> cython.int:
        self.sets.deadline = deadline
        if rules is not self.rules:
            self.sets.obey(rules)
            self.rules = rules
            # Swapping + and - turns any solution into one with no negative step.
            self.can_fold = "+" in rules.ops or "-" not in rules.ops
            self.positive, self.free = rules.positive, self.sets.joins == 63
        return 0

    def clear(self, whole: cython.bint, positive: cython.bint, signed_hand: cython.bint) -> None:
        least: cython.longlong = 1 if positive else 0
        if not whole and (signed_hand or not self.can_fold):
            least = -0x4000000000000000
        self.sets.clear(whole, least)
        self.sets.regroup = self.free and not whole

    def lay_out(self) -> None:
        """Get ready to search the leaves in the store: the cards in order, then the target."""
        leaf: cython.int
        part: cython.int
        self.leaves = self.sets.count
        self.goal = 1 << (self.leaves - 1)
        self.twins = 0
        for part in range(2 * self.goal):
            self.start[part] = -1
        for leaf in range(self.leaves):
            self.start[1 << leaf], self.end[1 << leaf] = leaf, leaf + 1
            if (
                0 < leaf < self.leaves - 1
                and self.sets.num[leaf] == self.sets.num[leaf - 1]
                and self.sets.den[leaf] == self.sets.den[leaf - 1]
            ):
                self.twins |= 1 << leaf
        self.big = self.middle = self.b = self.b_end = self.sets.hits = self.aimed = 0
        self.patience = 0x4000000000000000

    def next_meeting(self) -> cython.int:
        """Go on to the next pair of values that meets the biggest part. 0 when there is none."""
        while not self.scan():
            if self.sets.work > self.patience or not self.next_split():
                return 0
        return 1

    def next_split(self) -> cython.int:
        """Go on to the next way to cut the leaves in three, and build its sets."""
        every: cython.int = 2 * self.goal - 1
        fresh: cython.bint = False
        while True:
            if self.middle:
                self.middle = self.next_part(every ^ self.big, self.middle)
                if self.middle and self.rank(self.lowest(self.middle)) <= self.rank(self.big):
                    break
                continue
            self.big += 1
            if self.big > every:
                return 0
            size: cython.int = self.size[self.big]
            # When the centre is an edge, with half on each side, one of its ends is enough.
            spare: cython.int = self.leaves - 2 * size - (1 if self.big & self.goal else 0)
            if spare >= 0 and 3 * size >= self.leaves and self.lowest(self.big) == self.big:
                self.middle, fresh = every ^ self.big, True
        if fresh:
            self.build(self.big)
            self.sets.look_in(self.start[self.big], self.end[self.big])
            self.sift(self.start[self.big], self.end[self.big])
        first: cython.int = self.lowest(self.middle)
        second: cython.int = self.lowest(every ^ self.big ^ self.middle)
        if self.start[first] < 0:
            self.build(first)
        if self.start[second] < 0:
            self.build(second)
        self.inverse = (first | second) & self.goal != 0
        self.need_second = second & self.goal != 0
        self.a_start, self.a_end = self.start[first], self.end[first]
        self.a, self.b, self.b_end = self.a_start, self.start[second], self.end[second]
        return 1

    def next_part(self, whole: cython.int, part: cython.int) -> cython.int:
        """The larger side of the next way to cut `whole` in two. 0 when there is none.

        Equal cards are taken from the left, so that each cut comes up once.
        """
        while True:
            part = (part - 1) & whole
            if part == 0 or (
                2 * self.size[part] >= self.size[whole]
                and (part & self.twins) >> 1 & (whole ^ part) == 0
                and self.rank(self.lowest(part)) >= self.rank(self.lowest(whole ^ part))
            ):
                return part

    def lowest(self, part: cython.int) -> cython.int:
        """The part with the same numbers that takes equal cards from the left."""
        loose: cython.int = part & self.twins & ~(part << 1)
        while loose:
            part = (part ^ loose) | loose >> 1
            loose = part & self.twins & ~(part << 1)
        return part

    def rank(self, part: cython.int) -> cython.int:
        return self.size[part] << 16 | part

    def build(self, whole: cython.int) -> cython.int:
        """Make the set of a part, after those of its own parts."""
        if self.start[whole] >= 0:
            return 0
        first: cython.int = self.next_part(whole, whole)
        pairs: cython.longlong = 0
        part: cython.int = first if self.size[whole] > 2 else 0
        while part:
            a: cython.int = self.lowest(part)
            b: cython.int = self.lowest(whole ^ part)
            self.build(a)
            self.build(b)
            count: cython.longlong = self.end[a] - self.start[a]
            pairs += count * (self.end[b] - self.start[b])
            part = self.next_part(whole, part)
        if whole == self.aimed:
            self.sets.gap = 1e300
        start: cython.int = self.sets.begin(pairs)
        part = first
        while part:
            a, b = self.lowest(part), self.lowest(whole ^ part)
            if b & self.goal:
                a, b = b, a
            self.sets.join(self.start[a], self.end[a], self.start[b], self.end[b], a >= self.goal)
            part = self.next_part(whole, part)
        self.start[whole], self.end[whole] = start, self.sets.count
        return 0

    def sift(self, start: cython.int, end: cython.int) -> None:
        """Note the rough size of each value of the biggest part in a Bloom filter."""
        index: cython.int
        side: cython.int
        self.sieve_shift = 61
        while (1 << (64 - self.sieve_shift)) < end - start:
            self.sieve_shift -= 1
        for index in range(1 << (64 - self.sieve_shift)):
            self.sieve[index] = 0
        one: cython.ulonglong = 1
        for index in range(start, end):
            # The sums in `scan` are off by under 2^-38, so they fall between these two.
            for side in range(2):
                mark: cython.ulonglong = _rough(
                    abs(self.sets.near[index]) * (1 + 2e-11 if side else 1 - 2e-11)
                )
                self.sieve[mark >> self.sieve_shift] |= one << (mark >> 32 & 63) | one << (
                    mark >> 38 & 63
                )

    def may_hold(self, size: cython.double) -> cython.ulonglong:
        mark: cython.ulonglong = _rough(size)
        word: cython.ulonglong = self.sieve[mark >> self.sieve_shift]
        return word >> (mark >> 32 & 63) & word >> (mark >> 38 & 63)

    def scan(self) -> cython.int:
        """Go on through the pairs of this split. Doubles only rule pairs out; `match` rules in."""
        a: cython.int
        while self.b < self.b_end:
            y: cython.double = abs(self.sets.near[self.b])
            over_y: cython.double = 1 / y if y else 0
            for a in range(self.a, self.a_end):
                x: cython.double = abs(self.sets.near[a])
                gap: cython.double = abs(x - y)
                joins: cython.int = 63
                # A zero, or a difference where too many digits cancel, is left to `match`.
                if x * y != 0 and gap * 4096 >= x:
                    joins = (
                        7 * ((self.may_hold(x + y) | self.may_hold(gap)) & 1)
                        | 8 * (self.may_hold(x * y) & 1)
                        | 48 * ((self.may_hold(x * over_y) | self.may_hold(y / x)) & 1)
                    )
                if joins and (
                    self.sets.match(self.b, a, True, joins)
                    if self.need_second
                    else self.sets.match(a, self.b, self.inverse, joins)
                ):
                    self.a = a + 1
                    return 1
            self.sets.spend(self.a_end - self.a_start)
            self.a, self.b = self.a_start, self.b + 1
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rough(size: cython.double) -> cython.ulonglong:
    """A hash of a double's first 30 binary digits."""
    if cython.compiled:
        bits: cython.ulonglong = 0
        memcpy(cython.address(bits), cython.address(size), 8)
        return ((bits + 0x200000) >> 22) * _MIX
    else:  # noqa: RET505 - Cython compiles only the branch it takes
        digits, exponent = frexp(size)
        return (round(digits * 2**30) + (exponent << 29)) * _MIX % 2**64
