# cython: language_level=3
# Compiled because one is made for every answer.
"""What is said of an answer."""

from __future__ import annotations

from typing import Any

from make24.messages import Message
from make24.model.cards import json_number, number_text
from make24.model.errors import Problem

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_ANSWER = 50_000  # characters
MAX_NESTING = 100  # of brackets, and of LaTeX commands

REASONS = (  # docs/rules.md says what each means
    *("correct", "no_answer", "unreadable", "too_long", "illegal_operation", "wrong_numbers"),
    *("undefined", "illegal_step", "wrong_round", "wrong_value", "solvable", "undecided"),
)


@cython.final
@cython.no_gc
@cython.cclass
class Verdict:
    """Truthy if the answer is correct.

    reason: a stable code, one of REASONS.
    message: a sentence for the player, which `note` holds as a code and parameters.
    answer: the text that was judged.
    expr: the expression that was read, if it could be worked out.
    """

    reason = cython.declare(str, visibility="readonly")
    note: Any = cython.declare(object, visibility="readonly")
    answer = cython.declare(str, visibility="readonly")
    expr: Any = cython.declare(object, visibility="readonly")

    def __init__(self, reason: str, note: Message, answer: str, expr: Any = None) -> None:
        self.reason, self.note, self.answer, self.expr = reason, note, answer, expr

    @property
    def correct(self) -> bool:
        return self.reason == "correct"

    @property
    def message(self) -> str:
        return str(self.note)

    @property
    def advice(self) -> Message | None:
        """For a right answer, how it could be written better."""
        advice: Message | None = self.note.params.get("advice")
        return advice

    def as_json(self) -> dict[str, Any]:
        return {
            "correct": self.correct,
            "reason": self.reason,
            "message": self.message,
            "answer": self.answer,
            "value": _json_value(self.expr),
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
        return Verdict, (self.reason, self.note, self.answer, self.expr)


@cython.cfunc
def _json_value(expr: Any) -> Any:
    """As `json_number` has it, without the cost of making a Fraction."""
    if expr is None or not expr.den:
        return None
    if expr.den == 1:
        return json_number(expr.num)
    return f"{number_text(expr.num)}/{number_text(expr.den)}"


class Fault(Problem):
    """What is wrong with an answer, on its way to becoming a verdict."""

    def __init__(self, reason: str, code: str | Message, /, **params: Any) -> None:
        super().__init__(code, **params)
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        return Fault, (self.reason, self.message)


def check_length(characters: int) -> None:
    if characters > MAX_ANSWER:
        raise Fault("too_long", "answer.too_long", most=MAX_ANSWER)
