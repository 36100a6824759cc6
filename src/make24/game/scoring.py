"""What a round is worth."""

from fractions import Fraction

from make24.game.levels import Level
from make24.model.cards import Number

POINTS: dict[Level, int] = {"easy": 10, "medium": 20, "hard": 30, "expert": 50}
DECOY_LEVEL: Level = "hard"  # what a right "no solution" is worth
HELPS_TO_NOTHING = 4  # each help takes off an equal share of the points
RUN_SECONDS = 120  # a timed run
MOST_STARS = 3

# In Countdown, as on television: the share of the points for a value that is at most so far off.
_SHARES = {0: Fraction(1), 5: Fraction(7, 10), 10: Fraction(5, 10)}
NEAR = max(_SHARES)


def points_for(level: Level | None, helps: int, off_by: Number = 0) -> int:
    """A puzzle with no level counts as a decoy."""
    full = POINTS[level or DECOY_LEVEL] * next(s for most, s in _SHARES.items() if off_by <= most)
    return full * max(HELPS_TO_NOTHING - helps, 0) // HELPS_TO_NOTHING


def stars_for(helps: int, *, is_exact: bool) -> int:
    """Each help costs a star, and so does a near miss, but the last is never taken."""
    return max(MOST_STARS - helps - (not is_exact), 1)
