"""A row of any kind of file, what a user may choose about reading it, and how to ask for that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from make24.model.errors import BadInput

SAMPLE_ROWS = 100  # how many rows are looked at to tell what the columns hold

Fields = Mapping[str, Any]
Setting = Literal["hand", "target", "response", "score", "sheet", "key", "encoding", "usual_target"]


@dataclass(slots=True)
class Row:
    number: int
    fields: Fields
    fault: BadInput | None = None


@dataclass
class Table:
    rows: Iterator[Row]
    unit: Literal["line", "row"] = "line"  # what a row's number counts
    titles: Sequence[str] = ()
    has_columns: bool = True  # plain lines have none, and each may or may not give a target
    sheet: str | None = None
    key: str | None = None  # where in a JSON document the rows are
    live: bool = False  # the rows come down a pipe, whose writer may be waiting for an answer


@dataclass(frozen=True)
class Choices:
    """The columns and the part of a file that a user named. The rest is worked out."""

    hand: str | None = None  # one name, or one name a card with commas between
    target: str | None = None
    response: str | None = None
    score: str | None = None
    sheet: str | None = None
    key: str | None = None
    encoding: str = "utf-8-sig"


class Unclear(BadInput):
    """Bad input that a choice would settle. A remedy is a setting, with a value if known."""

    def __init__(self, message: str, *remedies: tuple[Setting, str | None]) -> None:
        super().__init__(message)
        self.remedies = remedies
