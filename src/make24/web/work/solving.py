"""/api/solve, /api/rate, /api/check and /api/grade"""

from contextlib import suppress
from typing import cast

from make24 import api
from make24.game import drawing
from make24.game.board import unplayable
from make24.game.links import link_of
from make24.game.report import Query, Report
from make24.game.skills import Skill, skill
from make24.game.view import difficulty_view
from make24.model.cards import json_number
from make24.model.errors import BadInput, Undecided
from make24.model.puzzle import Puzzle
from make24.model.rules import PRESETS, Rules, switched_on
from make24.search.deadline import Deadline
from make24.web import shapes
from make24.web.work.limits import MAX_SECONDS, puzzle_of

SKILL_SECONDS = 0.5  # past this, the reply goes without one

_UNRATED = shapes.RateOut(difficulty=None, skill=None)


def solve(request: shapes.SolveIn) -> shapes.SolveOut:
    puzzle, deadline = loosened(request), Deadline(MAX_SECONDS)
    query = Query("sample", request.offset + request.limit, closest=request.closest)
    report = _decided(puzzle, query, deadline)
    found, looser = list(report.solutions())[request.offset :], report.looser_rules()
    rated = _UNRATED if request.unrated else _rated(report, deadline)
    return shapes.SolveOut(
        link=None if request.any_steps or unplayable(puzzle.rules) else link_of(puzzle),
        cards=list(puzzle.labels),
        rules=str(puzzle.rules),
        numbers=list(map(json_number, puzzle.numbers)),
        target=json_number(puzzle.target),
        solvable=bool(report.solvable),
        solutions=list(map(str, found)),
        drawn=list(map(drawing.solution, found)),
        more=report.more,
        difficulty=rated["difficulty"],
        skill=rated["skill"],
        closest=drawing.solution(report.closest) if report.closest else None,
        closest_value=drawing.worth(report.closest) if report.closest else None,
        undecided=str(report.undecided) if report.undecided else None,
        hint=str(looser.message) if looser else None,
        looser=looser.change if looser else None,
        looser_rules=_asking_for(looser.rules) if looser else None,
    )


def rate(request: shapes.LoosenedIn) -> shapes.RateOut:
    deadline = Deadline(MAX_SECONDS)
    return _rated(_decided(loosened(request), Query("first"), deadline), deadline)


def check(request: shapes.CheckIn) -> shapes.CheckOut:
    return cast(shapes.CheckOut, api.check(request.answer, loosened(request)).as_json())


def grade(request: shapes.GradeIn) -> shapes.CheckOut:
    verdict = api.grade(request.response, puzzle_of(request), strict=request.strict)
    return cast(shapes.CheckOut, verdict.as_json())


def loosened(request: shapes.LoosenedIn) -> Puzzle:
    puzzle = puzzle_of(request)
    if request.any_steps and request.whole:
        raise BadInput("page_solve.whole_and_any_steps")
    return puzzle._replace(rules=puzzle.rules.but(whole=False)) if request.any_steps else puzzle


def _decided(puzzle: Puzzle, query: Query, deadline: Deadline) -> Report:
    report = Report(puzzle, query, deadline)
    if report.undecided and report.solvable is None:
        raise Undecided(report.undecided)
    return report


def _rated(report: Report, deadline: Deadline) -> shapes.RateOut:
    if not report.solvable:
        return _UNRATED
    difficulty = difficulty_view(report.rating(deadline))
    return shapes.RateOut(difficulty=difficulty, skill=_skill(report.puzzle))


def _skill(puzzle: Puzzle) -> Skill | None:
    with suppress(Undecided):
        return skill(puzzle, Deadline(SKILL_SECONDS))
    return None


def _asking_for(rules: Rules) -> shapes.Looser:
    if rules.name and (rules.whole or not rules.use_all):
        name = rules.name
    else:
        name = "advanced" if rules.powers else "standard"
    preset = PRESETS[name]
    switches = switched_on(rules, preset)
    return shapes.Looser(
        rules=name,
        ops=None if rules.ops == preset.ops else " ".join(rules.ops),
        any_steps=preset.whole and not rules.whole,
        whole=switches["whole"],
        ordered=switches["ordered"],
        subset=switches["subset"],
    )
