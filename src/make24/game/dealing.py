"""Deals puzzles by drawing from all that there are, without listing them."""

from collections.abc import Iterable, Iterator
from copy import copy
from datetime import UTC, date, datetime
from itertools import islice
from math import floor

from make24.game.chance import Chance, fresh_seed
from make24.game.dealt import DealtPuzzle
from make24.game.difficulty import LEVELS, rating
from make24.messages import Message
from make24.model.cards import (
    MAX_CARDS,
    USUAL_TARGET,
    Hand,
    HandLike,
    Number,
    NumberLike,
    read_faces,
    read_hand,
    read_number,
    size_bound,
)
from make24.model.errors import BadInput, Undecided
from make24.model.pool import OWN_TARGETS, Numbers, Pool, read_count, read_numbers, read_pool
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD, Rules
from make24.search.deadline import Deadline
from make24.search.solve import check_hand_size, is_solvable

MAX_COUNT = 5_000_000
MAX_TARGETS = 10**9  # in one range, which is never listed
MAX_LISTED_TARGETS = 10**6
MAX_MISSES = 60_000  # draws in a row, before a larger space is given up as barren
PATIENCE = 30.0  # seconds to find one puzzle
USUAL_CARDS = range(1, 11)
_QUICK_CARDS = 5  # up to here a search is too short to be worth sparing
_UNTIMED_MISSES = 20  # in a row; most puzzles are found before the clock is worth a look
_CHANCE_STEPS = 10**6  # how finely the chance of a decoy is drawn

# A puzzle, or its numbers and target. A target of None stands for every target.
Exclusion = Puzzle | tuple[HandLike, NumberLike | None]


class Dealer:
    def __init__(
        self,
        seed: int | str | None = None,
        *,
        cards: Numbers | None = None,
        faces: str | None = None,
        size: Numbers | None = None,
        unique: bool = False,
        target: Numbers | None = None,
        rules: Rules = STANDARD,
        exclude: Iterable[Exclusion] = (),
        patience: float = PATIENCE,
    ) -> None:
        self.seed = fresh_seed() if seed is None else seed
        self.rules, self.faces, self.patience = rules, faces, patience
        sizes = [None] if size is None else read_numbers(size, "game.sizes", MAX_CARDS)
        self.pools = [
            read_pool(cards, n, rules, faces=faces, unique=unique, deck=False, usual=USUAL_CARDS)
            for n in sizes
        ]
        check_hand_size(self.pools[-1].size, rules)
        target = OWN_TARGETS.get(rules.name, USUAL_TARGET) if target is None else target
        self.targets = read_numbers(target, "pool.targets", _most_targets(target))
        self.excluded = {_read_exclusion(given, faces or "rank") for given in exclude}

    def reseeded(self, seed: int | str) -> "Dealer":
        other = copy(self)
        other.seed = seed
        return other

    def deal(
        self, count: int, level: str | None = None, unsolvable: float = 0
    ) -> list[DealtPuzzle]:
        """`count` different puzzles, of which the share `unsolvable` are decoys."""
        count = read_count(count, "game.count", 0, MAX_COUNT)
        decoy_count = floor(count * _share(unsolvable) * 2 + 1) // 2  # a half rounds up
        solvable = self._exactly(count - decoy_count, level, solvable=True)
        decoys = self._exactly(decoy_count, None, solvable=False)
        decoy_places = set(islice(Chance(f"{self.seed} mix").shuffled(count), decoy_count))
        return [next(decoys if place in decoy_places else solvable) for place in range(count)]

    def stream(self, level: str | None = None, unsolvable: float = 0) -> Iterator[DealtPuzzle]:
        """Puzzles until the solvable ones run out, each a decoy with the chance `unsolvable`."""
        share, chance = _share(unsolvable), Chance(f"{self.seed} mix")
        solvable, decoys = self._draw(level, solvable=True), self._draw(None, solvable=False)
        while True:
            is_decoy = chance.below(_CHANCE_STEPS) < share * _CHANCE_STEPS
            decoy = next(decoys, None) if is_decoy else None
            puzzle = decoy or next(solvable, None)
            if puzzle is None:
                return
            yield puzzle

    def _exactly(self, count: int, level: str | None, *, solvable: bool) -> Iterator[DealtPuzzle]:
        space = sum(pool.count for pool in self.pools) * len(self.targets)
        if count > space > MAX_MISSES:
            raise BadInput("game.small_space", space=space, asked=count)
        puzzles = list(islice(self._draw(level, solvable=solvable), count))
        if len(puzzles) < count:
            raise BadInput(_too_few(len(puzzles), count, level, solvable=solvable))
        return iter(puzzles)

    def _draw(self, level: str | None, *, solvable: bool) -> Iterator[DealtPuzzle]:
        """Each size is as likely as the next, for as long as it has puzzles left."""
        if level is not None and level not in LEVELS:
            raise BadInput("game.unknown_level", given=level, names=list(LEVELS))
        chance = Chance(f"{self.seed} {'solvable' if solvable else 'decoys'}")
        sources = [self._suitable(pool, chance, level, solvable=solvable) for pool in self.pools]
        while sources:
            source = sources[chance.below(len(sources))]
            found = next(source, None)
            if found is None:
                sources.remove(source)
                continue
            hand, target = found
            numbers = tuple([hand[place] for place in chance.shuffled(len(hand))])
            names = tuple(self._name(number, chance) for number in numbers) if self.faces else ()
            yield DealtPuzzle(numbers, target, self.rules, self.faces or "rank", names)

    def _suitable(
        self, pool: Pool, chance: Chance, level: str | None, *, solvable: bool
    ) -> Iterator[tuple[Hand, Number]]:
        nearest_target = max(self.targets[0], -self.targets[-1])
        if solvable and self.rules.arithmetic and nearest_target > pool.size_bound:
            return
        hands, targets, rules, excluded = pool.count, self.targets, self.rules, self.excluded
        suits = _suits_large if pool.size > _QUICK_CARDS and rules.arithmetic else _suits
        misses, deadline = 0, Deadline(self.patience)
        for number in chance.shuffled(hands * len(targets)):
            hand, target = pool.hand(number % hands), targets[number // hands]
            if excluded and not excluded.isdisjoint([(hand, target), (hand, None)]):
                continue
            if suits(Puzzle(hand, target, rules), level, deadline, solvable=solvable):
                yield hand, target
                misses, deadline = 0, Deadline(self.patience)
            elif (misses := misses + 1) > MAX_MISSES:
                raise BadInput("game.rare", draws=MAX_MISSES)
            elif misses > _UNTIMED_MISSES:
                deadline.tick()  # a search may end before it looks at the clock

    def _name(self, number: Number, chance: Chance) -> str:
        letters = read_faces(self.faces or "rank")
        names = [letter for letter, worth in letters.items() if worth == number and letter != "T"]
        if number == 10 or not names:
            names.append(str(number))
        return names[chance.below(len(names))]


def today() -> date:
    """In UTC, so that everyone has the same one."""
    return datetime.now(UTC).date()


def daily(day: date) -> DealtPuzzle:
    return Dealer(f"daily {day}", unique=True).deal(1)[0]


def _suits(puzzle: Puzzle, level: str | None, deadline: Deadline, *, solvable: bool) -> bool:
    try:
        if level:
            return rating(puzzle, deadline).level == level
        return is_solvable(puzzle, deadline) == solvable
    except Undecided:
        deadline.tick()
        return False  # it is fit to be neither a puzzle nor a decoy


def _suits_large(puzzle: Puzzle, level: str | None, deadline: Deadline, *, solvable: bool) -> bool:
    """For + - * / on many cards, where a target that is out of reach spares a long search."""
    if max(puzzle.target, -puzzle.target) > size_bound(puzzle.numbers):
        return not solvable
    return _suits(puzzle, level, deadline, solvable=solvable)


def _too_few(found: int, asked: int, level: str | None, *, solvable: bool) -> Message:
    if level:
        code = "game.few_of_level" if found else "game.none_of_level"
    elif solvable:
        code = "game.few_solvable" if found else "game.none_solvable"
    else:
        code = "game.few_unsolvable" if found else "game.none_unsolvable"
    return Message(code, found=found, asked=asked, level=level)


def _share(share: NumberLike) -> Number:
    number = read_number(share)
    if not 0 <= number <= 1:
        raise BadInput("game.bad_share", given=share)
    return number


def _most_targets(target: Numbers) -> int:
    is_one_word = isinstance(target, str) and len(target.replace(",", " ").split()) == 1
    return MAX_TARGETS if is_one_word or isinstance(target, range) else MAX_LISTED_TARGETS


def _read_exclusion(given: Exclusion, faces: str) -> tuple[Hand, Number | None]:
    numbers, target, *_ = given
    hand = read_hand(numbers, given.faces if isinstance(given, Puzzle) else faces)
    return tuple(sorted(hand)), None if target is None else read_number(target)
