"""A study hand by hand: how each solves one target, and the table of such rows."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from make24.census.tables import Table
from make24.game.difficulty import rating, seconds_of
from make24.game.levels import Level, Scale
from make24.game.skills import Skill
from make24.model.cards import Hand, Number
from make24.model.errors import Undecided
from make24.model.pool import Pool
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.listing import solution_count


class PuzzleRow(NamedTuple):
    """A hand with no solution has no level or skill. If `undecided`, None is also "not known"."""

    numbers: Hand
    target: Number
    solutions: int | None = None  # how many distinct ones
    level: Level | None = None  # as a deal from the same pool would give it
    skill: Skill | None = None
    undecided: bool = False


class Choice(NamedTuple):
    """Which rows are wanted. None is any."""

    solutions: Container[Number] | None = None
    level: str | None = None
    skill: str | None = None

    def may_suit(self, row: PuzzleRow) -> bool:
        """Whether nothing that is known of the row rules it out."""
        allowed = self.solutions, self.level and [self.level], self.skill and [self.skill]
        return all(
            not values or cell in values or (row.undecided and cell is None)
            for values, cell in zip(allowed, (row.solutions, row.level, row.skill), strict=True)
        )


ANY = Choice()


def puzzle_rows(
    pool: Pool,
    target: Number,
    rules: Rules,
    verdicts: Iterable[bool | None],
    choice: Choice,
    deadline: Deadline,
    progress: Callable[[int, int], None] | None = None,
) -> Iterator[PuzzleRow]:
    """A row for each hand that suits the choice, or may suit it. `verdicts` are the study's."""
    scale = Scale([pool], [target], rules, seconds_of, thorough=True)
    for number, reached in enumerate(verdicts):
        deadline.tick()
        hand = pool.hand(number)
        if reached:
            row = _solved(Puzzle(hand, target, rules), scale, choice, deadline)
        elif reached is None:
            row = PuzzleRow(hand, target, undecided=True)
        else:
            row = PuzzleRow(hand, target, 0)
        if choice.may_suit(row):
            yield row
        if progress:
            progress(number + 1, pool.count)


def hand_table(pool: Pool, rows: Iterable[object], fields: list[str]) -> Table:
    """Each row's hand and these fields, and for a deck how many deals give that hand."""
    columns = ["numbers", *fields]
    cells = (tuple(getattr(row, name) for name in columns) for row in rows)
    if pool.deck:
        return Table([*columns, "deals"], ((*row, pool.deals(row[0])) for row in cells))
    return Table(columns, cells)


def _solved(puzzle: Puzzle, scale: Scale, choice: Choice, deadline: Deadline) -> PuzzleRow:
    """The row is filled in until the choice rules it out, or a search cannot finish."""
    row = PuzzleRow(puzzle.numbers, puzzle.target, undecided=True)
    try:
        rated = rating(puzzle, deadline)
        scale.measure(deadline)
        row = row._replace(level=scale.level(puzzle, rated.seconds))
        row = row._replace(skill=rated.skill(deadline))
        if choice.may_suit(row):
            solutions = solution_count(puzzle, deadline)
            row = row._replace(solutions=solutions, undecided=False)
    except Undecided:
        deadline.tick()
    return row
