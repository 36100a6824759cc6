"""make24 study --hands: a row for each hand."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Any

import click

from make24.cli import options
from make24.messages import Message, text
from make24.model.cards import Number
from make24.model.pool import read_numbers
from make24.search.deadline import Deadline

if TYPE_CHECKING:
    from make24.census.results import Study
    from make24.census.tables import Table

MAX_SOLUTION_COUNTS = 10**6

# How high a row stands in each order. A hand with no gap has gone the furthest.
_HEIGHTS: dict[str, Callable[[Any], Any]] = {
    "reached": lambda row: row.reached,
    "first-gap": lambda row: inf if row.first_gap is None else row.first_gap,
    "solutions": lambda row: row.solutions or 0,
}


def hand_options(command: options.Command) -> options.Command:
    """The options of `HandsQuestion`. Each of the others implies --hands."""
    for option in (
        click.option("--sort", type=click.Choice(list(_HEIGHTS)), help="The highest rows first."),
        options.skill(help="Only the hands that need this skill."),
        options.level(help="Only the hands of this level."),
        click.option("--solutions", metavar="1", help="Only the hands with so many solutions."),
        click.option("--hands", is_flag=True, help="A row for each hand, not for each target."),
    ):
        command = option(command)
    return command


@dataclass
class HandsQuestion:
    hands: bool
    solutions: str | None
    level: str | None
    skill: str | None
    sort: str | None

    def __post_init__(self) -> None:
        self.counts = None
        if self.solutions is not None:
            self.counts = read_numbers(self.solutions, "study.solution_counts", MAX_SOLUTION_COUNTS)
        self.notes: list[Message] = []  # about the table, once it is made
        self.undecided = 0  # rows

    @property
    def is_asked(self) -> bool:
        return bool(self.hands or self.sort or self.chooses)

    @property
    def chooses(self) -> bool:
        return bool(self.counts or self.level or self.skill)

    @property
    def needs_one_target(self) -> bool:
        return self.chooses or self.sort == "solutions"

    def check(self, *, has_one_target: bool) -> None:
        if self.needs_one_target and not has_one_target:
            raise click.UsageError(text("study.one_target"))
        if self.sort not in (None, "solutions") and has_one_target:
            raise click.UsageError(text("study.many_targets"))

    def table(
        self,
        study: Study,
        target: Number | None,
        deadline: Deadline,
        progress: Callable[[int, int], None],
    ) -> Table:
        """About the one target, or with None about them all."""
        from make24.census.hand_rows import Choice, hand_table, puzzle_rows

        rows: Iterable[Any]
        if target is None:
            rows, columns = study.reach_rows(), ["reached", "first_gap"]
            has_doubts = bool(study.undecided)
        else:
            choice = Choice(self.counts, self.level, self.skill)
            verdicts = study.verdicts(target)
            rows = list(
                puzzle_rows(study.pool, target, study.rules, verdicts, choice, deadline, progress)
            )
            columns = ["target", "solutions", "level", "skill"]
            self.undecided = sum(row.undecided for row in rows)
            has_doubts = self.undecided > 0
            if self.chooses:
                chosen = len(rows) - self.undecided
                self.notes.append(Message("study.chosen", chosen=chosen, total=study.pool.count))
            if has_doubts:
                self.notes.append(Message("study.undecided_rows", count=self.undecided))
        if self.sort:
            rows = sorted(rows, key=_HEIGHTS[self.sort], reverse=True)
        return hand_table(study.pool, rows, [*columns, "undecided"] if has_doubts else columns)
