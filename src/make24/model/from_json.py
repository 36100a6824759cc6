"""Typed values from JSON, where there may be no pydantic: the game also runs in a browser."""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from operator import call
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from make24.model.errors import BadInput

Value = TypeVar("Value")
Reader = Callable[[Any], Any]


def from_json(kind: type[Value], data: object) -> Value:
    """Reads dataclasses, unions, literals, lists, tuples, dicts with text keys and plain values.

    `Annotated[kind, function]` is read by that function. Raises BadInput.
    """
    value: Value = _reader(kind)(data)  # type: ignore[arg-type]
    return value


@cache
def _reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        return _record(kind)
    if origin is Annotated:
        own: Reader = parts[1]
        return own
    if origin in (Union, UnionType):
        return _either(parts)
    if origin is Literal:
        return lambda data: data if data in parts else _refuse(data)
    if origin is list:
        item = _reader(parts[0])
        return lambda data: list(map(item, _exactly(list, data)))
    if origin is dict:
        item = _reader(parts[1])
        return lambda data: {key: item(value) for key, value in _exactly(dict, data).items()}
    if origin is tuple:
        return _row(list(map(_reader, parts)))
    if hasattr(kind, "_fields"):  # a named tuple
        row = _row(list(map(_reader, get_type_hints(kind).values())))
        return lambda data: kind._make(row(data))
    if kind is float:
        return _number
    if kind is Any:
        return lambda data: data
    return lambda data: data if type(data) is kind else _refuse(data)


def _record(kind: Any) -> Reader:
    hints = get_type_hints(kind, include_extras=True)
    readers = {name: _reader(hint) for name, hint in hints.items()}
    needed = {f.name for f in fields(kind) if f.default is f.default_factory is MISSING}

    def read(data: Any) -> Any:
        given = _exactly(dict, data).keys()
        if not needed <= given <= readers.keys():
            odd = min(needed - given or given - readers.keys())
            raise BadInput("json.odd_field", name=odd)
        return kind(**{name: readers[name](value) for name, value in data.items()})

    return read


def _either(kinds: tuple[Any, ...]) -> Reader:
    may_be_none = NoneType in kinds
    *others, last = [_reader(kind) for kind in kinds if kind is not NoneType]

    def read(data: Any) -> Any:
        if data is None and may_be_none:
            return None
        for other in others:
            try:
                return other(data)
            except BadInput:
                continue
        return last(data)

    return read


def _row(readers: list[Reader]) -> Reader:
    def read(data: Any) -> tuple[Any, ...]:
        if not isinstance(data, list | tuple) or len(data) != len(readers):
            _refuse(data)
        return tuple(map(call, readers, data))

    return read


def _number(data: Any) -> float:
    is_modest = type(data) in (int, float) and abs(data) < 2**63  # which NaN is not
    return float(data) if is_modest else _refuse(data)


def _exactly(kind: type, data: Any) -> Any:
    return data if type(data) is kind else _refuse(data)


def _refuse(data: object) -> Any:
    raise BadInput("json.odd_value", given=data)
