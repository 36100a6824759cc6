"""The group that each response of a graded file falls in."""

import json
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from make24.cli.console import say
from make24.files import cells
from make24.files.nesting import Route, route_to, value_at
from make24.files.reading import Entry
from make24.files.sample import Sample
from make24.grading.tally import Group
from make24.messages import Message
from make24.model.errors import BadInput, Undecided
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline

RATING_SECONDS = 10  # for one puzzle
_RATINGS_KEPT = 10_000
_OF_THE_PUZZLE = "puzzle."  # before "level", chooses the puzzle's own over a column of that name


class Grouping:
    """A name is a column if one of the `first` rows has it, or else a trait of the puzzle."""

    def __init__(self, names: Sequence[str], first: Sequence[Entry]) -> None:
        self._sample = Sample([entry.fields for entry in first])
        self.names = list(dict.fromkeys(part for name in names for part in self._parts(name)))
        self._routes = {name: self._route(name) for name in self.names}
        self._traits: dict[str, Callable[[Puzzle], object]] = {}
        for name, route in self._routes.items():
            trait = name.strip().lower().removeprefix(_OF_THE_PUZZLE)
            if trait in _TRAITS and route:
                say(Message("cli.by_own_column", name=name, other=_OF_THE_PUZZLE + trait))
            elif trait in _TRAITS:
                self._traits[name] = _TRAITS[trait]

    def groups(self, entry: Entry, puzzle: Puzzle) -> list[Group]:
        """One for each of the row's responses. A list with an item for each pairs up with them."""
        count = len(entry.responses)
        columns = []
        for name in self.names:
            cell = self._cell(name, entry, puzzle)
            is_paired = isinstance(cell, list) and len(cell) == count
            columns.append(list(map(_label, cell)) if is_paired else [_label(cell)] * count)
        return list(zip(*columns, strict=True))

    def refuse_unseen(self) -> None:
        """For when every row has been seen, since a column may first show up late."""
        for name, route in self._routes.items():
            if self._sample.rows and not route and name not in self._traits:
                columns = self._sample.names_shown()
                raise BadInput("cli.no_group", name=name, columns=columns, traits=list(_TRAITS))

    def _cell(self, name: str, entry: Entry, puzzle: Puzzle) -> Any:
        if name in self._traits:
            return self._traits[name](puzzle)
        route = self._routes[name]
        if route and (cell := value_at(entry.fields, route)) is not None:
            return cell
        if own := route_to(entry.fields, name):  # in another letter case, or for the first time
            self._routes[name] = own
            return value_at(entry.fields, own)
        return None

    def _parts(self, name: str) -> list[str]:
        return [name] if self._route(name) else name.split(",")

    def _route(self, name: str) -> Route | None:
        return next(filter(None, (route_to(row, name) for row in self._sample.rows)), None)


def _label(cell: Any) -> str | None:
    """A number is the same group however it is written, as in 1 and 1.0."""
    if cells.is_blank(cell) or cell != cell:
        return None
    if isinstance(cell, float | Decimal):
        return repr(float(cell)).removesuffix(".0")
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, default=str, ensure_ascii=False)
    return str(cell).strip()


@lru_cache(_RATINGS_KEPT)
def _rated(trait: str, puzzle: Puzzle) -> str:
    from make24.game.difficulty import rating
    from make24.game.skills import skill

    deadline = Deadline(RATING_SECONDS)
    try:
        found = rating(puzzle, deadline).level if trait == "level" else skill(puzzle, deadline)
    except (Undecided, BadInput):
        return "undecided"
    return found or "unsolvable"


_TRAITS: dict[str, Callable[[Puzzle], object]] = {
    "level": lambda puzzle: _rated("level", puzzle),
    "skill": lambda puzzle: _rated("skill", puzzle),
    "size": lambda puzzle: len(puzzle.numbers),
}
