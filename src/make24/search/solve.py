# cython: language_level=3
# Compiled because it runs once for each tree of a listing, and calls the canonical form directly.
"""Solving a puzzle: which searches are made, in what order, and how a solution is shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice
from typing import TYPE_CHECKING, Any

from make24.model.canonical.chains import grouped_left
from make24.model.canonical.cores import tidied
from make24.model.canonical.extras import reformed
from make24.model.canonical.form import canonical
from make24.model.canonical.packed import PackedTree
from make24.model.canonical.runs import left_to_right
from make24.model.cards import Hand, Number
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr, card
from make24.model.operators import BINARY
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD, Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.engines import Search, extended_search, start_search, tree_finder
from make24.search.kernel.modes import (
    ANY_TREE,
    EVERY_SOLUTION,
    EVERY_TREE,
    WHOLE_TREE,
    WHOLE_TREE_IF_QUICK,
    Mode,
)
from make24.search.seen import Seen

if TYPE_CHECKING:
    from make24.search.extended.search import ExtendedSearch

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

COMPILED = cython.compiled
MAX_POWER_CARDS = 6
MAX_EXTRA_CARDS = 6  # with ! sqrt neg join or point, unless the order is fixed
MAX_COUNTED_TREES = 5000
MAX_QUICK_CARDS = 4  # up to here even the solutions with powers are soon listed
# The work of a search is counted in trees of the kernel.
_PAIRS_PER_TREE = 10_000
_EXACT_TREE_WORK = 100
# Up to here, whole steps are searched in full before fractions are.
_MAX_TIDY_CARDS = cython.declare(cython.int, 6)
_MAX_UNDER_ANY_RULES = cython.declare(cython.int, min(MAX_POWER_CARDS, MAX_EXTRA_CARDS))
_STANDARD = cython.declare(object, STANDARD)  # it is told by its address, with no field looked up


def first_solution(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Expr | None:
    """A solution with as few cards, powers and fractions as can be, or None if there is none."""
    asked = puzzle.rules
    cards = sorted_cards(puzzle.numbers, asked)
    goal: Expr = card(puzzle.target)
    if asked is _STANDARD:  # which has one stage, and uses every card
        return _whole_steps_first(cards, goal, asked, deadline)
    if asked.extended:
        return _extended_solution(puzzle, cards, deadline)
    for rules in rule_stages(asked):
        doubt = None  # the last stage covers those before it, and so has the last word
        for chosen in usable_cards(cards, rules):
            try:
                tree = _whole_steps_first(chosen, goal, rules, deadline)
            except Undecided as error:
                deadline.tick()
                doubt = error
                continue
            if tree is not None:
                return tree
    if doubt:
        raise doubt
    return None


def is_solvable(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> bool:
    return can_reach(puzzle.numbers, puzzle.target, puzzle.rules, deadline)


@cython.ccall
def can_reach(hand: Hand, target: Number, rules: Rules, deadline: Deadline) -> bool:
    """The same for a loop over many hands, where making each Puzzle would be felt."""
    goal: Expr = card(target)
    cards = sorted_cards(hand, rules)
    if rules is not _STANDARD and rules.extended:
        return _finder(cards, rules, deadline)(goal) is not None
    for chosen in usable_cards(cards, rules):
        search: Search = start_search(chosen, goal, rules, deadline, ANY_TREE)
        is_found: cython.bint = search.advance()
        search.close()
        if is_found:
            return True
    return False


def reaches(
    hand: Hand, targets: Iterable[Number], rules: Rules, deadline: Deadline
) -> Iterator[bool | None]:
    """For each target, whether the hand reaches it, or None if that is undecided."""
    find = _finder(sorted_cards(hand, rules), rules, deadline)
    for target in targets:
        deadline.tick()
        try:
            reached = find(card(target)) is not None
        except Undecided:
            deadline.tick()
            yield None
        else:
            yield reached


def solutions_for(
    hand: Hand, targets: Iterable[Number], rules: Rules, deadline: Deadline = NO_DEADLINE
) -> tuple[dict[Number, Expr], list[Number]]:
    """From one search, a solution for each target that has one, and the targets left undecided.

    Each solution has as few extras as can be. Any other target is proved to be out of reach.
    """
    search = _extended(sorted_cards(hand, rules), rules, deadline)
    found, undecided = search.best_of_each(targets)
    return {target: _shown(tree, rules) for target, tree in found.items()}, undecided


def whole_numbers(hand: Hand, rules: Rules, deadline: Deadline = NO_DEADLINE) -> list[int]:
    """Every integer that the hand makes, in order. Raises Undecided if they cannot all be told."""
    values = _extended(sorted_cards(hand, rules), rules, deadline).values()
    return sorted({value.num for value in values if value.den == 1})


def every_tree(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Iterator[Expr]:
    """Solutions as they are found, in each of their groupings."""
    return trees_from(sorted_cards(puzzle.numbers, puzzle.rules), puzzle, deadline)


def trees_from(table: list[Expr], puzzle: Puzzle, deadline: Deadline) -> Iterator[Expr]:
    """The same, built on these expressions as they are. They may be irrational."""
    rules = puzzle.rules
    if rules.extended:
        yield from _extended(table, rules, deadline).trees(card(puzzle.target))
        return
    for chosen in usable_cards(table, rules):
        search: Search = start_search(chosen, card(puzzle.target), rules, deadline, EVERY_TREE)
        while (tree := search.next_tree()) is not None:
            yield tree


def plainest_trees(table: list[Expr], puzzle: Puzzle, deadline: Deadline) -> Iterator[Expr]:
    """Under extended rules, those of `trees_from` that add the fewest extras."""
    return _extended(table, puzzle.rules, deadline).plainest(card(puzzle.target))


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


def searchable(puzzle: Puzzle) -> Puzzle:
    """The puzzle without powers, if it has too many cards to be searched with them."""
    if len(puzzle.numbers) > MAX_POWER_CARDS:
        return puzzle._replace(rules=rule_stages(puzzle.rules)[0])
    return puzzle


@cython.ccall
def check_hand_size(size: cython.Py_ssize_t, rules: Rules) -> cython.int:
    """Refuse a hand that is too large to be searched under these rules."""
    if size <= _MAX_UNDER_ANY_RULES:
        return 0
    if size > MAX_POWER_CARDS and rules.powers:
        raise BadInput("search.too_many_for_powers", most=MAX_POWER_CARDS)
    if size > MAX_EXTRA_CARDS and rules.extended and not rules.ordered:
        extras = [op for op in rules.ops if op not in BINARY]
        raise BadInput("search.too_many_for_extras", ops=" ".join(extras), most=MAX_EXTRA_CARDS)
    return 0


@cython.ccall
def sorted_cards(hand: Hand, rules: Rules) -> list[Expr]:
    """The hand as a search takes it: sorted, unless the rules fix its order."""
    check_hand_size(len(hand), rules)
    cards: list[Any] = list(hand)
    if rules is _STANDARD or not rules.ordered:
        cards.sort()
    place: cython.Py_ssize_t
    for place in range(len(cards)):
        cards[place] = card(cards[place])
    return cards


@cython.ccall
def usable_cards(cards: list[Expr], rules: Rules) -> list[list[Expr]]:
    """The sets of cards that a solution may use, fewest first."""
    if rules is _STANDARD or rules.use_all:
        return [cards]
    return _subsets(cards)


@cython.ccall
def tidy(tree: Expr, form: Expr, rules: Rules) -> Expr:
    """A tidier form of a solution, unless that breaks the rules or spoils whole steps."""
    if (form.whole_steps or not tree.whole_steps) and (rules is _STANDARD or _obeys(form, rules)):
        return form
    form = grouped_left(tree)
    return form if (form.whole_steps or not tree.whole_steps) and _obeys(form, rules) else tree


@cython.ccall
def rule_stages(rules: Rules) -> tuple[Rules, ...]:
    """The rules to search under in turn: + - * / alone, which is quick, before anything more."""
    plain = None if rules.arithmetic or rules.ordered else rules.only_arithmetic()
    return (rules,) if plain is None else (plain, rules)


@cython.cfunc
def _whole_steps_first(
    cards: list[Expr], goal: Expr, rules: Rules, deadline: Deadline
) -> Expr | None:
    if not rules.whole:
        mode = WHOLE_TREE_IF_QUICK if len(cards) > _MAX_TIDY_CARDS else WHOLE_TREE
        try:
            if (tree := _first_tidied(cards, goal, rules, deadline, mode)) is not None:
                return tree
        except Undecided:
            deadline.tick()
    return _first_tidied(cards, goal, rules, deadline, ANY_TREE)


@cython.cfunc
def _first_tidied(
    cards: list[Expr], goal: Expr, rules: Rules, deadline: Deadline, mode: Mode
) -> Expr | None:
    form: Expr | None = None
    search: Search = start_search(cards, goal, rules, deadline, mode)
    if search.advance():
        packed: PackedTree | None = search.packed_solution()
        if packed is not None and packed.is_form:
            form = _unpacked(packed, search, rules)
        else:
            tree: Expr = search.solution()
            form = tidy(tree, tidied(tree, rules.use_all), rules)
    search.close()
    return form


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
            return _unpacked(packed, search, rules) if seen.adds(packed.text) else None
        if not seen.adds_key(packed.text):
            return None
    tree: Expr = search.solution()
    form: Expr = canonical(tree, rules.use_all)
    return tidy(tree, form, rules) if seen.adds(form.infix()) else None


@cython.cfunc
def _unpacked(packed: PackedTree, search: Search, rules: Rules) -> Expr:
    """As `tidy`, but the search's own tree is built only if the form may not do."""
    form: Expr = packed.form()
    return form if form.whole_steps and rules is _STANDARD else tidy(search.solution(), form, rules)


def _finder(cards: list[Expr], rules: Rules, deadline: Deadline) -> Callable[[Expr], Expr | None]:
    """Some solution for one goal after another."""
    stages = [stage for stage in rule_stages(rules) if not stage.extended]
    finders = [
        tree_finder(chosen, stage, deadline)
        for stage in stages
        for chosen in usable_cards(cards, stage)
    ]
    if rules.extended:
        finders.append(_extended(cards, rules, deadline).some)
    return lambda goal: next(filter(None, (find(goal) for find in finders)), None)


def _extended(cards: list[Expr], rules: Rules, deadline: Deadline) -> ExtendedSearch:
    return extended_search(usable_cards(cards, rules), rules, deadline)


def _extended_solution(puzzle: Puzzle, cards: list[Expr], deadline: Deadline) -> Expr | None:
    rules = puzzle.rules
    for plain in rule_stages(rules)[:-1]:
        if tree := first_solution(puzzle._replace(rules=plain), deadline):
            return tree
    tree = _extended(cards, rules, deadline).best(card(puzzle.target))
    return None if tree is None else _shown(tree, rules)


def _shown(tree: Expr, rules: Rules) -> Expr:
    """A solution of the extended search, as it reads best."""
    if rules.ordered:
        return left_to_right(tree, rules)
    form = tidy(tree, reformed(tree, rules.use_all, tidied), rules)
    return form if form.extras() <= tree.extras() else tree


def _distinct_of(trees: Iterator[Expr], rules: Rules) -> Iterator[Expr]:
    seen: Seen = Seen()
    for tree in trees:
        if seen.adds(canonical(tree, rules.use_all).infix()):
            yield _shown(tree, rules)


def _subsets(cards: list[Expr]) -> list[list[Expr]]:
    sizes = range(1, len(cards) + 1)
    return [list(part) for size in sizes for part in dict.fromkeys(combinations(cards, size))]


@cython.cfunc
def _obeys(form: Expr, rules: Rules) -> cython.bint:
    try:
        return form.obeys(rules)
    except Undecided:
        return False
