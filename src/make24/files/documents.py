"""Rows from JSON: one value a line, or a document that has the rows somewhere in it."""

import json
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, starmap
from typing import Any

from make24.files import cells, lines, names
from make24.files.columns import holds_hand
from make24.files.nesting import JSON, Route, dotted, route_to, routes, value_at
from make24.files.rows import Choices, Row, Table, Unclear
from make24.model.errors import BadInput, listed, quoted

MAX_DOCUMENT = 250_000_000  # characters
_LOOKED_AT = 5  # items of a list, to tell if they are puzzles

_START = re.compile(r'\s*+(?:\{\s*+(?:[^\d\s-]|$)|\[\s*+(?:[{\[\]]|$|"[^"\s,]++[\s,]))')
_SPACE = re.compile(r"\s*+")
_BROKEN = (ValueError, ArithmeticError, RecursionError)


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
            return _document_table(_values(_whole(chain([first], text)), start), choices)
    else:
        value = row.fields if first.lstrip()[0] == "{" else row.fields["numbers"]
        if _rows_in(value, choices) is not None:
            return _document_table([value, *_values(_whole(text), start + 1)], choices)
    return Table(chain([row], _line_rows(text, start + 1)))


def _line_rows(text: Iterable[str], start: int) -> Iterator[Row]:
    for number, line in enumerate(text, start):
        row = _line_row(number, line)
        if not row.fault or not lines.is_blank(line):
            yield row


def _line_row(number: int, line: str) -> Row:
    line = line.strip()
    try:
        value, end = JSON.raw_decode(line)
    except json.JSONDecodeError as error:
        return Row(number, {}, BadInput(f"it is not valid JSON ({error.msg})"))
    except _BROKEN:
        return Row(number, {}, BadInput("it is not valid JSON (too large or too deep)"))
    if end < len(line):
        return Row(number, {}, BadInput("it is not valid JSON (more text follows the value)"))
    return Row(number, value if type(value) is dict else {"numbers": value})


def _whole(text: Iterable[str]) -> str:
    whole = StringIO()
    for line in text:
        whole.write("\n" if line.startswith("```") else line)
        if whole.tell() > MAX_DOCUMENT:
            raise BadInput(
                f"a JSON document may have at most {MAX_DOCUMENT:,} characters; "
                "JSON Lines has no such limit"
            )
    return whole.getvalue()


def _values(text: str, start: int) -> list[Any]:
    """Each value in the text, for tools such as jq print several, one after another."""
    values, place = [], 0
    while (space := _SPACE.match(text, place)) and space.end() < len(text):
        try:
            value, place = JSON.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            line = start + error.lineno - 1
            raise BadInput(f"line {line} is not valid JSON ({error.msg})") from None
        except _BROKEN:
            raise BadInput("the JSON is nested too deeply, or has too long a number") from None
        values.append(value)
    return values


def _document_table(values: list[Any], choices: Choices) -> Table:
    found = [_rows_in(value, choices) or ([value], None) for value in values]
    items = chain.from_iterable(rows for rows, _ in found)
    return Table(starmap(_item_row, enumerate(items, 1)), "row", key=found[0][1])


def _item_row(number: int, item: Any) -> Row:
    if isinstance(item, dict):
        return Row(number, item)
    if isinstance(item, list | str):
        return Row(number, {"numbers": item})
    return Row(number, {}, BadInput(f"{quoted(item)} is neither a hand nor an object"))


def _rows_in(value: Any, choices: Choices) -> tuple[list[Any], str | None] | None:
    """The rows of a document, and the key that they are under. None if it is itself one row."""
    if choices.key:
        route = route_to(value, choices.key)
        inner = value_at(value, route) if route else None
        if route is None or not isinstance(inner, list | dict):
            raise Unclear(f"there are no rows under {quoted(choices.key, 80)}", ("key", None))
        return _under(value, route, choices)
    if isinstance(value, list):
        return None if cells.as_hand(value) else (value, None)
    if not isinstance(value, dict):
        return None
    unnested = {key: cell for key, cell in value.items() if not isinstance(cell, dict)}
    if holds_hand(unnested, choices):
        return None
    if rows := _from_columns(value, choices) or _from_ids(value, choices):
        return rows, None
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
        keys = [dotted(route) for route in puzzles[:10]]
        raise Unclear(
            f"there are puzzles under each of {listed([quoted(key, 80) for key in keys])}",
            *[("key", key) for key in keys],
        )
    outside = {key: cell for key, cell in document.items() if not puzzles or key != puzzles[0][0]}
    if puzzles and holds_hand(outside, choices):
        raise Unclear(
            f"there are puzzles under {quoted(dotted(puzzles[0]), 80)}, and a hand outside it",
            ("key", dotted(puzzles[0])),
            ("hand", None),
        )
    if puzzles or holds_hand(document, choices):
        return puzzles[0] if puzzles else None
    # With no hand anywhere, it is the columns of the likely rows that a message should list.
    records = [
        route
        for route, items in lists.items()
        if isinstance(items[0], dict)
        and "role" not in items[0]
        and not names.is_response(dotted(route))
    ]
    has_bad_hand = any(names.is_hand(key) and (key,) not in records for key in document)
    return records[0] if len(records) == 1 and not has_bad_hand else None


def _are_puzzles(route: Route, items: list[Any], choices: Choices) -> bool:
    if isinstance(items[0], dict):
        first = items[:_LOOKED_AT]
        return any(isinstance(item, dict) and holds_hand(item, choices) for item in first)
    name = dotted(route)
    is_other = names.is_response(name) or names.is_bookkeeping(name) or names.is_given(name)
    return not is_other and not choices.hand and _is_full_hand(items[0])


def _is_full_hand(item: Any) -> bool:
    return isinstance(item, list | str) and len(cells.as_hand(item)) > 1


def _under(document: Any, route: Route, choices: Choices) -> tuple[list[Any], str]:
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
    return rows, dotted(route)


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
        raise BadInput("the columns of this JSON document are not all of one length")
    return list(map(row_at, index))


def _from_ids(document: dict[str, Any], choices: Choices) -> list[Any]:
    """The rows of a table that is stored as an object for each id."""
    rows = list(document.values())
    if len(rows) < 2 or not all(isinstance(row, dict) for row in rows):
        return []
    return rows if rows[0].keys() == rows[1].keys() and holds_hand(rows[0], choices) else []
