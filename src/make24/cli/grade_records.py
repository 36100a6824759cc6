"""What `grade --json` prints for each response."""

import json
import sys
from collections.abc import Mapping, Sequence
from decimal import Decimal
from math import isfinite
from typing import Any, NamedTuple

from make24.answers.verdict import Verdict
from make24.files.columns import Columns
from make24.files.nesting import Route
from make24.files.reading import Entry
from make24.model.puzzle import Puzzle

Record = dict[str, Any]

CLASH_PREFIX = "row_"  # for a column that has the name of one of the verdict's fields

_OWN_FIELDS = frozenset(
    ("line", "sample", "numbers", "target", "correct", "reason", "message", "answer", "value")
) | {"disagrees", "steps"}
_START = '{"line": '  # of each record


class Records:
    """Prints JSON Lines a batch at a time, which is far quicker than a line at a time."""

    def __init__(self, batch: int) -> None:
        self._batch = batch
        self._waiting: list[Record] = []
        self._columns: Columns | None = None
        self._read: set[Any] = set()  # the columns that the verdict stands in for

    def add(
        self,
        entry: Entry,
        index: int,
        puzzle: Puzzle,
        verdict: Verdict,
        logged: bool | None,
        steps: Sequence[NamedTuple] | None,
    ) -> None:
        """`logged` is whether the log took the answer for right, if it says."""
        record: Record = {"line": entry.number}
        if len(entry.responses) > 1:
            record["sample"] = index + 1
        record["numbers"], record["target"] = puzzle.numbers, puzzle.target
        record |= verdict.as_json()
        if logged is not None:
            record["disagrees"] = logged != verdict.correct
        if steps is not None:
            record["steps"] = [step._asdict() for step in steps]
        if entry.columns is not self._columns:
            self._columns = columns = entry.columns
            routes = (*columns.hand, columns.target, columns.response)
            self._read = {route[0] for route in routes if route and len(route) == 1}
        if not self._read.issuperset(entry.fields):
            self._keep_columns(entry, index, record)
        self._waiting.append(record)
        if len(self._waiting) >= self._batch:
            self.flush()

    def flush(self) -> None:
        records, self._waiting = self._waiting, []
        if not records:
            return
        pieces = _as_json(records)[1:-1].split(f", {_START}")
        if len(pieces) == len(records):  # or else a kept column has such a key too
            print(f"\n{_START}".join(pieces))
        else:
            sys.stdout.writelines(f"{_as_json(record)}\n" for record in records)

    def _keep_columns(self, entry: Entry, index: int, record: Record) -> None:
        fields, columns = entry.fields, entry.columns
        if columns.response and len(columns.response) > 1:
            fields = _own_part(fields, columns.response, index)
        for name, cell in fields.items():
            if name in self._read:
                continue
            if columns.score == (name,) and isinstance(cell, list) and cell:
                cell = entry.responses[index][1]
            if name in _OWN_FIELDS:
                while name in _OWN_FIELDS or name in fields:
                    name = CLASH_PREFIX + name
            record[name] = cell


def _own_part(value: Any, route: Route, index: int) -> Any:
    """Without the responses at the end of the route, and without other samples on the way."""
    if isinstance(value, list) and isinstance(route[0], str) and index < len(value):
        value = value[index]
    if not isinstance(value, Mapping):
        return value
    step, rest = route[0], route[1:]
    return {
        name: _own_part(cell, rest, index) if name == step else cell
        for name, cell in value.items()
        if name != step or rest
    }


def _as_json(value: Any) -> str:
    try:
        return json.dumps(value, check_circular=False, allow_nan=False, default=_plain)
    except ValueError:  # NaN and infinity, which JSON lacks, become null
        lax = json.dumps(value, default=_plain)
        return json.dumps(json.loads(lax, parse_constant=lambda _: None))


def _plain(cell: Any) -> float | str:
    """A decimal as a number, and a fraction, a date or any other such cell as text."""
    return float(cell) if isinstance(cell, Decimal) and isfinite(cell) else str(cell)
