"""Rows from JSON: one value a line, or a document that has the rows somewhere in it."""

import json
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, starmap
from typing import Any, NamedTuple

from make24.files import cells, lines, names
from make24.files.choosing import holds_hand
from make24.files.nesting import JSON, Route, dotted, route_to, routes, value_at
from make24.files.rows import Choices, Row, Table, Unclear, quoted_names
from make24.model.errors import BadInput

MAX_DOCUMENT = 250_000_000  # characters
MAX_KEYS_SHOWN = 10
_LOOKED_AT = 5  # items of a list, to tell if they are puzzles

_START = re.compile(r'\s*+(?:\{\s*+(?:[^\d\s-]|$)|\[\s*+(?:[{\[\]]|$|"[^"\s,]++[\s,]))')
_SPACE = re.compile(r"\s*+")
_BROKEN = (ValueError, ArithmeticError, RecursionError)


class _Found(NamedTuple):
    """The rows of a document."""

    rows: list[Any]
    route: Route = ()  # to where they are


def starts_json(line: str) -> bool:
    """[3, 3, 8, 8] and {3, 3, 8, 8} are read as plain lines, which allow more."""
    return _START.match(line) is not None


def json_table(text: Iterator[str], start: int, choices: Choices) -> Table:
    """The rows of JSON whose first line has the number `start`."""
    first = next(text)
    row = _line_row(start, first)
    if row.fault:
        second = next(text, "")
        text = chain([second], text)
        if first.lstrip()[0] == "[" or not second.startswith("{") or _line_row(0, second).fault:
            return _document_table(_values(_joined(chain([first], text)), start), choices)
    else:
        value = row.fields if first.lstrip()[0] == "{" else row.fields["numbers"]
        if _rows_in(value, choices) is not None:
            return _document_table([value, *_values(_joined(text), start + 1)], choices)
    return Table(chain([row], _line_rows(text, start + 1)))


def _line_rows(text: Iterable[str], start: int) -> Iterator[Row]:
    for number, line in enumerate(text, start):
        row = _line_row(number, line)
        if not row.fault:
            yield row
        elif lines.is_aside(line):
            yield Row(number, {}, heading=line)
        elif not lines.is_blank(line):
            yield row


def _line_row(number: int, line: str) -> Row:
    line = line.strip()
    try:
        value, end = JSON.raw_decode(line)
    except json.JSONDecodeError as error:
        return Row(number, {}, BadInput("files.bad_json", cause=error.msg))
    except _BROKEN:
        return Row(number, {}, BadInput("files.vast_json"))
    if end < len(line):
        return Row(number, {}, BadInput("files.text_after_json"))
    return Row(number, value if type(value) is dict else {"numbers": value})


def _joined(text: Iterable[str]) -> str:
    document = StringIO()
    for line in text:
        document.write("\n" if line.startswith("```") else line)
        if document.tell() > MAX_DOCUMENT:
            raise BadInput("files.long_document", most=MAX_DOCUMENT)
    return document.getvalue()


def _values(text: str, start: int) -> list[Any]:
    """Each value in the text, for tools such as jq print several, one after another."""
    values, place = [], 0
    while (space := _SPACE.match(text, place)) and space.end() < len(text):
        try:
            value, place = JSON.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            line = start + error.lineno - 1
            raise BadInput("files.bad_document", line=line, cause=error.msg) from None
        except _BROKEN:
            raise BadInput("files.vast_document") from None
        values.append(value)
    return values


def _document_table(values: list[Any], choices: Choices) -> Table:
    found = [_rows_in(value, choices) for value in values]
    items: list[Any] = []
    titles: list[str] = []
    for value, inner in zip(values, found, strict=True):
        items += inner.rows if inner else [value]
        titles += _titles(value, inner.route) if inner else []
    key = dotted(found[0].route) if found[0] else ""
    return Table(starmap(_item_row, enumerate(items, 1)), "row", titles, key=key or None)


def _titles(document: Any, route: Route) -> list[str]:
    """The texts around the rows, and the keys that lead to them."""
    if not isinstance(document, dict):
        return []
    outside = {
        key: cell
        for key, cell in document.items()
        if isinstance(cell, str) or (route and key != route[0] and isinstance(cell, dict))
    }
    found = [value_at(outside, inner) for inner in routes(outside, into_lists=False)]
    if route:
        found += [str(route[0]).replace("_", " "), *_titles(document.get(route[0]), route[1:])]
    return [text for text in found if isinstance(text, str)]


def _item_row(number: int, item: Any) -> Row:
    if isinstance(item, dict):
        return Row(number, item)
    if isinstance(item, list | str):
        return Row(number, {"numbers": item})
    return Row(number, {}, BadInput("files.not_a_row", given=item))


def _rows_in(value: Any, choices: Choices) -> _Found | None:
    """None if the value is itself one row."""
    if choices.key:
        route = route_to(value, choices.key)
        inner = value_at(value, route) if route else None
        if route is None or not isinstance(inner, list | dict):
            raise Unclear("files.no_key", ("key", None), key=choices.key)
        return _under(value, route, choices)
    if isinstance(value, list):
        return None if cells.as_hand(value) else _Found(value)
    if not isinstance(value, dict):
        return None
    unnested = {key: cell for key, cell in value.items() if not isinstance(cell, dict)}
    if holds_hand(unnested, choices):
        return None
    if rows := _from_columns(value, choices) or _from_ids(value, choices):
        return _Found(rows)
    route = _route_to_rows(value, choices)
    return None if route is None else _under(value, route, choices)


def _route_to_rows(document: dict[str, Any], choices: Choices) -> Route | None:
    found = {route: value_at(document, route) for route in routes(document, into_lists=False)}
    lists = {route: items for route, items in found.items() if isinstance(items, list) and items}
    puzzles = [route for route, items in lists.items() if _are_puzzles(route, items, choices)]
    puzzles += [
        route
        for route, inner in found.items()
        if isinstance(inner, dict) and _from_ids(inner, choices)
    ]
    if len(puzzles) > 1:
        keys = [dotted(route) for route in puzzles[:MAX_KEYS_SHOWN]]
        raise Unclear("files.two_keys", *[("key", key) for key in keys], keys=quoted_names(keys))
    outside = {key: cell for key, cell in document.items() if not puzzles or key != puzzles[0][0]}
    if puzzles and holds_hand(outside, choices):
        key = dotted(puzzles[0])
        raise Unclear("files.hand_outside", ("key", key), ("hand", None), key=key)
    if puzzles or holds_hand(document, choices):
        return puzzles[0] if puzzles else None
    return _likely_rows(document, lists)


def _likely_rows(document: dict[str, Any], lists: dict[Route, list[Any]]) -> Route | None:
    """With no hand under a known name, the list whose columns a message should name.

    None if the document is more likely one row, since it has a hand or responses of its own.
    """
    records = [
        route
        for route, items in lists.items()
        if isinstance(items[0], dict)
        and not names.is_response(dotted(route))
        and any(names.is_hand(key) or _is_full_hand(cell) for key, cell in items[0].items())
    ]
    is_row = any(
        names.is_hand(key) or names.is_response(key) or _is_full_hand(cell)
        for key, cell in document.items()
        if (key,) not in records
    )
    return records[0] if len(records) == 1 and not is_row else None


def _are_puzzles(route: Route, items: list[Any], choices: Choices) -> bool:
    if isinstance(items[0], dict):
        first = items[:_LOOKED_AT]
        return any(isinstance(item, dict) and holds_hand(item, choices) for item in first)
    name = dotted(route)
    is_other = names.is_response(name) or names.is_bookkeeping(name) or names.is_given(name)
    return not is_other and not choices.hand and _is_full_hand(items[0])


def _is_full_hand(item: Any) -> bool:
    return isinstance(item, list | str) and cells.is_full_hand(item)


def _under(document: Any, route: Route, choices: Choices) -> _Found:
    """The rows under a key. A target that the document gives once is for rows that have none."""
    rows = value_at(document, route)
    if isinstance(rows, dict):
        rows = _from_columns(rows, choices) or _from_ids(rows, choices) or [rows]
    outer = _targets(document, choices) if isinstance(document, dict) else {}
    if outer:
        rows = [{"numbers": row} if isinstance(row, list | str) else row for row in rows]
        rows = [
            outer | row if isinstance(row, dict) and not _targets(row, choices) else row
            for row in rows
        ]
    return _Found(rows, route)


def _targets(fields: dict[str, Any], choices: Choices) -> dict[str, Any]:
    if choices.target:
        found = list(filter(None, [route_to(fields, choices.target)]))
    else:
        found = [one for one in routes(fields, into_lists=False) if names.is_target(dotted(one))]
    return {dotted(route): value_at(fields, route) for route in found}


def _from_columns(document: dict[str, Any], choices: Choices) -> list[Any]:
    """The rows of a table that is stored a column at a time, or as pandas's "split"."""
    header, data = document.get("columns"), document.get("data")
    if isinstance(header, list) and isinstance(data, list):
        keys = list(map(str, header))
        return [dict(zip(keys, row, strict=False)) if type(row) is list else row for row in data]
    columns = {
        name: {str(place): cell for place, cell in enumerate(column)}
        if isinstance(column, list)
        else column
        for name, column in document.items()
        if isinstance(column, list | dict) and column
    }
    index = max(columns.values(), key=len, default={})
    shared = {name: cell for name, cell in document.items() if names.is_target(name)}

    def row_at(key: str) -> dict[str, Any]:
        return shared | {name: column.get(key) for name, column in columns.items()}

    first = row_at(next(iter(index), ""))
    flat = {name: cell for name, cell in first.items() if not isinstance(cell, dict)}
    if not holds_hand(flat, choices, least=2) or not all(key.isdecimal() for key in index):
        return []
    if any(column.keys() != index.keys() for column in columns.values()):
        raise BadInput("files.uneven_columns")
    return list(map(row_at, index))


def _from_ids(document: dict[str, Any], choices: Choices) -> list[Any]:
    """The rows of a table that is stored as an object for each id."""
    rows = list(document.values())
    if len(rows) < 2 or not all(isinstance(row, dict) for row in rows):
        return []
    return rows if rows[0].keys() == rows[1].keys() and holds_hand(rows[0], choices) else []
