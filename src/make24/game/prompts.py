"""The chat messages that put a puzzle to a language model."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from string import Formatter

from make24.messages import Message, text
from make24.model.cards import USUAL_TARGET, Number
from make24.model.errors import BadInput
from make24.model.operators import (
    FACTORIAL,
    JOIN,
    MAX_IN_A_ROW,
    NEGATE,
    OPERATORS,
    POINT,
    ROOT,
    SQUARE_ROOT,
    Operator,
)
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.model.unary import MAX_FACTORIAL

Chat = list[dict[str, str]]

PLACEHOLDERS = ("numbers", "cards", "target", "size", "rules")

# How an operation is written, where its symbol does not show that.
_USAGE = {
    ROOT: "prompt.root",
    FACTORIAL: "prompt.factorial",
    SQUARE_ROOT: "prompt.square_root",
    NEGATE: "prompt.negate",
    JOIN: "prompt.join",
    POINT: "prompt.point",
}


class Template:
    """Text for one message from the user, or a JSON list of messages. None is the default.

    Only what a puzzle shows can be filled in, so a decoy's prompt is like any other.
    """

    def __init__(self, given: str | None = None) -> None:
        self._messages = _messages(text("prompt.default") if given is None else given)
        self._placeholders = {name for turn in self._messages for name in _names(turn["content"])}
        if self._placeholders.isdisjoint(("numbers", "cards")):
            raise BadInput("prompt.no_numbers")

    def tells(self, targets: Sequence[Number]) -> bool:
        """Whether a model would know which of these to make. The usual one goes without saying."""
        if "target" in self._placeholders or list(targets[:2]) == [USUAL_TARGET]:
            return True
        stated = rf"(?<!\d){targets[0]}(?!\d)"
        return len(targets) == 1 and any(re.search(stated, m["content"]) for m in self._messages)

    def chat(self, puzzle: Puzzle) -> Chat:
        values = {
            "numbers": ", ".join(map(str, puzzle.numbers)),
            "cards": ", ".join(puzzle.labels),
            "target": str(puzzle.target),
            "size": str(len(puzzle.numbers)),
            "rules": _in_words(puzzle.rules) + _letters_in_words(puzzle),
        }
        return [turn | {"content": turn["content"].format_map(values)} for turn in self._messages]


def _messages(template: str) -> Chat:
    if not re.match(r'\s*+\[\s*+\{\s*+"', template):
        return [{"role": "user", "content": template}]
    try:
        turns = json.loads(template)
    except (ValueError, RecursionError) as error:
        raise BadInput("prompt.not_json", cause=error) from None
    for turn in turns:
        match turn:
            case {"role": str(), "content": str(), **others} if not others:
                continue
        raise BadInput("prompt.not_a_message", given=json.dumps(turn))
    return [{"role": turn["role"], "content": turn["content"]} for turn in turns]


def _names(content: str) -> list[str]:
    """Its placeholders. Each must be a bare name, so that filling them in looks nothing up."""
    try:
        fields = [field[1:] for field in Formatter().parse(content)]
    except ValueError:
        raise BadInput("prompt.lone_brace") from None
    for name, style, conversion in fields:
        if name is not None and (name not in PLACEHOLDERS or style or conversion):
            whole = name + (f"!{conversion}" if conversion else "") + (f":{style}" if style else "")
            known = [f"{{{placeholder}}}" for placeholder in PLACEHOLDERS]
            raise BadInput("prompt.unknown_placeholder", given=f"{{{whole}}}", known=known)
    return [name for name, _, _ in fields if name]


@lru_cache
def _in_words(rules: Rules) -> str:
    codes = [_USAGE[op] for op in rules.ops if op in _USAGE]
    if JOIN in rules.ops and POINT in rules.ops:
        codes.append("prompt.joined_point")
    if FACTORIAL in rules.ops or SQUARE_ROOT in rules.ops:
        codes.append("prompt.in_a_row")
    codes.append("prompt.use_all" if rules.use_all else "prompt.use_some")
    if rules.ordered:
        codes.append("prompt.ordered")
    if rules.whole:
        codes.append("prompt.positive" if rules.positive else "prompt.whole")
    else:
        codes.append("prompt.any_steps")
    allowed = text("prompt.operations", operations=[_named(OPERATORS[op]) for op in rules.ops])
    details = (text(code, largest=MAX_FACTORIAL, most=MAX_IN_A_ROW) for code in codes)
    return " ".join([allowed, *details])


def _named(operator: Operator) -> Message | str:
    """With its sign, unless its symbol is only a word for it."""
    if operator.symbol.isalpha():
        return operator.name
    return Message("prompt.operation", name=operator.name, symbol=operator.symbol)


def _letters_in_words(puzzle: Puzzle) -> str:
    worth = [f"{name} = {puzzle.letters[name]}" for name in puzzle.letters if name in puzzle.names]
    return " " + text("prompt.letters", worth=worth) if worth else ""
