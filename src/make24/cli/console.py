"""Results go to standard output; messages and progress go to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, NoReturn

from make24.messages import Message, text

DONE, FAILED, BAD_INPUT, UNDECIDED = range(4)
INTERRUPTED, CLOSED_PIPE = 130, 141  # as a shell reports SIGINT and SIGPIPE

# In seconds: before work is shown on a terminal, before it is noted in a log, and between frames.
_TERMINAL_DELAY, _LOG_DELAY, _FRAME = 0.5, 3, 0.1
_LINES_AT_ONCE = 1000


def say(message: str | Message) -> None:
    print(message, file=sys.stderr)


def fail(cause: str | Message, status: int) -> NoReturn:
    say(Message("cli.failure", cause=cause))
    sys.exit(status)


def print_json(record: dict[str, Any]) -> None:
    import json

    print(json.dumps(record))


def print_lines(lines: Iterable[str]) -> None:
    """Many to a write, since unbuffered output, as in a container, makes a system call for each."""
    rest, at_once = iter(lines), 1 if sys.stdout.isatty() else _LINES_AT_ONCE
    while some := list(islice(rest, at_once)):
        print("\n".join(some))


@contextmanager
def working(label: str | Message, *, bar: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Show a spinner or a bar once the work has taken a while. Yields `report(done, total)`."""
    import threading
    from contextvars import copy_context
    from importlib.util import find_spec

    state, finished = [0, 0], threading.Event()

    def report(done: int, total: int) -> None:
        state[:] = done, total

    def show() -> None:
        if finished.wait(_TERMINAL_DELAY if sys.stderr.isatty() else _LOG_DELAY):
            return
        if not sys.stderr.isatty() or not find_spec("rich"):
            say(Message("cli.working", work=label))
            return
        from rich import progress as bars
        from rich.console import Console

        name = str(label)
        columns: list[Any]
        if bar:
            columns = [name, bars.BarColumn(), bars.TaskProgressColumn()]
            columns += [bars.TimeRemainingColumn(), text("cli.time_left")]
        else:
            columns = [bars.SpinnerColumn(), name, bars.TimeElapsedColumn()]
            columns.append("[dim]" + text("cli.how_to_stop"))
        with bars.Progress(
            *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
        ) as display:
            task = display.add_task(name, total=None)
            while not finished.wait(_FRAME):
                display.update(task, completed=state[0], total=state[1] or None)

    # The context holds the language.
    painter = threading.Thread(target=copy_context().run, args=[show], daemon=True)
    with suppress(RuntimeError):  # with no thread to spare, the work goes on unseen
        painter.start()
    try:
        yield report
    finally:
        finished.set()
        if painter.is_alive():
            painter.join()
