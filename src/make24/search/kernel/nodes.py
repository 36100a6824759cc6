# cython: language_level=3, wraparound=False
# Compiled because most trees are passed over as repeats, and this does so without making objects.
"""One tree of the kernel as numbered nodes, and whether it plainly repeats another's solution.

Of the trees that are one solution, a listing need look only at those in which:

- a sum adds up all that it adds and all that it takes away, and subtracts once, at the end. So
  does a product divide. That keeps whole steps whole, and needs no operation but + or * besides;
- a run of + or of * takes its lowest card last;
- a spare card 1 multiplies, at the very end;
- a part worth zero is added at the very end, and absorbs other cards one at a time, in order.

If the target is 0 and so is a card, that absorbs all the others, and the first tree is enough.
"""

from __future__ import annotations

from array import array

from make24.model.cards import MAX_CARDS
from make24.search.kernel import joins
from make24.search.kernel.modes import Mode
from make24.search.kernel.value_sets import ValueSets

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]


@cython.cclass
class Nodes:
    """Nodes below `leaves` are the cards and the target, and the rest are steps.

    A node's `value` is its index in the value sets, where the leaves have the same numbers.
    """

    def __init__(self, sets: ValueSets) -> None:
        self.sets = sets
        nodes = array("i", range(2 * MAX_CARDS + 2))
        self.how, self.left, self.right = nodes[:], nodes[:], nodes[:]
        self.value, self.lowest_card = nodes[:], nodes[:]

    def start(self, leaves: cython.int, twins: cython.int, mode: Mode) -> None:
        leaf: cython.int
        self.leaves = self.count = leaves
        self.regrouped = 0  # the joins of the families that are regrouped
        self.moves_ones = self.moves_zeros = self.has_one_solution = False
        if not mode.skips_repeats:
            return
        are_natural: cython.bint = self.sets.num[0] >= 0
        for leaf in range(leaves):
            self.value[leaf] = leaf
            self.lowest_card[leaf] = self.lowest_card[leaf - 1] if twins >> leaf & 1 else leaf
            are_natural &= self.sets.den[leaf] == 1
            if leaf < leaves - 1 and self.sets.num[leaf] == 0 == self.sets.num[leaves - 1]:
                self.has_one_solution = True
        if self.sets.whole and not are_natural:  # another grouping might not be whole
            return
        if self.sets.value_joins & joins.A_PLUS_B:
            self.regrouped |= joins.SUMS
        if self.sets.value_joins & joins.A_TIMES_B:
            self.regrouped |= joins.PRODUCTS
            self.moves_ones = self.sets.num[0] >= 0  # beside a -1, either could be the spare
        self.moves_zeros = self.regrouped == joins.ALL and self.sets.least == 0

    def add(self, how: cython.int, a: cython.int, b: cython.int, value: cython.int) -> cython.int:
        """The node for a join of two others, or -1 if the tree is to be passed over."""
        node: cython.int = self.count
        self.count += 1
        if how & joins.B_FIRST:
            a, b = b, a
        self.how[node], self.left[node], self.right[node], self.value[node] = how, a, b, value
        if not self.regrouped:
            return node
        self.lowest_card[node] = min(self.lowest_card[a], self.lowest_card[b])
        return -1 if self.is_repeat(node) else node

    def is_needless(
        self, how: cython.int, a: cython.int, b: cython.int, value: cython.int
    ) -> cython.bint:
        """Whether a join of these values makes a repeat, however they are made themselves."""
        divisor: cython.int = a if how == joins.B_OVER_A else b
        if self.moves_ones and how & joins.QUOTIENTS and self.is_one(divisor):
            return True
        if not self.moves_zeros or (self.sets.num[a] != 0 and self.sets.num[b] != 0):
            return False
        if how & joins.SUMS:
            is_last: cython.bint = value == self.leaves - 1
            return not (how == joins.A_PLUS_B and is_last and self.sets.num[value] != 0)
        absorbs_a: cython.bint = a < self.leaves and self.sets.num[b] == 0
        absorbs_b: cython.bint = b < self.leaves and self.sets.num[a] == 0
        return not (how == joins.A_TIMES_B and (absorbs_a or absorbs_b))

    def is_repeat(self, node: cython.int) -> cython.bint:
        a: cython.int = self.left[node]
        b: cython.int = self.right[node]
        if self.ends_in_one(node):
            return False
        if self.ends_in_one(a) or self.ends_in_one(b):
            return True
        if self.moves_zeros and (self.is_zero(a) or self.is_zero(b)):
            return self.how[node] == joins.A_TIMES_B and self.is_absorbed_early(node)
        family: cython.int = joins.SUMS if self.how[node] & joins.SUMS else joins.PRODUCTS
        if not family & self.regrouped or (family == joins.PRODUCTS and self.is_zero(node)):
            return False
        inverting: cython.int = family & (joins.DIFFERENCES | joins.QUOTIENTS)
        if self.is_one_of(a, inverting) or self.is_one_of(b, inverting):
            return True
        if self.how[node] & inverting or self.lowest_card[a] == self.lowest_card[b]:
            return False
        return self.is_one_of(a if self.lowest_card[a] < self.lowest_card[b] else b, family)

    def is_absorbed_early(self, product: cython.int) -> cython.bint:
        """Whether a zero that has absorbed one card goes on to a lower one."""
        zero: cython.int = max(self.left[product], self.right[product])
        if not self.is_one_of(zero, joins.A_TIMES_B):
            return False
        return self.absorbed_card(product) < self.absorbed_card(zero)

    def absorbed_card(self, product: cython.int) -> cython.int:
        a: cython.int = self.left[product]
        b: cython.int = self.right[product]
        return self.lowest_card[max(a, b) if max(a, b) < self.leaves else min(a, b)]

    def ends_in_one(self, node: cython.int) -> cython.bint:
        """Whether it multiplies by a spare card 1."""
        if not (self.moves_ones and self.is_one_of(node, joins.A_TIMES_B)):
            return False
        if self.moves_zeros and self.is_zero(node):  # then the 1 is absorbed like any card
            return False
        return self.is_one(self.left[node]) or self.is_one(self.right[node])

    def is_one_of(self, node: cython.int, hows: cython.int) -> cython.bint:
        return node >= self.leaves and self.how[node] & hows != 0

    def is_one(self, leaf: cython.int) -> cython.bint:
        return leaf < self.leaves and self.sets.num[leaf] == self.sets.den[leaf]

    def is_zero(self, node: cython.int) -> cython.bint:
        top: cython.longlong = self.sets.num[self.value[node]]
        return top == 0
