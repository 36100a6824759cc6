"""The command that does what a request asks, with none of a browser's limits."""

from typing import Any


def command_for(route: str, request: Any) -> str | None:
    return None
