"""Plays the lines of some working in turn, and labels each step."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from make24.answers.checker import rejection
from make24.answers.comparisons import false_comparison
from make24.answers.spelling import plain
from make24.answers.steps import place_of, said
from make24.answers.table import Table
from make24.answers.verdict import Fault
from make24.answers.working import Line, lists_in
from make24.grading.outlook import GOOD, PROSPECTS, Outlook, Values
from make24.model.errors import Undecided
from make24.model.expression import card
from make24.model.puzzle import Puzzle

WRONG_LEFT = "wrong_left"
_MAX_TABLES = 100  # that the steps so far may have left, and that are kept open


class Step(NamedTuple):
    """text: the step in plain ASCII, with its note of what is left.

    label: "good", "dead_end", "wrong_left", or the reason of a Verdict.
    """

    text: str
    label: str


class Reading(NamedTuple):
    """One way to take a line: its steps, and the table after each of them."""

    steps: list[Step]
    tables: list[Values]
    ends: Sequence[Values] = ()  # each table it may have left, as where equal cards stand in order
    retells: bool = False  # it only says again how a value on the table was made

    @property
    def label(self) -> str:
        return self.steps[-1].label

    @property
    def is_legal(self) -> bool:
        """Whether every step is known to be true and legal."""
        return len(self.tables) == len(self.steps) and self.label in PROSPECTS

    @property
    def rank(self) -> tuple[int, bool, int]:
        """The reading that is kindest to the writer has the lowest."""
        if self.is_legal:
            return PROSPECTS.index(self.label), self.retells, -len(self.steps)
        return len(PROSPECTS) + (self.label == "wrong_numbers"), self.retells, -len(self.steps)


class Walk:
    """Plays lines in turn. Where one can be read in several ways, it keeps each of them open."""

    def __init__(
        self, puzzle: Puzzle, outlook: Outlook | None = None, *, goes_back: bool = True
    ) -> None:
        self.puzzle, self.outlook = puzzle, outlook or Outlook(puzzle)
        self.dealt: Values = tuple(map(card, puzzle.numbers))
        self.has_won = self.has_failed = False
        self._goes_back, self._is_trying = goes_back, False
        self._tables = [self.dealt]
        self._earlier = dict.fromkeys(self._tables)  # the latest last

    def through(self, lines: Iterable[Line]) -> Iterator[Step]:
        for line in lines:
            had_won, before = self.has_won, self._tables[0]
            reading = self.take(line)
            if had_won and reading.label == GOOD and len(reading.tables[-1]) >= len(before):
                self.has_won, self._tables = True, [before]  # it only checks the win
            elif not (reading.is_legal and reading.retells):
                yield from reading.steps
            if self.has_failed:
                return

    def take(self, line: Line) -> Reading:
        self._is_trying = self._is_trying or line.tries_anew or self.has_won
        readings = self._readings(line, self._tables)
        best = min(readings, key=lambda reading: reading.rank)
        looks_back = not best.is_legal or (line.tries_anew and best.label != GOOD)
        if self._goes_back and looks_back and not line.fault:
            readings += self._second_attempts(line)
        readings.sort(key=lambda reading: reading.rank)
        legal = [reading for reading in readings if reading.is_legal]
        ends = dict.fromkeys(table for reading in legal for table in reading.ends)
        self._tables = list(ends)[:_MAX_TABLES]
        for reading in reversed(legal):
            for table in reading.tables:
                self._earlier[table] = self._earlier.pop(table, None)
        self.has_failed = not legal
        self.has_won = bool(legal) and self._is_won(self._tables[0])
        return readings[0]

    def _second_attempts(self, line: Line) -> list[Reading]:
        """A writer who is trying things may go back to any table. Anyone may use the whole hand."""
        if not self._is_trying:
            return self._readings(line, [self.dealt]) if self._uses_whole_hand(line) else []
        found = []
        for table in reversed(self._earlier):
            found += (readings := self._readings(line, [table]))
            if any(reading.is_legal for reading in readings):
                return [*found, *self._readings(line, [self.dealt])]
        return found

    def _uses_whole_hand(self, line: Line) -> bool:
        """In one expression. With two cards, that cannot be told from a step that is repeated."""
        table = Table(list(self.dealt), self.puzzle)
        try:
            table.take_working(next(table.rounds_in(line.text, eager=False)), use_all=True)
        except (Fault, Undecided) as error:
            return rejection(error, line.text).reason in ("illegal_step", "undefined")
        return len(self.dealt) > 2

    def _readings(self, line: Line, tables: list[Values]) -> list[Reading]:
        ways = (False, True) if line.text.count("=") > 1 else (False,)
        return [self._read(line, table, eager=eager) for table in tables for eager in ways]

    def _read(self, line: Line, values: Values, *, eager: bool) -> Reading:
        steps: list[Step] = []
        tables: list[Values] = []
        table, text, ends = Table(list(values), self.puzzle), line.text, [values]
        note = "" if line.left is None else f" (left: {line.left})"
        try:
            if line.fault:
                raise line.fault
            for sides in table.rounds_in(line.text, eager=eager):
                text = " = ".join(sides)
                result, working = table.take_working(sides, use_all=False)
                table.check_true(result, working, sides)
                if table.ran_on and len(sides) == 1:  # its result opens the next round
                    text += f" = {said(result)}"
                choices = list(map(tuple, table.choices or [table.values]))
                changed = [choice for choice in choices if not _is_unchanged(choice, values)]
                label, best = self.outlook.best(changed or choices, ends)
                ends = [best, *choices]
                tables.append(best)
                steps.append(Step(text, label))
            if line.left is not None and not any(_are_left(n, table) for n in lists_in(line.left)):
                steps[-1] = Step(text, WRONG_LEFT)
        except (Fault, Undecided) as error:
            steps.append(Step(text, rejection(error, text).reason))
        else:
            if line.comparisons and false_comparison(text, line.comparisons, table):
                text = f"{text} {line.comparisons}"
                steps[-1] = Step(text, "wrong_round")
        retells = len(tables) == 1 and _is_unchanged(tables[0], values)
        if retells and note:  # it is meant as a new step, with numbers that are used up
            return Reading([Step(text + note, "wrong_numbers")], [])
        steps[-1] = Step(text + note, steps[-1].label)
        return Reading(steps, tables, ends, retells)

    def _is_won(self, values: Values) -> bool:
        is_clear = len(values) == 1 or not self.puzzle.rules.use_all
        return is_clear and place_of(card(self.puzzle.target), list(values)) >= 0


def _is_unchanged(after: Values, before: Values) -> bool:
    return len(after) == len(before) and Counter(after) == Counter(before)


def _are_left(names: list[str], table: Table) -> bool:
    """Whether these are just what is on the table, in any order."""
    rest = list(table.values)
    for name in names:
        try:
            place = place_of(table.written(plain(name)), rest)
        except (Fault, Undecided):
            return False
        if place < 0:
            return False
        del rest[place]
    return not rest
