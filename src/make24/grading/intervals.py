"""How sure a share is, when the samples of one puzzle tend to succeed and fail together."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

_Z = 1.959964  # 95% of a normal distribution lies within so many standard deviations


class Alike(NamedTuple):
    """So many `puzzles`, each of which scores this `share` and has this `weight` in the mean."""

    share: float
    weight: int
    puzzles: int


class Estimate(NamedTuple):
    share: float
    low: float
    high: float


def estimate(kinds: Sequence[Alike]) -> Estimate:
    """The weighted mean, with a 95% interval: Agresti and Coull's, with the puzzle as the unit.

    About two puzzles that are always solved and two that never are join the real ones, and the
    error is then the cluster-robust one. Without them, a few puzzles that agree would seem certain.
    """
    total = sum(weight * puzzles for _, weight, puzzles in kinds)
    # The size of the puzzle that a sample is likely to be from.
    typical = sum(weight**2 * puzzles for _, weight, puzzles in kinds) / total
    padded = [*kinds, (0, typical, _Z**2 / 2), (1, typical, _Z**2 / 2)]
    centre, padded_total = _mean(padded), total + typical * _Z**2
    squares = sum(puzzles * (weight * (share - centre)) ** 2 for share, weight, puzzles in padded)
    margin = _Z * sqrt(squares) / padded_total
    return Estimate(_mean(kinds), max(centre - margin, 0), min(centre + margin, 1))


def _mean(kinds: Sequence[tuple[float, float, float]]) -> float:
    total = sum(weight * puzzles for _, weight, puzzles in kinds)
    return sum(share * weight * puzzles for share, weight, puzzles in kinds) / total
