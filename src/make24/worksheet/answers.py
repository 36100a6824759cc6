"""The answers that are printed for a puzzle.

The searches have a budget of work but none of time, so that the clock never changes a key.
"""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from make24.game.dealt import DealtPuzzle
from make24.game.difficulty import rating
from make24.game.effort import easiest_of
from make24.game.ordering import simplest_solutions
from make24.game.recap import budget_for
from make24.game.skills import rung
from make24.messages import Message
from make24.model.canonical.form import canonical
from make24.model.errors import Undecided
from make24.model.expression import Expr

MAX_ANSWERS = 3
_PUZZLES_KEPT = 2400  # as many as the page's largest sheet has in all its versions


class Answers(NamedTuple):
    solutions: list[Expr]  # the easiest first
    remark: str  # that there are more, or none; it is empty if these are all


def answers(puzzle: DealtPuzzle) -> Answers:
    solutions, remark = _searched(puzzle)
    return Answers(solutions, str(remark) if remark else "")


@lru_cache(_PUZZLES_KEPT)
def _searched(puzzle: DealtPuzzle) -> tuple[list[Expr], Message | None]:
    """Versions may share puzzles, and a preview asks again for each change of style."""
    found: list[Expr] = []
    is_cut_short = True
    with suppress(Undecided):
        # The extra one tells "there are more" from "the search stopped here".
        found, is_cut_short = simplest_solutions(puzzle, budget_for(puzzle), MAX_ANSWERS + 1)
    if not found:
        if not (solution := puzzle.solution):
            return [], Message("worksheet.no_solution")
        found = [solution]
    listed = _with_one_within_skill(found[:MAX_ANSWERS], puzzle)
    if len(found) > MAX_ANSWERS:
        return listed, Message("worksheet.more")
    return listed, Message("worksheet.maybe_more") if is_cut_short else None


def _with_one_within_skill(solutions: list[Expr], puzzle: DealtPuzzle) -> list[Expr]:
    """A class that cannot yet divide needs an answer without it, however easy `7÷7` is."""
    try:
        paths = rating(puzzle, budget_for(puzzle)).paths
    except Undecided:
        return solutions
    lowest = min(map(rung, [*solutions, *paths]))
    plain = easiest_of([path for path in paths if rung(path) == lowest], puzzle.rules)
    if not plain or lowest in map(rung, solutions):
        return solutions
    form = canonical(plain, puzzle.rules.use_all)
    others = [other for other in solutions if canonical(other, puzzle.rules.use_all) != form]
    return [*others[: MAX_ANSWERS - 1], plain]
