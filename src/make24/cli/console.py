"""Results go to standard output; messages and progress go to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

DONE, FAILED, BAD_INPUT, UNDECIDED = range(4)


def say(message: str) -> None:
    print(message, file=sys.stderr)


def print_json(record: dict[str, Any]) -> None:
    import json

    print(json.dumps(record))


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)


@contextmanager
def working(label: str, bar: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Show a spinner or a bar once the work has taken a while. Yields `report(done, total)`."""
    import threading

    state, finished = [0, 0], threading.Event()

    def report(done: int, total: int) -> None:
        state[:] = done, total

    def show() -> None:
        if finished.wait(0.5 if sys.stderr.isatty() else 3):
            return
        if not sys.stderr.isatty():
            say(f"{label}…")
            return
        from rich import progress as bars
        from rich.console import Console

        columns: list[Any] = (
            [label, bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeRemainingColumn(), "left"]
            if bar
            else [bars.SpinnerColumn(), label, bars.TimeElapsedColumn(), "[dim]Ctrl-C stops"]
        )
        with bars.Progress(
            *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
        ) as display:
            task = display.add_task(label, total=None)
            while not finished.wait(0.1):
                display.update(task, completed=state[0], total=state[1] or None)

    painter = threading.Thread(target=show, daemon=True)
    painter.start()
    try:
        yield report
    finally:
        finished.set()
        painter.join()
