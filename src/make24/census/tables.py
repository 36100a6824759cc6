"""A table of results, in each format."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from html import escape
from typing import Any

from make24.files.writing import csv_line, hand_cell
from make24.messages import Message, text
from make24.model.cards import json_number

BAR = 30  # characters for a rate of 100%

_TITLES = {
    "target": "census.column_target",
    "solvable": "census.column_solvable",
    "hands": "census.column_hands",
    "undecided": "census.column_undecided",
    "numbers": "census.column_numbers",
    "deals": "census.column_deals",
    "reached": "census.column_reached",
    "first_gap": "census.column_first_gap",
    "solutions": "census.column_solutions",
    "level": "census.column_level",
    "skill": "census.column_skill",
}


@dataclass
class Table:
    """Cells are numbers, hands, names, or None where there is nothing to say."""

    columns: list[str]
    rows: Iterable[tuple[Any, ...]]
    titles: list[Message] | None = None  # for people, where the columns have none of their own
    _: KW_ONLY
    rates: bool = False  # the second column is a share of the third

    def csv(self) -> Iterator[str]:
        yield csv_line(self.columns)
        yield from (csv_line(map(_text, row)) for row in self.rows)

    def json(self) -> Iterator[str]:
        for row in self.rows:
            record = dict(zip(self.columns, map(_json, row), strict=True))
            yield json.dumps(record | ({"rate": round(row[1] / row[2], 6)} if self.rates else {}))

    def markdown(self) -> Iterator[str]:
        for index, cells in enumerate(self._for_reading()):
            yield f"| {' | '.join(cells)} |"
            if index == 0:
                yield "|" + "---:|" * len(cells)

    def table(self) -> Iterator[str]:
        lines = list(self._for_reading())
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for index, cells in enumerate(lines):
            line = "  ".join(map(str.rjust, cells, widths))
            bar = round(float(cells[-1][:-1]) * BAR / 100) if self.rates and index else 0
            yield f"{line}  {'▇' * bar}".rstrip()

    def html(self) -> str:
        head, *body = ([escape(cell) for cell in cells] for cells in self._for_reading())
        rows = "".join(f"<tr><td>{'</td><td>'.join(cells)}</td></tr>" for cells in body)
        return f"<table><thead><tr><th>{'</th><th>'.join(head)}</th></tr></thead>{rows}</table>"

    def _for_reading(self) -> Iterator[list[str]]:
        titles = list(map(str, self.titles or [Message(_TITLES[name]) for name in self.columns]))
        yield [*titles, text("census.column_rate")] if self.rates else titles
        for row in self.rows:
            yield [*map(_read_as, row), *([percent(row[1], row[2])] if self.rates else [])]


def percent(count: int, total: int) -> str:
    """Rounded, but never to 100% or 0% unless it is exactly that."""
    share = count / total
    return f"{min(max(share, 0.001), 0.999) if 0 < count < total else share:.1%}"


def _text(cell: Any) -> str:
    if cell is None:
        return ""
    return hand_cell(cell) if isinstance(cell, tuple) else str(cell)


def _read_as(cell: Any) -> str:
    if isinstance(cell, bool):
        return text("census.yes") if cell else ""
    return _text(cell)


def _json(cell: Any) -> Any:
    if cell is None or isinstance(cell, str | bool):
        return cell
    return list(map(json_number, cell)) if isinstance(cell, tuple) else json_number(cell)
