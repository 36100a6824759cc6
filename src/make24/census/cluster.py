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

from make24.census.edition import (
    SOURCE,
    VERSION,
    Edition,
    own_edition,
    require_edition,
    worker_title,
)
from make24.census.job import Chunk, Job
from make24.model.errors import BadInput, Undecided, quoted
from make24.search.deadline import Deadline

try:
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    from make24.census.errand import Errand
except ImportError:
    raise BadInput("a cluster needs Dask: install make24 with its extra, [cluster]") from None

CONNECT_SECONDS = 10
GRACE_SECONDS = 10  # with no worker, since some may be starting
SILENCE_SECONDS = 30  # from a scheduler whose connection is still open
ANSWER_SECONDS = 5  # for a worker to say what it runs
CLOSE_SECONDS = 1
ROLL_CALL_SECONDS = 1  # between one look at the workers and the next


@contextmanager
def joined(client: Any, deadline: Deadline) -> Iterator["Cluster"]:
    """The cluster of a client, which is left open, or of a scheduler's address."""
    with ExitStack() as stack:
        if isinstance(client, str):
            client = _connect(client, deadline)
            stack.callback(_disconnect, client)
        if not isinstance(client, Client) or client.asynchronous:
            raise BadInput(f"client is a blocking Dask Client or an address, not {quoted(client)}")
        if client.status != "running":
            raise BadInput("the Dask client is not connected to a scheduler")
        yield stack.enter_context(closing(Cluster(client, deadline)))


class Cluster:
    """Chunks go out even while there is no worker: they are what makes an adaptive cluster grow."""

    def __init__(self, client: Any, deadline: Deadline) -> None:
        self._client, self._deadline = client, deadline
        self._scheduler = client.scheduler
        self._tasks: WeakSet[Any] = WeakSet()  # Dask frees a result once nothing refers to it
        self._workers: dict[str, Any] = {}  # by address
        self._called_at = self._staffed_at = monotonic()
        self._call_roll()

    @property
    def threads(self) -> int:
        return max(sum(worker["nthreads"] for worker in self._workers.values()), 1)

    def submit(self, job: Job, start: int, stop: int) -> Future[Chunk]:
        errand = pickle.dumps(Errand(job, start, stop))
        with self._explained():
            task = self._client.submit(pickle.loads, errand, key=f"make24-{uuid4().hex}")
            self._tasks.add(task)
            # Dask's own executor would log a traceback for a result cancelled on its way here.
            fetch = self._client.gather(task, asynchronous=True)
            return asyncio.run_coroutine_threadsafe(fetch, self._client.loop.asyncio_loop)

    def collect(self, ended: set[Future[Chunk]]) -> list[Chunk]:
        with self._explained():
            chunks = [future.result() for future in ended]
        if monotonic() - self._called_at > ROLL_CALL_SECONDS:
            self._call_roll()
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
            self._call_roll(everyone=True)
            if isinstance(error, BadInput):
                raise
            raise Undecided(f"the cluster did not finish the study: {error!r}") from error

    def _call_roll(self, *, everyone: bool = False) -> None:
        """See who is there, and check the editions of newcomers."""
        try:
            present = self._ask(self._scheduler.identity, SILENCE_SECONDS)["workers"]
        except OSError as error:
            raise self._lost() from error
        self._check_editions(
            {at: worker for at, worker in present.items() if everyone or at not in self._workers}
        )
        self._workers, self._called_at = present, monotonic()
        if present:
            self._staffed_at = self._called_at
        elif self._called_at - self._staffed_at > GRACE_SECONDS:
            raise Undecided(f"{self._deserted()}, and none joined in {GRACE_SECONDS} s")

    def _check_editions(self, workers: dict[str, Any]) -> None:
        """A worker that is slow or gone is let be: each chunk checks the edition for itself."""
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
                    f"{title} cannot import make24 ({version}); "
                    f"install make24 {own_edition().version} on every worker"
                )
            found = Edition(version, None if isinstance(source, Exception) else source)
            require_edition(own_edition(), found, title)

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
            if self._staffed_at < self._called_at:
                raise Undecided(f"{self._deserted()}, and {error}") from None
            raise

    def _deserted(self) -> str:
        return f"the cluster at {self._scheduler.address} has no worker"

    def _lost(self) -> Undecided:
        return Undecided(f"the scheduler at {self._scheduler.address} has stopped answering")


def _connect(address: str, deadline: Deadline) -> Any:
    try:
        get_address_host_port(address)  # a Client would hang on a malformed address
        return _watched(
            lambda: Client(address, timeout=CONNECT_SECONDS, set_as_default=False),
            CONNECT_SECONDS,
            deadline.tick,
        )
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
    except Undecided as error:
        raise Undecided(f"no Dask scheduler had answered at {address} when {error}") from None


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
    while not wait([answer], 0.1).done:
        tick()
        if monotonic() - started > seconds:
            raise TimeoutError(f"no answer in {seconds} s")
    return answer.result()
