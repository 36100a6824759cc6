"""A puzzle's solutions in the order of ease, each in its easiest grouping.

Work is bounded by counts of cards and of paths, so that the clock never changes what is shown.
"""

from collections.abc import Generator, Iterator
from itertools import islice, takewhile
from math import prod

from make24.game.difficulty import MAX_PATHS
from make24.game.effort import arranged, easiest_key, easiest_of, rank
from make24.game.regrouping import grafts, regrouped
from make24.model.canonical.form import canonical
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.solve import (
    distinct_solutions,
    every_tree,
    first_solution,
    plainest_trees,
    rule_stages,
    sorted_cards,
)

# A hand is small if all its paths can be looked at promptly.
MAX_SMALL_CARDS = 6
MAX_SLOW_CARDS = 4  # with extra operations, or with cards whose product is past _LARGE_PRODUCT
MAX_COMPARED = 20_000  # paths of a small hand
_LARGE_PRODUCT = 10**12

_PIECE = 5  # values in a piece of a large solution that is solved afresh
_SAMPLE = 250  # solutions of a large hand that are sorted first, however few are wanted
_BATCH = 2000  # and so many at a time after them


def easiest_solution(
    puzzle: Puzzle, deadline: Deadline = NO_DEADLINE, *, paths: list[Expr] | None = None
) -> Expr | None:
    """None if there is no solution. A rating's `paths` save the search, where they are complete."""
    if paths and len(paths) < MAX_PATHS and puzzle.rules.arithmetic and _is_small(puzzle):
        return easiest_of(paths, puzzle.rules)
    return easiest_of(easy_paths(puzzle, deadline), puzzle.rules)


def easy_paths(puzzle: Puzzle, deadline: Deadline) -> list[Expr]:
    """The paths that the easiest is chosen from, which are those of the plainest kind there is."""
    if puzzle.rules.extended:
        cards = sorted_cards(puzzle.numbers, puzzle.rules)
        for rules in rule_stages(puzzle.rules)[:-1]:
            if found := easy_paths(puzzle._replace(rules=rules), deadline):
                return found
        return plainest_paths(cards, puzzle, deadline)
    for rules in _plainest_first(puzzle.rules):
        plain = puzzle._replace(rules=rules)
        if not _is_small(plain):
            first = first_solution(puzzle, deadline)
            return [_eased(first, puzzle.rules, deadline)] if first else []
        try:
            if found := _fewest_cards(every_tree(plain, deadline), deadline):
                return found
        except Undecided:
            deadline.tick()
            if rules == puzzle.rules:  # the puzzle's own rules have the last word
                raise
    return []


def plainest_paths(table: list[Expr], puzzle: Puzzle, deadline: Deadline) -> list[Expr]:
    """Under extended rules, some of the paths from these values that add the fewest extras."""
    most = _BATCH if len(table) <= MAX_SLOW_CARDS else _SAMPLE if len(table) <= _PIECE else 1
    found: list[Expr] = []
    try:
        found.extend(islice(plainest_trees(table, puzzle, deadline), most))
    except Undecided:
        deadline.tick()
        if not found:
            raise
    return found


def easiest_first(puzzle: Puzzle, deadline: Deadline) -> Iterator[Expr]:
    """Every distinct solution. Those of a large hand are sorted a batch at a time."""
    easiest = easiest_solution(puzzle, deadline)
    if easiest is None:
        return
    yield easiest
    seen = {canonical(easiest, puzzle.rules.use_all)}
    for batch in _batches(puzzle, deadline):
        for solution in sorted(batch, key=easiest_key):
            if (form := canonical(solution, puzzle.rules.use_all)) not in seen:
                seen.add(form)
                yield solution


def simplest_solutions(puzzle: Puzzle, deadline: Deadline, most: int) -> tuple[list[Expr], bool]:
    """At most so many distinct solutions, easiest first, and whether there may be others."""
    found: list[Expr] = []
    try:
        found.extend(islice(easiest_first(puzzle, deadline), most + 1))
    except Undecided:
        if not found:
            raise
        return found, True
    return found[:most], len(found) > most


def _is_small(puzzle: Puzzle) -> bool:
    hand = puzzle.numbers
    if len(hand) <= MAX_SLOW_CARDS:
        return True
    size = prod(abs(number.numerator) + number.denominator for number in hand)
    return len(hand) <= MAX_SMALL_CARDS and puzzle.rules.arithmetic and size < _LARGE_PRODUCT


def _plainest_first(rules: Rules) -> Iterator[Rules]:
    """The rules for each kind of solution, in the order of ease."""
    for stage in rule_stages(rules):
        if not stage.whole:
            yield stage.but(whole=True)
        yield stage


def _fewest_cards(trees: Iterator[Expr], deadline: Deadline) -> list[Expr]:
    """The search gives the paths with the fewest cards first."""
    found = list(islice(trees, 1))
    try:
        found.extend(
            takewhile(lambda tree: tree.size == found[0].size, islice(trees, MAX_COMPARED))
        )
    except Undecided:
        deadline.tick()  # unless time is up, it was only a doubt about some other path
    return found


def _eased(tree: Expr, rules: Rules, deadline: Deadline) -> Expr:
    """A large hand's solution, with each small piece solved afresh until none gets easier."""
    plain = rules.only_arithmetic()
    tree = regrouped(tree, rules)
    while plain and rank(easier := _with_easier_pieces(tree, plain, deadline)) < rank(tree):
        tree = regrouped(easier, rules)
    return tree


def _with_easier_pieces(tree: Expr, rules: Rules, deadline: Deadline) -> Expr:
    if not (tree.op and tree.den):
        return tree
    left, right = (_with_easier_pieces(side, rules, deadline) for side in (tree.left, tree.right))
    tree, values = left.join(tree.op, right), [left, right]
    while len(values) < _PIECE and (steps := [value for value in values if value.op]):
        hardest = max(steps, key=lambda step: abs(step.num) + step.den)
        values.remove(hardest)
        values += hardest.left, hardest.right
    if not all(value.den for value in values):
        return tree
    piece = Puzzle(tuple(value.rational for value in values), tree.rational, rules)
    path = easiest_solution(piece, deadline) if _is_small(piece) else None
    return min(tree, next(grafts(path, values)), key=rank) if path else tree


def _batches(puzzle: Puzzle, deadline: Deadline) -> Iterator[list[Expr]]:
    """Between them they hold every solution, some of them many times over."""
    rules = puzzle.rules
    for kind in rule_stages(rules):
        plain = puzzle._replace(rules=kind)
        solutions = (arranged(path, rules) for path in every_tree(plain, deadline))
        if not kind.extended:  # or else the paths come with the fewest extras first, and will do
            if _is_small(plain) and not (yield from _batch(solutions, MAX_COMPARED)):
                continue
            solutions = (regrouped(tree, rules) for tree in distinct_solutions(plain, deadline))
        size = _SAMPLE
        while (yield from _batch(solutions, size)):
            size = _BATCH


def _batch(trees: Iterator[Expr], size: int) -> Generator[list[Expr], None, bool]:
    """Yield the next so many as one list, and return whether there may be more."""
    batch: list[Expr] = []
    try:
        batch.extend(islice(trees, size))
    except Undecided:
        yield batch  # what was found still stands
        raise
    yield batch
    return len(batch) == size
