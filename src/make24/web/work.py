"""What each request does, within the server's limits. Any of it can run in a worker process."""

from contextlib import suppress
from itertools import islice

import make24
from make24.cards import Number, hand_text, json_number, read_number, split_hand
from make24.errors import BadInput, Undecided
from make24.expr import card
from make24.game.dealer import Dealer, daily, today
from make24.game.hints import looser_rules
from make24.game.ordering import simplest_solutions
from make24.game.puzzle import Puzzle
from make24.game.round import RUN_SECONDS, Progress, Reply, Round
from make24.game.sheets import Worksheet
from make24.pool import Pool, read_numbers, read_pool
from make24.rules import OPERATORS, PRESETS, Rules
from make24.search.nearest import nearest
from make24.search.watch import Watch
from make24.web import drawing, shapes

MAX_CARDS = 8
MAX_DIGITS = 12
MAX_SECONDS = 10
MAX_STUDY_CARDS, MAX_STUDY_TARGETS, MAX_STUDY_HANDS = 100, 5000, 200_000
MAX_STUDY_PAIRS, MAX_STUDY_PAIRS_WITH_POWERS = 20_000_000, 60_000
MAX_FAILING = 500


def rules_of(request: shapes.RulesIn) -> Rules:
    return PRESETS[request.rules].but(request.ops or None, request.whole or None)


def puzzle_of(request: shapes.PuzzleIn) -> Puzzle:
    given = split_hand(request.numbers) if isinstance(request.numbers, str) else request.numbers
    if len(given) > MAX_CARDS:
        raise BadInput(f"on this server a hand may have at most {MAX_CARDS} numbers")
    puzzle = Puzzle.typed(given, request.target, rules_of(request), request.faces)
    for number in (*puzzle.numbers, puzzle.target):
        _limited(number)
    return puzzle


def is_light(puzzle: Puzzle) -> bool:
    """Whether any search of it is over in about a millisecond."""
    small = all(abs(card.numerator) + card.denominator < 1000 for card in puzzle.numbers)
    return small and len(puzzle.numbers) <= 4 and not puzzle.rules.powers


def solve(request: shapes.SolveIn) -> shapes.SolveOut:
    puzzle, watch = puzzle_of(request), Watch(MAX_SECONDS)
    found, more = simplest_solutions(
        puzzle.numbers, puzzle.target, puzzle.rules, watch, request.limit
    )
    near = None
    if request.closest and not found:
        with suppress(Undecided):
            near = nearest(puzzle.numbers, puzzle.target, puzzle.rules, watch)
    return shapes.SolveOut(
        numbers=list(map(json_number, puzzle.numbers)),
        target=json_number(puzzle.target),
        solvable=bool(found),
        solutions=list(map(str, found)),
        drawn=list(map(drawing.solution, found)),
        more=more,
        closest=near and drawing.solution(near),
        difficulty=_difficulty(Round(puzzle, watch=watch)) if found else None,
        hint=None if found else looser_rules(puzzle.numbers, puzzle.target, puzzle.rules),
    )


def check(request: shapes.CheckIn) -> shapes.CheckOut:
    puzzle = puzzle_of(request)
    verdict = make24.check(
        request.answer, puzzle.numbers, puzzle.target, puzzle.rules, faces=request.faces
    )
    return shapes.CheckOut(**verdict.as_json())


def grade(request: shapes.GradeIn) -> shapes.CheckOut:
    hand, target, rules, _ = puzzle_of(request)
    options = request.model_dump(include={"faces", "strict"})
    return shapes.CheckOut(
        **make24.grade(request.response, hand, target, rules, **options).as_json()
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


def play(request: shapes.RoundIn) -> shapes.RoundOut:
    progress = Progress(**request.progress.model_dump())
    game = Round(puzzle_of(request.puzzle), progress, Watch(MAX_SECONDS))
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
            for face, value in zip(game.puzzle.faces, game.position.slots, strict=True)
        ],
        rounds=list(map(drawing.step, game.position.steps)),
        reply=reply.kind,
        message=reply.message,
        run_seconds=RUN_SECONDS,
    )
    if game.over:
        view.points, view.difficulty = game.points, _difficulty(game)
        view.solutions = [drawing.solution(way, game.is_found(way)) for way in game.solutions]
    return view


def study_plan(request: shapes.StudyIn) -> tuple[Pool, list[Number]]:
    """The hands and the targets, if they are within the limits."""
    rules = rules_of(request)
    cards = list(
        map(_limited, read_numbers(request.cards, "cards on this server", MAX_STUDY_CARDS))
    )
    pool = read_pool(cards, request.size, rules, None, request.unique, False, range(0))
    targets = read_numbers(request.targets, "targets on this server", MAX_STUDY_TARGETS)
    most = MAX_STUDY_PAIRS_WITH_POWERS if rules.powers else MAX_STUDY_PAIRS
    if pool.count > min(MAX_STUDY_HANDS, most // len(targets)):
        raise BadInput(
            f"that is {pool.count:,} hands by {len(targets):,} targets; this server's limit is "
            f"{MAX_STUDY_HANDS:,} hands and {most:,} pairs, so use the command make24 study"
        )
    return pool, list(map(_limited, targets))


def study(request: shapes.StudyIn) -> shapes.StudyOut:
    pool, targets = study_plan(request)
    result = make24.study(
        pool.cards,
        pool.size,
        targets,
        pool.unique,
        rules_of(request),
        workers=1,
        timeout=MAX_SECONDS,
    )
    usual = 24 if 24 in result.counts else targets[0]
    focus = usual if request.focus is None else read_number(request.focus)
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
    from make24.game.printer import pdf

    target, rules = [_limited(read_number(request.target))], Rules(whole=not request.fractions)
    dealer = Dealer(
        request.seed, faces=request.faces, unique=request.unique, target=target, rules=rules
    )
    layout = request.model_dump(include={"count", "versions", "level", "title", "paper"})
    return pdf(Worksheet(dealer, **layout))


def _start(puzzle: Puzzle, rules: shapes.RulesIn) -> shapes.RoundOut:
    dealt = shapes.PuzzleIn(
        numbers=[int(face) if face.isdecimal() else face for face in puzzle.faces],
        target=json_number(puzzle.target),
        faces=puzzle.letters,
        **rules.model_dump(include={"rules", "ops", "whole"}),
    )
    return play(shapes.RoundIn(puzzle=dealt))


def _difficulty(game: Round) -> shapes.Difficulty | None:
    try:
        rated = game.rating
    except Undecided:
        return None
    if rated.level is None:
        return None
    return shapes.Difficulty.model_validate(
        {"level": rated.level, "seconds": round(rated.seconds, 1), "why": rated.reason}
    )


def _limited(number: Number) -> Number:
    if max(abs(number.numerator), number.denominator) >= 10**MAX_DIGITS:
        raise BadInput(f"on this server a number may have at most {MAX_DIGITS} digits")
    return number
