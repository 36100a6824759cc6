"""The puzzles in a file: `formats` gives rows, `columns` says where to look, `cells` reads them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from make24.files import cells, names
from make24.files.columns import Columns, choose_columns
from make24.files.formats import open_table
from make24.files.nesting import dotted, route_to
from make24.files.rows import SAMPLE_ROWS, Choices, Fields, Row, Table, Unclear
from make24.model.cards import USUAL_TARGET, Hand, Number
from make24.model.errors import BadInput, quoted

MAX_SHAPES = 1000  # sets of keys whose columns are remembered


@dataclass(slots=True)
class Entry:
    """A row as it was read. One with a fault has nothing else but its place."""

    unit: str  # what its number counts
    number: int
    hand: Hand = ()
    target: Number | None = None  # its own
    samples: Sequence[tuple[Any, Any]] = ()  # each response, with its logged score or None
    fault: BadInput | None = None

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"


@dataclass
class Reader:
    """`announce` is told of each set of columns before the first row that is read by it.

    `responses` asks for the responses too. `target_known` says that there is a target for rows
    that have none; otherwise such a row means the usual one, if the file has no sign of another.
    """

    choices: Choices
    faces: str
    announce: Callable[[Table, Columns], None]
    responses: bool = False
    target_known: bool = False

    def entries(self, path: str) -> Iterator[Entry]:
        with open_table(path, self.choices) as table:
            top = _first_rows(table)
            sample = [row.fields for row in top if not row.fault]
            shapes = _Shapes(self, table, sample)
            entries = (self._entry(row, shapes) for row in chain(top, table.rows))
            if self.target_known:
                yield from entries
                return
            first = list(islice(entries, len(top)))
            if any(entry.target is None and not entry.fault for entry in first):
                _refuse_target_in_title(table)
            if table.has_columns:
                yield from _without_gaps(first, entries)
            else:
                yield from chain(first, entries)

    def _entry(self, row: Row, shapes: "_Shapes") -> Entry:
        number, fields, fault = row.number, row.fields, row.fault
        if fault:
            return Entry(shapes.table.unit, number, fault=fault)
        try:
            columns = shapes.columns(fields)
            hand = columns.hand_of(fields, self.faces)
            target = columns.target_of(fields, self.faces)
            return Entry(shapes.table.unit, number, hand, target, columns.samples_of(fields))
        except BadInput as error:
            return Entry(shapes.table.unit, number, fault=error)


class _Shapes:
    """The columns of a file. They are chosen once, and again for JSON rows with other keys."""

    def __init__(self, reader: Reader, table: Table, sample: list[Fields]) -> None:
        self.reader, self.table, self.sample = reader, table, sample
        self.announced: set[Columns] = set()
        self.usual = self._choose(sample) if sample else None
        self.keys = {key for fields in sample for key in fields}
        self.known: dict[tuple[str, ...], Columns] = {}

    def columns(self, fields: Fields) -> Columns:
        shape = tuple(fields)
        if columns := self.known.get(shape):
            return columns
        if self.usual and set(shape) == self.keys:
            columns = self.usual
        else:
            columns = self._choose([fields, *(row for row in self.sample if tuple(row) == shape)])
            self._refuse_stand_in(columns)
        if len(self.known) < MAX_SHAPES:
            self.known[shape] = columns
        if columns not in self.announced:
            self.announced.add(columns)
            self.reader.announce(self.table, columns)
        return columns

    def _choose(self, rows: list[Fields]) -> Columns:
        reader, choices = self.reader, self.reader.choices
        if rows is not self.sample and choices.target and not route_to(rows[0], choices.target):
            choices = replace(choices, target=None) if reader.target_known else choices
        return choose_columns(
            rows, choices, responses=reader.responses, target_known=reader.target_known
        )

    def _refuse_stand_in(self, columns: Columns) -> None:
        """A row that lacks the response must not have its reference answer graded instead."""
        usual = self.usual.response if self.usual else None
        own = columns.response
        if usual and own and own != usual and names.may_be_reference(dotted(own)):
            raise BadInput(f"it has no {quoted(dotted(usual), 80)}")


def _first_rows(table: Table) -> list[Row]:
    """Enough rows to choose the columns by. A pipe is not kept waiting if names alone will do."""
    top = list(islice(table.rows, 1))
    if table.live and top and not top[0].fault:
        keys = list(top[0].fields)
        hands = names.hand_columns(keys)
        others = [key for key in keys if not any(key in hand for hand in hands)]
        plain = (names.is_target, names.is_bookkeeping)
        if not table.has_columns or (
            len(hands) == 1 and all(any(test(key) for test in plain) for key in others)
        ):
            return top
    return top + list(islice(table.rows, SAMPLE_ROWS - 1))


def _refuse_target_in_title(table: Table) -> None:
    for title in table.titles:
        target = cells.stated_target(title)
        if target:
            raise Unclear(
                f"the title {quoted(title.strip(), 80)} may give the target",
                ("usual_target", target),
                ("usual_target", str(USUAL_TARGET)),
            )


def _without_gaps(first: list[Entry], rest: Iterator[Entry]) -> Iterator[Entry]:
    """Where rows have targets other than the usual one, a row that has none is at fault."""
    usual = (None, USUAL_TARGET)
    has_others = any(entry.target not in usual for entry in first)
    has_gap = False
    for entry in chain(first, rest):
        if entry.target is None and not entry.fault:
            if has_others:
                fault = Unclear("it has no target, though other rows do", ("usual_target", None))
                entry = Entry(entry.unit, entry.number, fault=fault)
            else:
                has_gap = True
        elif not has_others and entry.target not in usual:
            has_others = True
            if has_gap:
                raise Unclear(
                    f"earlier rows have no target, but a later one has {entry.target}",
                    ("usual_target", None),
                )
        yield entry
