"""Groups of worker processes, each with its own queue.

Work that is abandoned or overdue ends with its process, so none of it has to watch for that.
"""

import asyncio
import gc
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar

from make24.messages import speaking, spoken
from make24.model.errors import BadInput, Problem, Undecided
from make24.web.routes import ROUTES

Result = TypeVar("Result")

_LENGTH_BYTES = 4
_LOW_PRIORITY = 10  # for os.nice
_PRELOADED = [
    "make24.web.dispatch",
    *(route.module for route in ROUTES.values()),
    "make24.web.work.races",
    "make24.model.reals.measure",
    "make24.model.reals.values",
]

if sys.platform == "win32":
    _context = multiprocessing.get_context("spawn")
else:  # a fork of a process that has made the imports is ready in milliseconds
    _context = multiprocessing.get_context("forkserver")


class Busy(Problem):
    """The request was not carried out, and may be sent again."""


class Workers:
    """Up to `count` processes, started as they are needed.

    Up to `queue` tasks wait for one, each for `wait` seconds. A task that then runs for more than
    `seconds` is stopped, and begins again with the `slower` workers if there are any.
    """

    def __init__(
        self,
        count: int,
        *,
        seconds: float,
        slower: "Workers | None" = None,
        queue: int = 1000,
        wait: float = 15,
        low_priority: bool = False,
    ) -> None:
        self.seconds, self.slower, self.queue, self.wait = seconds, slower, queue, wait
        self.low_priority = low_priority
        self.waiting = 0
        self.idle: list[_Worker] = []
        self.busy: set[_Worker] = set()
        self._turns = asyncio.Semaphore(count)

    async def run(self, task: Callable[..., Result], *arguments: Any) -> Result:
        """The result of `task(*arguments)`, in the caller's language. Cancelling this stops it."""
        await self._wait_for_turn()
        try:
            return await self._run(task, arguments)
        except TimeoutError:
            if self.slower is None:
                raise Undecided("web.overdue", seconds=self.seconds) from None
        except (EOFError, OSError):
            raise Busy("web.worker_lost") from None
        finally:
            self._turns.release()
        return await self.slower.run(task, *arguments)

    async def warm_up(self) -> None:
        self.idle.append(await asyncio.to_thread(_Worker, low_priority=self.low_priority))

    def close(self) -> None:
        for worker in (*self.idle, *self.busy):
            worker.process.kill()
            worker.process.join()
        self.idle.clear()

    async def _wait_for_turn(self) -> None:
        if self.waiting >= self.queue:
            raise Busy("web.queue_full", waiting=self.queue)
        self.waiting += 1
        try:
            async with asyncio.timeout(self.wait):
                await self._turns.acquire()
        except TimeoutError:
            raise Busy("web.long_wait", seconds=self.wait) from None
        finally:
            self.waiting -= 1

    async def _run(self, task: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
        while not self.idle:
            await self.warm_up()
        worker = self.idle.pop()
        self.busy.add(worker)
        try:
            async with asyncio.timeout(self.seconds):
                outcome: Result | Exception = await worker.call(task, arguments)
        except BaseException:
            worker.stop()
            raise
        finally:
            self.busy.remove(worker)
        self.idle.append(worker)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


class _Worker:
    """A task goes to it as a pickle, and the outcome comes back as a length and a pickle."""

    def __init__(self, *, low_priority: bool) -> None:
        if sys.platform != "win32":
            _context.set_forkserver_preload(_PRELOADED)
        self.link, far_end = socket.socketpair()
        self.process = _context.Process(
            target=_serve, args=[far_end], kwargs={"low_priority": low_priority}, daemon=True
        )
        with far_end:
            self.process.start()
        self.link.recv(1)  # it is ready, so no task's time goes on starting it
        self.link.setblocking(False)

    async def call(self, task: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        order = pickle.dumps((task, arguments, spoken.get()))
        await asyncio.get_running_loop().sock_sendall(self.link, order)
        length = int.from_bytes(await self._read(_LENGTH_BYTES))
        return pickle.loads(await self._read(length))

    def stop(self) -> None:
        self.process.kill()
        self.link.close()

    async def _read(self, length: int) -> bytearray:
        received = bytearray()
        while len(received) < length:
            part = await asyncio.get_running_loop().sock_recv(self.link, length - len(received))
            if not part:
                raise EOFError
            received += part
        return received


def _serve(link: socket.socket, *, low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    for name in _PRELOADED:
        import_module(name)
    gc.freeze()  # a collection would copy all the memory that forks share
    if low_priority and hasattr(os, "nice"):
        os.nice(_LOW_PRIORITY)
    with link.makefile("rb") as tasks, suppress(EOFError, OSError):  # until the server lets go
        link.sendall(b"\n")
        while True:
            outcome = pickle.dumps(_outcome(*pickle.load(tasks)))
            link.sendall(len(outcome).to_bytes(_LENGTH_BYTES) + outcome)


def _outcome(task: Callable[..., Any], arguments: tuple[Any, ...], language: str) -> Any:
    try:
        with speaking(language):
            return task(*arguments)
    except (BadInput, Undecided) as error:
        return error
    except MemoryError:
        return Undecided("web.out_of_memory")
    except Exception:  # a bug, whose traceback would not survive pickling
        return RuntimeError(traceback.format_exc())


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
