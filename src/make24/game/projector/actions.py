"""What the teacher and the two sides can do. A `position` is that of the screen they saw."""

from dataclasses import dataclass
from typing import Literal

from make24.game.board import Move
from make24.game.projector.state import Options, Side


@dataclass(frozen=True)
class Control:
    """To "look" is only to let time pass. "More" and "less" are of the thinking time."""

    kind: Literal["look", "pause", "more", "less", "blank", "restart"] = "look"


@dataclass(frozen=True)
class Go:
    kind: Literal["forward", "back", "solution", "next"]
    position: str


@dataclass(frozen=True)
class Buzz:
    side: Side
    position: str
    kind: Literal["buzz"] = "buzz"


@dataclass(frozen=True)
class Answer:
    kind: Literal["move", "undo", "claim", "pass"]
    position: str
    move: Move = ""


@dataclass(frozen=True)
class Choose:
    """It also starts a show that has not begun."""

    options: Options
    kind: Literal["options"] = "options"


Action = Control | Go | Buzz | Answer | Choose
