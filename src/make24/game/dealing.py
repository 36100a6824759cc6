# cython: language_level=3, annotation_typing=False
# Compiled because a large deal draws and tries a million hands.
"""Deals puzzles by drawing from all that there are, without listing them."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice
from math import floor
from typing import NamedTuple

from make24.game.chance import Chance, fresh_seed
from make24.game.dealt import DealtPuzzle
from make24.game.difficulty import seconds_of
from make24.game.levels import LEVELS, USUAL_CARDS, Scale
from make24.game.skills import SKILLS, can_need, has_skill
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
from make24.model.pool import (
    OWN_TARGETS,
    Numbers,
    Pool,
    read_count,
    read_numbers,
    read_pool,
)
from make24.model.puzzle import Puzzle
from make24.model.row_pool import pool_under
from make24.model.rules import STANDARD, Rules
from make24.search.deadline import Deadline
from make24.search.hands import check_hand_size
from make24.search.solve import can_reach

MAX_COUNT = 5_000_000
MAX_TARGETS = 10**9  # in one range, which is never listed
MAX_LISTED_TARGETS = 10**6
MAX_MISSES = 60_000  # draws in a row, before a larger space is given up as barren
PATIENCE = 30.0  # seconds to find one puzzle
_QUICK_CARDS = 5  # up to here a search is too short to be worth sparing
_UNTIMED_MISSES = 20  # in a row; most puzzles are found before the clock is worth a look
_CHANCE_STEPS = 10**6  # how finely the chance of a decoy is drawn

# A puzzle, or its numbers and target. A target of None stands for every target.
Exclusion = Puzzle | tuple[HandLike, NumberLike | None]


class Kind(NamedTuple):
    """The solvable puzzles that are wanted. None is any."""

    level: str | None = None
    skill: str | None = None


ANY = Kind()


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
        self.seed = read_seed(seed)
        self.rules, self.faces, self.patience = rules, faces, patience
        sizes = [None] if size is None else read_numbers(size, "game.sizes", MAX_CARDS)
        pools = [
            read_pool(cards, n, rules, faces=faces, unique=unique, deck=False, usual=USUAL_CARDS)
            for n in sizes
        ]
        self.pools = [pool_under(rules, pool) for pool in pools]
        check_hand_size(self.pools[-1].size, rules)
        target = OWN_TARGETS.get(rules.name, USUAL_TARGET) if target is None else target
        self.targets = read_numbers(target, "pool.targets", _most_targets(target))
        self.excluded = {_read_exclusion(given, faces or "rank") for given in exclude}
        self.scale = Scale(self.pools, self.targets, rules, seconds_of, thorough=True)
        self._has_doubts = False  # whether a puzzle was passed over for being undecided

    def in_whole_steps(self) -> "Dealer":
        other = copy(self)
        other.rules = self.rules.but(whole=True)
        other.scale = Scale(self.pools, self.targets, other.rules, seconds_of, thorough=True)
        return other

    def deal(
        self, count: int, level: str | None = None, unsolvable: float = 0, skill: str | None = None
    ) -> list[DealtPuzzle]:
        """`count` different puzzles, of which the share `unsolvable` are decoys."""
        count = read_count(count, "game.count", 0, MAX_COUNT)
        decoy_count = decoys_among(count, unsolvable)
        solvable = self._exactly(count - decoy_count, Kind(level, skill), solvable=True)
        decoys = self._exactly(decoy_count, ANY, solvable=False)
        decoy_places = set(islice(Chance(f"{self.seed} mix").shuffled(count), decoy_count))
        return [next(decoys if place in decoy_places else solvable) for place in range(count)]

    def stream(
        self, level: str | None = None, unsolvable: float = 0, skill: str | None = None
    ) -> Iterator[DealtPuzzle]:
        """Puzzles until the solvable ones run out, each a decoy with the chance `unsolvable`."""
        share, chance = read_share(unsolvable), Chance(f"{self.seed} mix")
        solvable = self.draw(Kind(level, skill), solvable=True)
        decoys = self.draw(ANY, solvable=False)
        while True:
            is_decoy = chance.below(_CHANCE_STEPS) < share * _CHANCE_STEPS
            decoy = next(decoys, None) if is_decoy else None
            puzzle = decoy or next(solvable, None)
            if puzzle is None:
                return
            yield puzzle

    def draw(self, kind: Kind, *, solvable: bool) -> Iterator[DealtPuzzle]:
        """Every such puzzle once. Each size is tried as often as the next, while it lasts."""
        self._check(kind)
        return self._drawn(kind, solvable=solvable)

    def too_few(self, found: int, asked: int, kind: Kind, *, solvable: bool) -> BadInput:
        shortage = _shortage(found, asked, kind, solvable=solvable)
        if self._has_doubts:
            shortage = Message("game.few_decided", shortage=shortage)
        return BadInput("game.few_left", shortage=shortage) if self.excluded else BadInput(shortage)

    def _check(self, kind: Kind) -> None:
        level, skill = kind
        if level is not None and level not in LEVELS:
            raise BadInput("game.unknown_level", given=level, names=list(LEVELS))
        if skill is None:
            return
        if skill not in SKILLS:
            raise BadInput("game.unknown_skill", given=skill, names=list(SKILLS))
        if not can_need(self.rules, skill):
            raise BadInput("game.skill_ruled_out", skill=skill, rules=self.rules.summary)

    def _exactly(self, count: int, kind: Kind, *, solvable: bool) -> Iterator[DealtPuzzle]:
        space = sum(pool.count for pool in self.pools) * len(self.targets)
        if count > space > MAX_MISSES:
            raise BadInput("game.small_space", space=space, asked=count)
        puzzles = list(islice(self.draw(kind, solvable=solvable), count))
        if len(puzzles) < count:
            raise self.too_few(len(puzzles), count, kind, solvable=solvable)
        return iter(puzzles)

    def _drawn(self, kind: Kind, *, solvable: bool) -> Iterator[DealtPuzzle]:
        if kind.level:
            self.scale.measure(Deadline(self.patience))
        chance = Chance(f"{self.seed} {'solvable' if solvable else 'decoys'}")
        sources = [self._suitable(pool, chance, solvable=solvable) for pool in self.pools]
        is_choosy, misses, deadline = kind != ANY, 0, Deadline(self.patience)
        while sources:
            # A size may have none of this kind, so after a miss another gets its chance.
            if not misses or len(self.pools) > 1:
                source = sources[chance.below(len(sources))]
            found = next(source, None)
            if found is None:
                sources.remove(source)
                continue
            hand, target = found
            if is_choosy and not self._is_of(kind, Puzzle(hand, target, self.rules), deadline):
                misses = _missed(misses, deadline)
                continue
            places = range(len(hand)) if self.rules.ordered else chance.shuffled(len(hand))
            numbers = tuple([hand[place] for place in places])
            names = tuple(self._name(number, chance) for number in numbers) if self.faces else ()
            puzzle = DealtPuzzle(numbers, target, self.rules, self.faces or "rank", names)
            puzzle.scale = self.scale
            yield puzzle
            if is_choosy:
                misses, deadline = 0, Deadline(self.patience)

    def _is_of(self, kind: Kind, puzzle: Puzzle, deadline: Deadline) -> bool:
        level, skill = kind
        try:
            if skill in SKILLS and not has_skill(puzzle, skill, deadline):
                return False
            return not level or self.scale.level(puzzle, seconds_of(puzzle, deadline)) == level
        except Undecided:
            deadline.tick()
            self._has_doubts = True
            return False

    def _suitable(
        self, pool: Pool, chance: Chance, *, solvable: bool
    ) -> Iterator[tuple[Hand, Number]]:
        nearest_target = max(self.targets[0], -self.targets[-1])
        if solvable and self.rules.arithmetic and nearest_target > pool.size_bound:
            return
        hands, targets, rules, excluded = pool.count, self.targets, self.rules, self.excluded
        reaches = _reaches_large if pool.size > _QUICK_CARDS and rules.arithmetic else can_reach
        misses, deadline = 0, Deadline(self.patience)
        for number in chance.shuffled(hands * len(targets)):
            hand, target = pool.hand(number % hands), targets[number // hands]
            if excluded:
                cards = tuple(sorted(hand))  # a hand is kept out in every order
                if not excluded.isdisjoint([(cards, target), (cards, None)]):
                    continue
            try:
                suits = reaches(hand, target, rules, deadline) == solvable
            except Undecided:
                deadline.tick()
                suits, self._has_doubts = False, True  # it is fit for neither a puzzle nor a decoy
            if suits:
                yield hand, target
                misses, deadline = 0, Deadline(self.patience)
            else:
                misses = _missed(misses, deadline)

    def _name(self, number: Number, chance: Chance) -> str:
        letters = read_faces(self.faces or "rank")
        names = [letter for letter, worth in letters.items() if worth == number and letter != "T"]
        if number == 10 or not names:
            names.append(str(number))
        return names[chance.below(len(names))]


def read_seed(seed: int | str | None) -> int | str:
    """Spaces around a seed do not count, since a printed sheet cannot show them."""
    if seed is None:
        return fresh_seed()
    return seed.strip() if isinstance(seed, str) else seed


def decoys_among(count: int, unsolvable: float) -> int:
    return floor(count * read_share(unsolvable) * 2 + 1) // 2  # a half rounds up


def _missed(misses: int, deadline: Deadline) -> int:
    """One more in a row, unless it is time to give up."""
    if misses >= MAX_MISSES:
        raise BadInput("game.rare", draws=MAX_MISSES)
    if misses >= _UNTIMED_MISSES:
        deadline.tick()  # a search may end before it looks at the clock
    return misses + 1


def _reaches_large(hand: Hand, target: Number, rules: Rules, deadline: Deadline) -> bool:
    """For + - * / on many cards, where a target that is out of reach spares a long search."""
    return max(target, -target) <= size_bound(hand) and can_reach(hand, target, rules, deadline)


def _shortage(found: int, asked: int, kind: Kind, *, solvable: bool) -> Message:
    level, skill = kind
    if level and skill:
        code = "game.few_of_both" if found else "game.none_of_both"
    elif skill:
        code = "game.few_of_skill" if found else "game.none_of_skill"
    elif level:
        code = "game.few_of_level" if found else "game.none_of_level"
    elif solvable:
        code = "game.few_solvable" if found else "game.none_solvable"
    else:
        code = "game.few_unsolvable" if found else "game.none_unsolvable"
    return Message(code, count=found, asked=asked, level=level, skill=skill)


def read_share(share: NumberLike) -> Number:
    try:
        number = read_number(share)
    except BadInput:
        raise BadInput("game.bad_share", given=share) from None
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
