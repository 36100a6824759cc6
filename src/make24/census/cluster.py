"""A Dask cluster as a study sees it: who is there, what they run, and whether they still answer."""

import asyncio
import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from pkgutil import resolve_name
from time import monotonic
from typing import Any
from uuid import uuid4
from weakref import WeakSet

from make24.census.code_version import (
    SOURCE,
    VERSION,
    CodeVersion,
    own_version,
    require_version,
    worker_title,
)
from make24.census.job import Chunk, Job
from make24.messages import Message
from make24.model.errors import BadInput, Undecided
from make24.search.deadline import Deadline

try:
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    from make24.census.cluster_task import ChunkTask
except ImportError:
    raise BadInput("census.needs_dask") from None

CONNECT_SECONDS = 10
GRACE_SECONDS = 10  # with no worker, since some may be starting
SILENCE_SECONDS = 30  # from a scheduler whose connection is still open
ANSWER_SECONDS = 5  # for a worker to say what it runs
CLOSE_SECONDS = 1
CHECK_SECONDS = 1  # between one look at the workers and the next
TICK_SECONDS = 0.1  # between looks at the deadline, while an answer is awaited


@contextmanager
def joined(client: Any, deadline: Deadline) -> Iterator["Cluster"]:
    """The cluster of a client, which is left open, or of a scheduler's address."""
    with ExitStack() as stack:
        if isinstance(client, str):
            client = _connect(client, deadline)
            stack.callback(_disconnect, client)
        if not isinstance(client, Client) or client.asynchronous:
            raise BadInput("census.not_a_client", given=client)
        if client.status != "running":
            raise BadInput("census.not_connected")
        yield stack.enter_context(closing(Cluster(client, deadline)))


class Cluster:
    """Chunks go out even while there is no worker: they are what makes an adaptive cluster grow."""

    def __init__(self, client: Any, deadline: Deadline) -> None:
        self._client, self._deadline = client, deadline
        self._scheduler = client.scheduler
        self._tasks: WeakSet[Any] = WeakSet()  # Dask frees a result once nothing refers to it
        self._workers: dict[str, Any] = {}  # by address
        self._checked_at = self._had_workers_at = monotonic()
        self._check_workers()

    @property
    def threads(self) -> int:
        return max(sum(worker["nthreads"] for worker in self._workers.values()), 1)

    def submit(self, job: Job, start: int, stop: int) -> Future[Chunk]:
        pickled = pickle.dumps(ChunkTask(job, start, stop))
        with self._explained():
            task = self._client.submit(pickle.loads, pickled, key=f"make24-{uuid4().hex}")
            self._tasks.add(task)
            # Dask's own executor would log a traceback for a result cancelled on its way here.
            fetch = self._client.gather(task, asynchronous=True)
            return asyncio.run_coroutine_threadsafe(fetch, self._client.loop.asyncio_loop)

    def collect(self, ended: set[Future[Chunk]]) -> list[Chunk]:
        with self._explained():
            chunks = [future.result() for future in ended]
        if monotonic() - self._checked_at > CHECK_SECONDS:
            self._check_workers()
        self._tick()
        return chunks

    def close(self) -> None:
        """Cancel this study's chunks, and nothing else of the client's."""
        if self._client.status == "running":
            self._client.cancel(list(self._tasks))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Dask's errors do not say which machine is at fault, so a failure is looked into."""
        try:
            yield
        except Exception as error:
            for _ in range(2):  # a worker that has just died can make the first look time out
                self._check_workers(everyone=True)
            if isinstance(error, BadInput):
                raise
            raise Undecided("census.cluster_failed", cause=repr(error)) from error

    def _check_workers(self, *, everyone: bool = False) -> None:
        """See who is there, and check the versions of newcomers."""
        try:
            present = self._ask(self._scheduler.identity, SILENCE_SECONDS)["workers"]
        except OSError as error:
            raise self._lost() from error
        self._check_versions(
            {at: worker for at, worker in present.items() if everyone or at not in self._workers}
        )
        self._workers, self._checked_at = present, monotonic()
        if present:
            self._had_workers_at = self._checked_at
        elif self._checked_at - self._had_workers_at > GRACE_SECONDS:
            raise Undecided(
                "census.none_joined", address=self._scheduler.address, seconds=GRACE_SECONDS
            )

    def _check_versions(self, workers: dict[str, Any]) -> None:
        """A worker that is slow or gone is let be: each chunk checks the version for itself."""
        if not workers:
            return
        try:
            versions, sources = (self._look_up(name, list(workers)) for name in (VERSION, SOURCE))
        except OSError:
            return
        for address, worker in workers.items():
            title = worker_title(worker["name"], address)
            version, source = versions[address], sources[address]
            if isinstance(version, OSError) or isinstance(source, OSError):
                continue
            if isinstance(version, Exception):
                raise BadInput(
                    "census.cannot_import",
                    worker=title,
                    cause=str(version),
                    version=own_version().version,
                )
            found = CodeVersion(version, None if isinstance(source, Exception) else source)
            require_version(own_version(), found, title)

    def _look_up(self, name: str, addresses: list[str]) -> Any:
        """For each of these workers, the value of a name there, or the error that it gave."""
        options = {"workers": addresses, "on_error": "return", "asynchronous": True}
        return self._ask(lambda: self._client.run(resolve_name, name, **options), ANSWER_SECONDS)

    def _ask(self, request: Callable[[], Any], seconds: float) -> Any:
        self._tick()
        return _watched(
            lambda: self._client.sync(request, callback_timeout=seconds), seconds, self._tick
        )

    def _tick(self) -> None:
        if self._client.status != "running":
            raise self._lost()
        try:
            self._deadline.tick()
        except Undecided as error:
            if self._had_workers_at < self._checked_at:
                raise Undecided(
                    "census.no_worker", address=self._scheduler.address, cause=error.message
                ) from None
            raise

    def _lost(self) -> Undecided:
        return Undecided("census.scheduler_lost", address=self._scheduler.address)


def _connect(address: str, deadline: Deadline) -> Any:
    try:
        get_address_host_port(address)  # a Client would hang on a malformed address
        return _watched(
            lambda: Client(address, timeout=CONNECT_SECONDS, set_as_default=False),
            CONNECT_SECONDS,
            deadline.tick,
        )
    except (OSError, ValueError) as error:
        raise BadInput("census.unreachable", address=address, cause=str(error)) from None
    except Undecided as error:
        raise Undecided("census.not_reached_yet", address=address, cause=error.message) from None


def _disconnect(client: Any) -> None:
    with suppress(OSError):  # a lost scheduler has been reported already
        client.close(timeout=CLOSE_SECONDS)


def _watched(call: Callable[[], Any], seconds: float, tick: Callable[[], None]) -> Any:
    """Make a call that may hang on the network, and give it up when it is late or `tick` raises."""
    answer: Future[Any] = Future()

    def make_call() -> None:
        try:
            answer.set_result(call())
        except Exception as error:
            answer.set_exception(error)

    # An executor's thread would be waited for when Python exits.
    threading.Thread(target=make_call, daemon=True).start()
    started = monotonic()
    while not wait([answer], TICK_SECONDS).done:
        tick()
        if monotonic() - started > seconds:
            raise TimeoutError(Message("census.no_answer", seconds=seconds))
    return answer.result()
