"""What a player can do."""

from dataclasses import dataclass
from typing import Any, Literal, get_args, get_type_hints
from zlib import crc32

from make24.game.board import Move
from make24.game.player.settings import Settings
from make24.game.player.state import Looks, Mode, Player
from make24.game.scoring import RUN_SECONDS
from make24.model.errors import BadInput
from make24.model.from_json import from_json


@dataclass(frozen=True)
class Look:
    """Nothing but time passes."""

    kind: Literal["look"] = "look"


@dataclass(frozen=True)
class InRound:
    """With a `position`, it is dropped if the table no longer is as the player saw it."""

    kind: Literal["move", "undo", "hint", "claim", "skip", "again", "next"]
    move: Move = ""
    position: str | None = None


@dataclass(frozen=True)
class Enter:
    mode: Mode
    kind: Literal["enter"] = "enter"


@dataclass(frozen=True)
class StartRun:
    seconds: float = RUN_SECONDS
    kind: Literal["start"] = "start"


@dataclass(frozen=True)
class OpenDay:
    day: str
    kind: Literal["day"] = "day"


@dataclass(frozen=True)
class OpenLink:
    """A puzzle that was shared, or one from the player's own records to "retry"."""

    link: str
    kind: Literal["link", "retry"] = "link"


@dataclass(frozen=True)
class Choose:
    settings: Settings
    looks: Looks
    kind: Literal["settings"] = "settings"


Action = Look | InRound | Enter | StartRun | OpenDay | OpenLink | Choose


_KINDS = {
    kind: action for action in get_args(Action) for kind in get_args(get_type_hints(action)["kind"])
}


def read_action(data: dict[str, Any]) -> Action:
    kind = data.get("kind", "look")
    if not isinstance(kind, str) or kind not in _KINDS:
        raise BadInput("json.odd_value", given=kind)
    action: Action = from_json(_KINDS[kind], data)
    return action


def position_of(player: Player) -> str:
    """It changes with the turn and with each move."""
    if player.turn is None:
        return ""
    progress = player.turn.progress
    moves = crc32(ascii(progress.moves).encode())
    return f"{player.turn.number} {progress.outcome} {moves}"
