"""Runs the chunks of a census, here or on a Dask cluster, and gathers the table."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from copy import copy
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from make24.census.job import Chunk, Job, forget_sets, run_chunk
from make24.census.results import Study
from make24.model.errors import BadInput, Undecided
from make24.model.pool import read_count
from make24.search.deadline import Deadline

if TYPE_CHECKING:
    from make24.census.cluster import Cluster
    from make24.census.processes import WorkerProcess

MAX_WORKERS = 1024
CHUNKS_PER_THREAD = 3  # handed out at a time, so that no thread waits for its next
PROGRESS_SECONDS = 0.2
SECONDS_BEFORE_PROCESSES = 0.3  # about as long as they take to start

Progress = Callable[[int, int], None]
Batches = Generator[list[Chunk], None, None]  # the chunks that have ended since the last batch


def read_workers(workers: int | None, client: Any) -> int:
    """How many threads a study would use on this machine."""
    if workers is None:
        if sys.platform == "emscripten":  # a browser has cores, but Python has no threads there
            return 1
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
    with closing((Processes if job.holds_lock else Threads)(count, deadline)) as threads:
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
        return self._executor.submit(self._run, job, start, stop)

    def collect(self, ended: set[Future[Chunk]]) -> list[Chunk]:
        return [future.result() for future in ended]

    def close(self) -> None:
        self._deadline.stop()
        self._executor.shutdown(cancel_futures=True)

    def _run(self, job: Job, start: int, stop: int) -> Chunk:
        return run_chunk(job, start, stop, self._deadline)


class Processes(Threads):
    """Once a study proves long, each thread hands its chunks to a process, if it can have one."""

    def __init__(self, count: int, deadline: Deadline) -> None:
        super().__init__(count, deadline)
        self._trial = Deadline(SECONDS_BEFORE_PROCESSES)
        self._processes: dict[int, WorkerProcess | None] = {}  # by thread
        self._starting = threading.Lock()

    def close(self) -> None:
        self._deadline.stop()
        with self._starting:
            processes = list(filter(None, self._processes.values()))
        for process in processes:
            process.kill()
        super().close()
        for process in processes:
            process.close()

    def _run(self, job: Job, start: int, stop: int) -> Chunk:
        with suppress(Undecided):  # a chunk that outlasts the trial starts again in a process
            self._trial.tick()
            return run_chunk(job, start, stop, self._trial)
        process = self._own_process(job)
        return (process and process.run(start, stop)) or super()._run(job, start, stop)

    def _own_process(self, job: Job) -> WorkerProcess | None:
        from make24.census.processes import WorkerProcess

        thread = threading.get_ident()
        with self._starting:
            self._deadline.tick()  # none may start after `close` has looked for them
            if thread not in self._processes:
                self._processes[thread] = None
                # A frozen program is its own `sys.executable`, and would only start itself again.
                if sys.executable and not getattr(sys, "frozen", False):
                    with suppress(OSError):
                        self._processes[thread] = WorkerProcess(job)
        return self._processes[thread]
