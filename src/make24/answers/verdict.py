# cython: language_level=3
"""What is said of an answer."""

from __future__ import annotations

from typing import Any

from make24.model.cards import json_number

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_ANSWER = 50_000  # characters
MAX_NESTING = 100  # of brackets, and of LaTeX commands

REASONS = {
    "correct": "the answer is right",
    "no_answer": "nothing was given",
    "unreadable": "the text is not an expression or a list of rounds",
    "too_long": "the text is past a limit of length or nesting",
    "illegal_operation": "it uses an operation that the rules do not allow",
    "wrong_numbers": "it leaves out a card, or uses a number that is not there",
    "undefined": "a step has no value, such as a division by zero",
    "illegal_step": "a step is a fraction or too small, and the rules ask for whole steps",
    "wrong_round": "a result or an equation that it states is false",
    "wrong_value": "it is not worth the target",
    "solvable": 'it says "no solution", and there is one',
    "undecided": "it could not be settled either way",
}


@cython.final
@cython.no_gc
@cython.cclass
class Verdict:
    """Truthy if the answer is correct.

    reason: a stable code, one of REASONS.
    message: a sentence for the player.
    answer: the text that was judged.
    expr: the expression that was read, if it could be worked out.
    """

    reason = cython.declare(str, visibility="readonly")
    message = cython.declare(str, visibility="readonly")
    answer = cython.declare(str, visibility="readonly")
    expr: Any = cython.declare(object, visibility="readonly")

    def __init__(self, reason: str, message: str, answer: str, expr: Any = None) -> None:
        self.reason, self.message, self.answer, self.expr = reason, message, answer, expr

    @property
    def correct(self) -> bool:
        return self.reason == "correct"

    @property
    def advice(self) -> str:
        """For a right answer, anything that the message adds on how to write it."""
        return self.message.partition(". ")[2] if self.correct else ""

    def as_json(self) -> dict[str, Any]:
        return {
            "correct": self.correct,
            "reason": self.reason,
            "message": self.message,
            "answer": self.answer,
            "value": json_number(self.expr.value) if self.expr and self.expr.den else None,
        }

    def __bool__(self) -> bool:
        return self.reason == "correct"

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Verdict {self.reason}: {self.message}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Verdict) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.reason, self.answer))

    def __reduce__(self) -> tuple[Any, ...]:
        return Verdict, (self.reason, self.message, self.answer, self.expr)


class Fault(Exception):
    """A reason code and a sentence, on their way to becoming a verdict."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason, self.message = reason, message
