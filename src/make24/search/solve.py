# cython: language_level=3
# Compiled because a hand of four is solved in a few microseconds.
"""One solution of a puzzle, or whether it has any: which searches are made, in what order."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from make24.model.canonical.cores import tidied
from make24.model.canonical.packed import PackedTree
from make24.model.cards import Hand, Number
from make24.model.errors import Undecided
from make24.model.expression import Expr, card
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD, Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.engines import Search, extended_search, start_search, tree_finder
from make24.search.hands import rule_stages, sorted_cards, usable_cards
from make24.search.kernel.modes import (
    ANY_TREE,
    WHOLE_TREE,
    WHOLE_TREE_IF_QUICK,
    Mode,
)
from make24.search.tidying import tidy, tidy_extended, tidy_packed

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

COMPILED = cython.compiled
# Up to here, whole steps are searched in full before fractions are.
_MAX_TIDY_CARDS = cython.declare(cython.int, 6)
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
            form = tidy_packed(packed, search, rules)
        else:
            tree: Expr = search.solution()
            form = tidy(tree, tidied(tree, rules.use_all), rules)
    search.close()
    return form


def _finder(cards: list[Expr], rules: Rules, deadline: Deadline) -> Callable[[Expr], Expr | None]:
    """Some solution for one goal after another."""
    stages = [stage for stage in rule_stages(rules) if not stage.extended]
    finders = [
        tree_finder(chosen, stage, deadline)
        for stage in stages
        for chosen in usable_cards(cards, stage)
    ]
    if rules.extended:
        finders.append(extended_search(cards, rules, deadline).some)
    return lambda goal: next(filter(None, (find(goal) for find in finders)), None)


def _extended_solution(puzzle: Puzzle, cards: list[Expr], deadline: Deadline) -> Expr | None:
    rules = puzzle.rules
    for plain in rule_stages(rules)[:-1]:
        if tree := first_solution(puzzle._replace(rules=plain), deadline):
            return tree
    tree = extended_search(cards, rules, deadline).best(card(puzzle.target))
    return None if tree is None else tidy_extended(tree, rules)
