"""Why a request was turned down, in the same words on the server and on the static site."""

from collections.abc import Mapping
from typing import Any

from make24.messages import Message, text
from make24.model.errors import Problem, Undecided

REFUSED = 422  # the status


def bad_field(error: Mapping[str, Any]) -> Message:
    """`error` is one of pydantic's."""
    place = ".".join(part for part in error["loc"] if isinstance(part, str) and "[" not in part)
    code = "web.bad_field" if place else "web.bad_request"
    return Message(code, field=place, cause=error["msg"])


def cause_of(problem: Problem) -> str:
    if isinstance(problem, Undecided):
        return text("web.undecided", cause=problem.message)
    return str(problem)
