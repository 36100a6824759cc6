# cython: language_level=3
"""Which search a puzzle goes to: the kernel where it can, and the exact search where it must."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from make24.model.expression import Expr
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.kernel.rebuild import Tracer
from make24.search.kernel.value_sets import WORD

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

_WORD = cython.declare(cython.double, WORD * 0.999)  # leaves room for rounding in `values_fit`
_idle = cython.declare(list[Tracer], [])  # not in use; pop and append are atomic


@cython.no_gc
@cython.freelist(4)
@cython.cclass
class Trees:
    """The solutions that use just these cards, from whichever search suits them."""

    if TYPE_CHECKING:
        tracer: Tracer | None
        others: Any  # the solutions still to come from elsewhere
        fallback: Any  # the puzzle, if the exact search must make up for an overflow in the kernel

    def next(self) -> Expr | None:
        if self.tracer is not None:
            tree = self.tracer.next_tree()
            if tree is not None:
                return tree
            if self.fallback and self.tracer.sets.overflowed:
                self.others = _exact_trees(*self.fallback)
            self.close()
        return None if self.others is None else next(self.others, None)

    def hurry(self) -> cython.int:
        """Give up early: these solutions would be nicer, but others will do."""
        self.others = self.fallback = None
        if self.tracer is not None:
            self.tracer.kernel.patience = self.tracer.sets.work + 400_000
        return 0

    def keep_repeats(self) -> cython.int:
        """Give every grouping, even of one solution."""
        if self.tracer is not None:
            self.tracer.prune = False
        return 0

    def close(self) -> cython.int:
        if self.tracer is not None:
            _release(self.tracer)
        self.tracer = None
        return 0


def trees_of(
    cards: list[Expr], goal: Expr, rules: Any, deadline: Any, whole: cython.bint, every: cython.bint
) -> Trees:
    trees: Trees = Trees.__new__(Trees)
    trees.tracer = trees.others = trees.fallback = None
    if len(cards) == 1:
        trees.others = iter(cards if goal.same_value(cards[0]) else ())
        return trees
    if whole and not goal.is_whole(rules.positive):
        return trees  # the last step could not be whole
    # Where every value of the cards fits a word, a need that does not could never be met.
    sure: cython.bint = values_fit(cards)
    if rules.arithmetic and _fits(goal) and (sure or all([_fits(leaf) for leaf in cards])):
        tracer: Tracer = _idle_tracer(rules, deadline)
        tracer.deal(cards, goal, whole, every)
        trees.tracer = tracer
        trees.fallback = None if sure else (cards, goal, rules, deadline, whole)
    elif not rules.arithmetic or not sure:
        trees.others = _exact_trees(cards, goal, rules, deadline, whole)
    return trees


def _exact_trees(
    cards: list[Expr], goal: Expr, rules: Rules, deadline: Deadline, whole: bool
) -> Iterator[Expr]:
    from make24.search.exact.search import ExactSearch

    return ExactSearch(cards, rules.but(whole=whole), deadline).trees(goal)


def nearest_in_kernel(
    cards: list[Expr], aim: float, rules: Rules, deadline: Deadline
) -> list[Expr]:
    tracer: Tracer = _idle_tracer(rules, deadline)
    trees = tracer.nearest(cards, aim)
    _release(tracer)
    return trees


@cython.cfunc
def _release(tracer: Tracer) -> cython.int:
    if tracer.sets.room < 500_000:  # a larger one gives its memory back
        _idle.append(tracer)
    return 0


@cython.cfunc
def _idle_tracer(rules: Any, deadline: Any) -> Tracer:
    tracer: Tracer
    try:
        tracer = _idle.pop()
    except IndexError:
        tracer = Tracer()
    tracer.kernel.obey(rules, deadline)
    return tracer


@cython.ccall
def values_fit(cards: list[Expr]) -> cython.bint:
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
