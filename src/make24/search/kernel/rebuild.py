# cython: language_level=3, wraparound=False
# Compiled because a listing goes through every way of making every value of every meeting.
"""From a meeting in the kernel back to expressions, by the ways in which each value was made."""

from __future__ import annotations

from array import array

from make24.model.canonical.packed import PackedTree
from make24.model.cards import MAX_CARDS
from make24.model.expression import Expr
from make24.model.operators import PRODUCT, SUM
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.kernel import joins
from make24.search.kernel.modes import ANY_TREE, Mode
from make24.search.kernel.nodes import Nodes
from make24.search.kernel.splits import Kernel

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

# A search of no more leaves is over sooner than Python's lock could change hands.
_MOST_LEAVES_WITH_LOCK = cython.declare(cython.int, 7)
_LARGE_ROOM = cython.declare(cython.int, 500_000)  # values
_TREE_WORK = cython.declare(cython.int, 1000)
_SKIPPED_TREE_WORK = cython.declare(cython.int, 20)
_PAIRS_PER_WAY = cython.declare(cython.int, 8)  # scanned, in the time that one is stored
_SUM = cython.declare(cython.int, SUM)
_PRODUCT = cython.declare(cython.int, PRODUCT)
_OPS = cython.declare(tuple, tuple([joins.OPERATION.get(how) for how in range(joins.ALL)]))


@cython.cclass
class KernelSearch:
    """The kernel's solutions as trees. Reusable, but by one thread at a time."""

    def __init__(self) -> None:
        self.kernel = Kernel()
        self.sets = self.kernel.sets
        self.packed = PackedTree()
        self.picks = array("i", [0]) * MAX_CARDS
        self.undoing = array("i", [joins.UNDOING.get(how, 0) for how in range(joins.ALL)])
        self.nodes = Nodes(self.sets)  # of the solution at hand

    def start(
        self, cards: list[Expr], target: Expr, rules: Rules, deadline: Deadline, mode: Mode
    ) -> cython.int:
        """Start on two or more sorted cards."""
        card: Expr
        self.cards = cards
        self.sets.obey(rules, deadline)
        self.kernel.clear()
        for card in cards:
            self.sets.add_leaf(card.num, card.den, card.near)
        self.sets.add_leaf(target.num, target.den, target.near)
        self.kernel.lay_out(mode)
        self.leaves = self.kernel.leaves
        self.nodes.start(self.leaves, self.kernel.twins, mode)
        self.root = self.hits = self.hit = self.settled = self.picked = 0
        return 0

    def advance(self) -> cython.bint:
        """Go on to the next solution. False when there are no more."""
        root: cython.int
        if self.root and self.nodes.has_one_solution:
            return False
        if self.leaves > _MOST_LEAVES_WITH_LOCK:
            with cython.nogil:
                root = self.next_root()
        else:
            root = self.next_root()
        self.root = root
        return root != 0

    def solution(self) -> Expr:
        return self.tree(self.root)

    def packed_solution(self) -> PackedTree | None:
        """The solution with its core found, if it is a usual one. It lasts until the next."""
        if self.packed.start(self.cards) and self.packed.find_core(self.pack(self.root)):
            return self.packed
        return None

    def work(self) -> cython.longlong:
        """How far the search has come, in pairs scanned. It is the same on every run and build."""
        return self.kernel.pairs + _PAIRS_PER_WAY * self.sets.ways

    def overflowed(self) -> cython.bint:
        """Whether a value was too large to keep, so that a solution may have been missed."""
        return self.sets.overflowed

    def is_large(self) -> cython.bint:
        """Whether it holds so much memory that it should be dropped, and not used again."""
        return self.sets.room >= _LARGE_ROOM

    def next_root(self) -> cython.int:
        """Lay the next solution out as nodes, and return its root. 0 when there is none."""
        while True:
            if not self.next_picks():
                self.hit += 1
                if self.hit >= self.hits:
                    if not self.kernel.next_meeting():
                        return 0
                    self.hit, self.hits = 0, self.sets.hits
            self.picked, self.nodes.count = 0, self.leaves
            way: cython.int = self.sets.ways + self.hit
            met: cython.int = self.sets.other[way]
            if self.kernel.a_is_need or self.kernel.b_is_need:
                root: cython.int = self.finish(way, self.node_for(met))
            else:
                root = self.node_by(way, met)
                root = self.finish(self.pick(met), root) if root >= 0 else root
            self.sets.spend(_SKIPPED_TREE_WORK if root < 0 else _TREE_WORK)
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

    def node_for(self, value: cython.int) -> cython.int:
        """The node for a value, or -1 if this tree is to be passed over."""
        return value if value < self.leaves else self.node_by(self.pick(value), value)

    def node_by(self, way: cython.int, value: cython.int) -> cython.int:
        how: cython.int = self.sets.how[way]
        a: cython.int = self.sets.left[way]
        b: cython.int = self.sets.right[way]
        if self.nodes.regrouped and self.nodes.is_needless(how, a, b, value):
            return -1
        return self.step(how, self.node_for(a), b, value)

    def finish(self, way: cython.int, node: cython.int) -> cython.int:
        """Build on a node that meets a need, step by step up to the target."""
        while way >= 0 and node >= 0:
            need: cython.int = self.sets.left[way]
            b: cython.int = self.sets.right[way]
            how: cython.int = self.undoing[self.sets.how[way]]
            if self.nodes.regrouped and self.nodes.is_needless(
                how, self.nodes.value[node], b, need
            ):
                return -1
            node = self.step(how, node, b, need)
            if node >= 0:
                way = self.pick(need)
        return node

    def step(
        self, how: cython.int, node: cython.int, b: cython.int, value: cython.int
    ) -> cython.int:
        """The node that joins this one with the value b."""
        if node < 0:
            return -1
        other: cython.int = self.node_for(b)
        return -1 if other < 0 else self.nodes.add(how, node, other, value)

    def tree(self, node: cython.int) -> Expr:
        if node < self.leaves:
            return self.cards[node]
        left: Expr = self.tree(self.nodes.left[node])
        return left.join(_OPS[self.nodes.how[node]], self.tree(self.nodes.right[node]))

    def pack(self, node: cython.int) -> cython.int:
        if node < self.leaves:
            return node
        a: cython.int = self.pack(self.nodes.left[node])
        b: cython.int = self.pack(self.nodes.right[node])
        how: cython.int = self.nodes.how[node]
        inverts: cython.bint = how & (joins.DIFFERENCES | joins.QUOTIENTS) != 0
        return self.packed.join(a, b, _SUM if how & joins.SUMS else _PRODUCT, inverts)

    def nearest(
        self, cards: list[Expr], aim: cython.double, rules: Rules, deadline: Deadline
    ) -> list[Expr]:
        """Some expressions of all the cards, among them any that is closest to `aim`."""
        index: cython.int
        # The target is in no part that is built. Its sign decides whether negatives are kept.
        self.start(cards, Expr(0 if aim > 0 else -1), rules, deadline, ANY_TREE)
        hand: cython.int = self.kernel.goal - 1
        with cython.nogil:
            self.kernel.build(hand, hand, aim)
        found = []
        for index in range(self.kernel.start[hand], self.kernel.end[hand]):
            if self.sets.is_far(self.sets.near[index]):
                continue
            self.picked, self.nodes.count = 0, self.leaves
            found.append(self.tree(self.node_for(index)))
        return found
