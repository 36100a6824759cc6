"""What each request does, within the server's limits. Any of it can run in a worker process."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

from pydantic import BaseModel

import make24
from make24.game.dealing import Dealer, daily, today
from make24.game.difficulty import Rating, rating, rating_by
from make24.game.hints import looser_rules
from make24.game.ordering import simplest_solutions
from make24.game.round import RUN_SECONDS, Progress, Reply, Round
from make24.model.cards import Number, hand_text, json_number, read_number, split_hand
from make24.model.errors import BadInput, Undecided
from make24.model.expression import card
from make24.model.operators import OPERATORS
from make24.model.pool import OWN_TARGETS, read_numbers, read_pool
from make24.model.puzzle import Puzzle, typed_puzzle
from make24.model.rules import PRESETS, STANDARD, Rules
from make24.search.closest import nearest
from make24.search.deadline import Deadline
from make24.web import drawing, shapes
from make24.worksheet.sheets import Worksheet

MAX_CARDS = 8
MAX_DIGITS = 12
MAX_SECONDS = 10
MAX_STUDY_CARDS, MAX_STUDY_TARGETS, MAX_STUDY_HANDS = 100, 5000, 200_000
MAX_STUDY_PAIRS, MAX_STUDY_PAIRS_WITH_POWERS = 20_000_000, 60_000
MAX_FAILING = 500

_USE_COMMAND = "use the command make24 study"


def json_of(task: Callable[[Any], BaseModel], request: shapes.Request) -> bytes:
    return _json(task(request))


def rules_of(request: shapes.RulesIn) -> Rules:
    return PRESETS[request.rules].but(request.ops or None, whole=request.whole or None)


def puzzle_of(request: shapes.PuzzleIn) -> Puzzle:
    given = split_hand(request.numbers) if isinstance(request.numbers, str) else request.numbers
    if len(given) > MAX_CARDS:
        raise BadInput(f"on this server a hand may have at most {MAX_CARDS} numbers")
    puzzle = typed_puzzle(given, request.target, rules_of(request), request.faces)
    for number in (*puzzle.numbers, puzzle.target):
        _limited(number)
    return puzzle


def solve(request: shapes.SolveIn) -> shapes.SolveOut:
    puzzle, deadline = puzzle_of(request), Deadline(MAX_SECONDS)
    found, more = simplest_solutions(puzzle, deadline, request.limit)
    near = undecided = rated = None
    if found:
        rated = rating_by(found[0], puzzle)
        with suppress(Undecided):
            rated = rating(puzzle, deadline)
    elif request.closest:
        try:
            near = nearest(puzzle, deadline)
        except Undecided as error:
            undecided = str(error)
    return shapes.SolveOut(
        numbers=list(map(json_number, puzzle.numbers)),
        target=json_number(puzzle.target),
        solvable=bool(found),
        solutions=list(map(str, found)),
        drawn=list(map(drawing.solution, found)),
        more=more,
        closest=near and drawing.solution(near),
        undecided=undecided,
        difficulty=_difficulty(rated),
        hint=None if found else looser_rules(puzzle),
    )


def check(request: shapes.CheckIn) -> shapes.CheckOut:
    puzzle = puzzle_of(request)
    verdict = make24.check(request.answer, puzzle)
    return shapes.CheckOut(**verdict.as_json())


def grade(request: shapes.GradeIn) -> shapes.CheckOut:
    return shapes.CheckOut(
        **make24.grade(request.response, puzzle_of(request), strict=request.strict).as_json()
    )


def deal(request: shapes.DealIn) -> shapes.RoundOut:
    target = None if request.target is None else [_limited(read_number(request.target))]
    for avoid in (request.avoid, []) if request.avoid else ([],):
        dealer = Dealer(
            request.seed,
            faces=request.faces,
            size=request.size,
            unique=request.unique,
            target=target,
            rules=rules_of(request),
            exclude=[(hand, None) for hand in avoid],
            patience=MAX_SECONDS / 2,
        )
        if puzzle := next(dealer.stream(request.level, request.unsolvable), None):
            return _start(puzzle, request)
    raise BadInput(f"no {request.level or 'solvable'} puzzle has that target under these rules")


def deal_daily(request: shapes.DailyIn) -> shapes.RoundOut:
    day = request.day or today()
    return _start(daily(day), shapes.RulesIn()).model_copy(update={"day": day})


def play(request: shapes.RoundIn, *, review: bool = True) -> shapes.RoundOut:
    progress = Progress(**request.progress.model_dump())
    game = Round(puzzle_of(request.puzzle), progress, Deadline(MAX_SECONDS), review=review)
    reply = Reply("note", "")
    if request.action == "move":
        reply = game.move(request.move)
    elif request.action != "look":
        reply = getattr(game, request.action)()
    view = shapes.RoundOut(
        puzzle=request.puzzle,
        progress=shapes.ProgressShape.model_construct(**vars(progress)),
        target=drawing.value(card(game.puzzle.target)),
        operations=[
            shapes.Operation(symbol=op, sign=drawing.sign(op)["text"], name=OPERATORS[op].name)
            for op in game.puzzle.rules.ops
        ],
        slots=[
            value and shapes.Slot(face=None if value.op else face, **vars(drawing.value(value)))
            for face, value in zip(game.puzzle.labels, game.position.slots, strict=True)
        ],
        rounds=list(map(drawing.step, game.position.steps)),
        reply=reply.kind,
        message=reply.message,
        run_seconds=RUN_SECONDS,
    )
    if game.over:
        view.points, view.difficulty = game.points, _difficulty(game.rating)
        view.more = game.more_solutions
        view.solutions = [drawing.solution(way, game.is_found(way)) for way in game.solutions]
    return view


def play_unreviewed(request: shapes.RoundIn) -> tuple[bytes, bool]:
    """The reply with no search for solutions or a rating, and whether one could improve it."""
    view = play(request, review=False)
    return _json(view), view.more or request.action == "again"


def plan_study(request: shapes.StudyIn) -> tuple[list[Number], Number]:
    """The targets and the focus, if the study is within the limits."""
    rules = rules_of(request)
    given = OWN_TARGETS.get(rules.name, range(101)) if request.targets is None else request.targets
    if str(given).strip().lower() == "all":
        raise BadInput(f"this server does not study all targets, so {_USE_COMMAND}")
    if request.cards is not None:
        for number in read_numbers(request.cards, "cards on this server", MAX_STUDY_CARDS):
            _limited(number)
    pool = read_pool(
        request.cards,
        request.size,
        rules,
        faces=None,
        unique=request.unique,
        deck=False,
        usual=range(1, 10),
    )
    targets = read_numbers(given, "targets on this server", MAX_STUDY_TARGETS)
    usual = 24 if 24 in targets else targets[0]
    focus = usual if request.focus is None else read_number(request.focus)
    targets = sorted({*targets, focus})
    most = MAX_STUDY_PAIRS_WITH_POWERS if rules.powers else MAX_STUDY_PAIRS
    if pool.count > min(MAX_STUDY_HANDS, most // len(targets)):
        raise BadInput(
            f"that is {pool.count:,} hands by {len(targets):,} targets; this server's limit is "
            f"{MAX_STUDY_HANDS:,} hands and {most:,} pairs, so {_USE_COMMAND}"
        )
    return list(map(_limited, targets)), focus


def study(request: shapes.StudyIn) -> shapes.StudyOut:
    targets, focus = plan_study(request)
    pool = request.model_dump(include={"cards", "size", "unique"})
    try:
        result = make24.study(
            targets=targets, rules=rules_of(request), workers=1, timeout=MAX_SECONDS, **pool
        )
    except Undecided as error:
        raise Undecided(f"{error}, so {_USE_COMMAND}") from None
    return shapes.StudyOut(
        hands=result.hands,
        targets=list(map(json_number, targets)),
        counts=list(result.counts.values()),
        failing=list(map(hand_text, islice(result.failures(focus), MAX_FAILING))),
        failing_count=result.hands - result.counts[focus] - result.undecided[focus],
        findings=result.findings(focus),
        focus=json_number(focus),
    )


def worksheet(request: shapes.WorksheetIn) -> bytes:
    from make24.worksheet.pdf import pdf

    target = [_limited(read_number(request.target))]
    rules = STANDARD.but(whole=not request.fractions)
    dealer = Dealer(
        request.seed, faces=request.faces, unique=request.unique, target=target, rules=rules
    )
    layout = request.model_dump(include={"count", "versions", "level", "title", "paper"})
    return pdf(Worksheet(dealer, **layout))


def _start(puzzle: Puzzle, rules: shapes.RulesIn) -> shapes.RoundOut:
    dealt = shapes.PuzzleIn(
        numbers=[int(face) if face.isdecimal() else face for face in puzzle.labels],
        target=json_number(puzzle.target),
        faces=puzzle.faces,
        **rules.model_dump(include={"rules", "ops", "whole"}),
    )
    return play(shapes.RoundIn(puzzle=dealt))


def _json(reply: BaseModel) -> bytes:
    """In ASCII, which has an escape for any text. UTF-8 has none for half an emoji."""
    return json.dumps(reply.model_dump(), separators=(",", ":"), default=str).encode()


def _difficulty(rated: Rating | None) -> shapes.Difficulty | None:
    if rated is None or rated.level is None:
        return None
    return shapes.Difficulty.model_validate(
        {"level": rated.level, "seconds": round(rated.seconds, 1), "why": rated.reason}
    )


def _limited(number: Number) -> Number:
    if max(abs(number.numerator), number.denominator) >= 10**MAX_DIGITS:
        raise BadInput(f"on this server a number may have at most {MAX_DIGITS} digits")
    return number
