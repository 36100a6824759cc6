"""Runs the chunks of a census, here or on a Dask cluster, and gathers the table."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from copy import copy
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from make24.census.job import Chunk, Job, forget_sets, run_chunk
from make24.census.results import Study
from make24.model.errors import BadInput
from make24.model.pool import read_count
from make24.search.deadline import Deadline

if TYPE_CHECKING:
    from make24.census.cluster import Cluster

MAX_WORKERS = 1024
CHUNKS_PER_THREAD = 3  # handed out at a time, so that no thread waits for its next
PROGRESS_SECONDS = 0.2

Progress = Callable[[int, int], None]
Batches = Generator[list[Chunk], None, None]  # the chunks that have ended since the last batch


def read_workers(workers: int | None, client: Any) -> int:
    """How many threads a study would use on this machine."""
    if workers is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return cores or 1
    if client is not None:
        raise BadInput("census.workers_and_client")
    return read_count(workers, "census.workers", 1, MAX_WORKERS)


def take_census(
    job: Job, threads: int, client: Any, progress: Progress | None, deadline: Deadline
) -> Study:
    if client is not None:
        batches = _on_cluster(job, client, deadline)
    elif threads > 1:
        batches = _on_threads(job, threads, deadline)
    else:
        batches = _in_turn(job, deadline)
    table = np.zeros((job.pool.count, job.row_bytes), np.uint8)
    undecided: list[tuple[int, int]] = []
    done = 0
    with closing(batches):  # which stops the work that is left
        for batch in batches:
            for chunk in batch:
                np.bitwise_or.at(table.view(np.uint64), chunk.hands, chunk.rows)
                undecided += chunk.undecided
                done += chunk.units
            deadline.tick()
            if progress:
                progress(done, job.units)
    return Study(job, table, undecided, deadline)


def _in_turn(job: Job, deadline: Deadline) -> Batches:
    """With no thread, since Python in a browser has none."""
    try:
        for start, stop in job.ranges(1):
            yield [run_chunk(job, start, stop, deadline)]
    finally:
        forget_sets()


def _on_threads(job: Job, count: int, deadline: Deadline) -> Batches:
    with closing(Threads(count, deadline)) as threads:
        yield from _side_by_side(job, threads)


def _on_cluster(job: Job, client: Any, deadline: Deadline) -> Batches:
    from make24.census.cluster import joined

    with joined(client, deadline) as cluster:
        yield from _side_by_side(job, cluster)


def _side_by_side(job: Job, workers: Threads | Cluster) -> Iterator[list[Chunk]]:
    ranges = job.ranges(workers.threads)
    running: set[Future[Chunk]] = set()
    while True:
        room = max(CHUNKS_PER_THREAD * workers.threads - len(running), 0)
        running |= {workers.submit(job, start, stop) for start, stop in islice(ranges, room)}
        if not running:
            return
        ended, running = wait(running, PROGRESS_SECONDS, FIRST_COMPLETED)
        yield workers.collect(ended)


class Threads:
    def __init__(self, count: int, deadline: Deadline) -> None:
        self.threads = count
        self._deadline = copy(deadline)  # to be stopped, while the caller's runs on
        self._executor = ThreadPoolExecutor(count)

    def submit(self, job: Job, start: int, stop: int) -> Future[Chunk]:
        return self._executor.submit(run_chunk, job, start, stop, self._deadline)

    def collect(self, ended: set[Future[Chunk]]) -> list[Chunk]:
        return [future.result() for future in ended]

    def close(self) -> None:
        self._deadline.stop()
        self._executor.shutdown(cancel_futures=True)
