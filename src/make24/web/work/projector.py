"""/api/projector. Like the game, it needs no pydantic."""

from dataclasses import dataclass
from typing import Any

from make24.game.challenge.challenge import Challenge, set_challenge
from make24.game.links import link_of
from make24.game.player.settings import Settings
from make24.game.projector.actions import Action
from make24.game.projector.present import present
from make24.game.projector.screen import screen
from make24.game.projector.storage import restored, stored
from make24.model.from_json import from_json
from make24.web.work.challenges import challenge_of
from make24.web.work.player import check_settings


@dataclass
class QuickStart:
    settings: Settings
    count: int
    seed: str


@dataclass
class ProjectorIn:
    """`challenge` is a token, or what to make one from. `show` is that of the last reply, or null
    to begin. `now` is in seconds, on any clock that goes forward.
    """

    challenge: str | dict[str, Any]
    now: float
    show: dict[str, Any] | None = None
    action: dict[str, Any] | None = None


def projector(request: ProjectorIn) -> dict[str, Any]:
    action: Action = from_json(Action, request.action or {})  # type: ignore[arg-type]
    challenge = _challenge(request.challenge)
    show = restored(request.show, list(map(link_of, challenge.puzzles)))
    show = present(show, action, from_json(float, request.now))
    shown = screen(show) | {"title": challenge.title}
    return {"challenge": challenge.token, "show": stored(show), "screen": shown}


def _challenge(given: str | dict[str, Any]) -> Challenge:
    if isinstance(given, str):
        return challenge_of(given)
    asked = from_json(QuickStart, given)
    check_settings(asked.settings)
    return set_challenge(asked.settings, asked.seed, asked.count)
