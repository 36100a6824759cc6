# cython: language_level=3, wraparound=False
# Compiled because most trees are passed over as repeats, and this does so without making objects.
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
        # One solution: nodes below `leaves` are cards, and the rest are steps.
        nodes = array("i", [0]) * (2 * MAX_CARDS + 2)
        self.how, self.left, self.right = nodes[:], nodes[:], nodes[:]
        self.value, self.lowest_card = nodes[:], nodes[:]

    def start(
        self, cards: list[Expr], target: Expr, rules: Rules, deadline: Deadline, mode: Mode
    ) -> cython.int:
        """Start on two or more sorted cards."""
        leaf: cython.int
        card: Expr
        self.cards = cards
        self.sets.obey(rules, deadline)
        self.kernel.clear()
        for card in cards:
            self.sets.add_leaf(card.num, card.den, card.near)
        self.sets.add_leaf(target.num, target.den, target.near)
        self.kernel.lay_out(mode)
        # A solution can be regrouped at will only with all four operations, in any steps.
        self.skips_repeats = (
            mode.skips_repeats and self.sets.value_joins == joins.ALL and not self.sets.whole
        )
        self.leaves = self.kernel.leaves
        self.hits = self.hit = self.settled = self.picked = 0
        for leaf in range(self.leaves):
            is_twin: cython.bint = self.kernel.twins & 1 << leaf != 0
            self.lowest_card[leaf] = self.lowest_card[leaf - 1] if is_twin else leaf
        return 0

    def advance(self) -> cython.bint:
        """Go on to the next solution. False when there are no more."""
        root: cython.int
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
            self.picked, self.nodes = 0, self.leaves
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
        first: cython.int = self.node_for(self.sets.left[way])
        if first < 0:
            return -1
        return self.step(self.sets.how[way], first, self.node_for(self.sets.right[way]), value)

    def finish(self, way: cython.int, node: cython.int) -> cython.int:
        """Build on a node that meets a need, step by step up to the target."""
        while way >= 0 and node >= 0:
            need: cython.int = self.sets.left[way]
            undoing: cython.int = self.undoing[self.sets.how[way]]
            node = self.step(undoing, node, self.node_for(self.sets.right[way]), need)
            if node >= 0:
                way = self.pick(need)
        return node

    def step(self, how: cython.int, a: cython.int, b: cython.int, value: cython.int) -> cython.int:
        if b < 0:
            return -1
        node: cython.int = self.nodes
        self.nodes += 1
        if how & joins.B_FIRST:
            a, b = b, a
        self.how[node], self.left[node], self.right[node], self.value[node] = how, a, b, value
        self.lowest_card[node] = min(self.lowest_card[a], self.lowest_card[b])
        return -1 if self.skips_repeats and self.is_repeat(node) else node

    def is_repeat(self, node: cython.int) -> cython.bint:
        """Whether another tree, which is kept, is plainly the same solution."""
        a: cython.int = self.left[node]
        b: cython.int = self.right[node]
        is_sum: cython.bint = self.is_sum(node)
        if not is_sum and self.sets.num[self.value[node]] == 0:
            return False
        # Of all the groupings of a sum or product, keep the one that takes its lowest card last.
        inner: cython.int = a if self.lowest_card[a] < self.lowest_card[b] else b
        if (
            self.lowest_card[a] != self.lowest_card[b]
            and inner >= self.leaves
            and self.is_sum(inner) == is_sum
        ):
            return True
        if self.sets.num[0] < self.sets.den[0]:
            return False
        # With no card below 1, a spare 1 is kept only where it multiplies, and comes last.
        if self.how[node] & joins.QUOTIENTS and self.is_one(b):
            return True
        return (self.times_one(a) or self.times_one(b)) and not self.times_one(node)

    def is_sum(self, node: cython.int) -> cython.bint:
        return self.how[node] & joins.SUMS != 0

    def is_one(self, node: cython.int) -> cython.bint:
        return node < self.leaves and self.sets.num[node] == self.sets.den[node]

    def times_one(self, node: cython.int) -> cython.bint:
        if node < self.leaves or self.how[node] != joins.A_TIMES_B:
            return False
        return self.is_one(self.left[node]) or self.is_one(self.right[node])

    def tree(self, node: cython.int) -> Expr:
        if node < self.leaves:
            return self.cards[node]
        return self.tree(self.left[node]).join(_OPS[self.how[node]], self.tree(self.right[node]))

    def pack(self, node: cython.int) -> cython.int:
        if node < self.leaves:
            return node
        a: cython.int = self.pack(self.left[node])
        b: cython.int = self.pack(self.right[node])
        inverts: cython.bint = self.how[node] & (joins.DIFFERENCES | joins.QUOTIENTS) != 0
        return self.packed.join(a, b, _SUM if self.is_sum(node) else _PRODUCT, inverts)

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
            self.picked, self.nodes = 0, self.leaves
            found.append(self.tree(self.node_for(index)))
        return found
