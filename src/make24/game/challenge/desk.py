"""A challenge that came by a link, as one browser keeps it. Pupils may take turns at it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from make24.game.challenge.attempt import Attempt, Finish, act
from make24.game.challenge.challenge import Challenge
from make24.game.challenge.names import name_key, read_name
from make24.game.challenge.work import can_keep, read_result
from make24.game.player.actions import InRound, Look
from make24.game.player.storage import plain
from make24.model.errors import BadInput
from make24.model.from_json import from_json

VERSION = 1


@dataclass(frozen=True)
class Begin:
    name: str
    kind: Literal["begin"] = "begin"


@dataclass(frozen=True)
class HandOver:
    """To the next pupil, once this one has finished."""

    kind: Literal["hand_over"] = "hand_over"


Action = Look | Finish | HandOver | Begin | InRound


@dataclass(frozen=True)
class Desk:
    attempt: Attempt | None = None
    earlier: list[str] = field(default_factory=list)  # the result of each pupil before this one
    version: int = VERSION


def at_desk(
    challenge: Challenge, desk: Desk, action: Action, now: float
) -> tuple[Desk, dict[str, Any] | None]:
    """The next state, and the table if somebody is at it. Nobody can begin a second time."""
    attempt = desk.attempt
    if isinstance(action, HandOver) and attempt and attempt.is_over:
        return Desk(None, [*desk.earlier, attempt.result(challenge).token]), None
    if isinstance(action, Begin) and not attempt:
        name = read_name(action.name)
        if name_key(name) in {name_key(read_result(token).name) for token in desk.earlier}:
            raise BadInput("challenge.played_already", name=name)
        attempt = Attempt(name, now, challenge.seconds or None)
    if not attempt:
        return desk, None
    taken = Look() if isinstance(action, Begin | HandOver) else action
    attempt, screen = act(challenge, attempt, taken, now)
    return replace(desk, attempt=attempt), screen


def stored(desk: Desk) -> dict[str, Any]:
    data: dict[str, Any] = plain(desk)
    return data


def restored(data: dict[str, Any] | None, challenge: Challenge) -> Desk:
    if data and data.get("version", VERSION) != VERSION:
        raise BadInput("player.other_version", version=data["version"])
    desk = from_json(Desk, data or {})
    for token in desk.earlier:
        read_result(token)
    if attempt := desk.attempt:
        _check(attempt, challenge)
    return desk


def _check(attempt: Attempt, challenge: Challenge) -> None:
    """What the types do not say."""
    works = attempt.works
    is_sound = (
        attempt.name == read_name(attempt.name)
        and 1 <= len(works) <= len(challenge.tasks)
        and all(min(work.seconds, work.left_out, attempt.seconds_left or 0) >= 0 for work in works)
        and all(can_keep(event.move) for work in works for event in work.events)
    )
    if not is_sound:
        raise BadInput("json.odd_field", name="attempt")
    if attempt.turn:
        attempt.turn.round()
