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

_WORD = cython.declare(cython.double, WORD * 0.999)  # leaves room for rounding in `fits_kernel`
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
    return next(every_tree(hand, target, rules, watch, False), None) is not None


def every_tree(
    hand: Hand, target: Number, rules: Rules, watch: Watch = FOREVER, regrouped: bool = True
) -> Iterator[Expr]:
    """Solutions as they are found. With `regrouped`, each order of working is there."""
    goal: Expr = card(target)
    for part in choices(laid_out(hand, rules), rules):
        trees: Trees = _trees(part, goal, rules, watch, rules.whole, regrouped)
        if trees.kernel is not None:
            trees.kernel.prune = False
        try:
            while (tree := trees.next()) is not None:
                yield tree
        finally:
            trees.close()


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
    others: Any

    @cython.cfunc
    def next(self) -> Expr | None:
        if self.kernel is None:
            return next(self.others or iter(()), None)
        tree = self.kernel.next_tree()
        if tree is None:
            self.close()
        return tree

    @cython.cfunc
    def hurry(self) -> cython.int:
        """Give up early: these solutions would be nicer, but others will do."""
        if self.kernel is None:
            self.others = None
        else:
            self.kernel.patience = self.kernel.sets.work + 400_000
        return 0

    @cython.cfunc
    def close(self) -> cython.int:
        if self.kernel is not None and self.kernel.sets.room < 500_000:
            _idle.append(self.kernel)
        self.kernel = None
        return 0


@cython.cfunc
def _trees(
    cards: list[Expr], goal: Expr, rules: Any, watch: Any, whole: cython.bint, every: cython.bint
) -> Trees:
    trees: Trees = Trees.__new__(Trees)
    trees.kernel = trees.others = None
    if len(cards) == 1:
        trees.others = iter(cards if goal.same_value(cards[0]) else ())
    elif whole and (goal.den != 1 or goal.sign < 0 or (goal.sign == 0 and rules.positive)):
        pass  # the last step could not be whole
    elif rules.powers or not fits_kernel(cards, goal):
        from make24.search.exact import ExactSearch

        trees.others = ExactSearch(cards, rules.but(whole=whole), watch).trees(goal)
    elif abs(goal.num) < WORD and goal.den < WORD:  # or else it is out of these cards' reach
        kernel: Kernel = idle_kernel(rules, watch)
        kernel.deal(cards, goal, whole, every)
        trees.kernel = kernel
    return trees


@cython.ccall
def idle_kernel(rules: Any, watch: Any) -> Kernel:
    kernel: Kernel
    try:
        kernel = _idle.pop()
    except IndexError:
        kernel = Kernel()
    kernel.obey(rules, watch)
    return kernel


@cython.ccall
def fits_kernel(cards: list[Expr], goal: Expr | None) -> cython.bint:
    """Whether every value that matters fits a word.

    Top and bottom of a value are at most the product of its leaves' weights. Either that is small
    for the cards together, and then a larger need cannot be met; or it is small for any half of
    the leaves, which is all that the kernel stores.
    """
    product: cython.double = 1
    for leaf in cards:
        product *= _weight(leaf)
    if product < _WORD or goal is None:
        return product < _WORD
    weights = sorted([_weight(leaf) for leaf in [*cards, goal]], reverse=True)
    product = 1
    for weight in weights[: len(weights) // 2]:
        product *= weight
    return product < _WORD


@cython.cfunc
def _weight(leaf: Expr) -> cython.double:
    """|p| + q for the fraction p/q."""
    if leaf.den == 1:
        return abs(leaf.near) + 1
    return min(abs(leaf.num) + leaf.den, WORD)
