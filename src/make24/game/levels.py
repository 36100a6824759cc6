"""Where the levels part. The standard game has fixed edges, and any other pool has its own."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import inf
from typing import Literal

from make24.game.chance import Chance
from make24.model.cards import USUAL_TARGET, Hand, Number
from make24.model.errors import Undecided
from make24.model.pool import OWN_TARGETS, Pool, read_pool
from make24.model.puzzle import Puzzle
from make24.model.row_pool import pool_under
from make24.model.rules import STANDARD, Rules
from make24.search.deadline import NO_DEADLINE, Deadline

Level = Literal["easy", "medium", "hard", "expert"]

# In the standard game, up to so many seconds. Fitted by tools/fit_difficulty.py.
LEVELS: dict[Level, float] = {"easy": 6.9, "medium": 8.8, "hard": 14.5, "expert": inf}
SHARES = (0.25, 0.55, 0.85)  # of a pool's solvable puzzles, up to each edge
# Costs and times are compared to so many places, past which platforms may differ.
COST_PLACES = 6
USUAL_CARDS = range(1, 11)

_NAMES, _FIXED_EDGES = list(LEVELS), list(LEVELS.values())
_STANDARD_CARDS, _STANDARD_SIZE = frozenset(range(1, 14)), 4
_STANDARD_RULES = (STANDARD, STANDARD.but(whole=True))
_MAX_QUICK_CARDS = 6
_HIGHEST_CARDS = (USUAL_CARDS[-1], 13, 25, 99, 999)  # of the pools that a lone hand may be from

# How many solvable puzzles are rated, and how many may be drawn to find them. The first row that
# is large enough for the hand holds. These count work, not time, so every machine gets as far.
_SAMPLES = {4: (800, 8000), 5: (300, 2000), 6: (80, 400), inf: (24, 60)}
_SAMPLE_OF_SIX_WITH_SPARES = (200, 400)  # Countdown's puzzles have far fewer paths to rate
_SAMPLE_WITH_POWERS = (120, 240)
_FAIR_SAMPLE = 80  # puzzles
# A thorough sample that has fewer puzzles than this goes on, for so many times the draws.
_HANDFUL, _MORE_DRAWS = 8, 8

# A puzzle's seconds, and then the puzzle itself, so that an edge can fall between two that tie.
_Rank = tuple[float, Hand, Number]


class Scale:
    """The levels of the puzzles that some pools, targets and rules make.

    `seconds_of` rates a puzzle. It is not called until a level is asked for. A `thorough` scale
    looks for longer where solvable puzzles are rare.
    """

    def __init__(
        self,
        pools: Sequence[Pool],
        targets: Sequence[Number],
        rules: Rules,
        seconds_of: Callable[[Puzzle, Deadline], float],
        *,
        thorough: bool = False,
    ) -> None:
        self._pools, self._targets, self._rules = pools, targets, rules
        self._seconds_of, self._thorough = seconds_of, thorough
        self._edges: list[_Rank] | None = None
        self.is_standard = len(targets) == 1 and all(
            is_standard(pool.cards, pool.size, targets[0], rules) for pool in pools
        )

    def measure(self, deadline: Deadline) -> None:
        """Find the edges, unless that is done. The first call of `level` does it with no limit."""
        if self._edges is None:
            self._edges = [] if self.is_standard else _edges(sorted(self._sample(deadline)))

    def estimate(self, deadline: Deadline) -> None:
        """Like `measure`, but it makes do with as much of the sample as there is time for."""
        if self._edges is None:
            ranks: list[_Rank] = []
            with suppress(Undecided):
                ranks.extend(() if self.is_standard else self._sample(deadline))
            self._edges = _edges(sorted(ranks))

    def level(self, puzzle: Puzzle, seconds: float) -> Level:
        self.measure(NO_DEADLINE)
        if not self._edges:
            return standard_level(seconds)
        return _NAMES[bisect_left(self._edges, _rank(puzzle, seconds))]

    def _sample(self, deadline: Deadline) -> Iterator[_Rank]:
        """The sizes take turns, as they do in a deal. A small pool is rated whole."""
        size, rules = self._pools[-1].size, self._rules
        if size > _STANDARD_SIZE:  # such hands are nearly all rated by their plain paths
            rules = rules.only_arithmetic() or rules
        wanted, most_draws = _sample_size(size, rules)
        sources = {pool: self._ranks(pool, rules, most_draws, deadline) for pool in self._pools}
        found = 0
        while sources and found < wanted:
            for pool, source in list(sources.items()):
                if rank := next(source, None):
                    found += 1
                    yield rank
                    continue
                del sources[pool]
                # A deal would find more of this size, so going on without it would skew the sample.
                if pool.count * len(self._targets) > most_draws and found >= _FAIR_SAMPLE:
                    return

    def _ranks(self, pool: Pool, rules: Rules, draws: int, deadline: Deadline) -> Iterator[_Rank]:
        is_quick = rules.arithmetic and pool.size <= _MAX_QUICK_CARDS
        most = draws * _MORE_DRAWS if self._thorough and is_quick else draws
        numbers = islice(Chance("levels").shuffled(pool.count * len(self._targets)), most)
        found = 0
        for drawn, number in enumerate(numbers):
            if drawn >= draws and found >= _HANDFUL:
                return
            target, hand = divmod(number, pool.count)
            puzzle = Puzzle(pool.hand(hand), self._targets[target], rules)
            try:
                seconds = self._seconds_of(puzzle, deadline)
            except Undecided:
                seconds = inf
            deadline.tick()
            if seconds < inf:
                found += 1
                yield _rank(puzzle, seconds)


def is_standard(cards: Sequence[Number], size: int, target: Number, rules: Rules) -> bool:
    return (
        (size, target) == (_STANDARD_SIZE, USUAL_TARGET)
        and rules in _STANDARD_RULES
        and _STANDARD_CARDS.issuperset(cards)
    )


def standard_level(seconds: float) -> Level:
    return _NAMES[bisect_left(_FIXED_EDGES, seconds)]


def natural_pool(puzzle: Puzzle) -> tuple[range | None, Sequence[Number]]:
    """The cards and targets that a lone puzzle seems drawn from. None is its game's own cards."""
    hand, rules = puzzle.numbers, puzzle.rules
    own_targets = OWN_TARGETS.get(rules.name, range(0))
    is_own_target = isinstance(puzzle.target, int) and puzzle.target in own_targets
    targets = own_targets if is_own_target else (puzzle.target,)
    if own_targets and set(hand) <= set(plain_pool(None, 1, rules).cards):
        return None, targets
    largest = max(max(hand), -min(hand))
    highest = next((card for card in _HIGHEST_CARDS if card >= largest), _HIGHEST_CARDS[-1])
    return range(-highest if min(hand) < 0 else 1, highest + 1), targets


def plain_pool(cards: range | None, size: int, rules: Rules) -> Pool:
    pool = read_pool(cards, size, rules, faces=None, unique=False, deck=False, usual=USUAL_CARDS)
    return pool_under(rules, pool)


def _sample_size(size: int, rules: Rules) -> tuple[int, int]:
    if not rules.arithmetic:
        return _SAMPLE_WITH_POWERS if size <= _STANDARD_SIZE else _SAMPLES[inf]
    if size == _MAX_QUICK_CARDS and not rules.use_all:
        return _SAMPLE_OF_SIX_WITH_SPARES
    return next(sample for most, sample in _SAMPLES.items() if size <= most)


def _rank(puzzle: Puzzle, seconds: float) -> _Rank:
    return round(seconds, COST_PLACES), tuple(sorted(puzzle.numbers)), puzzle.target


def _edges(ranks: list[_Rank]) -> list[_Rank]:
    """The last puzzle of each level but the hardest. Empty if a level would have no puzzle."""
    if len(ranks) < len(LEVELS):
        return []
    edges = []
    for edge, share in enumerate(SHARES):
        most = len(ranks) - (len(SHARES) - edge)
        count = max(edge + 1, min(round(share * len(ranks)), most))
        edges.append(ranks[count - 1])
    return edges
