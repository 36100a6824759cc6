# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because `may_meet` then runs on vectors, with no branch.
"""A first look at the splits of four cards and a target, before any exact set is built.

Each such split is two pairs of leaves and a lone one. Most have no solution, and the sizes of the
pairs' values show that at a fraction of the cost. As in the sieve, doubles only rule splits out.
"""

from __future__ import annotations

from make24.search.kernel.value_sets import ValueSets

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

_LEAVES = cython.declare(cython.int, 5)
_MOST_SIZE = cython.declare(cython.double, 2**52)  # of a leaf, so that its double is exact
_ROUNDING = cython.declare(cython.double, 1e-14)  # more than the relative error of a few doubles


@cython.cclass
class Screen:
    def __init__(self) -> None:
        if not cython.compiled:  # screen.pxd makes this a C array
            self.sizes = [[0.0] * 6 for _ in range(1 << _LEAVES)]  # of each part's values

    def take(self, sets: ValueSets) -> cython.bint:
        """Note the leaves. False unless they are five integers, none of them zero or vast."""
        leaf: cython.int
        earlier: cython.int
        if sets.count != _LEAVES:
            return False
        self.slack = 0.0  # more than rounding can move any size, or any result that matters
        for leaf in range(_LEAVES):
            a: cython.double = abs(sets.near[leaf])
            if sets.den[leaf] != 1 or not 0 < a < _MOST_SIZE:
                return False
            self.sizes[1 << leaf][0] = a
            self.slack = max(self.slack, _ROUNDING * a * a)
            for earlier in range(leaf):
                b: cython.double = self.sizes[1 << earlier][0]
                pair: cython.int = 1 << leaf | 1 << earlier
                self.sizes[pair][0] = a + b
                self.sizes[pair][1] = abs(a - b)
                self.sizes[pair][2] = a * b
                self.sizes[pair][3] = a / b
                self.sizes[pair][4] = self.sizes[pair][5] = b / a  # twice, to fill a vector
        return True

    def may_meet(self, first: cython.int, second: cython.int, lone: cython.int) -> cython.bint:
        """False only if no one step ties a value of each pair to the lone leaf.

        In such a step, one of the three sizes is the sum or the product of the other two.
        """
        row: cython.int
        column: cython.int
        leaf: cython.double = self.sizes[lone][0]
        meetings: cython.double = 0
        for column in range(6):
            y: cython.double = self.sizes[second][column]
            nearest: cython.double = _MOST_SIZE
            for row in range(5):
                x: cython.double = self.sizes[first][row]
                low: cython.double = min(x, y)
                high: cython.double = max(x, y)
                as_sum: cython.double = abs(abs(high - leaf) - low)
                # The leaf is at least 1, so `low` is the product only if `high` is too.
                as_product: cython.double = min(abs(high * low - leaf), abs(low * leaf - high))
                nearest = min(nearest, min(as_sum, as_product))
            meetings += 1 if nearest <= self.slack else 0
        return meetings > 0
