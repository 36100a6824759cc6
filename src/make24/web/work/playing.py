"""/api/deal, /api/daily and /api/round"""

from time import time

from make24.game.daily import daily, day_at
from make24.game.dealing import Dealer
from make24.game.levels import Level
from make24.game.progress import Progress
from make24.game.round import Round
from make24.game.view import round_view
from make24.model.cards import json_number
from make24.model.errors import BadInput
from make24.model.puzzle import Puzzle
from make24.model.rules import SWITCHES
from make24.search.deadline import Deadline
from make24.web import shapes
from make24.web.work.encoding import encoded
from make24.web.work.limits import MAX_JOB_SECONDS, MAX_SECONDS, puzzle_of, rules_of, short_number


def deal(request: shapes.DealIn) -> shapes.RoundOut:
    target = None if request.target is None else [short_number(request.target)]
    for avoid in (request.avoid, []) if request.avoid else ([],):
        dealer = Dealer(
            request.seed,
            faces=request.faces,
            size=request.size,
            unique=request.unique,
            target=target,
            rules=rules_of(request),
            exclude=[(hand, None) for hand in avoid],
            patience=MAX_JOB_SECONDS / 2,  # for each of the two tries
        )
        if puzzle := next(dealer.stream(request.level, request.unsolvable, request.skill), None):
            # The next request knows nothing of this pool, so a level that was asked for travels.
            is_carried = request.level and not dealer.scale.is_standard
            return _start(puzzle, request, puzzle.level if is_carried else None)
    if request.skill:
        code = "web.none_of_both" if request.level else "web.none_of_skill"
    else:
        code = "web.none_of_level" if request.level else "web.none_solvable"
    raise BadInput(code, level=request.level, skill=request.skill)


def deal_daily(request: shapes.DailyIn) -> shapes.RoundOut:
    day = request.day or day_at(time())
    reply = _start(daily(day)[request.number - 1], shapes.RulesIn())
    reply["day"] = day.isoformat()
    return reply


def play(request: shapes.RoundIn, *, full_recap: bool = True) -> shapes.RoundOut:
    progress = Progress(**request.progress.model_dump())
    game = Round(puzzle_of(request.puzzle), progress, full_recap=full_recap)
    view = round_view(game, game.act(request.action, request.move, Deadline(MAX_SECONDS)))
    return {"puzzle": request.puzzle.model_dump(), "progress": vars(progress), **view, "day": None}


def play_without_search(request: shapes.RoundIn) -> tuple[bytes, bool]:
    """The reply with no search for solutions or a rating, and whether one could improve it."""
    reply = play(request, full_recap=False)
    return encoded(reply), reply["more"] or request.action == "again"


def _start(puzzle: Puzzle, rules: shapes.RulesIn, level: Level | None = None) -> shapes.RoundOut:
    dealt = shapes.PuzzleIn(
        numbers=[int(label) if label.isdecimal() else label for label in puzzle.labels],
        target=json_number(puzzle.target),
        faces=puzzle.faces,
        **rules.model_dump(include={"rules", "ops", *SWITCHES}),
    )
    return play(shapes.RoundIn(puzzle=dealt, progress=shapes.ProgressShape(level=level)))
