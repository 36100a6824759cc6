"""Judging a result, by replaying it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from make24.game.challenge.challenge import Challenge, Task
from make24.game.challenge.tokens import damaged
from make24.game.challenge.work import Event, Result
from make24.game.progress import Progress
from make24.game.round import Round
from make24.messages import Message
from make24.model.notation import pretty, pretty_round

Ending = Literal["won", "near", "skipped", "unfinished"]
StepKind = Literal["move", "wrong", "undo", "hint", "claim", "wrong_claim", "skip"]

_TOLD: dict[StepKind, str] = {
    "undo": "challenge.step_undo",
    "hint": "challenge.step_hint",
    "claim": "challenge.step_claim",
    "wrong_claim": "challenge.step_wrong_claim",
    "skip": "challenge.step_skip",
}
_REPLAYS_KEPT = 20_000  # a table is marked again for each link that joins it


class Step(NamedTuple):
    kind: StepKind
    told: str | Message


class Mark(NamedTuple):
    """Of the work on one puzzle."""

    ending: Ending
    points: int
    helps: int
    answer: str  # the solution that was found, if any
    steps: tuple[Step, ...]
    seconds: int = 0
    left_out: int = 0

    @property
    def is_missed(self) -> bool:
        """As in Play, a puzzle is missed if it is not solved, or if the hints told all."""
        return self.ending != "won" or not self.points


def marks_of(challenge: Challenge, result: Result) -> list[Mark]:
    """One for each puzzle that was reached. Raises BadInput if no pupil could have done this."""
    if len(result.works) > len(challenge.tasks):
        raise damaged()
    marks = [
        _replayed(task, tuple(work.events))._replace(
            seconds=round(work.seconds), left_out=work.left_out
        )
        for task, work in zip(challenge.tasks, result.works, strict=False)
    ]
    if any(mark.ending == "unfinished" for mark in marks[:-1]):
        raise damaged()
    return marks


def standing(marks: list[Mark]) -> tuple[int, int]:
    """The points, and the seconds that break a tie: those spent on the puzzles that scored."""
    return sum(mark.points for mark in marks), sum(mark.seconds for mark in marks if mark.points)


@lru_cache(_REPLAYS_KEPT)
def _replayed(task: Task, events: tuple[Event, ...]) -> Mark:
    game = Round(task.puzzle, Progress(level=task.level), full_recap=False)
    steps = tuple(_take(event, game, task) for event in events if not game.over)
    is_unfinished = not game.over
    if game.near_miss:  # as when a timed run ends, it need not be claimed
        game.skip()
    ending: Ending = "unfinished" if is_unfinished else "skipped"
    if game.won or game.near_miss:
        ending = "won" if game.won else "near"
    found = game.board.solution if game.progress.found else game.near_miss
    return Mark(ending, game.points, game.progress.helps, pretty(found) if found else "", steps)


def _take(event: Event, game: Round, task: Task) -> Step:
    """It takes no search: the challenge says which puzzles have no solution."""
    if event.kind == "move":
        return _move(event, game)
    kind: StepKind = "wrong_claim" if event.kind == "claim" and task.level else event.kind
    if kind in ("hint", "wrong_claim"):
        game.progress.helps += 1
    elif kind == "claim":
        game.progress.outcome = "won"
    else:
        game.act(event.kind)
    return Step(kind, Message(_TOLD[kind]))


def _move(event: Event, game: Round) -> Step:
    made = len(game.board.position.steps)
    reply = game.move(event.move)
    kind: StepKind = "wrong" if reply.kind == "wrong" else "move"
    if isinstance(event.move, str):
        return Step(kind, event.move)
    new = game.board.position.steps[made:]
    return Step(kind, pretty_round(new[0]) if new else reply.message)
