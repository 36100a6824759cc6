"""The server: the page's files, and each route of the table."""

import asyncio
import mimetypes
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from pkgutil import get_data
from typing import Any, Literal

import uvicorn
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

import make24
from make24.messages import LANGUAGES
from make24.model.errors import Problem
from make24.web import shapes
from make24.web.dispatch import Dispatcher
from make24.web.guard import Guard, refusal
from make24.web.refusals import BUSY, REFUSED, bad_field, cause_of
from make24.web.rooms.api import race_routes
from make24.web.rooms.races import Races
from make24.web.rooms.rooms import Rooms
from make24.web.rooms.store import Store, data_folder
from make24.web.routes import JSON, PDF, ROUTES, Route
from make24.web.workers import Busy

_REFUSALS = {
    400: "The body is not JSON.",
    413: "The request is too large.",
    REFUSED: "Bad input, or past a limit of size or time. `detail` names the cause.",
    BUSY: "The server is busy with long requests.",
}


class Server(uvicorn.Server):
    def __init__(self, listening_on: str) -> None:
        self.app = create_app(listening_on)
        super().__init__(uvicorn.Config(self.app, log_level="warning", timeout_graceful_shutdown=1))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.app.state.races.stop()  # the app's own end comes only after every request's
        await super().shutdown(sockets)


def create_app(listening_on: str = "127.0.0.1") -> FastAPI:
    dispatcher, store = Dispatcher(), Store(data_folder())
    races = Races(Rooms(store), dispatcher)
    api = APIRouter(
        prefix="/api",
        responses={
            code: {"model": shapes.Refusal, "description": why} for code, why in _REFUSALS.items()
        },
    )
    for name, route in ROUTES.items():
        _add_route(api, name, route, dispatcher)
    api.include_router(race_routes(races, listening_on))

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        expiring = asyncio.create_task(races.keep_expiring())
        try:
            await dispatcher.start()
            yield
        finally:
            expiring.cancel()
            dispatcher.close()
            store.close()

    # FastAPI's own documentation pages load their scripts from elsewhere.
    app = FastAPI(
        title="make24", version=make24.__version__, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.add_exception_handler(RequestValidationError, _refuse_field)
    app.add_exception_handler(Problem, _refuse)
    app.state.races = races
    app.add_middleware(Guard)
    app.include_router(api)

    @app.get("/messages/{language}.json", include_in_schema=False)
    async def catalogue(language: Literal[LANGUAGES]) -> Response:  # type: ignore[valid-type]
        return Response(get_data("make24.messages", f"{language}.json"), media_type=JSON)

    mimetypes.add_type("text/javascript", ".js")  # Windows may know it as plain text
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app


def _add_route(api: APIRouter, name: str, route: Route, dispatcher: Dispatcher) -> None:
    request_shape, reply_shape = route.shapes
    described: dict[str, Any] = {"response_model": reply_shape}
    headers = {}
    if route.media_type == PDF:
        described = {"response_class": Response, "responses": {200: {"content": {PDF: {}}}}}
        headers["content-disposition"] = f'attachment; filename="make24-{name}.pdf"'

    @api.post(f"/{name}", name=name, description=route.summary, **described)
    async def answer(request: request_shape) -> Response:  # type: ignore[valid-type]
        try:
            return Response(await dispatcher.answer(route, request), 200, headers, route.media_type)
        except Problem as problem:
            return refusal(_status_of(problem), cause_of(problem, name, request))


def _status_of(problem: Exception) -> int:
    return BUSY if isinstance(problem, Busy) else REFUSED


async def _refuse(request: Request, problem: Exception) -> Response:
    """For the routes of races."""
    return refusal(_status_of(problem), str(problem))


async def _refuse_field(request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    return refusal(REFUSED, str(bad_field(first | {"loc": first["loc"][1:]})))  # all are in "body"
