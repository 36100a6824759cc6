"""What a win is worth."""

from make24.game.levels import Level

POINTS: dict[Level, int] = {"easy": 10, "medium": 20, "hard": 30, "expert": 50}
DECOY_POINTS = 30
HELPS_TO_NOTHING = 4  # each help takes off an equal share of the points
RUN_SECONDS = 120  # a timed run


def points_for(level: Level | None, helps: int) -> int:
    """A puzzle with no level counts as a decoy."""
    full = POINTS[level] if level else DECOY_POINTS
    return full * max(HELPS_TO_NOTHING - helps, 0) // HELPS_TO_NOTHING
