"""What a census found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from make24.census.extent import largest_value
from make24.census.job import MAX_TABLE_BYTES, Job
from make24.census.tables import Table, percent
from make24.files.writing import PathLike
from make24.model.cards import Hand, Number, NumberLike, hand_text, read_number
from make24.model.errors import BadInput, listed
from make24.search.deadline import NO_DEADLINE, Deadline

if TYPE_CHECKING:
    from make24.census.charts import Chart

_ROWS_PER_TICK = 2**14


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
        step = max(1, min(2**22 // len(self.targets), _ROWS_PER_TICK))
        for start in range(0, self.pool.count, step):
            deadline.tick()
            block = self._unpacked(self._table[start : start + step])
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
        missed = np.flatnonzero(~self._table[:, column // 8] & 1 << column % 8)
        return (
            self.pool.hand(row) for row in map(int, missed) if (row, column) not in self._undecided
        )

    @property
    def matrix(self) -> NDArray[np.bool_]:
        """A row for each of `hand_list()` and a column for each target: True if it is reached."""
        if self.pool.count * len(self.targets) > 2 * MAX_TABLE_BYTES:
            raise BadInput("the matrix would take more than 1 GB; study fewer targets")
        return self._unpacked(self._table).view(np.bool_)

    def hand_list(self) -> list[Hand]:
        return [self.pool.hand(number) for number in range(self.pool.count)]

    def table(self) -> Table:
        columns = ["target", "solvable", "hands", *["undecided"] * bool(self.undecided)]
        rows = [
            (target, count, self.hands, self.undecided[target])[: len(columns)]
            for target, count in self.counts.items()
        ]
        return Table(columns, rows, rates=True)

    def findings(self, target: Number = 24) -> list[str]:
        """A few sentences on the best targets, and on this one if it was studied."""
        said = []
        if target in self.counts:
            said += self._standing(target)
            if len(self.targets) > 1:
                said.append(
                    f"It ranks {_ordinal(self.rank(target))} of {len(self.targets):,} targets."
                )
        if len(self.targets) > 1 and self.perfect:
            verb = "are" if len(self.perfect) > 1 else "is"
            said.append(f"{_listed(self.perfect)} {verb} perfect: every hand gets there.")
        elif len(self.targets) > 1:
            best = max(self.counts, key=self.counts.__getitem__)
            doubt = "known to be " * bool(self.undecided)
            said.append(f"No target is {doubt}perfect, and {best} comes closest.")
            said += self._standing(best) * (best != target)
        if self.undecided:
            said.append(f"{self.undecided.total():,} pairs of hand and target are undecided.")
        return said

    def plot(self, path: PathLike) -> None:
        """Save the chart as PNG, SVG or PDF."""
        self.chart().save(path)

    def chart(self) -> Chart:
        from make24.census.charts import Chart  # Matplotlib is slow to import

        return Chart(f"{self.pool} ({self.rules})", self.counts, self.hands, self._unit)

    @property
    def _unit(self) -> str:
        return "deals" if self.pool.deck else "hands"

    def _standing(self, target: Number) -> list[str]:
        count, unit = self.counts[target], self._unit
        share = percent(count, self.hands)
        made = f"{target} is made by {count:,} of {self.hands:,} {unit} ({share})."
        failed = list(map(hand_text, islice(self.failures(target), 4)))
        few = 0 < len(failed) < 4 and not self.undecided[target]
        return [made, f"It fails only for {_listed(failed)}."] if few else [made]

    def _studied(self, target: NumberLike) -> Number:
        number = read_number(target)
        if number not in self.counts:
            raise BadInput(f"{number} is not among the targets of this study")
        return number

    def _weight(self, hand: int) -> int:
        return self.pool.deals(self.pool.hand(hand)) if self.pool.deck else 1

    def _unpacked(self, rows: NDArray[np.uint8]) -> NDArray[np.uint8]:
        return np.unpackbits(rows, axis=1, count=len(self.targets), bitorder="little")

    def __repr__(self) -> str:
        return f"<Study of {self.pool}: {self.hands:,} hands, {len(self.targets):,} targets>"

    def _repr_html_(self) -> str:
        from make24.census.report import section

        table = self.table()
        table.rows = islice(table.rows, 1001)
        title = "Table" if len(self.targets) <= 1001 else "Table of the first targets"
        folded = f"<details><summary>{title}</summary>{table.html()}</details>"
        return section(self.findings(), self.chart()) + folded


def _ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def _listed(items: list[Any]) -> str:
    shown = items if len(items) <= 12 else [*items[:10], f"{len(items) - 10:,} more"]
    return listed(list(map(str, shown)))
