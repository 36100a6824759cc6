"""What is shown of a puzzle once its round is over: its solutions and its rating.

Nobody asked for these searches, so they get a small budget and never fail.
"""

from contextlib import suppress
from time import thread_time

from make24.game.difficulty import Rating, rating
from make24.game.ordering import simplest_solutions
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.solve import MAX_POWER_CARDS

MAX_SOLUTIONS = 50
MAX_TICKS = 30
MAX_SECONDS = 0.25  # of processor time, since the ticks are far apart among towers of powers


class Budget(Deadline):
    """Counts work, not time on the clock, so that a busy machine gets as far as an idle one."""

    def __init__(self) -> None:
        super().__init__()
        self.ticks, self.started = 0, thread_time()

    def tick(self) -> None:
        self.ticks += 1
        if self.ticks > MAX_TICKS or thread_time() - self.started > MAX_SECONDS:
            raise Undecided("the search used up its budget")


def is_ordinary(puzzle: Puzzle) -> bool:
    """Whether a full search of it is over in about a millisecond."""
    return len(puzzle.numbers) <= 4 and puzzle.rules.arithmetic


def quick_solutions(puzzle: Puzzle) -> tuple[list[Expr], bool]:
    """Some distinct solutions, simplest first, and whether there may be others."""
    hand, rules = puzzle.numbers, puzzle.rules
    if len(hand) > MAX_POWER_CARDS:
        rules = rules.only_arithmetic() or rules
    with suppress(Undecided, BadInput):
        found, more = simplest_solutions(
            puzzle._replace(rules=rules), _budget(puzzle), MAX_SOLUTIONS
        )
        return found, more or rules != puzzle.rules
    return [], True


def quick_rating(puzzle: Puzzle) -> Rating | None:
    with suppress(Undecided, BadInput):
        return rating(puzzle, _budget(puzzle))
    return None


def _budget(puzzle: Puzzle) -> Deadline:
    return NO_DEADLINE if is_ordinary(puzzle) else Budget()
