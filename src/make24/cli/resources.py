"""Being stopped from outside, and running out of memory or threads."""

import os
import signal
from typing import NoReturn

from make24.messages import Message
from make24.search.kernel.arrays import zeros

_SHELL_SIGNALLED = 128  # a shell reports a signal as this plus its number

# How Python and the loader of compiled libraries put it.
_NO_THREAD = "can't start new thread"
_NO_ROOM = ("failed to map segment", "cannot allocate memory", "cannot map zero-fill pages")


class Terminated(KeyboardInterrupt):
    """It tidies up as Ctrl-C does, so that no draft of a file is left."""

    def __init__(self, number: int) -> None:
        self.status = _SHELL_SIGNALLED + number


def prepare() -> None:
    # NumPy's linear algebra is never used, and would start a thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup has its way
            signal.signal(number, _terminate)


def check_room(megabytes: int) -> None:
    """Raises MemoryError now, where NumPy's OpenBLAS would later end the process with status 1."""
    zeros("B", megabytes * 2**20)


def shortage_in(error: BaseException) -> Message | None:
    """What the machine ran out of, if that is what went wrong."""
    if isinstance(error, RuntimeError) and _NO_THREAD in str(error):
        return Message("cli.out_of_threads")
    is_memory = isinstance(error, MemoryError) or (
        isinstance(error, ImportError) and any(words in str(error).lower() for words in _NO_ROOM)
    )
    return Message("cli.out_of_memory") if is_memory else None


def _terminate(number: int, _frame: object) -> NoReturn:
    raise Terminated(number)
