"""The Daily: three rising puzzles that are the same for everyone.

The hands are shuffled once into as many packets as there are days in half a year, and the days
take the packets in turn. So no hand can return sooner, and a day needs only its own few rated.
"""

from datetime import UTC, date, datetime
from functools import cache, lru_cache
from itertools import combinations

from make24.game.chance import Chance
from make24.game.difficulty import Rating, rating
from make24.game.levels import COST_PLACES, plain_pool
from make24.model.cards import FACES, Hand, Number
from make24.model.errors import BadInput
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD

PUZZLES_A_DAY = 3
PACKETS = 185  # the longest half year has 184 days
_CARDS, _SIZE = range(1, 14), 4


def day_at(time: float) -> date:
    """In UTC, so that everyone has the same one."""
    return datetime.fromtimestamp(time, UTC).date()


def read_day(given: str) -> date:
    try:
        return date.fromisoformat(given)
    except ValueError:
        raise BadInput("player.bad_day", given=given) from None


@lru_cache
def daily(day: date) -> tuple[Puzzle, ...]:
    """Easiest first, and of as many different levels as the day's packet allows."""
    ratings = (rating(Puzzle(hand)) for hand in _packet(day.toordinal() % PACKETS))
    solvable = sorted((rated for rated in ratings if rated.level), key=_rank)
    choices = list(combinations(solvable, PUZZLES_A_DAY))
    best = max(map(_merit, choices))
    choices = [choice for choice in choices if _merit(choice) == best]
    chance = Chance(f"daily {day}")
    hands = [rated.puzzle.numbers for rated in choices[chance.below(len(choices))]]
    return tuple(Puzzle(tuple(hand[at] for at in chance.shuffled(_SIZE))) for hand in hands)


def with_letters(puzzle: Puzzle) -> Puzzle:
    """As playing cards, since there is no 11 of clubs."""
    letters: dict[Number, str] = {FACES["rank"][letter]: letter for letter in "AJQK"}
    return puzzle._replace(names=tuple(letters.get(n, str(n)) for n in puzzle.numbers))


def _rank(rated: Rating) -> tuple[float, Hand]:
    return round(rated.seconds, COST_PLACES), rated.puzzle.numbers


def _merit(choice: tuple[Rating, ...]) -> tuple[int, bool]:
    return len({rated.level for rated in choice}), choice[0].level == "easy"


def _packet(number: int) -> list[Hand]:
    pool = plain_pool(_CARDS, _SIZE, STANDARD)
    return list(map(pool.hand, _shuffled(pool.count)[number::PACKETS]))


@cache
def _shuffled(count: int) -> list[int]:
    return list(Chance("daily").shuffled(count))
