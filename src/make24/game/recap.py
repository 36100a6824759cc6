"""What is shown of a puzzle once its round is over: its solutions and its rating.

Nobody asked for these searches, so they get a small budget and never fail.
"""

import time
from contextlib import suppress
from functools import cached_property
from math import inf

from make24.game.board import Board
from make24.game.difficulty import Rating, rating, rating_by
from make24.game.ordering import simplest_solutions
from make24.game.progress import Progress
from make24.game.regrouping import regrouped
from make24.game.ways import FoundWays
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.hands import searchable
from make24.search.solve import first_solution

MAX_SOLUTIONS = 50
MAX_ORDINARY_CARDS = 4
MAX_TICKS = 30
MAX_SECONDS = 0.25  # of processor time, since the ticks are far apart among towers of powers

_processor_time = getattr(time, "thread_time", time.monotonic)  # a browser has only the clock


class Recap:
    """It follows a round's board, progress and ways. With no `search`, it goes by those alone."""

    def __init__(self, board: Board, progress: Progress, found: FoundWays, *, search: bool) -> None:
        self._board, self._progress, self._found, self._search = board, progress, found, search
        self._puzzle = board.puzzle

    @property
    def solutions(self) -> list[Expr]:
        """Some distinct solutions, easiest first. See `more`, even if there are none."""
        listed, more = self._listed
        if more and not any(way in self._found for way in listed) and (own := self._own_solution()):
            return [*listed[: MAX_SOLUTIONS - 1], own]
        return listed

    @property
    def more(self) -> bool:
        """Whether there may be solutions that are not listed."""
        _, more = self._listed
        return more

    @property
    def ways_left(self) -> int:
        return sum(way not in self._found for way in self.solutions)

    @property
    def rating(self) -> Rating | None:
        """If the puzzle takes long to rate, its rating by one solution, or else None."""
        rated = self._rated
        if not rated and (known := self._own_solution() or next(iter(self.solutions), None)):
            rated = rating_by(known, self._puzzle)
        return rated._replace(known_level=self._progress.level) if rated else None

    @cached_property
    def _listed(self) -> tuple[list[Expr], bool]:
        if self._progress.proved_unsolvable:
            return [], False
        return quick_solutions(self._puzzle) if self._search else ([], True)

    @cached_property
    def _rated(self) -> Rating | None:
        is_wanted = self._search and not self._progress.proved_unsolvable
        return quick_rating(self._puzzle) if is_wanted else None

    def _own_solution(self) -> Expr | None:
        """The win that is on the table, or else the first that was found."""
        return (self._board.solution or self._found.first) if self._progress.found else None


class Budget(Deadline):
    """Counts work, not time on the clock, so that a busy machine gets as far as an idle one."""

    def __init__(self, processor_seconds: float = inf) -> None:
        super().__init__()
        self.ticks, self.spent_at = 0, _processor_time() + processor_seconds

    def tick(self) -> None:
        self.ticks += 1
        if self.ticks > MAX_TICKS or _processor_time() > self.spent_at:
            raise Undecided("game.budget")


def is_ordinary(puzzle: Puzzle) -> bool:
    """Whether a full search of it is over in about a millisecond."""
    return len(puzzle.numbers) <= MAX_ORDINARY_CARDS and puzzle.rules.arithmetic


def quick_solutions(puzzle: Puzzle) -> tuple[list[Expr], bool]:
    """Some distinct solutions, easiest first, and whether there may be others."""
    searched = searchable(puzzle)
    with suppress(Undecided, BadInput):
        found, more = simplest_solutions(searched, budget_for(puzzle, MAX_SECONDS), MAX_SOLUTIONS)
        return found, more or searched != puzzle
    with suppress(Undecided, BadInput):  # any solution is far quicker to find than the easiest
        if first := first_solution(searched, budget_for(puzzle, MAX_SECONDS)):
            return [regrouped(first, puzzle.rules)], True
    return [], True


def quick_rating(puzzle: Puzzle) -> Rating | None:
    with suppress(Undecided, BadInput):
        return rating(puzzle, budget_for(puzzle, MAX_SECONDS))
    return None


def budget_for(puzzle: Puzzle, processor_seconds: float = inf) -> Deadline:
    return NO_DEADLINE if is_ordinary(puzzle) else Budget(processor_seconds)
