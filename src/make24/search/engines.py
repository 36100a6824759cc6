# cython: language_level=3
# Compiled because starting a search would otherwise take longer than a four-card search does.
"""The one place that picks an engine: the kernel where it can, the exact search where it must."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from math import inf
from typing import TYPE_CHECKING, Any

from make24.model.canonical.packed import PackedTree
from make24.model.cards import Number, size_bound
from make24.model.expression import Expr
from make24.model.reals.spans import Span
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.hands import usable_cards
from make24.search.kernel.modes import ANY_TREE, Mode
from make24.search.kernel.rebuild import KernelSearch
from make24.search.kernel.value_sets import WORD

if TYPE_CHECKING:
    from make24.model.pool import Pool
    from make24.search.exact.search import ExactSearch
    from make24.search.extended.search import ExtendedSearch

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

# For each size of hand, the fewest targets for which finding all at once is the quicker.
_ENOUGH_TARGETS = {2: 0, 3: 0, 4: 0, 5: 3, 6: 6, 7: 150}
_ENOUGH_FOR_A_LARGE_HAND = 150
_ALWAYS_DENSE_SPAN = 2000  # from the first target to the last
_MOST_SPAN_PER_TARGET = 20
_MOST_KEPT_SETS = 100_000
_MOST_STEM_BYTES = 64 * 2**20  # of results

_WORD = cython.declare(cython.double, WORD * 0.999)  # leaves room for rounding in `_values_fit`
# Kernels that are not in use. Both methods are atomic, and unlike a list's they allocate nothing.
_idle: deque[KernelSearch] = deque()
_take_idle: Any = cython.declare(object, _idle.pop)
_leave_idle: Any = cython.declare(object, _idle.append)


@cython.no_gc
@cython.freelist(4)
@cython.cclass
class Search:
    """The solutions that use just these cards, from whichever engine suits them."""

    if TYPE_CHECKING:
        kernel: KernelSearch | None
        others: Iterator[Expr] | None  # the solutions that do not come from the kernel
        fallback: Iterator[Expr] | None  # those to go on with if the kernel overflows
        other: Expr  # the solution at hand, once the kernel is gone

    def advance(self) -> cython.bint:
        """Go on to the next solution. False when there are no more."""
        if self.kernel is not None:
            if self.kernel.advance():
                return True
            if self.kernel.overflowed():
                self.others = self.fallback
            self.close()
        if self.others is None or (other := next(self.others, None)) is None:
            return False
        self.other = other
        return True

    def solution(self) -> Expr:
        return self.other if self.kernel is None else self.kernel.solution()

    def packed_solution(self) -> PackedTree | None:
        return None if self.kernel is None else self.kernel.packed_solution()

    def next_tree(self) -> Expr | None:
        return self.solution() if self.advance() else None

    def close(self) -> cython.int:
        if self.kernel is not None:
            _release(self.kernel)
        self.kernel = None
        return 0


def start_search(
    cards: list[Expr], goal: Expr, rules: Rules, deadline: Deadline, mode: Mode
) -> Search:
    search: Search = Search.__new__(Search)
    search.kernel = search.others = search.fallback = None
    if len(cards) == 1:
        search.others = iter(cards if goal.same_value(cards[0]) else ())
        return search
    arithmetic: cython.bint = rules.arithmetic
    # Where every value of the cards fits a word, a need that does not could never be met.
    kernel_suffices: cython.bint = arithmetic and _values_fit(cards)
    exact = None
    if not (kernel_suffices or mode.hurried):
        exact = _exact_trees(cards, goal, rules, deadline, mode)
    if arithmetic and _fits(goal) and (kernel_suffices or all([_fits(leaf) for leaf in cards])):
        kernel: KernelSearch = _idle_kernel()
        kernel.start(cards, goal, rules, deadline, mode)
        search.kernel, search.fallback = kernel, exact
    else:
        search.others = exact
    return search


def first_tree(
    cards: list[Expr], goal: Expr, rules: Rules, deadline: Deadline, mode: Mode
) -> Expr | None:
    search: Search = start_search(cards, goal, rules, deadline, mode)
    tree = search.next_tree()
    search.close()
    return tree


def tree_finder(
    cards: list[Expr], rules: Rules, deadline: Deadline
) -> Callable[[Expr], Expr | None]:
    """`first_tree` for one goal after another. The exact search keeps what it has built."""
    if rules.arithmetic:
        return lambda goal: first_tree(cards, goal, rules, deadline, ANY_TREE)
    exact = _exact_search(cards, rules, deadline)
    return lambda goal: next(exact.trees(goal), None)


def trees_near(
    cards: list[Expr], goal: Expr, window: Span, rules: Rules, deadline: Deadline
) -> Iterator[Expr]:
    """Expressions of these cards, among them the closest to the goal if it is in the window.

    The caller may narrow the window as it goes.
    """
    if len(cards) == 1:
        yield cards[0]
        return
    fits = not rules.extended and _values_fit(cards)
    if fits:
        aim = goal.near
        if aim == inf:  # the goal is too large or too small for a double
            aim = goal.sign * WORD if abs(goal.num) > goal.den else 0
        kernel: KernelSearch = _idle_kernel()
        trees = kernel.nearest(cards, max(-WORD, min(aim, WORD)), rules, deadline)
        _release(kernel)
        yield from trees
    if not (rules.arithmetic and fits):
        yield from _exact_search(cards, rules, deadline).inside(window)


def extended_search(cards: list[Expr], rules: Rules, deadline: Deadline) -> ExtendedSearch:
    """For an order, numerals or steps on one value."""
    from make24.search.extended import search  # most runs never need it

    return search.ExtendedSearch(usable_cards(cards, rules), rules, deadline)


class PoolEngine(Enum):
    """How to find which hands of a pool reach which targets."""

    ALL_TARGETS = "the kernel finds all the targets of a hand at once"
    EACH_TARGET = "the kernel searches for each target"
    EACH_HAND = "each hand has a search of its own, for all that it reaches"


def pool_engine(pool: Pool, targets: Sequence[Number], rules: Rules) -> PoolEngine:
    if pool.size == 1 or not rules.arithmetic:
        return PoolEngine.EACH_HAND
    if _suits_all_targets(pool, targets, rules):
        return PoolEngine.ALL_TARGETS
    if pool.size >= max(_ENOUGH_TARGETS) and len(targets) >= _ENOUGH_FOR_A_LARGE_HAND:
        return PoolEngine.EACH_HAND
    largest = max(pool.size_bound, max([size_bound([target]) for target in targets]))
    return PoolEngine.EACH_TARGET if rules.use_all and largest < WORD else PoolEngine.EACH_HAND


def _suits_all_targets(pool: Pool, targets: Sequence[Number], rules: Rules) -> bool:
    from make24.search.kernel.target_hits import MAX_SIZE, row_bytes

    first, last = targets[0], targets[-1]
    return (
        pool.size in _ENOUGH_TARGETS
        and (len(targets) >= _ENOUGH_TARGETS[pool.size] or not rules.use_all)
        and set(map(type, targets)) == {int}
        and max(-first, last, pool.size_bound) < MAX_SIZE
        and last - first < max(_MOST_SPAN_PER_TARGET * len(targets), _ALWAYS_DENSE_SPAN)
        and pool.ways[max(pool.size - 2, 1)][0] <= _MOST_KEPT_SETS
        and len(pool.cards) * row_bytes(len(targets)) <= _MOST_STEM_BYTES
    )


def _exact_trees(
    cards: list[Expr], goal: Expr, rules: Rules, deadline: Deadline, mode: Mode
) -> Iterator[Expr]:
    """Nothing is loaded or built until the first is asked for."""
    rules = rules.but(whole=mode.whole or rules.whole)
    if goal.may_be_step(rules):
        yield from _exact_search(cards, rules, deadline, mode).trees(goal)


def _exact_search(
    cards: list[Expr], rules: Rules, deadline: Deadline, mode: Mode = ANY_TREE
) -> ExactSearch:
    from make24.search.exact import search  # most runs never need it

    return search.ExactSearch(cards, rules, deadline, skips_repeats=mode.skips_repeats)


@cython.cfunc
def _idle_kernel() -> KernelSearch:
    try:
        kernel: KernelSearch = _take_idle()
    except IndexError:
        kernel = KernelSearch()
    return kernel


@cython.cfunc
def _release(kernel: KernelSearch) -> cython.int:
    if not kernel.is_large():
        _leave_idle(kernel)
    return 0


@cython.cfunc
def _values_fit(cards: list[Expr]) -> cython.bint:
    """Whether `size_bound(cards)` is well inside a word."""
    product: cython.double = 1
    for leaf in cards:
        if leaf.small:
            product *= abs(leaf.top) + leaf.bottom
        else:
            weight: cython.double = min(abs(leaf.num) + leaf.den, WORD)
            product *= weight
    return product < _WORD


@cython.cfunc
def _fits(leaf: Expr) -> cython.bint:
    return leaf.small or (abs(leaf.num) < WORD and leaf.den < WORD)
