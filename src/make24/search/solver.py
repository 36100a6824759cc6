# cython: language_level=3
"""Which search a puzzle goes to, and which of its solutions is shown."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import cython

from make24.cards import Hand, Number
from make24.errors import BadInput, Undecided
from make24.expr import Expr, card
from make24.rules import STANDARD, Rules
from make24.search.forms import canonical, leaning
from make24.search.kernel import Kernel
from make24.search.sets import WORD
from make24.search.watch import FOREVER, Watch

COMPILED = cython.compiled
MAX_POWER_CARDS = 6
MAX_TIDY_CARDS = 6  # up to here whole steps are searched in full before fractions are

_WORD = cython.declare(cython.double, WORD * 0.999)  # leaves room for rounding in `values_fit`
_idle = cython.declare(list[Kernel], [])  # kernels not in use; pop and append are atomic


def first_solution(hand: Hand, target: Number, rules: Rules, watch: Watch = FOREVER) -> Expr | None:
    """A solution with as few cards, powers and fractions as can be, or None if there is none."""
    cards = laid_out(hand, rules)
    goal: Expr = card(target)
    if rules.powers and (plainer := rules.without_powers()):
        try:
            if tree := first_solution(hand, target, plainer, watch):
                return tree
        except Undecided:
            watch.tick()  # unless time is up, the search with powers has the last word
    doubt = None
    for part in choices(cards, rules):
        try:
            tree = _first(part, goal, rules, watch)
        except Undecided as error:
            watch.tick()
            doubt = error
            continue
        if tree is not None:
            return tidy(tree, canonical(tree, rules.use_all), rules)
    if doubt:
        raise doubt
    return None


def is_solvable(hand: Hand, target: Number, rules: Rules, watch: Watch = FOREVER) -> bool:
    """The same question, when any solution will do."""
    for part in choices(laid_out(hand, rules), rules):
        trees: Trees = _trees(part, card(target), rules, watch, rules.whole, False)
        if trees.next() is not None:
            trees.close()
            return True
    return False


def every_tree(hand: Hand, target: Number, rules: Rules, watch: Watch = FOREVER) -> Iterator[Expr]:
    """Solutions as they are found, in each of their groupings."""
    for part in choices(laid_out(hand, rules), rules):
        trees: Trees = _trees(part, card(target), rules, watch, rules.whole, True)
        if trees.kernel is not None:
            trees.kernel.prune = False
        while (tree := trees.next()) is not None:
            yield tree


def distinct_solutions(
    hand: Hand, target: Number, rules: Rules, watch: Watch = FOREVER
) -> Iterator[Expr]:
    """One expression for each distinct solution, found as it is asked for."""
    return _distinct(laid_out(hand, rules), card(target), rules, watch)


def _distinct(cards: list[Expr], goal: Expr, rules: Rules, watch: Watch) -> Iterator[Expr]:
    seen: set[str] = set()
    keep_spares: cython.bint = rules.use_all
    for part in choices(cards, rules):
        trees: Trees = _trees(part, goal, rules, watch, rules.whole, True)
        while (tree := trees.next()) is not None:
            form: Expr = canonical(tree, keep_spares)
            if form.infix() not in seen:
                seen.add(form.infix())
                yield tidy(tree, form, rules)


@cython.ccall
def laid_out(hand: Hand, rules: Any) -> list[Expr]:
    if rules.powers and len(hand) > MAX_POWER_CARDS:
        raise BadInput(f"with power or root, a hand may have at most {MAX_POWER_CARDS} numbers")
    return [card(number) for number in sorted(hand)]


@cython.ccall
def choices(cards: list[Expr], rules: Any) -> list[list[Expr]]:
    """The sets of cards that a solution may use, fewest first."""
    if rules.use_all:
        return [cards]
    return _subsets(cards)


def _subsets(cards: list[Expr]) -> list[list[Expr]]:
    sizes = range(1, len(cards) + 1)
    return [list(part) for size in sizes for part in dict.fromkeys(combinations(cards, size))]


@cython.ccall
def tidy(tree: Expr, form: Expr, rules: Any) -> Expr:
    """The canonical form of a solution, unless it breaks the rules or spoils whole steps."""
    if (form.whole or not tree.whole) and (rules is STANDARD or _obeys(form, rules)):
        return form
    form = leaning(tree)
    return form if (form.whole or not tree.whole) and _obeys(form, rules) else tree


@cython.cfunc
def _obeys(form: Expr, rules: Any) -> cython.bint:
    try:
        return form.obeys(rules)
    except Undecided:
        return False


@cython.cfunc
def _first(cards: list[Expr], goal: Expr, rules: Any, watch: Any) -> Expr | None:
    trees: Trees
    whole: cython.bint = rules.whole
    if not whole:
        trees = _trees(cards, goal, rules, watch, True, False)
        if len(cards) > MAX_TIDY_CARDS:
            trees.hurry()
        try:
            if (tree := trees.next()) is not None:
                trees.close()
                return tree
        except Undecided:
            watch.tick()
    trees = _trees(cards, goal, rules, watch, whole, False)
    tree = trees.next()
    trees.close()
    return tree


@cython.final
@cython.no_gc
@cython.freelist(4)
@cython.cclass
class Trees:
    """The solutions that use just these cards, from whichever search suits them."""

    kernel: Kernel | None
    others: Any  # the solutions still to come from elsewhere
    fallback: Any  # the puzzle, if the exact search must make up for an overflow in the kernel

    @cython.cfunc
    def next(self) -> Expr | None:
        if self.kernel is not None:
            tree = self.kernel.next_tree()
            if tree is not None:
                return tree
            if self.fallback and self.kernel.sets.overflowed:
                self.others = _exact_trees(*self.fallback)
            self.close()
        return None if self.others is None else next(self.others, None)

    @cython.cfunc
    def hurry(self) -> cython.int:
        """Give up early: these solutions would be nicer, but others will do."""
        self.others = self.fallback = None
        if self.kernel is not None:
            self.kernel.patience = self.kernel.sets.work + 400_000
        return 0

    @cython.cfunc
    def close(self) -> cython.int:
        if self.kernel is not None:
            _release(self.kernel)
        self.kernel = None
        return 0


@cython.cfunc
def _trees(
    cards: list[Expr], goal: Expr, rules: Any, watch: Any, whole: cython.bint, every: cython.bint
) -> Trees:
    trees: Trees = Trees.__new__(Trees)
    trees.kernel = trees.others = trees.fallback = None
    if len(cards) == 1:
        trees.others = iter(cards if goal.same_value(cards[0]) else ())
        return trees
    if whole and (goal.den != 1 or goal.sign < 0 or (goal.sign == 0 and rules.positive)):
        return trees  # the last step could not be whole
    # Where every value of the cards fits a word, a need that does not could never be met.
    sure: cython.bint = values_fit(cards)
    if not rules.powers and _fits(goal) and (sure or all([_fits(leaf) for leaf in cards])):
        kernel: Kernel = _idle_kernel(rules, watch)
        kernel.deal(cards, goal, whole, every)
        trees.kernel = kernel
        trees.fallback = None if sure else (cards, goal, rules, watch, whole)
    elif rules.powers or not sure:
        trees.others = _exact_trees(cards, goal, rules, watch, whole)
    return trees


def _exact_trees(
    cards: list[Expr], goal: Expr, rules: Rules, watch: Watch, whole: bool
) -> Iterator[Expr]:
    from make24.search.exact import ExactSearch

    return ExactSearch(cards, rules.but(whole=whole), watch).trees(goal)


def nearest_in_kernel(cards: list[Expr], aim: float, rules: Rules, watch: Watch) -> list[Expr]:
    kernel: Kernel = _idle_kernel(rules, watch)
    trees = kernel.nearest(cards, aim)
    _release(kernel)
    return trees


@cython.cfunc
def _release(kernel: Kernel) -> cython.int:
    if kernel.sets.room < 500_000:  # a larger one gives its memory back
        _idle.append(kernel)
    return 0


@cython.cfunc
def _idle_kernel(rules: Any, watch: Any) -> Kernel:
    kernel: Kernel
    try:
        kernel = _idle.pop()
    except IndexError:
        kernel = Kernel()
    kernel.obey(rules, watch)
    return kernel


@cython.ccall
def values_fit(cards: list[Expr]) -> cython.bint:
    """Whether `reach(cards)` is well inside a word."""
    product: cython.double = 1
    for leaf in cards:
        product *= abs(leaf.near) + 1 if leaf.small else min(abs(leaf.num) + leaf.den, WORD)
    return product < _WORD


@cython.cfunc
def _fits(leaf: Expr) -> cython.bint:
    return leaf.small or (abs(leaf.num) < WORD and leaf.den < WORD)
