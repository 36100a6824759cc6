"""/api/solve, /api/check and /api/grade"""

from typing import cast

from make24 import api
from make24.game import drawing
from make24.game.report import Query, Report
from make24.game.view import difficulty_view
from make24.model.cards import json_number
from make24.model.errors import Undecided
from make24.search.deadline import Deadline
from make24.web import shapes
from make24.web.work.limits import MAX_SECONDS, puzzle_of


def solve(request: shapes.SolveIn) -> shapes.SolveOut:
    puzzle, deadline = puzzle_of(request), Deadline(MAX_SECONDS)
    report = Report(puzzle, Query("sample", request.limit, closest=request.closest), deadline)
    if report.undecided and report.solvable is None:
        raise Undecided(report.undecided)
    found, looser = list(report.solutions()), report.looser_rules()
    return shapes.SolveOut(
        numbers=list(map(json_number, puzzle.numbers)),
        target=json_number(puzzle.target),
        solvable=bool(found),
        solutions=list(map(str, found)),
        drawn=list(map(drawing.solution, found)),
        more=report.more,
        difficulty=difficulty_view(report.rating(deadline)),
        closest=drawing.solution(report.closest) if report.closest else None,
        undecided=str(report.undecided) if report.undecided else None,
        hint=str(looser.message) if looser else None,
        looser=looser.change if looser else None,
    )


def check(request: shapes.CheckIn) -> shapes.CheckOut:
    return cast(shapes.CheckOut, api.check(request.answer, puzzle_of(request)).as_json())


def grade(request: shapes.GradeIn) -> shapes.CheckOut:
    verdict = api.grade(request.response, puzzle_of(request), strict=request.strict)
    return cast(shapes.CheckOut, verdict.as_json())
