"""A puzzle's solutions in the order of ease, each in its easiest grouping.

Work is bounded by counts of cards and of paths, so that the clock never changes what is shown.
"""

from collections.abc import Generator, Iterator
from itertools import groupby, islice, takewhile

from make24.game.effort import arranged, easiest_key, easiest_of, rank
from make24.game.regrouping import grafts, regrouped
from make24.model.canonical.form import canonical
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.hands import MAX_QUICK_CARDS, is_small, rule_stages, sorted_cards
from make24.search.listing import every_tree, plainest_trees, solutions_with_work
from make24.search.seen import Seen
from make24.search.solve import first_solution

MAX_COMPARED = 20_000  # paths of a small hand

_PIECE = 5  # values in a piece of a large solution that is solved afresh
_SAMPLE = 250  # trees' worth of work for a large hand's first batch; each later one gets double
_MOST_WORK = 10**9
_BATCH = 2000  # solutions in a batch, at most

# What a search has come upon: a tree, or None for a repeat, and the work that it took.
Finds = Iterator[tuple[Expr | None, float]]


def easiest_solution(
    puzzle: Puzzle, deadline: Deadline = NO_DEADLINE, *, paths: list[Expr] | None = None
) -> Expr | None:
    """None if there is no solution. `paths`, if every one is to hand, save the search."""
    if paths and is_small(puzzle):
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
        if not is_small(plain):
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
    most = _BATCH if len(table) <= MAX_QUICK_CARDS else _SAMPLE if len(table) <= _PIECE else 1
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
    return filter(None, _listing(puzzle, deadline))


def simplest_solutions(puzzle: Puzzle, deadline: Deadline, most: int) -> tuple[list[Expr], bool]:
    """At most so many distinct solutions, easiest first, and whether there may be others."""
    found: list[Expr] = []
    try:
        for solution in _listing(puzzle, deadline):
            if len(found) == most:
                return found, True
            if solution is not None:
                found.append(solution)
    except Undecided:
        if not found:
            raise
        return found, True
    return found, False


def _listing(puzzle: Puzzle, deadline: Deadline) -> Iterator[Expr | None]:
    """The distinct solutions, with None before each batch that may take long to find."""
    rules, seen = puzzle.rules, Seen()
    easiest = easiest_solution(puzzle, deadline)
    if easiest is None:
        return
    yield easiest
    seen.adds(canonical(easiest, rules.use_all).infix())
    for batch in _batches(puzzle, deadline):
        if batch is None:
            yield None
            continue
        # A few are often all that is wanted, so those that tie are written out only in their turn.
        for _, tied in groupby(sorted(batch, key=rank), key=rank):
            for solution in sorted([arranged(tree, rules) for tree in tied], key=easiest_key):
                if seen.adds(canonical(solution, rules.use_all).infix()):
                    yield solution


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
    path = easiest_solution(piece, deadline) if is_small(piece) else None
    return min(tree, next(grafts(path, values)), key=rank) if path else tree


def _batches(puzzle: Puzzle, deadline: Deadline) -> Iterator[list[Expr] | None]:
    """Between them they hold every solution, some of them many times over.

    A large hand's batches end by their work. So a few solutions take at most about twice as long as
    the search takes to find them, however far apart they lie.
    """
    for kind in rule_stages(puzzle.rules):
        plain = puzzle._replace(rules=kind)
        if not kind.extended and is_small(plain):
            paths = ((path, 1) for path in every_tree(plain, deadline))
            if not (yield from _batch(paths, MAX_COMPARED, MAX_COMPARED)):
                continue
        finds, budget, has_more = _finds(plain, puzzle.rules, deadline), _SAMPLE, True
        while has_more:
            yield None
            has_more = yield from _batch(finds, _BATCH, budget)
            budget = min(2 * budget, _MOST_WORK)


def _finds(plain: Puzzle, rules: Rules, deadline: Deadline) -> Finds:
    if plain.rules.extended:  # the paths come with the fewest extras first, and will do
        return ((arranged(path, rules), 1) for path in every_tree(plain, deadline))
    finds = solutions_with_work(plain, deadline)
    return ((tree and regrouped(tree, rules), work) for tree, work in finds)


def _batch(finds: Finds, size: int, budget: float) -> Generator[list[Expr], None, bool]:
    """Yield the next trees as one list, and return whether there may be more."""
    batch: list[Expr] = []
    try:
        for tree, work in finds:
            if tree is not None:
                batch.append(tree)
            budget -= work
            if len(batch) == size or budget <= 0:
                break
    except Undecided:
        yield batch  # what was found still stands
        raise
    yield batch
    return len(batch) == size or budget <= 0
