"""One pupil's go at a challenge. Each action is taken by the game's own `play`, and noted."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from make24.answers.checker import CLAIM, judge
from make24.game.challenge.challenge import Challenge
from make24.game.challenge.names import tidied
from make24.game.challenge.work import Event, Result, Work, can_keep
from make24.game.links import link_of
from make24.game.player.actions import InRound, Look
from make24.game.player.play import View, play
from make24.game.player.screen import screen
from make24.game.player.state import Player, Tally, Turn
from make24.game.progress import Progress
from make24.game.round import Reply
from make24.messages import text
from make24.model.operators import read_operator


@dataclass(frozen=True)
class Finish:
    """Stop here, with any puzzles that are left."""

    kind: Literal["finish"] = "finish"


@dataclass
class Attempt:
    """Every field is stored, by a browser or by the server of a race."""

    name: str
    seen: float  # when the last action came, in seconds since 1970
    seconds_left: float | None = None  # this clock goes on even while the page is closed
    works: list[Work] = field(default_factory=list)
    turn: Turn | None = None  # on the last of those puzzles
    tally: Tally = field(default_factory=Tally)
    solved: int = 0
    done: int = 0  # solved or skipped
    is_over: bool = False

    def result(self, challenge: Challenge) -> Result:
        return Result(challenge.id, self.name, self.works)


def act(
    challenge: Challenge, attempt: Attempt, action: Look | InRound | Finish, now: float
) -> tuple[Attempt, dict[str, Any]]:
    """The next state, and what the table shows. `attempt` is not changed."""
    attempt, passed = _copy(attempt), max(now - attempt.seen, 0)
    if attempt.seconds_left is not None:
        passed = min(passed, attempt.seconds_left)
        attempt.seconds_left -= passed
    is_ending = attempt.is_over or attempt.seconds_left == 0 or isinstance(action, Finish)
    taken = action if isinstance(action, InRound) and not is_ending else Look()
    view = _play(challenge, attempt, taken, passed)
    attempt.seen = now
    if is_ending or not (attempt.turn or _lay_next(challenge, attempt)):
        attempt.is_over, attempt.turn = True, None
    if not (view.round and attempt.turn):
        view = View(attempt.turn.round() if attempt.turn else None, None, None, None)
    return attempt, _screen(challenge, attempt, view)


def _copy(attempt: Attempt) -> Attempt:
    """Only the last work can change, and `play` copies the turn and the tally."""
    last = [replace(work, events=[*work.events]) for work in attempt.works[-1:]]
    return replace(attempt, works=[*attempt.works[:-1], *last])


def _play(challenge: Challenge, attempt: Attempt, action: Look | InRound, passed: float) -> View:
    before = attempt.turn
    if before is None or action.kind == "again":
        action = Look()
    elif action.kind == "move":
        action = _plainly(action, challenge, attempt)
    player, view = play(_player(attempt), action, attempt.seen + passed, lambda: None)
    attempt.turn, attempt.tally = player.turn, player.records.tallies[player.mode]
    attempt.solved += player.records.solved
    attempt.done += bool(view.ended)
    if before and player.turn:
        attempt.works[-1].seconds = player.turn.seconds
        if isinstance(action, InRound) and view.reply:
            _note(attempt.works[-1], action, before.progress, player.turn.progress, view.reply)
    return view


def _player(attempt: Attempt) -> Player:
    player = Player(seed="", seen=attempt.seen)
    player.records.tallies[player.mode] = attempt.tally
    player.table.extend([attempt.turn] if attempt.turn else [])
    return player


def _plainly(action: InRound, challenge: Challenge, attempt: Attempt) -> InRound:
    """A move in the one form that a link has for it."""
    if not isinstance(action.move, str):
        first, op, second = action.move
        return replace(action, move=(first, read_operator(op), second))
    typed = tidied(action.move)
    if judge(typed, challenge.tasks[len(attempt.works) - 1].puzzle).reason == CLAIM:
        return replace(action, kind="claim", move="")
    return replace(action, move=typed)


def _note(work: Work, action: InRound, before: Progress, after: Progress, reply: Reply) -> None:
    has_moved = (before.moves, before.outcome) != (after.moves, after.outcome)
    if action.kind == "move":
        if not can_keep(action.move):
            if has_moved:  # the board has kept it as its joins
                work.shorten(after.moves)
        elif has_moved or (reply.kind == "wrong" and not reply.unreadable):
            work.add(Event("move", action.move), before.moves)
    elif action.kind not in ("again", "next") and (has_moved or after.helps > before.helps):
        work.add(Event(action.kind), before.moves)


def _lay_next(challenge: Challenge, attempt: Attempt) -> bool:
    """False if there is no other puzzle."""
    if len(attempt.works) >= len(challenge.tasks):
        return False
    puzzle, level, _ = challenge.tasks[len(attempt.works)]
    attempt.works.append(Work())
    shown = None if challenge.has_decoys else level
    attempt.turn = Turn(len(attempt.works), link_of(puzzle), Progress(level=level), shown)
    return True


def _screen(challenge: Challenge, attempt: Attempt, view: View) -> dict[str, Any]:
    """As in Play, with the clock of a run if there is a time limit."""
    shown = screen(_player(attempt), view)
    number, count = len(attempt.works), len(challenge.tasks)
    shown |= {"modes": [], "is_first_visit": number == 1}
    if not (playing := shown["round"]):
        return shown
    rule = text("challenge.rule", name=attempt.name, at=number, of=count, rule=playing["rule"])
    playing |= {"rule": rule, "can_go_again": False, "is_last": number == count}
    if attempt.seconds_left is not None:
        points, seconds = attempt.tally.points, attempt.seconds_left
        shown["run"] = {"state": "live", "seconds_left": seconds, "points": points}
    return shown
