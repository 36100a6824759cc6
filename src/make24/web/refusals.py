"""Why a request was turned down, in the same words on the server and on the static site."""

from collections.abc import Mapping
from typing import Any

from make24.messages import Message, text
from make24.model.errors import Problem, Undecided
from make24.web.commands import command_for
from make24.web.work.limits import TooLarge

REFUSED, BUSY = 422, 429  # the statuses

# Pydantic speaks only English. These are the kinds of its errors that a form can lead to.
_CAUSES = {
    "less_than_equal": "web.at_most",
    "greater_than_equal": "web.at_least",
    "int_from_float": "web.not_whole",
    "int_parsing": "web.not_whole",
    "int_type": "web.not_whole",
    "string_too_long": "web.long_text",
    "too_long": "web.long_list",
}


def bad_field(error: Mapping[str, Any]) -> Message:
    """`error` is one of pydantic's."""
    place = ".".join(part for part in error["loc"] if isinstance(part, str) and "[" not in part)
    code = "web.bad_field" if place else "web.bad_request"
    known = _CAUSES.get(error["type"])
    cause = Message(known, **error.get("ctx", {})) if known else error["msg"]
    return Message(code, field=place, cause=cause)


def cause_of(problem: Problem, route: str, request: object) -> str:
    """What is past a limit here comes with the command that would do it."""
    if isinstance(problem, Undecided):
        return _with_command(Message("web.undecided", cause=problem.message), route, request)
    if isinstance(problem, TooLarge):
        return _with_command(problem.message, route, request)
    return str(problem)


def _with_command(cause: Message, route: str, request: object) -> str:
    command = command_for(route, request)
    return text("web.use_command", cause=cause, command=command) if command else str(cause)
