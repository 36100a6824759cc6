"""The server: the page's files, and each route of the table."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from pkgutil import get_data
from typing import Any, Literal

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

import make24
from make24.messages import LANGUAGES
from make24.model.errors import Problem
from make24.web import shapes
from make24.web.dispatch import Dispatcher
from make24.web.guard import Guard, refusal
from make24.web.refusals import REFUSED, bad_field, cause_of
from make24.web.routes import JSON, PDF, ROUTES, Route
from make24.web.workers import Busy

BUSY = 429  # the status

_REFUSALS = {
    400: "The body is not JSON.",
    413: "The request is too large.",
    REFUSED: "Bad input, or past a limit of size or time. `detail` names the cause.",
    BUSY: "The server is busy with long requests.",
}


def create_app() -> FastAPI:
    dispatcher = Dispatcher()
    api = APIRouter(
        prefix="/api",
        responses={
            code: {"model": shapes.Refusal, "description": why} for code, why in _REFUSALS.items()
        },
    )
    for name, route in ROUTES.items():
        _add_route(api, name, route, dispatcher)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        try:
            await dispatcher.start()
            yield
        finally:
            dispatcher.close()

    # FastAPI's own documentation pages load their scripts from elsewhere.
    app = FastAPI(
        title="make24", version=make24.__version__, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.add_exception_handler(RequestValidationError, _refuse_field)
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
            status = BUSY if isinstance(problem, Busy) else REFUSED
            return refusal(status, cause_of(problem, name, request))


async def _refuse_field(request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    return refusal(REFUSED, str(bad_field(first | {"loc": first["loc"][1:]})))  # all are in "body"
