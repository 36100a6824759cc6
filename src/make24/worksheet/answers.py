"""The answers that are printed for a puzzle."""

from contextlib import suppress
from typing import NamedTuple

from make24.game.dealt import DealtPuzzle
from make24.game.ordering import simplest_solutions
from make24.game.recap import MAX_TICKS, is_ordinary
from make24.messages import text
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.search.deadline import NO_DEADLINE, Deadline

MAX_ANSWERS = 3


class Answers(NamedTuple):
    solutions: list[Expr]  # the easiest first
    remark: str  # that there are more, or none; it is empty if these are all


class _Allowance(Deadline):
    """Counts work and never time, so that every machine prints the same answers."""

    def __init__(self) -> None:
        super().__init__()
        self.ticks = 0

    def tick(self) -> None:
        self.ticks += 1
        if self.ticks > MAX_TICKS:
            raise Undecided("game.budget")


def answers(puzzle: DealtPuzzle) -> Answers:
    found: list[Expr] = []
    is_cut_short = True
    with suppress(Undecided):
        deadline = NO_DEADLINE if is_ordinary(puzzle) else _Allowance()
        # The extra one tells "there are more" from "the search stopped here".
        found, is_cut_short = simplest_solutions(puzzle, deadline, MAX_ANSWERS + 1)
    if not found:
        if not (solution := puzzle.solution):
            return Answers([], text("worksheet.no_solution"))
        found = [solution]
    if len(found) > MAX_ANSWERS:
        return Answers(found[:MAX_ANSWERS], text("worksheet.more"))
    return Answers(found, text("worksheet.maybe_more") if is_cut_short else "")
