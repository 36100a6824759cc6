"""Fields inside fields, reached by dotted names."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from make24.files import names

MAX_DEPTH = 6  # how deep a field is looked for, unless it is named
MAX_LITERAL = 1_000_000  # characters in a cell that is written as Python prints it

JSON = json.JSONDecoder(parse_float=Decimal)

Route = tuple[str | int, ...]  # the keys, and places in lists, that lead to a field

_PACKED = re.compile(r"""\s*+(\[|\{\s*+["'])""")


def dotted(route: Route) -> str:
    return ".".join(map(str, route))


def unpacked(cell: Any) -> Any:
    """The list or mapping that a cell holds as text, in JSON or as pandas writes it."""
    if not isinstance(cell, str) or not _PACKED.match(cell):
        return cell
    with suppress(ValueError, ArithmeticError, RecursionError):
        return JSON.decode(cell)
    if len(cell) <= MAX_LITERAL:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(cell.strip())
    return cell


def value_at(value: Any, route: Route) -> Any:
    """The field, or None. A key that meets a list is taken from each item of it."""
    if len(route) == 1 and type(value) is dict:  # the usual case
        return value.get(route[0])
    for done, step in enumerate(route):
        value = unpacked(value)
        if isinstance(value, Mapping):
            value = value.get(step)
        elif not isinstance(value, list):
            return None
        elif isinstance(step, int):
            value = value[step] if step < len(value) else None
        else:
            return [
                None if isinstance(item, list) else value_at(item, route[done:]) for item in value
            ]
    return value


def routes(fields: Mapping[Any, Any], *, into_lists: bool, start: Route = ()) -> Iterator[Route]:
    """The route to every field. A list of mappings is known by its first."""
    for key, value in fields.items():
        if not isinstance(key, str):
            continue
        route = (*start, key)
        yield route
        if isinstance(value, str) and not names.is_response(key):  # a model's JSON is only text
            value = unpacked(value)
        if into_lists and isinstance(value, list) and value:
            value = value[0]
        if isinstance(value, Mapping) and len(route) < MAX_DEPTH:
            yield from routes(value, into_lists=into_lists, start=route)


def route_to(value: Any, name: str) -> Route | None:
    """The route to a field that a user named, as in task.numbers, choices[].text or steps.0.x."""
    steps = re.sub(r"\[(\d+)\]", r".\1", name.replace("[]", ""))
    return _follow(value, name.strip().casefold()) or _follow(value, steps.strip().casefold())


def _follow(value: Any, name: str) -> Route | None:
    value = unpacked(value)
    steps: list[tuple[Any, Any]] = []
    if isinstance(value, Mapping):
        steps = list(value.items())
    elif isinstance(value, list) and name[:1].isdecimal():
        steps = list(enumerate(value))
    elif isinstance(value, list) and value and isinstance(value[0], Mapping):
        steps = list(value[0].items())
    for step, inner in steps:
        own = str(step).strip().casefold()
        if name == own:
            return (step,)
        if name.startswith(f"{own}.") and (rest := _follow(inner, name[len(own) + 1 :])):
            return (step, *rest)
    return None
