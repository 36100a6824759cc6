"""A round as the page shows it: plain data, ready to be sent as JSON."""

from make24.game import drawing
from make24.game.difficulty import Rating
from make24.game.drawing import Solution, Written
from make24.game.levels import Level
from make24.game.round import Reply, ReplyKind, Round
from make24.game.scoring import RUN_SECONDS
from make24.model.expression import Expr, card
from make24.model.notation import label_of
from make24.model.operators import OPERATORS
from make24.shims.typed_dict import TypedDict


class Slot(Written):
    """`face` is what the card shows, if it is still as dealt."""

    face: str | None


class Operation(TypedDict):
    """`arity` is how many cards it takes."""

    symbol: str
    sign: str
    name: str
    arity: int


class Difficulty(TypedDict):
    level: Level
    seconds: float
    why: str


class RoundView(TypedDict):
    target: Written
    operations: list[Operation]
    slots: list[Slot | None]
    rounds: list[Written]
    reply: ReplyKind
    message: str
    points: int
    difficulty: Difficulty | None
    solutions: list[Solution]
    more: bool
    run_seconds: int


def round_view(game: Round, reply: Reply | None = None) -> RoundView:
    """The points, difficulty and solutions stay empty until the round is over."""
    puzzle, position, recap = game.puzzle, game.board.position, game.recap
    solutions = recap.solutions if game.over else []
    return RoundView(
        target=drawing.value(card(puzzle.target)),
        operations=[
            Operation(
                symbol=op, sign=label_of(op), name=OPERATORS[op].name, arity=OPERATORS[op].arity
            )
            for op in puzzle.rules.ops
        ],
        slots=list(map(_slot, position.slots, puzzle.labels)),
        rounds=list(map(drawing.step, position.steps)),
        reply=reply.kind if reply else "note",
        message=str(reply.message) if reply else "",
        points=game.points if game.over else 0,
        difficulty=difficulty_view(recap.rating) if game.over else None,
        solutions=[drawing.solution(way, found=way in game.found) for way in solutions],
        more=game.over and recap.more,
        run_seconds=RUN_SECONDS,
    )


def difficulty_view(rated: Rating | None) -> Difficulty | None:
    if rated is None or rated.level is None:
        return None
    return Difficulty(level=rated.level, seconds=round(rated.seconds, 1), why=str(rated.reason))


def _slot(value: Expr | None, label: str) -> Slot | None:
    return Slot(**drawing.value(value), face=None if value.op else label) if value else None
