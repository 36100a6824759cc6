"""A census, cut into chunks that any thread or machine can work on."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import NamedTuple, cast
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from make24.model.cards import Number
from make24.model.errors import BadInput
from make24.model.pool import Pool
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.engines import PoolEngine, pool_engine
from make24.search.hands import check_hand_size
from make24.search.kernel.all_targets import AllTargets
from make24.search.kernel.each_target import EachTarget
from make24.search.kernel.target_hits import row_bytes
from make24.search.reach import verdicts
from make24.search.solve import COMPILED

MEGABYTE = 2**20
MAX_TABLE_BYTES = 512 * MEGABYTE  # one bit for each hand and target
_CHUNK_BYTES = 4 * MEGABYTE
_CHUNKS_PER_WORKER = 50  # so that the work evens out, and progress can be shown
_HAND_NUMBER_BYTES = 8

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
        check_hand_size(self.pool.size, self.rules)
        needed = self.pool.count * self.row_bytes
        if needed > MAX_TABLE_BYTES:
            raise TooLarge(
                "census.too_large",
                hands=self.pool.count,
                targets=len(self.targets),
                needed=needed // MEGABYTE,
                budget=MAX_TABLE_BYTES // MEGABYTE,
            )

    @property
    def row_bytes(self) -> int:
        return row_bytes(len(self.targets))

    @cached_property
    def engine(self) -> PoolEngine:
        return pool_engine(self.pool, self.targets, self.rules)

    @property
    def by_stems(self) -> bool:
        """Whether a unit of work is a stem, which is a hand less one card, and not a hand."""
        return self.engine is PoolEngine.ALL_TARGETS

    @property
    def holds_lock(self) -> bool:
        """Whether the work needs Python's lock, so that threads alone would only take turns."""
        return not (COMPILED and self.rules.arithmetic)

    @property
    def units(self) -> int:
        return self.pool.ways[self.pool.size - 1][0] if self.by_stems else self.pool.count

    def ranges(self, workers: int) -> Iterator[tuple[int, int]]:
        """Where each chunk starts and stops, in units."""
        # A stem gives a row for each card. A hand's row first takes a byte for each of its bits.
        rows = len(self.pool.cards) if self.by_stems else 8
        most = _CHUNK_BYTES // (rows * (self.row_bytes + _HAND_NUMBER_BYTES))
        step = max(1, min(ceil(self.units / (_CHUNKS_PER_WORKER * workers)), most))
        return ((start, min(start + step, self.units)) for start in range(0, self.units, step))


def run_chunk(job: Job, start: int, stop: int, deadline: Deadline) -> Chunk:
    """Threads and Dask workers both run this."""
    return (_stems_chunk if job.by_stems else _hands_chunk)(job, start, stop, deadline)


def forget_sets() -> None:
    """Free what this thread has kept from one chunk to the next."""
    _worker.job = _worker.search = None


def _stems_chunk(job: Job, start: int, stop: int, deadline: Deadline) -> Chunk:
    if getattr(_worker, "job", None) != job.name:  # a worker keeps its sets for the whole job
        integers = cast(Sequence[int], job.targets)
        _worker.job, _worker.search = job.name, AllTargets(job.pool, integers, job.rules)
    try:
        numbers, bits = _worker.search.reached(start, stop, deadline)
    except BaseException:
        forget_sets()  # its sets may be half built
        raise
    hands = np.frombuffer(numbers, np.int64)
    rows = np.frombuffer(bits, np.uint64).reshape(len(hands), -1)
    return Chunk(stop - start, hands[hands >= 0], rows[hands >= 0], [])


def _hands_chunk(job: Job, start: int, stop: int, deadline: Deadline) -> Chunk:
    undecided = []
    reached = np.zeros((stop - start, 8 * job.row_bytes), np.uint8)
    if job.engine is PoolEngine.EACH_TARGET:
        found = EachTarget(job.pool, job.targets, job.rules, deadline).reached(start, stop)
        reached[:, : len(job.targets)] = np.frombuffer(found, np.uint8).reshape(stop - start, -1)
    else:
        for number in range(start, stop):
            answers = verdicts(job.pool.hand(number), job.targets, job.rules, deadline)
            for column, answer in enumerate(answers):
                if answer is None:
                    undecided.append((number, column))
                elif answer:
                    reached[number - start, column] = True
    rows = np.packbits(reached, axis=1, bitorder="little")
    return Chunk(stop - start, np.arange(start, stop), rows.view(np.uint64), undecided)
