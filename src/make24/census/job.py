"""A census, cut into chunks that any thread or machine can work on."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from make24.census.probes import Prober
from make24.model.cards import Hand, Number, size_bound
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr, card
from make24.model.pool import Pool
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.exact.search import ExactSearch
from make24.search.kernel.all_targets import Marker
from make24.search.kernel.value_sets import WORD
from make24.search.solve import choices, is_solvable, laid_out

MAX_TARGETS = 1_000_000
MAX_TABLE_BYTES = 512 * 2**20  # one bit for each hand and target
_CHUNK_BYTES = 4 * 2**20

_worker = threading.local()


class TooLarge(BadInput):
    """A study that is past a limit of size."""


class Chunk(NamedTuple):
    units: int  # how much of the job this is
    hands: NDArray[np.int64]  # the pool's number for each row; a hand may have several rows
    rows: NDArray[np.uint64]  # a bit for each target
    undecided: list[tuple[int, int]]  # (hand, column)


@dataclass
class Job:
    pool: Pool
    targets: Sequence[Number]
    rules: Rules
    name: str = field(default_factory=lambda: uuid4().hex)

    def __post_init__(self) -> None:
        laid_out(self.pool.hand(0), self.rules)  # refuses hands too large for the rules
        needed = self.pool.count * self.width
        if needed > MAX_TABLE_BYTES:
            raise TooLarge(
                f"{self.pool.count:,} hands by {len(self.targets):,} targets need "
                f"{needed // 2**20:,} MB, and the budget is {MAX_TABLE_BYTES // 2**20} MB; "
                "use fewer cards, a smaller hand or fewer targets"
            )

    @property
    def width(self) -> int:
        """Bytes in a row, in whole words."""
        return -(-len(self.targets) // 64) * 8

    @cached_property
    def marks(self) -> bool:
        """Whether to mark all targets at once, or else to search for each."""
        pool, targets = self.pool, self.targets
        # With few targets, a search that stops at the first solution is the quicker.
        enough = {5: 3, 6: 6, 7: 150}.get(pool.size, 0) if self.rules.use_all else 0
        return (
            2 <= pool.size <= 7
            and len(targets) >= enough
            and self.rules.arithmetic
            and all(isinstance(target, int) for target in targets)
            and max(-targets[0], targets[-1], pool.size_bound) < 2**51
            and targets[-1] - targets[0] < max(20 * len(targets), 2000)
            and pool.ways[max(pool.size - 2, 1)][0] <= 100_000
            and len(pool.cards) * self.width <= 16 * _CHUNK_BYTES
        )

    @cached_property
    def fits_kernel(self) -> bool:
        """Whether the kernel alone can search for each target."""
        heaviest = max(self.pool.size_bound, *(size_bound([target]) for target in self.targets))
        return (
            self.pool.size > 1 and self.rules.use_all and self.rules.arithmetic and heaviest < WORD
        )

    @property
    def units(self) -> int:
        """How many stems there are to mark, or else how many hands to search."""
        return self.pool.ways[self.pool.size - self.marks][0]

    def ranges(self, workers: int) -> Iterator[tuple[int, int]]:
        unit_bytes = (self.width + 8) * (len(self.pool.cards) if self.marks else 8)
        step = max(1, min(-(-self.units // (50 * workers)), _CHUNK_BYTES // unit_bytes))
        return ((start, min(start + step, self.units)) for start in range(0, self.units, step))


def work(job: Job, start: int, stop: int, deadline: Deadline) -> Chunk:
    """One chunk. Threads and Dask workers both run this."""
    if not job.marks:
        return _search(job, start, stop, deadline)
    if getattr(_worker, "job", None) != job.name:  # a worker keeps its sets for the whole job
        _worker.job, _worker.marker = job.name, Marker(job)
    try:
        numbers, bits = _worker.marker.mark(start, stop, deadline)
    except BaseException:
        forget_sets()  # its sets may be half built
        raise
    hands = np.frombuffer(numbers, np.int64)
    rows = np.frombuffer(bits, np.uint64).reshape(len(hands), -1)
    return Chunk(stop - start, hands[hands >= 0], rows[hands >= 0], [])


def forget_sets() -> None:
    """Free what this thread has kept from one chunk to the next."""
    _worker.job = _worker.marker = None


def _search(job: Job, start: int, stop: int, deadline: Deadline) -> Chunk:
    undecided = []
    reached = np.zeros((stop - start, 8 * job.width), np.uint8)
    if job.fits_kernel:
        found = Prober(job, deadline).probe(job.pool.run(start, stop, job.pool.size))
        reached[:, : len(job.targets)] = np.frombuffer(found, np.uint8).reshape(stop - start, -1)
    else:
        for number in range(start, stop):
            for column, answer in enumerate(_answers(job.pool.hand(number), job, deadline)):
                reached[number - start, column] = answer is True
                undecided += [(number, column)] * (answer is None)
    rows = np.packbits(reached, axis=1, bitorder="little")
    return Chunk(stop - start, np.arange(start, stop), rows.view(np.uint64), undecided)


def _answers(hand: Hand, job: Job, deadline: Deadline) -> Iterator[bool | None]:
    """For each target, whether the hand reaches it, or None if that is undecided."""
    plain = job.rules.only_arithmetic() if not job.rules.arithmetic else job.rules
    parts = choices(laid_out(hand, job.rules), job.rules) if not job.rules.arithmetic else []
    with_powers = [ExactSearch(cards, job.rules, deadline) for cards in parts]

    def reaches(target: Number, goal: Expr) -> bool:
        if plain and is_solvable(Puzzle(hand, target, plain), deadline):
            return True
        return any(next(search.trees(goal), None) for search in with_powers)

    for target in job.targets:
        deadline.tick()
        try:
            yield reaches(target, card(target))
        except Undecided:
            deadline.tick()
            yield None
