"""Heavy requests run in other processes, at low priority, so that they never stall a player."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

Given = TypeVar("Given")
Result = TypeVar("Result")

MAX_WAIT = 15  # seconds in the queue


class Busy(Exception):
    """The request was not started, and may be sent again."""


class Lane:
    def __init__(self, workers: int, queue: int) -> None:
        self.workers, self.queue, self.waiting = workers, queue, 0
        self.free = asyncio.Semaphore(workers)
        self.pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[Given], Result], request: Given) -> Result:
        if self.waiting >= self.queue:
            raise Busy(
                f"the server is busy: {self.queue} long requests are waiting; try again soon"
            )
        self.waiting += 1
        try:
            async with asyncio.timeout(MAX_WAIT):
                await self.free.acquire()
        except (TimeoutError, asyncio.CancelledError):
            raise Busy(f"the server did not get to it within {MAX_WAIT} s; try again") from None
        finally:
            self.waiting -= 1
        context = multiprocessing.get_context("spawn")
        pool = self.pool = self.pool or ProcessPoolExecutor(self.workers, context, _settle_in)
        try:
            return await asyncio.wrap_future(pool.submit(work, request))
        except BrokenProcessPool:
            self.pool = None if self.pool is pool else self.pool
            raise Busy("a worker stopped before it was done; try again") from None
        except asyncio.CancelledError:  # by Ctrl-C, which should end in a reply and no traceback
            raise Busy("the server is stopping") from None
        finally:
            self.free.release()

    def close(self) -> None:
        for worker in multiprocessing.active_children():
            worker.terminate()
        if self.pool:
            self.pool.shutdown(cancel_futures=True)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
