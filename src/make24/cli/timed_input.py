"""A line of input, unless time runs out first."""

import signal
import sys
from concurrent.futures import Future
from math import inf
from threading import Thread
from typing import NoReturn


def read_line(prompt: str, seconds: float) -> str:
    """Like `input`, but raises TimeoutError once the seconds have passed."""
    if seconds == inf:
        return input(prompt)
    if seconds <= 0:
        raise TimeoutError
    read = _read_until_alarm if hasattr(signal, "setitimer") else _read_in_thread
    return read(prompt, seconds)


def _read_until_alarm(prompt: str, seconds: float) -> str:
    """When a signal's handler raises, readline puts the terminal back as it does for Ctrl-C."""
    before = signal.signal(signal.SIGALRM, _time_up)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        return input(prompt)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def _time_up(*_: object) -> NoReturn:
    raise TimeoutError


def _read_in_thread(prompt: str, seconds: float) -> str:
    """Windows has no alarm. Its console edits the line itself, and the thread is left behind."""
    line: Future[bytes] = Future()
    # Python cannot exit while a thread waits on the buffer of standard input, so read beneath it.
    unbuffered = sys.stdin.buffer.raw  # type: ignore[union-attr]
    print(prompt, end="", flush=True)
    Thread(target=lambda: line.set_result(unbuffered.readline()), daemon=True).start()
    if not (typed := line.result(seconds)):
        raise EOFError
    return typed.decode(sys.stdin.encoding, "replace")
