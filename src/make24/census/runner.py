"""Runs the chunks of a census on threads or on a Dask cluster, and gathers the table."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any

import numpy as np

from make24.census.job import Chunk, Job, work
from make24.census.results import Study
from make24.errors import BadInput, Undecided
from make24.pool import read_whole
from make24.search.watch import Watch

Progress = Callable[[int, int], None]


def take_census(
    job: Job,
    workers: int | None = None,
    client: Any = None,
    progress: Progress | None = None,
    timeout: float | None = None,
) -> Study:
    watch = Watch(timeout)
    table = np.zeros((job.pool.count, job.width // 8), np.uint64)
    undecided: list[tuple[int, int]] = []
    with _executor(workers, client) as (executor, width):
        ranges = job.ranges(width)
        running: dict[Future[Chunk], int] = {}
        done = 0
        # A deadline means nothing on another machine's clock.
        extra = () if client else (watch,)
        try:
            while done < job.units:
                for start, stop in islice(ranges, 3 * width - len(running)):
                    running[executor.submit(work, job, start, stop, *extra)] = stop - start
                for future in wait(running, 0.2, FIRST_COMPLETED).done:
                    chunk = future.result()
                    np.bitwise_or.at(table, chunk.hands, chunk.rows)
                    undecided += chunk.undecided
                    done += running.pop(future)
                watch.tick()
                if progress:
                    progress(done, job.units)
        except Exception as error:
            if client and not isinstance(error, Undecided):  # it has died, or runs another make24
                raise Undecided(f"the cluster did not finish the study: {error!r}") from error
            raise
        finally:
            watch.stop()
            for future in running:
                future.cancel()
    return Study(job, table.view(np.uint8), undecided)


@contextmanager
def _executor(workers: int | None, client: Any) -> Iterator[tuple[Executor, int]]:
    """Where the chunks go, and how many can run at once."""
    if client is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        count = read_whole((cores or 1) if workers is None else workers, "workers", 1, 1024)
        with ThreadPoolExecutor(count) as threads:
            yield threads, count
    elif isinstance(client, str):
        with _connect(client) as connected, _executor(None, connected) as found:
            yield found
    else:
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise BadInput("a cluster needs Dask: install make24 with its extra, [cluster]") from None
    try:
        get_address_host_port(address)  # a Client would hang on a malformed address
        return Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
