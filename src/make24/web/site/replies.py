"""The routes' replies, with no server before them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from make24.model.errors import BadInput, Problem
from make24.model.from_json import from_json
from make24.web.refusals import REFUSED, bad_field, cause_of
from make24.web.routes import JSON, ROUTES
from make24.web.work.encoding import encoded
from make24.web.work.limits import TooLarge

OK = 200


class Reply(NamedTuple):
    status: int
    media_type: str
    body: bytes


def answer(name: str, body: object, on_start: Callable[[str], None]) -> Reply:
    """`on_start` is given what to say should the work never end, as only the page can stop it."""
    route, request = ROUTES[name], None
    request_shape, _ = route.shapes
    try:
        request = _read(request_shape, body)
        on_start(cause_of(TooLarge("site.never_ended"), name, request))
        reply = route.work(request)
    except MemoryError:
        return _refusal(cause_of(TooLarge("site.out_of_memory"), name, request))
    except Problem as problem:
        return _refusal(cause_of(problem, name, request))
    return Reply(OK, route.media_type, encoded(reply) if route.media_type == JSON else reply)


def _read(shape: Any, body: object) -> Any:
    if not hasattr(shape, "model_validate"):
        return from_json(shape, body)
    from pydantic import ValidationError

    try:
        return shape.model_validate(body)
    except ValidationError as error:
        raise BadInput(bad_field(error.errors()[0])) from None


def _refusal(detail: str) -> Reply:
    return Reply(REFUSED, JSON, encoded({"detail": detail}))
