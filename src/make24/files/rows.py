"""A row of any kind of file, what a user may choose about reading it, and how to ask for that."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from make24.messages import LONG_QUOTED, Message, quoted
from make24.model.errors import BadInput

MAX_LINE = 20_000_000  # characters
SAMPLE_ROWS = 100  # how many rows are looked at to tell what the columns hold

Fields = Mapping[str, Any]
Setting = Literal["hand", "target", "response", "score", "sheet", "key", "encoding", "usual_target"]
Remedy = tuple[Setting, str | None]  # a setting, with its value if that is known
Unit = Literal["line", "row"]  # what the number of a row counts


@dataclass(slots=True)
class Row:
    number: int
    fields: Fields
    fault: BadInput | None = None
    heading: str = ""  # a row that has one is only a comment on the rows below it


@dataclass
class Table:
    rows: Iterator[Row]
    unit: Unit = "line"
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


NO_CHOICES = Choices()


class Unclear(BadInput):
    """Bad input that any one of its remedies would settle."""

    def __init__(self, code: str | Message, /, *remedies: Remedy, **params: Any) -> None:
        super().__init__(code, **params)
        self.remedies = remedies


def quoted_names(names: Iterable[str]) -> list[str]:
    return [quoted(name, LONG_QUOTED) for name in names]
