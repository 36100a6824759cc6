"""A player as JSON, which a browser keeps under make24.v2."""

from types import NoneType
from typing import Any

from make24.game.daily import read_day
from make24.game.player.migration import from_first_version
from make24.game.player.said import Said, said_json
from make24.game.player.state import MODES, Player
from make24.model.errors import BadInput
from make24.model.from_json import from_json

VERSION = 2

_SINGLE_VALUES = frozenset({str, int, float, bool, NoneType})


def stored(player: Player) -> dict[str, Any]:
    return {"version": VERSION, **plain(player)}


def restored(data: dict[str, Any] | None, now: float) -> Player:
    """A new player from nothing. What has no version is from make24.v1."""
    if data is None:
        return Player(seed=str(now), seen=now)
    fields = dict(data)
    version = fields.pop("version", None)
    if version is None:
        return from_first_version(fields, now)
    if version != VERSION:
        raise BadInput("player.other_version", version=version)
    player = from_json(Player, fields)
    _check(player)
    return player


def _check(player: Player) -> None:
    """What the types do not say."""
    if missing := set(MODES) - player.records.tallies.keys():
        raise BadInput("json.odd_field", name=min(missing))
    for day in (player.tables.keys() - MODES) | ({player.day} - {""}):
        read_day(day)
    if player.turn:
        player.turn.round()


def plain(value: Any) -> Any:
    """Any part of the state, as JSON."""
    if type(value) in _SINGLE_VALUES:
        return value
    if isinstance(value, list):
        return list(map(plain, value))
    if isinstance(value, tuple):
        return said_json(value) if isinstance(value, Said) else list(value)
    fields = value if isinstance(value, dict) else vars(value)
    return {name: plain(item) for name, item in fields.items()}
