"""A chunk on its way to a Dask worker, and what the worker does with it."""

from dataclasses import dataclass
from typing import Any

from distributed import get_worker
from distributed.worker_state_machine import TaskState

from make24.census.code_version import CodeVersion, own_version, require_version, worker_title
from make24.census.job import Chunk, Job, run_chunk
from make24.model.errors import Undecided
from make24.search.deadline import Deadline


@dataclass
class ChunkTask:
    """Unpickling this runs the chunk, so the task is `pickle.loads` of some bytes.

    Dask unpickles a task's function on the scheduler, and on the worker before the task begins,
    where a failure shuts the worker down. As bytes, it needs no make24 on the scheduler, and on a
    worker without ours it fails like any other task.
    """

    job: Job
    start: int
    stop: int

    def __reduce__(self) -> tuple[Any, ...]:
        return run, (own_version(), self.job, self.start, self.stop)


def run(version: CodeVersion, job: Job, start: int, stop: int) -> Chunk:
    worker = get_worker()
    require_version(version, own_version(), worker_title(worker.name, worker.address))
    task = worker.state.tasks[worker.get_current_task()]
    return run_chunk(job, start, stop, TaskDeadline(task))


class TaskDeadline(Deadline):
    """Stops a search when its task is cancelled, or its client has gone.

    Dask only marks such a task, and would let it run to its end.
    """

    def __init__(self, task: TaskState) -> None:
        super().__init__()
        self.task, self.cancelled = task, False

    def tick(self) -> None:
        # Dask can take a cancellation back, but by then the search has dropped some of its work.
        self.cancelled = self.cancelled or self.task.state == "cancelled"
        if self.cancelled:
            raise Undecided("census.cancelled")
