"""The puzzles in a file: `formats` gives rows, `choosing` finds columns, `cells` reads them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import chain, islice
from typing import Any

from make24.files import cells, names, stated
from make24.files.choosing import choose_columns
from make24.files.columns import Columns
from make24.files.formats import open_table
from make24.files.nesting import dotted, route_to
from make24.files.rows import SAMPLE_ROWS, Choices, Fields, Row, Table, Unclear, Unit
from make24.files.sample import cell_of
from make24.messages import Message
from make24.model.cards import USUAL_TARGET, Hand, Number
from make24.model.errors import BadInput
from make24.model.rules import Rules

MAX_SHAPES = 1000  # sets of keys whose columns are remembered

_PLACES = {"line": "files.line", "row": "files.row"}
_DEALT_COLUMNS = {"numbers", "target", "solution", "rounds", "level"}
_NO_COLUMNS = Columns(())


@dataclass(slots=True)
class Entry:
    """A row as it was read. One with a fault has nothing else but its place."""

    unit: Unit
    number: int
    hand: Hand = ()
    target: Number | None = None  # its own
    responses: Sequence[tuple[Any, Any]] = ()  # each with its logged score or None
    rules: Rules | None = None  # its own
    faces: str = "rank"
    cell: Any = None  # the hand as it was written
    fields: Fields = field(default_factory=dict)
    columns: Columns = _NO_COLUMNS
    fault: BadInput | None = None

    @property
    def place(self) -> Message:
        return Message(_PLACES[self.unit], number=self.number)


@dataclass
class Reader:
    """`announce` is told of each set of columns before the first row that is read by it.

    `target_known` says that there is a target for rows that have none. Otherwise such a row means
    the usual one, if the file has no sign of another.
    """

    choices: Choices
    faces: str
    announce: Callable[[Table, Columns], None]
    _: KW_ONLY
    with_responses: bool = False
    target_known: bool = False

    def entries(self, path: str) -> Iterator[Entry]:
        with open_table(path, self.choices) as table:
            top = _first_rows(table)
            sample = [row.fields for row in top if not row.fault and not row.heading]
            entries = self._read(chain(top, table.rows), table, _Shapes(self, table, sample))
            if self.target_known:
                yield from entries
                return
            # What is wrong with the first rows is found before any of them is answered.
            first = list(islice(entries, sum(not row.heading for row in top)))
            yield from _without_gaps(first, entries) if table.has_columns else chain(first, entries)

    def _read(self, rows: Iterator[Row], table: Table, shapes: "_Shapes") -> Iterator[Entry]:
        doubt = _doubt_from_titles(table)  # about the usual target, for the rows from here on
        for row in rows:
            if row.heading:
                if stated.targets_in(row.heading):
                    doubt = _doubt_from_heading(row.heading)
                continue
            if row.fault:
                yield Entry(table.unit, row.number, fault=row.fault)
                continue
            fields = row.fields
            try:
                columns = shapes.columns(fields)
                cell = cell_of(fields, columns.hand)
                if "rounds" in fields and _is_lone_dealt_card(cell, fields):
                    cell = [cell]
                faces = columns.faces_of(fields, self.faces) if columns.faces else self.faces
                hand = cells.hand_in(cell, faces)
                target = columns.target_of(fields, faces)
                responses = columns.responses_of(fields)
                rules = columns.rules_of(fields) if columns.rules else None
            except BadInput as error:
                yield Entry(table.unit, row.number, fault=error)
                continue
            if target is None and not self.target_known:
                if doubt:
                    raise doubt
                if columns.prose:
                    stated.refuse_other_target(columns.prose_of(fields), hand)
            yield Entry(
                table.unit, row.number, hand, target, responses, rules, faces, cell, fields, columns
            )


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
        if (read := columns._replace(prose=())) not in self.announced:
            self.announced.add(read)
            self.reader.announce(self.table, columns)
        return columns

    def _choose(self, rows: list[Fields]) -> Columns:
        reader, choices = self.reader, self.reader.choices
        if rows is not self.sample and choices.target and not route_to(rows[0], choices.target):
            choices = replace(choices, target=None) if reader.target_known else choices
        return choose_columns(
            rows, choices, with_responses=reader.with_responses, target_known=reader.target_known
        )

    def _refuse_stand_in(self, columns: Columns) -> None:
        """A row that lacks the response must not have its reference answer graded instead."""
        usual = self.usual.response if self.usual else None
        own = columns.response
        if usual and own and own != usual and names.may_be_reference(dotted(own)):
            raise BadInput("files.lacks_column", column=dotted(usual))


def _is_lone_dealt_card(cell: Any, fields: Fields) -> bool:
    """Version 0.1 dealt a hand of one card into CSV as 1024, which elsewhere is four cards."""
    return isinstance(cell, str) and cell.isdecimal() and fields.keys() >= _DEALT_COLUMNS


def _first_rows(table: Table) -> list[Row]:
    """Enough rows to choose the columns by. A pipe is not kept waiting if names alone will do."""
    top = list(islice(table.rows, 1))
    if table.live and top and top[0].fields:
        keys = list(top[0].fields)
        hands = names.hand_columns(keys)
        others = [key for key in keys if not any(key in hand for hand in hands)]
        plain = (names.is_target, names.is_bookkeeping)
        if not table.has_columns or (
            len(hands) == 1 and all(any(test(key) for test in plain) for key in others)
        ):
            return top
    return top + list(islice(table.rows, SAMPLE_ROWS - 1))


def _doubt_from_titles(table: Table) -> Unclear | None:
    for title in table.titles:
        if target := stated.other_target(title):
            return Unclear(
                "files.title_target",
                ("usual_target", target),
                ("usual_target", str(USUAL_TARGET)),
                title=title.strip(),
            )
    return None


def _doubt_from_heading(heading: str) -> Unclear | None:
    if target := stated.other_target(heading):
        return Unclear(
            "files.heading_target", ("usual_target", None), heading=heading.strip(), target=target
        )
    return None


def _without_gaps(first: list[Entry], rest: Iterator[Entry]) -> Iterator[Entry]:
    """Where rows have targets other than the usual one, a row that has none is at fault."""
    usual = (None, USUAL_TARGET)
    has_others = any(entry.target not in usual for entry in first)
    has_gap = False
    for entry in chain(first, rest):
        if entry.target is None and not entry.fault:
            if has_others:
                fault = Unclear("files.no_target", ("usual_target", None))
                entry = Entry(entry.unit, entry.number, fault=fault)
            else:
                has_gap = True
        elif not has_others and entry.target not in usual:
            has_others = True
            if has_gap:
                raise Unclear("files.late_target", ("usual_target", None), target=entry.target)
        yield entry
