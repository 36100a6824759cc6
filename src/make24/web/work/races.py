"""The work of a live race, which the server's workers do. A state comes and goes as JSON text."""

import json
from typing import Any, NamedTuple

from make24.game.challenge.attempt import Attempt, Finish, act
from make24.game.challenge.challenge import read_challenge
from make24.game.challenge.desk import Action
from make24.game.challenge.marking import marks_of, standing
from make24.game.player.actions import InRound, Look
from make24.game.player.storage import plain
from make24.messages import text
from make24.model.from_json import from_json
from make24.web.work.challenges import review


class Score(NamedTuple):
    points: int
    solved: int
    done: int
    seconds: int  # to break a tie
    is_over: bool


class Seat(NamedTuple):
    """One player in a race that has started."""

    challenge: str
    name: str
    state: str | None  # None until the first puzzle is asked for
    ends_at: float | None  # in seconds since 1970


def take(seat: Seat, given: dict[str, Any], now: float) -> tuple[str, Score, dict[str, Any]]:
    """The next state, the score, and the reply. No solution is shown while others still race."""
    challenge = read_challenge(seat.challenge)
    action = from_json(Action, given)  # type: ignore[arg-type,var-annotated]
    taken = action if isinstance(action, InRound | Finish) else Look()
    attempt, screen = act(challenge, _attempt(seat, now), taken, now)
    if shown := screen["round"]:
        shown |= {"solutions": [], "difficulty": None}
        if shown["result"] and shown["result"]["ending"] != "won":
            shown["message"] = text("challenge.solution_withheld")
    points, seconds = standing(marks_of(challenge, attempt.result(challenge)))
    is_over = attempt.is_over or attempt.done == len(challenge.tasks)
    score = Score(points, attempt.solved, attempt.done, seconds, is_over)
    reviewed = review(challenge, attempt) if attempt.is_over else None
    if reviewed and (seat.ends_at is None or now < seat.ends_at):
        reviewed["puzzles"] = []  # or to finish at once would show them all
    return json.dumps(plain(attempt)), score, {"screen": screen, "review": reviewed}


def results(seats: list[Seat], now: float) -> list[str]:
    """The token of each one's result, once the race is over."""
    tokens = []
    for seat in seats:
        challenge = read_challenge(seat.challenge)
        attempt, _ = act(challenge, _attempt(seat, now), Finish(), now)
        tokens.append(attempt.result(challenge).token)
    return tokens


def _attempt(seat: Seat, now: float) -> Attempt:
    """All the clocks stop together, whenever each player joined."""
    attempt = from_json(Attempt, json.loads(seat.state)) if seat.state else Attempt(seat.name, now)
    if seat.ends_at is not None:
        attempt.seconds_left = max(seat.ends_at - attempt.seen, 0)
    return attempt
