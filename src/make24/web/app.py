"""The routes."""

import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

import make24
from make24.web import shapes, work
from make24.web.guard import Guard, refusal
from make24.web.lanes import Busy, Given, Lane, Result

mimetypes.add_type("text/javascript", ".js")  # Windows may know it as plain text

_REFUSALS = {
    400: "The body is not JSON.",
    413: "The request is too large.",
    422: "Bad input, or past a limit of size or time. `detail` names the cause.",
    429: "The server is busy with long requests.",
}


def create_app() -> FastAPI:
    searches, jobs = Lane(workers=2, queue=100), Lane(workers=1, queue=40)
    api = APIRouter(
        prefix="/api",
        responses={
            code: {"model": shapes.Refusal, "description": why} for code, why in _REFUSALS.items()
        },
    )

    async def answer(task: Callable[[Given], Result], request: Given, light: bool) -> Result:
        return task(request) if light else await searches.run(task, request)

    @api.post("/solve")
    async def solve(request: shapes.SolveIn) -> shapes.SolveOut:
        """The distinct solutions of a hand, simplest first."""
        return await answer(work.solve, request, work.is_light(work.puzzle_of(request)))

    @api.post("/check")
    async def check(request: shapes.CheckIn) -> shapes.CheckOut:
        """Judge an expression, a list of rounds, or "no solution"."""
        return await answer(work.check, request, work.is_light(work.puzzle_of(request)))

    @api.post("/grade")
    async def grade(request: shapes.GradeIn) -> shapes.CheckOut:
        """Find the final answer in free text, and judge it."""
        light = work.is_light(work.puzzle_of(request)) and len(request.response) <= 1000
        return await answer(work.grade, request, light)

    @api.post("/deal")
    async def deal(request: shapes.DealIn) -> shapes.RoundOut:
        """Start a round on a new puzzle."""
        usual = (
            request.rules == "standard"
            and (request.size or 4) <= 4
            and request.target in (None, 24)
        )
        return await answer(work.deal, request, usual and not work.rules_of(request).powers)

    @api.post("/daily")
    async def daily(request: shapes.DailyIn) -> shapes.RoundOut:
        """Start a round on the puzzle of the day."""
        return work.deal_daily(request)

    @api.post("/round")
    async def play(request: shapes.RoundIn) -> shapes.RoundOut:
        """Take one action in a round. Send back the `puzzle` and `progress` of the last reply."""
        return await answer(work.play, request, work.is_light(work.puzzle_of(request.puzzle)))

    @api.post("/study")
    async def study(request: shapes.StudyIn) -> shapes.StudyOut:
        """How many hands reach each target."""
        work.study_plan(request)  # so that a refusal does not wait in the queue
        return await jobs.run(work.study, request)

    @api.post(
        "/worksheet", response_class=Response, responses={200: {"content": {"application/pdf": {}}}}
    )
    async def worksheet(request: shapes.WorksheetIn) -> Response:
        """A PDF of puzzles, with an answer key."""
        headers = {"content-disposition": 'attachment; filename="make24-worksheet.pdf"'}
        return Response(await jobs.run(work.worksheet, request), 200, headers, "application/pdf")

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        searches.close()
        jobs.close()

    # FastAPI's own documentation pages load their scripts from elsewhere.
    app = FastAPI(
        title="make24", version=make24.__version__, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    for error in (make24.BadInput, make24.Undecided, Busy, RequestValidationError):
        app.add_exception_handler(error, _refuse)
    app.add_middleware(Guard)
    app.include_router(api)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(
            part for part in first["loc"][1:] if isinstance(part, str) and "[" not in part
        )
        return refusal(422, f"{place or 'the request'}: {first['msg']}")
    if isinstance(error, make24.Undecided):
        return refusal(422, f"undecided within this server's limits: {error}")
    return refusal(429 if isinstance(error, Busy) else 422, str(error))
