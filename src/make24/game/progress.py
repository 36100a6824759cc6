"""What a player has done in a round, in a form that can be stored and sent."""

from dataclasses import dataclass, field
from typing import Literal

from make24.game.board import Move
from make24.game.levels import Level

# These keep a Progress small enough to be sent back with every action.
MAX_WAYS = 50  # found in one round
MAX_HELPS = 10**6
MAX_HEARD = 64  # far more than it takes to lose every point

Outcome = Literal["playing", "won", "skipped"]


@dataclass
class Progress:
    """With the puzzle, it is enough to take the round up again."""

    moves: list[Move] = field(default_factory=list)
    outcome: Outcome = "playing"
    found: list[str] = field(default_factory=list)  # the canonical form of each win
    stage: int = 0  # of the hints for this position
    helps: int = 0  # hints, and wrong claims that there is no solution
    heard: list[int] = field(default_factory=list)  # a checksum of each help that was charged
    level: Level | None = None  # as dealt, or as rated at the first win, so the points hold

    @property
    def proved_unsolvable(self) -> bool:
        return self.outcome == "won" and not self.found
