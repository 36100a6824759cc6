"""A target that is stated in words: in a title, a prompt or a worked answer.

Words are never trusted to set the target. They only stop 24 from being taken for granted.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from make24.files import cells, names
from make24.files.nesting import MAX_DEPTH, unpacked
from make24.files.rows import Unclear
from make24.model.cards import PLAIN, USUAL_TARGET, Hand

LONGEST_HEADING = 200  # characters

_NUMBER = r"-?\d++(?>(?:[./]\d++|(?>(?:,\d{3}\b)+))?)"
_VERB = (
    r"(?:target(?:_\w++)?|goal|mak(?:es?|ing)|equal(?:s|l?ing)?|reach(?:es|ing)?|obtain(?:ing)?"
    r"|get(?:ting)?|gives|hit|yields?|produces?|achieve|arrive at|totall?(?:s|ing)"
    r"|(?:total|sum|value|result|game) of|(?:result|answer)s? (?:is|in|must|should)"
    r"|(?:evaluate|come|sum|adds? up|way)s? to|today['’]s number)"
)
_FILLER = r"(?: (?:the|an?|numbers?|value|total|result|of|is|be|to|for|today|exactly)\b){0,4}"
_MARKS = r"""(?:[\s:=,;|"'`*_$>(\[{]|\\\(|-(?=\s)){0,9}"""
_COUNTED = (  # "get 4 numbers" states no target
    r"(?:number|integer|digit|card|step|move|puzzle|hand|min|minute|second|mark|attempt|equation"
    r"|expression|answer|solution)s?\b|%"
)
_STATED = re.compile(
    rf"(?:\b{_VERB}{_FILLER}{_MARKS}|目标\D{{0,3}}|等于 ?|得到 ?|算出? ?)({_NUMBER})"
    rf"(?!\w*?(?:st|nd|rd|th)\b| ?(?:{_COUNTED}))"
    rf"|(?:\bthe |\A[\s#*]*+)({_NUMBER})[ -]?(?:points?[ -])?(?:game|challenge)\b"
    rf"|(?<![\d.])(\d++) ?点"
    rf"|= ?({_NUMBER})\.?\s*+\Z",
    re.IGNORECASE,
)
_USUAL = re.compile(rf"(?<!\d){USUAL_TARGET}(?!\d)|(?i:twenty[ -]four)")
_USUAL_GAME = re.compile(rf"(?i)\b{USUAL_TARGET}[ -]?(?:game|点)|game of {USUAL_TARGET}\b")
_UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TENS = ["ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SPELLED = re.compile(rf"(?i)\b({'|'.join(_TENS)})(?:[ -]({'|'.join(_UNITS)}))?\b", re.ASCII)
_CARD = re.compile(rf"{_NUMBER}|\b[AJQKTjqk]\b")
_LABEL = re.compile(r"\A\W*+[^\W\d]++ \d++[:.)]")  # as in "Week 2:"
_ASKERS = ("user", "human", "system", "developer")


def targets_in(text: str) -> list[str]:
    """Each target that the text states, in order. "The 24 game" names the game, and states none."""
    return [
        said[said.lastindex or 0]
        for said in _STATED.finditer(_SPELLED.sub(_in_digits, text.translate(PLAIN)))
        if said[1] or not _is_usual(said[said.lastindex or 0])
    ]


def other_target(title: str) -> str | None:
    """The target that a title states, unless it states the usual one too."""
    targets = targets_in(title)
    return targets[0] if targets and not any(map(_is_usual, targets)) else None


def is_heading(line: str) -> bool:
    """Whether it states a target, and has nothing else that could be a card."""
    if len(line) > LONGEST_HEADING or not any(map(str.isalpha, line)):
        return False
    return len(_CARD.findall(_LABEL.sub("", line))) <= 1 and bool(targets_in(line))


def refuse_other_target(columns: Mapping[str, Any], hand: Hand) -> None:
    """For a row that has no target. A prompt that speaks of 24 may have examples with others."""
    texts = {
        name: "\n".join(_texts(cell, is_asked=not names.is_response(name)))
        for name, cell in columns.items()
    }
    usual = _USUAL_GAME if USUAL_TARGET in hand else _USUAL  # or it may be only the card
    for name, text in texts.items():
        if not text or usual.search(text):
            continue
        target = other_target(text)
        if target and not any(map(_is_usual, targets_in("\n".join(texts.values())))):
            raise Unclear(
                "files.stated_target",
                ("target", None),
                ("usual_target", None),
                column=name,
                target=target,
            )


def _in_digits(spelled: re.Match[str]) -> str:
    tens, units = (word.lower() for word in spelled.groups(""))
    return f"{_TENS.index(tens) + 1}{_UNITS.index(units) + 1 if units else 0}"


def _is_usual(target: str) -> bool:
    return cells.as_number(target) == USUAL_TARGET


def _texts(cell: Any, *, is_asked: bool, depth: int = 0) -> Iterator[str]:
    """The text in a cell, less what the model said. The fields of a mapping are columns too."""
    cell = unpacked(cell) if depth == 0 else cell
    if isinstance(cell, str):
        if is_asked:
            yield cell
    elif isinstance(cell, Mapping):
        if role := cell.get("role", cell.get("from")):
            is_asked = str(role).lower() in _ASKERS
        if role or depth:
            yield from _texts(list(cell.values()), is_asked=is_asked, depth=depth + 1)
    elif cells.is_list(cell) and depth < 2 * MAX_DEPTH:
        for item in cell:
            yield from _texts(item, is_asked=is_asked, depth=depth + 1)
