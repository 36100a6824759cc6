# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because the kernel spends most of its time here, in integer arithmetic and hashing.
# Without this option GCC runs out of its allowance for inlining before it gets to `store`.
# distutils: extra_compile_args = --param=inline-unit-growth=200
"""Sets of exact values that fit a machine word, each made by joining the values of two others.

A value is an unreduced fraction. Its key is the nearest double, which equal fractions share, and
a match of keys is confirmed in integers before it counts. The arithmetic and the hash table share
this module because only within one can they be compiled into a single loop.
"""

from __future__ import annotations

from math import gcd, inf
from typing import TYPE_CHECKING, Any

from make24.model.errors import Undecided
from make24.model.operators import ADD, SUBTRACT
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.kernel import joins
from make24.search.kernel.arrays import longer, zeros
from make24.search.kernel.modes import Mode

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if cython.compiled:
    from cython.cimports.libc.string import memcpy

WORD = 2**57  # no stored numerator or denominator reaches this
MAX_VALUES = 24_000_000  # about 1 GB
NO_AIM = inf
MIX = 0x9E3779B97F4A7C15  # 2^64 over the golden ratio, for hashing

_FIRST_ROOM = 1 << 16
_MIX = cython.declare(cython.ulonglong, MIX)
_INFINITY = cython.declare(cython.double, inf)
_ROUNDING = cython.declare(cython.double, 1e-14)  # more than the relative error of a few doubles
_EXACT_DOUBLES = cython.declare(cython.double, 9e15)  # just under 2^53
_WORD = cython.declare(cython.longlong, WORD)
_BELOW_ALL = cython.declare(cython.longlong, -WORD)

_JOINS_OF_A_PAIR = cython.declare(cython.int, len(joins.OPERATION))
_SPARE_ROOM = cython.declare(cython.int, 32)  # for the ways of one more pair, and then its hits
_LOOKUP = cython.declare(cython.int, 1 << 16)  # slots below this hold the set being looked in
_LEAST_LOOKUP_BITS = cython.declare(cython.int, 4)
_LEAST_BITS = cython.declare(cython.int, 5)  # of a new set's hash table
_MOST_FIRST_BITS = cython.declare(cython.int, 20)  # a larger table is reached by doubling

# Work is counted in looks at the sieve.
_PAIR_WORK = cython.declare(cython.int, 8)
_WIDE_PAIR_WORK = cython.declare(cython.int, 500)
_WORK_PER_TICK = cython.declare(cython.int, 1_000_000 if cython.compiled else 5_000)


@cython.cclass
class ValueSets:
    """Values lie end to end, so a set is a range of indices.

    A *way* is one join that makes a value: its `left`, its `right` and `how` they are joined. A
    value's `way` leads a chain of them, linked by `other`.
    """

    if TYPE_CHECKING:
        rules: Rules | None
        deadline: Deadline

    def __init__(self) -> None:
        self.room = room = _FIRST_ROOM
        self.num, self.den, self.near = zeros("q", room), zeros("q", room), zeros("d", room)
        self.way, self.other, self.how = zeros("i", room), zeros("i", room), zeros("h", room)
        self.left, self.right, self.slots = zeros("i", room), zeros("i", room), zeros("i", 2 * room)
        self.rules = None
        self.count = self.ways = self.work = self.next_tick = 0

    def obey(self, rules: Rules, deadline: Deadline) -> cython.int:
        self.deadline = deadline
        if rules is not self.rules:
            self.rules, self.rules_whole, self.rules_positive = rules, rules.whole, rules.positive
            self.value_joins = joins.of_values(rules.ops)
            self.need_joins = joins.of_needs(rules.ops)
            # Swapping + and - turns any solution into one with no negative step.
            self.can_drop_negatives = ADD in rules.ops or SUBTRACT not in rules.ops
        return 0

    def set_mode(self, mode: Mode, *, has_negative: cython.bint) -> None:
        """Get ready for one search. `has_negative` says whether a card or a target is."""
        self.whole, self.every_way = self.rules_whole or mode.whole, mode.every_way
        self.least: cython.longlong = 1 if self.rules_positive else 0
        if not self.whole and (has_negative or not self.can_drop_negatives):
            self.least = _BELOW_ALL
        self.regroups = (
            self.value_joins == joins.ALL
            and (mode.natural_cards or not self.whole)
            and not mode.every_way
        )
        self.overflowed = False  # whether a value was left out for being too large

    def is_step(self, num: cython.longlong, den: cython.longlong) -> cython.bint:
        """Whether a step may have this value. It is the kernel's one rule of whole steps."""
        if num < self.least:
            return False
        return not self.whole or den == 1 or (num >= den and num % den == 0)

    def drop_from(self, index: cython.int) -> None:
        """Forget this value and all later ones. Each earlier value must have just one way."""
        self.count = self.ways = index

    def add_leaf(
        self, num: cython.longlong, den: cython.longlong, near: cython.double
    ) -> cython.int:
        index: cython.int = self.count
        self.num[index], self.den[index], self.near[index], self.way[index] = num, den, near, -1
        self.count += 1
        self.ways += 1
        return index

    def begin(self, pairs: cython.longlong, aim: cython.double) -> cython.int:
        """Start a set that about this many pairs will be joined into. Returns its first index.

        Unless `aim` is NO_AIM, the set takes only the values that may be the closest to it.
        """
        self.has_aim, self.aim, self.gap = aim < _INFINITY, aim, _INFINITY
        self.start, self.most = self.count, _WORD
        bits: cython.int = _LEAST_BITS
        while bits < _MOST_FIRST_BITS and (1 << bits) < _JOINS_OF_A_PAIR * pairs:
            bits += 1
        self.make_room(bits)
        return self.start

    def keep_within(self, bound: cython.double) -> None:
        """The set that was begun last takes no value with a top or bottom past this bound."""
        if bound * (1 + _ROUNDING) < _WORD:
            self.most = cython.cast(cython.longlong, bound * (1 + _ROUNDING))

    def join(
        self,
        a_start: cython.int,
        a_end: cython.int,
        b_start: cython.int,
        b_end: cython.int,
        *,
        a_is_need: cython.bint,
    ) -> cython.int:
        """Add every join of two sets to the set that was begun last."""
        a: cython.int
        b: cython.int
        for b in range(b_start, b_end):
            wanted: cython.int = joins.ALL if a_is_need else self.fresh_joins(b)
            for a in range(a_start, a_end):
                self.add_joins(a, b, wanted, a_is_need=a_is_need)
            self.spend(_PAIR_WORK * (a_end - a_start))
        return 0

    def add_joins(
        self, a: cython.int, b: cython.int, wanted: cython.int, *, a_is_need: cython.bint
    ) -> cython.int:
        """Add the wanted joins of two values to the set that was begun last."""
        # The hash table is kept under two thirds full.
        if 3 * (self.count - self.start + _JOINS_OF_A_PAIR) > 2 << self.bits:
            self.make_room(self.bits + 1)
        elif self.ways + _SPARE_ROOM > self.room:
            self.make_room(self.bits)
        return self.pair(a, b, wanted, a_is_need=a_is_need, keep=True)

    def fresh_joins(self, b: cython.int) -> cython.int:
        """The joins with b, as the smaller side, that a more uneven cut does not also give.

        a+(x-y) is also (a+x)-y, and a*(x/y) is also (a*x)/y. But (x*y)/a may be whole when x/a and
        y/a are not.
        """
        if not self.regroups or self.way[b] < 0:
            return joins.ALL
        if self.how[self.way[b]] & joins.SUMS:
            return joins.PRODUCTS
        return joins.SUMS | joins.B_OVER_A if self.whole else joins.SUMS

    def to_lowest_terms(self, start: cython.int, end: cython.int) -> None:
        index: cython.int
        for index in range(start, end):
            if self.den[index] != 1:
                common: cython.longlong = _word_gcd(abs(self.num[index]), self.den[index])
                self.num[index] //= common
                self.den[index] //= common

    def look_in(self, start: cython.int, end: cython.int) -> None:
        """Choose the set that `match` looks in."""
        self.lookup_start, self.lookup_end, self.lookup_bits = start, end, 0

    def match(
        self, a: cython.int, b: cython.int, wanted: cython.int, *, a_is_need: cython.bint
    ) -> cython.int:
        """How many of the wanted joins of a and b are in the chosen set.

        The hits are noted as ways just past the last, with the value that was met as `other`.
        """
        if not self.lookup_bits:  # most small sets are never looked in, so it is indexed only now
            self.lookup_bits = _LEAST_LOOKUP_BITS
            while (1 << self.lookup_bits) < 2 * (self.lookup_end - self.lookup_start):
                self.lookup_bits += 1
            self.fill(self.lookup_start, self.lookup_end, 0, self.lookup_bits)
        self.hits = 0
        self.pair(a, b, wanted, a_is_need=a_is_need, keep=False)
        return self.hits

    def spend(self, work: cython.longlong) -> cython.int:
        self.work += work
        if self.work > self.next_tick:
            self.next_tick = self.work + _WORK_PER_TICK
            with cython.gil:
                self.deadline.tick()
        return 0

    def pair(
        self,
        a: cython.int,
        b: cython.int,
        wanted: cython.int,
        *,
        a_is_need: cython.bint,
        keep: cython.bint,
    ) -> cython.int:
        """Work out the wanted joins of two values. This is the kernel's own copy of + - * /."""
        a_num: cython.longlong = self.num[a]
        a_den: cython.longlong = self.den[a]
        b_num: cython.longlong = self.num[b]
        b_den: cython.longlong = self.den[b]
        wanted &= self.need_joins if a_is_need else self.value_joins
        if a_num == 0 or b_num == 0:
            if a_is_need and a_num == b_num and wanted & joins.A_OVER_B:
                # Any x has x*0 = 0. Zero itself is enough, as it can absorb cards one at a time.
                self.offer(0, 1, a, b, joins.A_OVER_B, keep=keep)
            if a_num == 0:
                wanted &= ~joins.B_OVER_A
            if b_num == 0:
                wanted &= ~joins.PRODUCTS if a_is_need else ~joins.A_OVER_B
        a_size: cython.double = abs(a_num) + a_den
        if a_size * (abs(b_num) + b_den) > _EXACT_DOUBLES:
            return self.wide_pair(a, b, wanted, keep=keep)
        p: cython.longlong = a_num * b_den
        q: cython.longlong = b_num * a_den
        den: cython.longlong = a_den * b_den
        if wanted & joins.A_PLUS_B:
            self.offer(p + q, den, a, b, joins.A_PLUS_B, keep=keep)
        if wanted & joins.DIFFERENCES == joins.DIFFERENCES and (self.least >= 0 or p == q):
            how: cython.int = joins.B_MINUS_A if p < q else joins.A_MINUS_B
            self.offer(abs(p - q), den, a, b, how, keep=keep)
        else:
            if wanted & joins.A_MINUS_B:
                self.offer(p - q, den, a, b, joins.A_MINUS_B, keep=keep)
            if wanted & joins.B_MINUS_A:
                self.offer(q - p, den, a, b, joins.B_MINUS_A, keep=keep)
        if wanted & joins.A_TIMES_B:
            self.offer(a_num * b_num, den, a, b, joins.A_TIMES_B, keep=keep)
        if wanted & joins.A_OVER_B:
            self.offer(p if q > 0 else -p, abs(q), a, b, joins.A_OVER_B, keep=keep)
        if wanted & joins.B_OVER_A:
            self.offer(q if p > 0 else -q, abs(p), a, b, joins.B_OVER_A, keep=keep)
        return 0

    def wide_pair(
        self, a: cython.int, b: cython.int, wanted: cython.int, *, keep: cython.bint
    ) -> cython.int:
        """The same for a pair whose joins may not fit, worked out in Python's integers."""
        with cython.gil:
            self.wide_joins(a, b, wanted, keep=keep)
        return self.spend(_WIDE_PAIR_WORK)

    def wide_joins(
        self, a: cython.int, b: cython.int, wanted: cython.int, *, keep: cython.bint
    ) -> cython.int:
        a_num: Any = self.num[a]
        b_num: Any = self.num[b]
        a_den: Any = self.den[a]
        p, q, den = a_num * self.den[b], b_num * a_den, a_den * self.den[b]
        if wanted & joins.A_PLUS_B:
            self.wide_offer(p + q, den, a, b, joins.A_PLUS_B, keep=keep)
        if wanted & joins.A_MINUS_B:
            self.wide_offer(p - q, den, a, b, joins.A_MINUS_B, keep=keep)
        if wanted & joins.B_MINUS_A:
            self.wide_offer(q - p, den, a, b, joins.B_MINUS_A, keep=keep)
        if wanted & joins.A_TIMES_B:
            self.wide_offer(a_num * b_num, den, a, b, joins.A_TIMES_B, keep=keep)
        if wanted & joins.A_OVER_B:
            self.wide_offer(p, q, a, b, joins.A_OVER_B, keep=keep)
        if wanted & joins.B_OVER_A:
            self.wide_offer(q, p, a, b, joins.B_OVER_A, keep=keep)
        return 0

    def wide_offer(
        self,
        num: Any,
        den: Any,
        a: cython.int,
        b: cython.int,
        how: cython.int,
        *,
        keep: cython.bint,
    ) -> cython.int:
        common = gcd(num, den) if den > 0 else -gcd(num, den)
        num, den = num // common, den // common
        # It may not fit a word, but only its sign and whether it is an integer matter.
        legal: cython.bint = self.is_step((num > 0) - (num < 0), 1 if den == 1 else 2)
        if abs(num) >= WORD or den >= WORD:
            self.overflowed |= keep and legal and self.most == _WORD
        elif not keep:
            self.look_up(num, den, num / den, a, b, how)
        elif legal and abs(num) <= self.most and den <= self.most:
            self.store(num, den, num / den, a, b, how)
        return 0

    def offer(
        self,
        num: cython.longlong,
        den: cython.longlong,
        a: cython.int,
        b: cython.int,
        how: cython.int,
        *,
        keep: cython.bint,
    ) -> None:
        """Store the result of a join if it is a legal step, or without `keep` just look it up."""
        if num == 0:
            den = 1
        if keep:
            if not self.is_step(num, den):
                return
            if self.whole and den != 1:
                num, den = num // den, 1
            if abs(num) > self.most or den > self.most:
                common: cython.longlong = _word_gcd(abs(num), den)
                num, den = num // common, den // common
                if abs(num) > self.most or den > self.most:
                    return
        near: cython.double = num
        if keep:
            self.store(num, den, near / den, a, b, how)
        else:
            self.look_up(num, den, near / den, a, b, how)

    def store(
        self,
        num: cython.longlong,
        den: cython.longlong,
        near: cython.double,
        a: cython.int,
        b: cython.int,
        how: cython.int,
    ) -> None:
        if self.has_aim and not self.closes_in(near):
            return
        way: cython.int = self.ways
        slot: cython.int = self.find(num, den, near, _LOOKUP, self.bits)
        index: cython.int = self.slots[slot]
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

    def look_up(
        self,
        num: cython.longlong,
        den: cython.longlong,
        near: cython.double,
        a: cython.int,
        b: cython.int,
        how: cython.int,
    ) -> None:
        index: cython.int = self.slots[self.find(num, den, near, 0, self.lookup_bits)]
        if index >= 0:
            way: cython.int = self.ways + self.hits
            self.left[way], self.right[way], self.how[way], self.other[way] = a, b, how, index
            self.hits += 1

    def closes_in(self, near: cython.double) -> cython.bint:
        """Whether a value may be the closest to the aim so far. If so, the gap narrows to it."""
        if self.is_far(near):
            return False
        self.gap = min(self.gap, abs(near - self.aim) * (1 + _ROUNDING))
        return True

    def is_far(self, near: cython.double) -> cython.bint:
        """Whether a value is surely further from the aim than one already seen."""
        return abs(near - self.aim) > self.gap + _ROUNDING * (abs(near) + abs(self.aim))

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
        if self.ways + _SPARE_ROOM > self.room or _LOOKUP + (1 << bits) > len(self.slots):
            with cython.gil:
                self.grow(bits)
        self.bits = bits
        self.fill(self.start, self.count, _LOOKUP, bits)
        return 0

    def grow(self, bits: cython.int) -> cython.int:
        self.slots = longer(self.slots, _LOOKUP + (1 << bits))
        if self.ways + _SPARE_ROOM > self.room:
            if self.room >= MAX_VALUES:
                raise Undecided("search.too_many_values", most=MAX_VALUES)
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


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _word_gcd(a: cython.longlong, b: cython.longlong) -> cython.longlong:
    while b:
        a, b = b, a % b
    return a
