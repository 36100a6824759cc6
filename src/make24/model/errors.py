"""What can go wrong."""

from typing import Any

from make24.messages import Message


class Problem(Exception):
    """An error that holds a code and parameters. `str()` makes its sentence."""

    def __init__(self, code: str | Message, /, **params: Any) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **params)
        super().__init__(self.message)


class BadInput(Problem, ValueError):
    """Numbers, a target, rules or a file that cannot be used. The message names the cause."""


class Undecided(Problem):
    """The work could not be finished, so nothing is known. This never means "no solution"."""


class Undefined(Problem, ArithmeticError):
    """A step with no real value, such as a division by zero."""
