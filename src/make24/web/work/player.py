"""/api/play and /api/records. They need no pydantic, so that a game in the browser starts soon."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from make24.game.links import read_link
from make24.game.player import actions
from make24.game.player.play import play_in_place
from make24.game.player.records_view import records_view
from make24.game.player.screen import screen
from make24.game.player.settings import MAX_DEALT_CARDS, Settings
from make24.game.player.state import Player
from make24.game.player.storage import restored, stored
from make24.game.recap import MAX_ORDINARY_CARDS, is_ordinary
from make24.messages import text
from make24.model.errors import BadInput
from make24.web.work.encoding import encoded
from make24.web.work.limits import MAX_CARDS, short_number, within_limits

MAX_TIME = 10**11  # seconds since 1970, which is in the year 5138


@dataclass
class PlayIn:
    """`player` is that of the last reply, or null for a new one. `now` is in seconds since 1970."""

    now: float
    player: dict[str, Any] | None = None
    action: dict[str, Any] | None = None


def play(request: PlayIn) -> dict[str, Any]:
    """If `player` cannot be read, the reply has only `damaged`, which says why."""
    action = _action(request)
    try:
        player = restored(request.player, request.now)
    except BadInput as error:
        return {"damaged": text("player.damaged", cause=error.message)}
    return _played(player, action, request.now)


def play_if_quick(request: PlayIn) -> bytes | None:
    """None if the action may need a search of more than a few milliseconds."""
    action = _action(request)
    if isinstance(action, actions.OpenLink | actions.Choose):
        return None
    try:
        player = restored(request.player, request.now)
        is_quick = _is_ordinary(player)
    except BadInput:
        return None
    return encoded(_played(player, action, request.now)) if is_quick else None


def records(request: PlayIn) -> dict[str, Any]:
    check_time(request.now)
    return records_view(restored(request.player, request.now))


def _played(player: Player, action: actions.Action, now: float) -> dict[str, Any]:
    view = play_in_place(player, action, now)
    return {"player": stored(player), "screen": screen(player, view)}


def _action(request: PlayIn) -> actions.Action:
    check_time(request.now)
    action = actions.read_action(request.action or {})
    if isinstance(action, actions.OpenLink):
        _check_link(action.link)
    elif isinstance(action, actions.Choose):
        check_settings(action.settings)
    return action


def check_time(now: float) -> None:
    if not 0 <= now < MAX_TIME:
        raise BadInput("player.bad_time", given=now)


def _check_link(link: str) -> None:
    try:
        puzzle = read_link(link)
        if not 2 <= len(puzzle.numbers) <= MAX_CARDS:
            raise BadInput("player.hand_size", most=MAX_CARDS)
        within_limits(puzzle)
    except BadInput as error:
        raise BadInput("player.bad_link", cause=error.message) from None


def check_settings(settings: Settings) -> None:
    if settings.size is not None and not 2 <= settings.size <= MAX_DEALT_CARDS:
        raise BadInput("player.hand_size", most=MAX_DEALT_CARDS)
    dealer = settings.dealer()
    for number in (*dealer.pools[0].cards, dealer.targets[0], dealer.targets[-1]):
        short_number(number)


def _is_ordinary(player: Player) -> bool:
    """Of the puzzle on the table, and of the next."""
    turn, run = player.turn, player.live_run
    if turn and not is_ordinary(read_link(turn.link)):
        return False
    return _deals_ordinary(run.settings if run else player.settings)


@lru_cache
def _deals_ordinary(settings: Settings) -> bool:
    dealer = settings.dealer()
    return dealer.rules.arithmetic and dealer.pools[0].size <= MAX_ORDINARY_CARDS
