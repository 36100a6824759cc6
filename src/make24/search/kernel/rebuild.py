# cython: language_level=3, wraparound=False
"""From a meeting in the kernel back to expressions, by the ways in which each value was made."""

from __future__ import annotations

from array import array
from typing import Any

from make24.model.cards import MAX_CARDS
from make24.model.expression import Expr
from make24.search.kernel.splits import Kernel
from make24.search.kernel.value_sets import JOINS, STEPS

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

_OPS = cython.declare(tuple, tuple([op for op, _ in JOINS]))


@cython.cclass
class Tracer:
    """Reusable, but by one thread at a time."""

    def __init__(self) -> None:
        self.kernel = Kernel()
        self.sets = self.kernel.sets
        self.picks = array("i", [0]) * MAX_CARDS
        self.undoing = array("i", [JOINS.index(step) for step in STEPS])
        # One solution: nodes below `leaves` are cards, and the rest are steps.
        nodes = array("i", [0]) * (2 * MAX_CARDS + 2)
        self.how, self.left, self.right = nodes[:], nodes[:], nodes[:]
        self.value, self.low = nodes[:], nodes[:]  # `low` is the lowest card under a node

    def deal(
        self, cards: list[Expr], target: Expr, whole: cython.bint, every_way: cython.bint
    ) -> cython.int:
        """Start on two or more sorted cards."""
        leaf: cython.int
        card: Expr = cards[0]
        self.cards = cards
        self.kernel.clear(whole, self.kernel.positive, card.sign < 0 or target.sign < 0)
        self.sets.every_way = every_way
        self.sets.regroup &= not every_way
        self.prune = every_way and self.kernel.free and not whole
        for card in cards:
            self.sets.leaf(card.num, card.den, card.near)
        self.sets.leaf(target.num, target.den, target.near)
        self.kernel.lay_out()
        self.leaves = self.kernel.leaves
        self.hit = self.settled = self.picked = 0
        for leaf in range(self.leaves):
            self.low[leaf] = self.low[leaf - 1] if self.kernel.twins >> leaf & 1 else leaf
        return 0

    def next_tree(self) -> Expr | None:
        """The next solution, or None when there are no more."""
        root: cython.int
        if self.leaves > 7:  # smaller searches are over sooner than the lock could change hands
            with cython.nogil:
                root = self.next_plan()
        else:
            root = self.next_plan()
        return self.tree(root) if root else None

    def next_plan(self) -> cython.int:
        """Lay the next solution out as nodes, and return its root. 0 when there is none."""
        while True:
            if not self.next_picks():
                self.hit += 1
                if self.hit >= self.sets.hits:
                    self.hit = 0
                    if not self.kernel.next_meeting():
                        return 0
            self.picked, self.nodes = 0, self.leaves
            way: cython.int = self.sets.ways + self.hit
            met: cython.int = self.sets.other[way]
            if self.kernel.inverse:
                root: cython.int = self.finish(way, self.made(met))
            else:
                root = self.make(way, met)
                root = self.finish(self.pick(met), root) if root >= 0 else root
            self.sets.spend(20 if root < 0 else 1000)
            if root >= 0:
                return root

    def next_picks(self) -> cython.bint:
        """Turn the odometer that chooses one way for each value in the tree."""
        while self.picked:
            other: cython.int = self.sets.other[self.picks[self.picked - 1]]
            if other >= 0:
                self.picks[self.picked - 1], self.settled = other, self.picked
                return True
            self.picked -= 1
        self.settled = 0
        return False

    def pick(self, value: cython.int) -> cython.int:
        """The way that the odometer shows for the next value in the tree. -1 for a leaf."""
        if value < self.leaves:
            return -1
        if self.picked >= self.settled:
            self.picks[self.picked] = self.sets.way[value]
        self.picked += 1
        return self.picks[self.picked - 1]

    def made(self, value: cython.int) -> cython.int:
        """The node for a value, or -1 if this tree is to be passed over."""
        return value if value < self.leaves else self.make(self.pick(value), value)

    def make(self, way: cython.int, value: cython.int) -> cython.int:
        first: cython.int = self.made(self.sets.left[way])
        if first < 0:
            return -1
        return self.step(self.sets.how[way], first, self.made(self.sets.right[way]), value)

    def finish(self, way: cython.int, node: cython.int) -> cython.int:
        """Build on a node that meets a need, step by step up to the target."""
        while way >= 0 and node >= 0:
            need: cython.int = self.sets.left[way]
            undoing: cython.int = self.undoing[self.sets.how[way]]
            node = self.step(undoing, node, self.made(self.sets.right[way]), need)
            if node >= 0:
                way = self.pick(need)
        return node

    def step(self, how: cython.int, a: cython.int, b: cython.int, value: cython.int) -> cython.int:
        if b < 0:
            return -1
        node: cython.int = self.nodes
        self.nodes += 1
        if how == 2 or how == 5:
            how, a, b = how - 1, b, a
        self.how[node], self.left[node], self.right[node], self.value[node] = how, a, b, value
        self.low[node] = min(self.low[a], self.low[b])
        return -1 if self.prune and self.is_repeat(node) else node

    def is_repeat(self, node: cython.int) -> cython.bint:
        """Whether another tree, which is kept, is plainly the same solution."""
        a: cython.int = self.left[node]
        b: cython.int = self.right[node]
        is_sum: cython.bint = self.how[node] < 3
        if not is_sum and self.sets.num[self.value[node]] == 0:
            return False
        # Of all the groupings of a sum or product, keep the one that takes its lowest card last.
        inner: cython.int = a if self.low[a] < self.low[b] else b
        if self.low[a] != self.low[b] and inner >= self.leaves and (self.how[inner] < 3) == is_sum:
            return True
        if self.sets.num[0] < self.sets.den[0]:
            return False
        # With no card below 1, a spare 1 is kept only where it multiplies, and comes last.
        if self.how[node] == 4 and self.is_one(b):
            return True
        return (self.times_one(a) or self.times_one(b)) and not self.times_one(node)

    def is_one(self, node: cython.int) -> cython.bint:
        return node < self.leaves and self.sets.num[node] == self.sets.den[node]

    def times_one(self, node: cython.int) -> cython.bint:
        if node < self.leaves or self.how[node] != 3:
            return False
        return self.is_one(self.left[node]) or self.is_one(self.right[node])

    def tree(self, node: cython.int) -> Expr:
        if node < self.leaves:
            return self.cards[node]
        return self.tree(self.left[node]).join(_OPS[self.how[node]], self.tree(self.right[node]))

    def nearest(self, cards: list[Expr], aim: cython.double) -> list[Any]:
        """Some expressions of all the cards, among them any that is closest to `aim`."""
        index: cython.int
        self.deal(cards, Expr(0 if aim > 0 else -1), self.kernel.rules.whole, False)
        hand: cython.int = self.kernel.goal - 1
        self.sets.aim, self.kernel.aimed = aim, hand
        with cython.nogil:
            self.kernel.build(hand)
        found = []
        for index in range(self.kernel.start[hand], self.kernel.end[hand]):
            if self.sets.is_far(self.sets.near[index]):
                continue
            self.picked, self.nodes = 0, self.leaves
            found.append(self.tree(self.made(index)))
        return found
