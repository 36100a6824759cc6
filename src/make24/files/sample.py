"""The first rows of a file, which show what columns it has and what each of them holds."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from make24.files import cells, names
from make24.files.nesting import Route, dotted, route_to, routes, value_at
from make24.files.rows import Fields, Setting, Unclear, quoted_names
from make24.messages import quoted

MAX_NAMES_SHOWN = 20
_WIDTH_SHOWN = 60  # characters of each

Candidate = tuple[Route, ...]  # one column, or one column a card

_TWO_READINGS = {
    "hand": "files.two_hands",
    "target": "files.two_targets",
    "response": "files.two_responses",
}


def label(candidate: Candidate) -> str:
    return ",".join(map(dotted, candidate))


def cell_of(fields: Fields, candidate: Candidate) -> Any:
    if len(candidate) == 1:
        return value_at(fields, candidate[0])
    return cells.cards_in([value_at(fields, route) for route in candidate]) or None


class Sample:
    def __init__(self, rows: Sequence[Fields]) -> None:
        self.rows = rows

    @cached_property
    def all_columns(self) -> dict[str, Route]:
        return {dotted(route): route for row in self.rows for route in routes(row, into_lists=True)}

    @cached_property
    def puzzle_columns(self) -> dict[str, Route]:
        """Those that have one value a row, and are no part of a response."""
        return {
            dotted(route): route
            for row in self.rows
            for route in routes(row, into_lists=False)
            if len(route) == 1 or not names.is_response(str(route[0]))
        }

    def values(self, *candidate: Route) -> list[Any]:
        found = (cell_of(row, candidate) for row in self.rows)
        return [cell for cell in found if not cells.is_blank(cell)]

    def share_of_answers(self, route: Route) -> float:
        """How many of a column's values hold arithmetic, from 0 to 1."""
        items = [
            item
            for cell in self.values(route)
            for item in (cell if isinstance(cell, list) else [cell])
        ]
        return sum(map(cells.is_answer, items)) / max(len(items), 1)

    def named(self, setting: Setting, name: str | None) -> Route | None:
        """The column that a user named, if they named one."""
        if name is None:
            return None
        for row in self.rows:
            if route := route_to(row, name):
                return route
        raise Unclear("files.no_column", (setting, None), name=name, columns=self.names_shown())

    def agreed(
        self, setting: Setting, found: Sequence[Candidate], same: Callable[[Any, Any], bool]
    ) -> Candidate:
        """The first, provided that the others say the same wherever they say anything."""
        first, *others = found
        for other in others:
            for row in self.rows:
                one, two = cell_of(row, first), cell_of(row, other)
                if not cells.is_blank(one) and not cells.is_blank(two) and not same(one, two):
                    labels = list(map(label, found))
                    remedies = [(setting, name) for name in labels]
                    raise Unclear(_TWO_READINGS[setting], *remedies, columns=quoted_names(labels))
        return first

    def names_shown(self) -> list[str]:
        shown = [quoted(name, _WIDTH_SHOWN) for name in self.all_columns]
        if len(shown) > MAX_NAMES_SHOWN:
            shown[MAX_NAMES_SHOWN:] = ["…"]
        return shown
