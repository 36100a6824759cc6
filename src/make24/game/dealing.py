# cython: language_level=3, annotation_typing=False
"""Deals puzzles by drawing from all that there are, without listing them."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from datetime import UTC, date, datetime
from itertools import islice
from math import floor
from typing import Any

from make24.game.chance import Chance, fresh_seed
from make24.game.dealt import DealtPuzzle
from make24.game.difficulty import LEVELS, rating
from make24.model.cards import (
    MAX_CARDS,
    Hand,
    Number,
    read_faces,
    read_hand,
    read_number,
    size_bound,
)
from make24.model.errors import BadInput, Undecided, quoted
from make24.model.pool import OWN_TARGETS, Pool, read_count, read_numbers, read_pool
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD, Rules
from make24.search.deadline import Deadline
from make24.search.solve import is_solvable, laid_out

MAX_COUNT = 5_000_000
MAX_TARGETS = 10**9
MAX_MISSES = 60_000  # draws in a row, before a larger space is given up as barren
PATIENCE = 30.0  # seconds to find one puzzle


class Dealer:
    def __init__(
        self,
        seed: int | str | None = None,
        cards: Any = None,
        faces: str | None = None,
        size: Any = None,
        unique: bool = False,
        target: Any = None,
        rules: Rules = STANDARD,
        exclude: Iterable[Sequence[Any]] = (),
        patience: float = PATIENCE,
    ) -> None:
        """`exclude` holds (numbers, target) pairs. A target of None stands for every target."""
        self.seed = fresh_seed() if seed is None else seed
        self.rules, self.faces, self.patience = rules, faces, patience
        sizes = [None] if size is None else read_numbers(size, "game.sizes", MAX_CARDS)
        self.pools = [
            read_pool(cards, n, rules, faces=faces, unique=unique, deck=False, usual=range(1, 11))
            for n in sizes
        ]
        laid_out(self.pools[-1].hand(0), rules)  # refuses hands too large for the rules
        target = OWN_TARGETS.get(rules.name, 24) if target is None else target
        self.targets = read_numbers(
            target, "pool.targets", MAX_TARGETS if _is_range(target) else 10**6
        )
        self.excluded = {
            (
                tuple(sorted(read_hand(numbers, faces or "rank"))),
                None if goal is None else read_number(goal),
            )
            for numbers, goal, *_ in exclude
        }

    def reseeded(self, seed: int | str) -> "Dealer":
        other = copy(self)
        other.seed = seed
        return other

    def deal(
        self, count: int, level: str | None = None, unsolvable: float = 0
    ) -> list[DealtPuzzle]:
        """`count` different puzzles, of which the share `unsolvable` are decoys."""
        count = read_count(count, "the number of puzzles", 0, MAX_COUNT)
        decoy_count = floor(count * _share(unsolvable) * 2 + 1) // 2
        solvable = self._exactly(count - decoy_count, level, True)
        decoys = self._exactly(decoy_count, None, False)
        decoy_places = set(islice(Chance(f"{self.seed} mix").shuffled(count), decoy_count))
        return [next(decoys if place in decoy_places else solvable) for place in range(count)]

    def stream(self, level: str | None = None, unsolvable: float = 0) -> Iterator[DealtPuzzle]:
        """Puzzles until the solvable ones run out, each a decoy with the chance `unsolvable`."""
        share, chance = _share(unsolvable), Chance(f"{self.seed} mix")
        solvable, decoys = self._draw(level, True), self._draw(None, False)
        while True:
            decoy = next(decoys, None) if chance.below(10**6) < share * 10**6 else None
            puzzle = decoy or next(solvable, None)
            if puzzle is None:
                return
            yield puzzle

    def _exactly(self, count: int, level: str | None, solvable: bool) -> Iterator[DealtPuzzle]:
        space = sum(pool.count for pool in self.pools) * len(self.targets)
        kind = level or ("solvable" if solvable else "unsolvable")
        if count > space > MAX_MISSES:
            raise BadInput(f"there are only {space:,} such puzzles, solvable or not, not {count:,}")
        puzzles = list(islice(self._draw(level, solvable), count))
        if len(puzzles) < count:
            there = (
                f"are only {len(puzzles):,} {kind} puzzles" if puzzles else f"is no {kind} puzzle"
            )
            raise BadInput(
                f"there {there} with these cards, targets and rules; asked for {count:,}"
            )
        return iter(puzzles)

    def _draw(self, level: str | None, solvable: bool) -> Iterator[DealtPuzzle]:
        """Each size is as likely as the next, for as long as it has puzzles left."""
        if level is not None and level not in LEVELS:
            raise BadInput(f"{quoted(level)} is not a level; choose from {', '.join(LEVELS)}")
        chance = Chance(f"{self.seed} {'solvable' if solvable else 'decoys'}")
        sources = [self._suitable(pool, chance, level, solvable) for pool in self.pools]
        while sources:
            source = sources[chance.below(len(sources))]
            found = next(source, None)
            if found is None:
                sources.remove(source)
                continue
            hand, target = found
            numbers = tuple(hand[place] for place in chance.shuffled(len(hand)))
            names = tuple(self._name(number, chance) for number in numbers) if self.faces else ()
            yield DealtPuzzle(numbers, target, self.rules, self.faces or "rank", names)

    def _suitable(
        self, pool: Pool, chance: Chance, level: str | None, solvable: bool
    ) -> Iterator[tuple[Hand, Number]]:
        nearest_target = max(self.targets[0], -self.targets[-1])
        if solvable and self.rules.arithmetic and nearest_target > pool.size_bound:
            return
        space = pool.count * len(self.targets)
        misses, deadline = 0, Deadline(self.patience)
        for number in chance.shuffled(space):
            hand, target = pool.hand(number % pool.count), self.targets[number // pool.count]
            if self.excluded and not self.excluded.isdisjoint([(hand, target), (hand, None)]):
                continue
            if self._suits(hand, target, level, solvable, deadline):
                yield hand, target
                misses, deadline = 0, Deadline(self.patience)
            elif (misses := misses + 1) > MAX_MISSES:
                raise BadInput(
                    f"found no such puzzle in {MAX_MISSES:,} draws; "
                    "they are rare or do not exist, so try other cards or targets"
                )

    def _suits(
        self, hand: Hand, target: Number, level: str | None, solvable: bool, deadline: Deadline
    ) -> bool:
        if len(hand) > 5 and self.rules.arithmetic and max(target, -target) > size_bound(hand):
            return not solvable  # which spares a long search
        try:
            deadline.tick()
            if level:
                return rating(Puzzle(hand, target, self.rules), deadline).level == level
            return is_solvable(Puzzle(hand, target, self.rules), deadline) == solvable
        except Undecided:
            deadline.tick()
            return False  # it is fit to be neither a puzzle nor a decoy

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


def _share(share: Any) -> Number:
    number = read_number(share)
    if not 0 <= number <= 1:
        raise BadInput(f"the share of unsolvable puzzles must be from 0 to 1, not {share}")
    return number


def _is_range(target: Any) -> bool:
    return isinstance(target, range) or (
        isinstance(target, str) and len(target.replace(",", " ").split()) == 1
    )
