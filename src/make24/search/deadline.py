"""The clock that a search answers to."""

from math import inf
from time import monotonic

from make24.model.errors import BadInput, Undecided


class Deadline:
    """A search calls `tick` every millisecond or so.

    This module is never compiled: entering Python code is what lets Ctrl-C and other threads in.
    """

    def __init__(self, timeout: float | None = None) -> None:
        if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
            raise BadInput("search.bad_timeout", given=timeout)
        self.timeout = timeout or inf
        self.ends = monotonic() + self.timeout

    def tick(self) -> None:
        if monotonic() > self.ends:
            raise Undecided("search.timed_out", seconds=f"{self.timeout:g}")

    def stop(self) -> None:
        """End the search, from any thread."""
        self.ends = -inf


NO_DEADLINE = Deadline()
