"""Solutions in order, simplest first."""

from collections.abc import Iterable, Iterator
from itertools import islice

from make24.game.difficulty import COST_PLACES, path_cost
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.operators import ARITHMETIC, DIVIDE, OPERATORS
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline
from make24.search.solve import distinct_solutions

_LEAST_SAMPLE = 250  # solutions to choose the simplest from, however few are wanted
_SAMPLE_EACH = 5  # for each one that is wanted
_BATCH = 20_000
_BEYOND_ARITHMETIC = [op for op in OPERATORS if op not in ARITHMETIC]


def simplest_first(solutions: Iterable[Expr]) -> Iterator[Expr]:
    """Sorted by difficulty, whole steps first. A vast stream is sorted a batch at a time."""
    stream = iter(solutions)
    while True:
        batch: list[Expr] = []
        try:
            batch.extend(islice(stream, _BATCH))
        except Undecided:
            yield from sorted(batch, key=_awkwardness)  # what was found still stands
            raise
        yield from sorted(batch, key=_awkwardness)
        if not batch:
            return


def simplest_solutions(puzzle: Puzzle, deadline: Deadline, most: int) -> tuple[list[Expr], bool]:
    """At most so many distinct solutions, simplest first, and whether there may be others."""
    found: list[Expr] = []
    cut_short = False
    sample = max(_SAMPLE_EACH * most, _LEAST_SAMPLE)
    try:
        found.extend(islice(distinct_solutions(puzzle, deadline, quick_first=True), sample))
    except Undecided:
        if not found:
            raise
        cut_short = True
    return sorted(found, key=_awkwardness)[:most], cut_short or len(found) > most


def _awkwardness(tree: Expr) -> tuple[bool, bool, int, int, float, str]:
    text = str(tree)
    is_advanced = any(map(text.__contains__, _BEYOND_ARITHMETIC))
    clutter = text.count("(") + text.count(DIVIDE)
    cost = round(path_cost(tree), COST_PLACES)
    return is_advanced, not tree.whole_steps, tree.size, clutter, cost, text
