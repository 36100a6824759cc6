"""Which puzzles go on a worksheet."""

from dataclasses import dataclass
from itertools import islice

from make24.game.dealing import Dealer
from make24.game.dealt import DealtPuzzle
from make24.game.difficulty import COST_PLACES, rating
from make24.model.pool import read_count
from make24.worksheet.booklet import Booklet, Sheet

MAX_PUZZLES = 200
MAX_VERSIONS = 200
_DEALT_FOR_EACH = 4  # of which a rising mix keeps one


@dataclass
class Worksheet:
    dealer: Dealer
    count: int = 10
    versions: int = 1
    level: str | None = None  # None is a rising mix
    unsolvable: float = 0

    def __post_init__(self) -> None:
        read_count(self.count, "worksheet.count", 1, MAX_PUZZLES)
        read_count(self.versions, "worksheet.versions", 1, MAX_VERSIONS)

    def booklet(self) -> Booklet:
        sheets = [
            Sheet(self.puzzles(version), version if self.versions > 1 else None)
            for version in range(1, self.versions + 1)
        ]
        return Booklet(sheets, self.dealer.seed, bool(self.dealer.faces), bool(self.unsolvable))

    def puzzles(self, version: int) -> list[DealtPuzzle]:
        dealer = self.dealer.reseeded(f"{self.dealer.seed} version {version}")
        puzzles = dealer.deal(self.count, self.level, self.unsolvable)
        if self.level:
            return puzzles
        # The places of the solvable ones go to an even spread, from easy to hard, of many more.
        solvable = [puzzle.solution is not None for puzzle in puzzles]
        count = sum(solvable)
        many = sorted(islice(dealer.stream(), _DEALT_FOR_EACH * count), key=_seconds)
        rising = (many[(2 * step + 1) * len(many) // (2 * count)] for step in range(count))
        return [
            next(rising) if real else decoy for real, decoy in zip(solvable, puzzles, strict=True)
        ]


def _seconds(puzzle: DealtPuzzle) -> float:
    return round(rating(puzzle).seconds, COST_PLACES)
