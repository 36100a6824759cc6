"""The puzzle that a sheet shows worked out."""

from collections.abc import Iterator, Set
from contextlib import suppress
from functools import cache
from itertools import islice

from make24.game.dealing import Dealer, Kind
from make24.game.dealt import DealtPuzzle
from make24.game.difficulty import seconds_of
from make24.game.levels import COST_PLACES
from make24.game.skills import SKILLS, can_need
from make24.model.cards import Hand, Number
from make24.model.errors import BadInput
from make24.model.puzzle import Puzzle

Identity = tuple[Hand, Number]

_CHOICES = 8  # of which the easiest is shown
_WIDER_CARDS = 25  # at least, for a pool that has no puzzle to spare


def identity(puzzle: Puzzle) -> Identity:
    """The same cards in another order are the same puzzle."""
    return tuple(sorted(puzzle.numbers)), puzzle.target


def _merit(puzzle: DealtPuzzle) -> tuple[bool, float]:
    """The least is the best. Where some cards are fractions, an example should have one."""
    is_whole = all(number.denominator == 1 for number in puzzle.numbers)
    return is_whole, round(seconds_of(puzzle), COST_PLACES)


class Examples:
    """An example is on no sheet of the booklet, since it would give that answer away."""

    def __init__(self, dealer: Dealer, printed: Set[Identity]) -> None:
        self._dealer, self._printed = dealer, printed
        self._of_skill = cache(self._find)

    def for_sheet(self, puzzles: list[DealtPuzzle]) -> DealtPuzzle:
        """One of the sheet's lowest skill."""
        rules = self._dealer.rules
        skills = {puzzle.skill for puzzle in puzzles}
        lowest = next((name for name in SKILLS if name in skills and can_need(rules, name)), None)
        return self._of_skill(lowest)

    def _find(self, skill: str | None) -> DealtPuzzle:
        for dealer in self._dealers():
            drawn = dealer.draw(Kind(skill=skill), solvable=True)
            spare = (puzzle for puzzle in drawn if identity(puzzle) not in self._printed)
            choices: list[DealtPuzzle] = []
            with suppress(BadInput):  # they are too rare to find any more
                choices.extend(islice(spare, _CHOICES))
            if choices:
                return min(choices, key=_merit)
        raise BadInput("worksheet.no_example")

    def _dealers(self) -> Iterator[Dealer]:
        """The sheet's own pool, and then one with more cards."""
        dealer = self._dealer
        yield dealer
        cards = {*dealer.pools[0].cards, *range(1, _WIDER_CARDS + 1)}
        sizes = [pool.size for pool in dealer.pools]
        yield Dealer(
            dealer.seed, cards=cards, size=sizes, target=dealer.targets, rules=dealer.rules
        )
