"""Replies as JSON. A worker writes it, to spare the event loop."""

import json
from collections.abc import Callable, Mapping
from typing import TypeVar

AnyRequest = TypeVar("AnyRequest")


def json_of(task: Callable[[AnyRequest], Mapping[str, object]], request: AnyRequest) -> bytes:
    return encoded(task(request))


def encoded(reply: Mapping[str, object]) -> bytes:
    """In ASCII, which has an escape for any text. UTF-8 has none for half an emoji."""
    return json.dumps(reply, separators=(",", ":")).encode()
