"""Labels each step of a worked answer, and measures how far its first attempt came."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from time import monotonic
from typing import NamedTuple

from make24.answers.checker import CLAIM, judge_reply, rejection
from make24.answers.locate import split_at_answer
from make24.answers.spelling import plain
from make24.answers.steps import place_of, said
from make24.answers.table import Table
from make24.answers.verdict import Fault
from make24.answers.words import is_answer
from make24.answers.working import Line, lines_of, lists_in
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr, card
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline
from make24.search.solve import rule_stages, trees_from, usable_cards

GOOD, DEAD_END, WRONG_LEFT, UNDECIDED = "good", "dead_end", "wrong_left", "undecided"
SEARCH_SECONDS = 2.0  # for all the steps of one answer
_LEAST_SECONDS = 0.02  # for each step, once those have run out
_MAX_READINGS = 8  # of the steps so far, that are kept open

_LEGAL = (GOOD, UNDECIDED, DEAD_END)  # the best first

Values = tuple[Expr, ...]  # what is on the table


class Step(NamedTuple):
    """text: the step in plain ASCII, with its note of what is left.

    label: "good", "dead_end", "wrong_left", or the reason of a Verdict.
    """

    text: str
    label: str


class _Reading(NamedTuple):
    """One way to take a line: its steps, and the table after each of them."""

    steps: list[Step]
    tables: list[Values]
    retells: bool  # it only says again how a value on the table was made

    @property
    def label(self) -> str:
        return self.steps[-1].label

    @property
    def is_legal(self) -> bool:
        """Whether every step is known to be true and legal."""
        return len(self.tables) == len(self.steps) and self.label != WRONG_LEFT

    @property
    def rank(self) -> tuple[int, bool, int]:
        """The reading that is kindest to the writer has the lowest."""
        if self.is_legal:
            return _LEGAL.index(self.label), self.retells, -len(self.steps)
        return len(_LEGAL) + (self.label == "wrong_numbers"), self.retells, -len(self.steps)


def review_reply(text: str, puzzle: Puzzle) -> list[Step]:
    """The final answer is listed only where it shows something that the working does not."""
    working, answer = split_at_answer(text)
    walk = _Walk(puzzle)
    steps = list(walk.through(lines_of(working, puzzle)))
    if walk.has_failed:
        return steps
    if answer and not walk.has_won:
        afresh = _Walk(puzzle, walk.outlook)
        if len(rounds := list(afresh.through(lines_of(answer, puzzle)))) > 1:
            steps, walk = steps + rounds, afresh
    if walk.has_failed:
        return steps
    verdict = judge_reply(text, puzzle, strict=False)
    if verdict:
        return steps if walk.has_won else [*steps, Step(verdict.answer, GOOD)]
    is_expected = steps and steps[-1].label == DEAD_END
    if answer is None or is_expected or verdict.reason == CLAIM or not is_answer(verdict.answer):
        return steps
    return [*steps, Step(verdict.answer, verdict.reason)]


def progress(text: str, puzzle: Puzzle) -> Fraction:
    """The share of the way to the target that the opening run of good steps covers.

    The run ends at a second attempt and at a repeat, and a step counts only if it leaves fewer
    to take. So there is nothing to gain by writing more.
    """
    walk = _Walk(puzzle, goes_back=False)
    reached = list(_opening_run(lines_of(text, puzzle), walk))
    return walk.outlook.gain(walk.dealt, reached[-1]) if reached else Fraction(0)


def _opening_run(lines: Iterable[Line], walk: "_Walk") -> Iterator[Values]:
    """The table after each of its steps."""
    seen: set[str] = set()
    for line in lines:
        written = "".join(line.text.split())
        if written in seen or (seen and line.tries_anew):
            return
        seen.add(written)
        reading = walk.take(line)
        for step, table in zip(reading.steps, reading.tables, strict=False):
            if step.label != GOOD:
                return
            yield table
        if walk.has_failed:
            return


class _Outlook:
    """What a search says of each table, within one budget of time."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._seconds = SEARCH_SECONDS
        self._known: dict[Values, tuple[str, int]] = {}

    def label(self, values: Values, before: Values) -> str:
        """Of a table that one step made from the one `before`. A dead end stays one."""
        if self._known.get(before) == (DEAD_END, 0):
            self._known[values] = DEAD_END, 0
        return self._of(values)[0]

    def gain(self, start: Values, reached: Values) -> Fraction:
        """The share of the joins that were needed at the start and are needed no more."""
        before = len(start) - 1 if self._puzzle.rules.use_all else self._of(start)[1]
        return Fraction(max(before - self._of(reached)[1], 0), before or 1)

    def _of(self, values: Values) -> tuple[str, int]:
        """Its label, and the fewest times that two values must still be joined."""
        if values not in self._known:
            began = monotonic()
            deadline = Deadline(max(self._seconds, _LEAST_SECONDS))
            self._known[values] = _search(list(values), self._puzzle, deadline)
            self._seconds -= monotonic() - began
        return self._known[values]


class _Walk:
    """Plays lines in turn. Where one can be read in several ways, it keeps each of them open."""

    def __init__(
        self, puzzle: Puzzle, outlook: _Outlook | None = None, *, goes_back: bool = True
    ) -> None:
        self.puzzle, self.outlook = puzzle, outlook or _Outlook(puzzle)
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

    def take(self, line: Line) -> _Reading:
        self._is_trying = self._is_trying or line.tries_anew or self.has_won
        readings = self._readings(line, self._tables)
        best = min(readings, key=lambda reading: reading.rank)
        looks_back = not best.is_legal or (line.tries_anew and best.label != GOOD)
        if self._goes_back and looks_back:
            readings += self._second_attempts(line)
        readings.sort(key=lambda reading: reading.rank)
        legal = [reading for reading in readings if reading.is_legal][:_MAX_READINGS]
        self._tables = list(dict.fromkeys(reading.tables[-1] for reading in legal))
        for reading in reversed(legal):
            for table in reading.tables:
                self._earlier[table] = self._earlier.pop(table, None)
        self.has_failed = not legal
        self.has_won = bool(legal) and self._is_won(self._tables[0])
        return readings[0]

    def _second_attempts(self, line: Line) -> list[_Reading]:
        """A writer who is trying things may go back to any table. Anyone may use the whole hand."""
        if not self._is_trying:
            afresh = self._readings(line, [self.dealt])
            return [r for r in afresh if r.tables and len(r.tables[0]) == 1 < len(self.dealt) - 1]
        found = []
        for table in reversed(self._earlier):
            found += (readings := self._readings(line, [table]))
            if any(reading.is_legal for reading in readings):
                return [*found, *self._readings(line, [self.dealt])]
        return found

    def _readings(self, line: Line, tables: list[Values]) -> list[_Reading]:
        ways = (False, True) if line.text.count("=") > 1 else (False,)
        return [self._read(line, table, eager=eager) for table in tables for eager in ways]

    def _read(self, line: Line, values: Values, *, eager: bool) -> _Reading:
        steps: list[Step] = []
        tables: list[Values] = []
        table, text = Table(list(values), self.puzzle), line.text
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
                before = tables[-1] if tables else values
                tables.append(tuple(table.values))
                steps.append(Step(text, self.outlook.label(tables[-1], before)))
            if line.left is not None and not any(_are_left(n, table) for n in lists_in(line.left)):
                steps[-1] = Step(text, WRONG_LEFT)
        except (Fault, Undecided) as error:
            steps.append(Step(text, rejection(error, text).reason))
        retells = len(tables) == 1 and Counter(tables[0]) == Counter(values)
        if retells and note:  # it is meant as a new step, with numbers that are used up
            return _Reading([Step(text + note, "wrong_numbers")], [], retells=False)
        steps[-1] = Step(text + note, steps[-1].label)
        return _Reading(steps, tables, retells)

    def _is_won(self, values: Values) -> bool:
        is_clear = len(values) == 1 or not self.puzzle.rules.use_all
        return is_clear and place_of(card(self.puzzle.target), list(values)) >= 0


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


def _search(values: list[Expr], puzzle: Puzzle, deadline: Deadline) -> tuple[str, int]:
    """Each set of values that may be used is searched by itself, the smallest first."""
    label = DEAD_END
    for chosen in usable_cards(values, puzzle.rules):
        for rules in rule_stages(puzzle.rules.but(use_all=True)):
            try:
                if next(trees_from(chosen, puzzle._replace(rules=rules), deadline), None):
                    return GOOD, len(chosen) - 1
            except (Undecided, BadInput):
                label = UNDECIDED
    return label, 0
