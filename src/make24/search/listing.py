# cython: language_level=3
# Compiled because it runs once for each tree, and calls the canonical form directly.
"""All of a puzzle's solutions: every tree, or one for each distinct solution."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from make24.model.canonical.form import canonical
from make24.model.canonical.packed import PackedTree
from make24.model.errors import Undecided
from make24.model.expression import Expr, card
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.engines import Search, extended_search, start_search
from make24.search.hands import MAX_QUICK_CARDS, rule_stages, sorted_cards, usable_cards
from make24.search.kernel.modes import (
    EVERY_SOLUTION,
    EVERY_TREE,
)
from make24.search.seen import Seen
from make24.search.solve import is_solvable
from make24.search.tidying import tidy, tidy_extended, tidy_packed

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_COUNTED_TREES = 5000
# The work of a search is counted in trees of the kernel.
_PAIRS_PER_TREE = 10_000
_EXACT_TREE_WORK = 100


def every_tree(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Iterator[Expr]:
    """Solutions as they are found, in each of their groupings."""
    return trees_from(sorted_cards(puzzle.numbers, puzzle.rules), puzzle, deadline)


def trees_from(table: list[Expr], puzzle: Puzzle, deadline: Deadline) -> Iterator[Expr]:
    """The same, built on these expressions as they are. They may be irrational."""
    rules = puzzle.rules
    if rules.extended:
        yield from extended_search(table, rules, deadline).trees(card(puzzle.target))
        return
    for chosen in usable_cards(table, rules):
        search: Search = start_search(chosen, card(puzzle.target), rules, deadline, EVERY_TREE)
        while (tree := search.next_tree()) is not None:
            yield tree


def spread_trees(puzzle: Puzzle, most: int, deadline: Deadline) -> tuple[list[Expr], int]:
    """Under + - * /, fewer than `most` trees, evenly spread over them all. Each stands for so many.

    The first trees alone would all come from one corner of the search.
    """
    rules, goal = puzzle.rules, card(puzzle.target)
    trees: list[Expr] = []
    count: cython.longlong = 0
    stride: cython.longlong = 1
    for chosen in usable_cards(sorted_cards(puzzle.numbers, rules), rules):
        search: Search = start_search(chosen, goal, rules, deadline, EVERY_TREE)
        while search.advance():
            if count % stride == 0:
                trees.append(search.solution())
                if len(trees) == most:
                    trees, stride = trees[::2], 2 * stride
            count += 1
    return trees, stride


def plainest_trees(table: list[Expr], puzzle: Puzzle, deadline: Deadline) -> Iterator[Expr]:
    """Under extended rules, those of `trees_from` that add the fewest extras."""
    return extended_search(table, puzzle.rules, deadline).plainest(card(puzzle.target))


def distinct_solutions(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Iterator[Expr]:
    """One expression for each distinct solution, found as it is asked for."""
    rules = puzzle.rules
    if rules.extended:
        sorted_cards(puzzle.numbers, rules)  # a hand that is too large is refused at once
        return _distinct_of(every_tree(puzzle, deadline), rules)
    return _distinct(sorted_cards(puzzle.numbers, rules), card(puzzle.target), rules, deadline)


def solutions_with_work(puzzle: Puzzle, deadline: Deadline) -> Iterator[tuple[Expr | None, float]]:
    """For each tree, its solution or None for a repeat, and the work that it took to find.

    So a caller can stop by a count, however rare new solutions are. The rules are not extended.
    """
    rules, seen = puzzle.rules, Seen()
    for chosen in usable_cards(sorted_cards(puzzle.numbers, rules), rules):
        search: Search = start_search(chosen, card(puzzle.target), rules, deadline, EVERY_SOLUTION)
        pairs = 0
        while search.advance():
            work: float = _EXACT_TREE_WORK
            if search.kernel is not None:
                earlier, pairs = pairs, search.kernel.work()
                work = 1 + (pairs - earlier) / _PAIRS_PER_TREE
            yield _if_unseen(search, seen, rules), work


def solution_count(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> int:
    """How many distinct solutions there are. With extras they may be too many, and so Undecided."""
    rules = puzzle.rules
    if not rules.extended:
        seen: Seen = Seen()
        goal: Expr = card(puzzle.target)
        count: cython.Py_ssize_t = 0
        for chosen in usable_cards(sorted_cards(puzzle.numbers, rules), rules):
            search: Search = start_search(chosen, goal, rules, deadline, EVERY_SOLUTION)
            while search.advance():
                count += _if_unseen(search, seen, rules) is not None
        return count
    trees = list(islice(every_tree(puzzle, deadline), MAX_COUNTED_TREES + 1))
    if len(trees) > MAX_COUNTED_TREES:
        raise Undecided("search.too_many_to_count", most=MAX_COUNTED_TREES)
    return len({canonical(tree, puzzle.rules.use_all) for tree in trees})


def quickest_solvable(puzzle: Puzzle, deadline: Deadline) -> Puzzle:
    """The puzzle without powers, if they would make a listing long and it can do without them."""
    if len(puzzle.numbers) <= MAX_QUICK_CARDS:
        return puzzle
    for rules in rule_stages(puzzle.rules)[:-1]:
        if is_solvable(plainer := puzzle._replace(rules=rules), deadline):
            return plainer
    return puzzle


def _distinct(cards: list[Expr], goal: Expr, rules: Rules, deadline: Deadline) -> Iterator[Expr]:
    seen: Seen = Seen()
    for chosen in usable_cards(cards, rules):
        search: Search = start_search(chosen, goal, rules, deadline, EVERY_SOLUTION)
        try:
            while search.advance():
                if (solution := _if_unseen(search, seen, rules)) is not None:
                    yield solution
        finally:  # a caller that stops early hands the kernel on too
            search.close()


@cython.cfunc
def _if_unseen(search: Search, seen: Seen, rules: Rules) -> Expr | None:
    """The search's solution as it is shown, or None if it is a repeat."""
    packed: PackedTree | None = search.packed_solution()
    if packed is not None:
        if packed.is_form:
            return tidy_packed(packed, search, rules) if seen.adds(packed.text) else None
        if not seen.adds_key(packed.text):
            return None
    tree: Expr = search.solution()
    form: Expr = canonical(tree, rules.use_all)
    return tidy(tree, form, rules) if seen.adds(form.infix()) else None


def _distinct_of(trees: Iterator[Expr], rules: Rules) -> Iterator[Expr]:
    seen: Seen = Seen()
    for tree in trees:
        if seen.adds(canonical(tree, rules.use_all).infix()):
            yield tidy_extended(tree, rules)
