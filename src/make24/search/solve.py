# cython: language_level=3
"""Which of a puzzle's solutions are shown, and in what form."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from make24.model.canonical.chains import grouped_left
from make24.model.canonical.cores import tidied
from make24.model.canonical.form import canonical
from make24.model.cards import Hand
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr, card
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD, Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.engines import Trees, trees_of

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

COMPILED = cython.compiled
MAX_POWER_CARDS = 6
MAX_TIDY_CARDS = 6  # up to here whole steps are searched in full before fractions are


def first_solution(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Expr | None:
    """A solution with as few cards, powers and fractions as can be, or None if there is none."""
    hand, target, rules = puzzle.numbers, puzzle.target, puzzle.rules
    cards = laid_out(hand, rules)
    goal: Expr = card(target)
    if not rules.arithmetic and (plainer := rules.only_arithmetic()):
        try:
            if tree := first_solution(puzzle._replace(rules=plainer), deadline):
                return tree
        except Undecided:
            deadline.tick()  # unless time is up, the search with powers has the last word
    doubt = None
    for part in choices(cards, rules):
        try:
            tree = _first(part, goal, rules, deadline)
        except Undecided as error:
            deadline.tick()
            doubt = error
            continue
        if tree is not None:
            return tidy(tree, tidied(tree, rules.use_all), rules)
    if doubt:
        raise doubt
    return None


def is_solvable(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> bool:
    """The same question, when any solution will do."""
    hand, target, rules = puzzle.numbers, puzzle.target, puzzle.rules
    for part in choices(laid_out(hand, rules), rules):
        trees: Trees = trees_of(part, card(target), rules, deadline, rules.whole, False)
        if trees.next() is not None:
            trees.close()
            return True
    return False


def every_tree(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Iterator[Expr]:
    """Solutions as they are found, in each of their groupings."""
    hand, target, rules = puzzle.numbers, puzzle.target, puzzle.rules
    for part in choices(laid_out(hand, rules), rules):
        trees: Trees = trees_of(part, card(target), rules, deadline, rules.whole, True)
        trees.keep_repeats()
        while (tree := trees.next()) is not None:
            yield tree


def distinct_solutions(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Iterator[Expr]:
    """One expression for each distinct solution, found as it is asked for."""
    hand, target, rules = puzzle.numbers, puzzle.target, puzzle.rules
    return _distinct(laid_out(hand, rules), card(target), rules, deadline)


def _distinct(cards: list[Expr], goal: Expr, rules: Rules, deadline: Deadline) -> Iterator[Expr]:
    seen: set[str] = set()
    keep_spares: cython.bint = rules.use_all
    for part in choices(cards, rules):
        trees: Trees = trees_of(part, goal, rules, deadline, rules.whole, True)
        while (tree := trees.next()) is not None:
            form: Expr = canonical(tree, keep_spares)
            if form.infix() not in seen:
                seen.add(form.infix())
                yield tidy(tree, form, rules)


@cython.ccall
def laid_out(hand: Hand, rules: Any) -> list[Expr]:
    if rules.powers and len(hand) > MAX_POWER_CARDS:
        raise BadInput(f"with power or root, a hand may have at most {MAX_POWER_CARDS} numbers")
    cards: list[Any] = sorted(hand)
    place: cython.Py_ssize_t
    for place in range(len(cards)):
        cards[place] = card(cards[place])
    return cards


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
    """A tidier form of a solution, unless that breaks the rules or spoils whole steps."""
    if (form.whole_steps or not tree.whole_steps) and (rules is STANDARD or _obeys(form, rules)):
        return form
    form = grouped_left(tree)
    return form if (form.whole_steps or not tree.whole_steps) and _obeys(form, rules) else tree


@cython.cfunc
def _obeys(form: Expr, rules: Any) -> cython.bint:
    try:
        return form.obeys(rules)
    except Undecided:
        return False


@cython.cfunc
def _first(cards: list[Expr], goal: Expr, rules: Any, deadline: Any) -> Expr | None:
    trees: Trees
    whole: cython.bint = rules.whole
    if not whole:
        trees = trees_of(cards, goal, rules, deadline, True, False)
        if len(cards) > MAX_TIDY_CARDS:
            trees.hurry()
        try:
            if (tree := trees.next()) is not None:
                trees.close()
                return tree
        except Undecided:
            deadline.tick()
    trees = trees_of(cards, goal, rules, deadline, whole, False)
    tree = trees.next()
    trees.close()
    return tree
