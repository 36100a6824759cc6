"""What a worker in the browser runs: the routes' work, with no server before it."""

import json
import sys
from collections.abc import Callable
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZipFile

import make24
from make24.messages import speaking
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


class Wanted(BaseException):
    """A pack must be fetched first. It is no Exception, so that nothing on its way catches it."""

    def __init__(self, pack: str) -> None:
        self.pack = pack


class Worker:
    """Python cannot wait for a download. So the import of a module whose pack is not here yet ends
    the work, which has changed nothing, and the script asks again once it has added the pack.
    """

    def __init__(self, late_modules: str) -> None:
        self.late: dict[str, str] = json.loads(late_modules)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.late:
            raise Wanted(self.late[name])

    def add(self, pack: str, content: Any) -> None:
        folder = f"/packs/{pack}"
        ZipFile(BytesIO(content.to_bytes())).extractall(folder)
        sys.path.append(folder)
        make24.__path__.append(f"{folder}/make24")
        self.late = {module: its for module, its in self.late.items() if its != pack}

    def answer(
        self, route: str, body: str, language: str, on_start: Callable[[str], None]
    ) -> Reply | str:
        """The reply, or the name of the pack that it needs."""
        try:
            with speaking(language):
                return answer(route, json.loads(body), on_start)
        except Wanted as wanted:
            return wanted.pack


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
