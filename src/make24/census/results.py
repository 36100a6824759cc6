"""What a census found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from make24.census.extent import largest_value
from make24.census.findings import findings, usual_focus
from make24.census.job import Job
from make24.census.tables import Table
from make24.files.writing import PathLike
from make24.messages import Message
from make24.model.cards import USUAL_TARGET, Hand, Number, NumberLike, read_number
from make24.model.errors import BadInput
from make24.search.deadline import NO_DEADLINE, Deadline

if TYPE_CHECKING:
    from make24.census.charts import Chart
    from make24.census.hand_rows import PuzzleRow

MAX_MATRIX_BYTES = 2**30
_ROWS_PER_TICK = 2**14
_CELLS_PER_TICK = 2**22


class ReachRow(NamedTuple):
    numbers: Hand
    reached: int  # how many targets
    first_gap: Number | None  # the first target that is proved out of reach
    undecided: int  # how many targets


class Study:
    """Which hands reach which targets.

    hands: how many hands there are; with a deck, how many deals.
    counts: for each target, how many of those reach it.
    undecided: for each target that has any, how many could not be decided.
    """

    def __init__(
        self,
        job: Job,
        table: NDArray[np.uint8],
        undecided: list[tuple[int, int]],
        deadline: Deadline,
    ) -> None:
        self.pool, self.targets, self.rules = job.pool, job.targets, job.rules
        self._table, self._undecided = table, set(undecided)
        self.hands, totals = 0, np.zeros(len(self.targets), object if self.pool.deck else np.int64)
        for start, block in self._blocks():
            deadline.tick()
            if self.pool.deck:
                weights = np.array([self._weight(start + row) for row in range(len(block))])
                self.hands += int(weights.sum())
                totals += (weights @ block).astype(object)
            else:
                self.hands += len(block)
                totals += block.sum(axis=0, dtype=np.int32)
        self.counts: dict[Number, int] = dict(zip(self.targets, totals.tolist(), strict=True))
        self.undecided: Counter[Number] = Counter()
        for hand, column in self._undecided:
            self.undecided[self.targets[column]] += self._weight(hand)

    def rate(self, target: NumberLike) -> float:
        """The share of hands that reach the target."""
        return self.counts[self._studied(target)] / self.hands

    def rank(self, target: NumberLike) -> int:
        """1 for the best target. Equals share a rank."""
        return len(self.better_than(target)) + 1

    def better_than(self, target: NumberLike) -> list[Number]:
        """The targets that more hands reach."""
        count = self.counts[self._studied(target)]
        return [other for other in self.targets if self.counts[other] > count]

    @property
    def perfect(self) -> list[Number]:
        """The targets that every hand reaches."""
        return [target for target, count in self.counts.items() if count == self.hands]

    @cached_property
    def largest(self) -> Number | None:
        """The largest value of any hand, whether or not it is among the targets."""
        return largest_value(self.pool, self.rules, NO_DEADLINE)

    def unsolvable(self, target: NumberLike) -> list[Hand]:
        """The hands proved not to reach the target, in order."""
        return list(self.failures(target))

    def failures(self, target: NumberLike) -> Iterator[Hand]:
        """The same, one at a time."""
        column = self.targets.index(self._studied(target))
        missed = np.flatnonzero(~self._column(column))
        return (
            self.pool.hand(row) for row in map(int, missed) if (row, column) not in self._undecided
        )

    def verdicts(self, target: NumberLike) -> Iterator[bool | None]:
        """For each of `hand_list()`, whether it reaches the target. None if that is undecided."""
        column = self.targets.index(self._studied(target))
        for row, reached in enumerate(self._column(column)):
            yield None if (row, column) in self._undecided else bool(reached)

    def reach_rows(self) -> Iterator[ReachRow]:
        """For each hand: how many of the targets it reaches, and its first gap."""
        doubts: dict[int, list[int]] = {}
        for hand, column in self._undecided:
            doubts.setdefault(hand, []).append(column)
        for start, block in self._blocks():
            for hand, row in enumerate(block, start):
                reached, doubtful = int(np.count_nonzero(row)), doubts.get(hand, [])
                row[doubtful] = True
                gap = None if row.all() else self.targets[int(row.argmin())]
                yield ReachRow(self.pool.hand(hand), reached, gap, len(doubtful))

    def puzzle_rows(
        self, target: NumberLike = USUAL_TARGET, *, timeout: float | None = None
    ) -> Iterator[PuzzleRow]:
        """For each hand and one target: how many distinct solutions, the level and the skill."""
        from make24.census.hand_rows import ANY, puzzle_rows

        number, deadline = self._studied(target), Deadline(timeout)
        return puzzle_rows(self.pool, number, self.rules, self.verdicts(number), ANY, deadline)

    @property
    def matrix(self) -> NDArray[np.bool_]:
        """A row for each of `hand_list()` and a column for each target: True if it is reached."""
        if self.pool.count * len(self.targets) > MAX_MATRIX_BYTES:
            raise BadInput("census.matrix_too_large")
        return self._unpacked(self._table).view(np.bool_)

    def hand_list(self) -> list[Hand]:
        return [self.pool.hand(number) for number in range(self.pool.count)]

    def table(self) -> Table:
        columns = ["target", "solvable", "hands"]
        if self.undecided:
            columns.append("undecided")
        rows = [
            (target, count, self.hands, self.undecided[target])[: len(columns)]
            for target, count in self.counts.items()
        ]
        return Table(columns, rows, rates=True)

    def findings(self, target: Number | None = None) -> list[Message]:
        """A few sentences on the best targets, and on this one if it was studied."""
        return findings(self, usual_focus(self.targets) if target is None else target)

    def plot(self, path: PathLike, target: NumberLike | None = None, *, log: bool = False) -> None:
        """Save the chart as PNG, SVG or PDF. It marks the target, by default 24 or the only one."""
        self.chart(None if target is None else self._studied(target), log=log).save(path)

    def chart(self, target: Number | None = None, *, log: bool = False) -> Chart:
        from make24.census.charts import Chart  # Matplotlib is slow to import

        title = Message("census.chart_title", pool=self.pool.summary, rules=self.rules.summary)
        marked = usual_focus(self.targets) if target is None else target
        return Chart(title, self.counts, self.hands, marked, deck=self.pool.deck, log=log)

    def _studied(self, target: NumberLike) -> Number:
        number = read_number(target)
        if number not in self.counts:
            raise BadInput("census.not_studied", target=number)
        return number

    def _weight(self, hand: int) -> int:
        return self.pool.deals(self.pool.hand(hand)) if self.pool.deck else 1

    def _column(self, column: int) -> NDArray[np.bool_]:
        return (self._table[:, column // 8] >> column % 8 & 1).astype(np.bool_)

    def _blocks(self) -> Iterator[tuple[int, NDArray[np.uint8]]]:
        """The table, unpacked a few rows at a time, with the number of the first."""
        step = max(1, min(_CELLS_PER_TICK // len(self.targets), _ROWS_PER_TICK))
        for start in range(0, self.pool.count, step):
            yield start, self._unpacked(self._table[start : start + step])

    def _unpacked(self, rows: NDArray[np.uint8]) -> NDArray[np.uint8]:
        return np.unpackbits(rows, axis=1, count=len(self.targets), bitorder="little")

    def __repr__(self) -> str:
        return f"<Study of {self.pool}: {self.hands:,} hands, {len(self.targets):,} targets>"

    def _repr_html_(self) -> str:
        from make24.census.report import folded, section

        return section(self.findings(), self.chart()) + folded(self.table(), len(self.targets))
