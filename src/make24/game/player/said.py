"""A reply as it is stored: a code and parameters, so that it can be shown in any language."""

from typing import Any, NamedTuple

from make24.game.round import ReplyKind
from make24.messages import Message
from make24.model.from_json import from_json


class Said(NamedTuple):
    kind: ReplyKind
    message: Message


def said_json(said: Said) -> list[Any]:
    return [said.kind, _written(said.message)]


def read_said(data: Any) -> Said | None:
    """None if it cannot be said any more, as when a later version has dropped its sentence."""
    try:
        kind, message = data
        said = Said(from_json(ReplyKind, kind), _read(message))  # type: ignore[arg-type]
        str(said.message)
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    return said if isinstance(said.message, Message) else None


def _written(value: Any) -> Any:
    if isinstance(value, Message):
        return {value.code: {name: _written(param) for name, param in value.params.items()}}
    if isinstance(value, list | tuple):
        return list(map(_written, value))
    is_count = isinstance(value, int) and abs(value) < 2**53  # JavaScript would round a larger one
    return value if is_count else str(value)


def _read(data: Any) -> Any:
    if isinstance(data, dict):
        [(code, params)] = data.items()
        return Message(code, **{name: _read(param) for name, param in dict(params).items()})
    return list(map(_read, data)) if isinstance(data, list) else data
