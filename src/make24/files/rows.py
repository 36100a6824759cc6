"""A row of a file, and where in it the puzzle is."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from make24.cards import Hand, Number, read_hand, read_number
from make24.errors import BadInput, quoted

HAND_COLUMNS = ("numbers", "nums", "puzzles", "puzzle", "hand", "hands", "cards")
TARGET_COLUMNS = ("target", "goal")

_CARD_COLUMN = (
    r"(?:card|number|num|no|digit|tile|value|[cnx])[ _#-]*+\d\d?|[a-j]|[w-z]"
    r"|(?:first|second|third|fourth|fifth|sixth)(?:[ _](?:card|number))?"
)
DELIMITERS = ",\t;|"


@dataclass(frozen=True)
class Columns:
    """Which columns to read: the usual ones, unless others are named."""

    hand: str | None = None  # one name, or one name a card with commas between
    target: str | None = None

    @cached_property
    def target_names(self) -> Sequence[str]:
        return [key(self.target)] if self.target else TARGET_COLUMNS

    def of_hand(self, names: Iterable[str]) -> list[str]:
        """Among these names, the column of hands or else the columns of cards."""
        if self.hand:
            chosen = [key(self.hand)] if key(self.hand) in names else self.hand.split(",")
            return list(map(key, chosen)) if all(key(name) in names for name in chosen) else []
        for name in HAND_COLUMNS:
            if name in names:
                return [name]
        cards = [name for name in names if re.fullmatch(_CARD_COLUMN, name)]
        return cards if len(cards) > 1 else []


@dataclass
class Row:
    line: int
    fields: dict[str, Any]
    columns: Columns
    fault: str = ""

    def get(self, names: Iterable[str]) -> Any:
        """The first of these fields that the row has, or None."""
        if self.fault:
            raise BadInput(self.fault)
        for name in names:
            if name in self.fields:
                return self.fields[name]
        return None

    def need(self, names: Sequence[str], option: str) -> Any:
        if not self.fault and self.fields.keys().isdisjoint(names):
            raise BadInput(f"there is no {quoted(names[0])}; name the column with {option}")
        return self.get(names)

    def puzzle(self, usual_target: Number, faces: str) -> tuple[Hand, Number]:
        target = self.target(faces)
        return self.hand(faces), usual_target if target is None else target

    def target(self, faces: str) -> Number | None:
        given = self.get(self.columns.target_names)
        if given is not None and given != "":
            return read_number(given, faces)
        if self.columns.target:
            raise BadInput(f"there is no {quoted(self.columns.target)}")
        return None

    def hand(self, faces: str) -> Hand:
        cells = [self.get([name]) for name in self.columns.of_hand(self.fields)]
        if not cells:
            raise BadInput(self.fault or f"there is no {quoted(self.columns.hand or 'numbers')}")
        while len(cells) > 1 and cells[-1] in ("", None):  # a shorter hand than the table allows
            cells.pop()
        if len(cells) > 1 or isinstance(cells[0], int | Decimal):
            return read_hand(cells, faces)
        parts = re.split(f"[{DELIMITERS}]", cells[0]) if isinstance(cells[0], str) else []
        words = [len(part.strip(' "[]()').split()) for part in parts if part.strip()]
        if len(words) > 1 and max(words) > 1:
            raise BadInput(
                "it seems to have columns; name them in a header, as in 'numbers,target'"
            )
        return read_hand(cells[0], faces)


def key(name: str) -> str:
    return name.strip().lower()
