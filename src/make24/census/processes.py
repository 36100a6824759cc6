"""Worker processes, for a study whose search holds Python's lock.

A worker is a new interpreter that runs this module, and is spoken to in pickles through pipes.
With `multiprocessing` it would import the user's script, and start again any study that has no
main guard.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from make24.census.job import Chunk, Job, run_chunk
from make24.search.deadline import NO_DEADLINE


class WorkerProcess:
    """For one job, and one thread at a time. Any thread may kill it."""

    def __init__(self, job: Job) -> None:
        self._unsent: Job | None = job
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )

    def run(self, start: int, stop: int) -> Chunk | None:
        """None if the process has gone, as it does on an error. The caller then does the work."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            pickle.dump((self._unsent, start, stop), requests)
            requests.flush()
            self._unsent = None
            chunk: Chunk = pickle.load(replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return chunk

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """Once it is killed, and no thread is using it."""
        with suppress(BrokenPipeError), self._process:
            pass


def _serve() -> None:
    """End as soon as the study does, however it ends, even in the middle of a chunk."""
    requests: SimpleQueue[tuple[Job | None, int, int]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    job, start, stop = requests.get()
    assert job
    while True:
        pickle.dump(run_chunk(job, start, stop, NO_DEADLINE), sys.stdout.buffer)
        sys.stdout.buffer.flush()
        _, start, stop = requests.get()


if __name__ == "__main__":
    try:
        _serve()
    finally:
        os._exit(1)  # an orderly exit would wait for the thread that reads
