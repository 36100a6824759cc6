"""The routes."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from pkgutil import get_data
from typing import Literal

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

import make24
from make24.messages import text
from make24.web import shapes
from make24.web.dispatch import Dispatcher
from make24.web.guard import Guard, refusal
from make24.web.work import solving
from make24.web.workers import Busy

_REFUSALS = {
    400: "The body is not JSON.",
    413: "The request is too large.",
    422: "Bad input, or past a limit of size or time. `detail` names the cause.",
    429: "The server is busy with long requests.",
}


class Json(Response):
    """JSON that a worker has written already."""

    media_type = "application/json"


def create_app() -> FastAPI:
    dispatcher = Dispatcher()
    api = APIRouter(
        prefix="/api",
        responses={
            code: {"model": shapes.Refusal, "description": why} for code, why in _REFUSALS.items()
        },
    )

    @api.post("/solve", response_model=shapes.SolveOut)
    async def solve(request: shapes.SolveIn) -> Json:
        """The distinct solutions of a hand, simplest first."""
        return Json(await dispatcher.solve(request))

    @api.post("/check", response_model=shapes.CheckOut)
    async def check(request: shapes.CheckIn) -> Json:
        """Judge an expression, a list of rounds, or "no solution"."""
        return Json(await dispatcher.judge(solving.check, request))

    @api.post("/grade", response_model=shapes.CheckOut)
    async def grade(request: shapes.GradeIn) -> Json:
        """Find the final answer in free text, and judge it."""
        return Json(await dispatcher.judge(solving.grade, request))

    @api.post("/deal", response_model=shapes.RoundOut)
    async def deal(request: shapes.DealIn) -> Json:
        """Start a round on a new puzzle."""
        return Json(await dispatcher.deal(request))

    @api.post("/daily", response_model=shapes.RoundOut)
    async def daily(request: shapes.DailyIn) -> Json:
        """Start a round on the puzzle of the day."""
        return Json(await dispatcher.daily(request))

    @api.post("/round", response_model=shapes.RoundOut)
    async def play(request: shapes.RoundIn) -> Json:
        """Take one action in a round. Send back the `puzzle` and `progress` of the last reply."""
        return Json(await dispatcher.play(request))

    @api.post("/study", response_model=shapes.StudyOut)
    async def study(request: shapes.StudyIn) -> Json:
        """How many hands reach each target."""
        return Json(await dispatcher.study(request))

    @api.post(
        "/worksheet", response_class=Response, responses={200: {"content": {"application/pdf": {}}}}
    )
    async def worksheet(request: shapes.WorksheetIn) -> Response:
        """A PDF of puzzles, with an answer key."""
        headers = {"content-disposition": 'attachment; filename="make24-worksheet.pdf"'}
        return Response(await dispatcher.worksheet(request), 200, headers, "application/pdf")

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
    for error in (make24.BadInput, make24.Undecided, Busy, RequestValidationError):
        app.add_exception_handler(error, _refuse)
    app.add_middleware(Guard)
    app.include_router(api)

    @app.get("/messages/{language}.json", include_in_schema=False)
    async def catalogue(language: Literal["en", "zh"]) -> Json:
        return Json(get_data("make24.messages", f"{language}.json"))

    mimetypes.add_type("text/javascript", ".js")  # Windows may know it as plain text
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(
            part for part in first["loc"][1:] if isinstance(part, str) and "[" not in part
        )
        code = "web.bad_field" if place else "web.bad_request"
        return refusal(422, text(code, field=place, cause=first["msg"]))
    if isinstance(error, make24.Undecided):
        return refusal(422, text("web.undecided", cause=error.message))
    return refusal(429 if isinstance(error, Busy) else 422, str(error))
