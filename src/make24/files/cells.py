"""What one cell says: a number, a hand, responses or a logged score."""

import re
from collections.abc import Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import pairwise
from math import isnan
from typing import Any

from make24.model.cards import PLAIN, USUAL_TARGET, Hand, Number, read_hand, read_number
from make24.model.errors import BadInput, quoted

DELIMITERS = ",\t;|"
FLOAT_DIGITS = 15  # a float that needs this many was rounded
# The "1." or "1)" of a list. In 1. 2. 3. 4. the points are those of floats.
ROW_NUMBER = re.compile(r"\d++\.\s++(?!\d++\.(?:\s|$))|\(?\d++\)\s*+(?=[\w\[-])")

_ONE_MARK = re.compile(r"([-+]?[1-9]\d{0,2})[.,](\d{3})")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,'’ \u202f])\d{3}(?:\1\d{3})*+")
_DECIMAL_COMMA = re.compile(r"[-+]?\d++,\d++")
_ANSWER = re.compile(
    r"[\d)}] ?(?:[+*×x÷^·]|\\times|\\cdot) ?[\d(\\{]|[\d)] [-−/] [\d(]|\d[-−]\d|\) ?[-−/]|[-−/] ?\("
    r"|\d/\d++/|\\frac|no solution",
    re.IGNORECASE,
)
_DATE_OR_ID = re.compile(r"\d{4}[-/]\d\d?[-/]\d|\d[-/]\d\d?[-/]\d{4}|[\da-f]{8}-[\da-f]{4}")
_STATED_TARGET = re.compile(
    r"(?:\b(?:target|goal|make|equals?|reach|obtain)(?: (?:number|value|of|is|to|exactly)){0,2}"
    r"""[\s:=,;|"]{0,9}|=(?= ?-?\d++\s*+$) ?)(-?\d++(?:[./]\d++)?)""",
    re.IGNORECASE,
)
_WRAPPERS = ("body", "choices", "message", "messages")


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def number_in(cell: Any, faces: str = "rank") -> Number:
    if type(cell) is int:
        return read_number(cell)
    if isinstance(cell, date | time | timedelta):
        raise BadInput(
            f"the spreadsheet turned a cell into the date or time {cell}; "
            "format the column as text, and type it again"
        )
    if isinstance(cell, float) and len(Decimal(str(cell)).as_tuple().digits) >= FLOAT_DIGITS:
        raise BadInput(f"{cell} is a rounded number; store it as text, such as 1/3")
    if isinstance(cell, str) and not cell.isdecimal():
        cell = _without_marks(cell.translate(PLAIN).strip().removeprefix("'"))
    return read_number(cell, faces)


def _without_marks(text: str) -> str:
    """A number without its thousands marks, and with a point for a decimal comma."""
    if marked := _ONE_MARK.fullmatch(text):
        small, large = read_number(".".join(marked.groups())), "".join(marked.groups())
        raise BadInput(f"{quoted(text)} could be {small} or {large}; write it as one of those")
    if marked := _THOUSANDS.fullmatch(text):
        return text.replace(marked[1], "")
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


def hand_in(cell: Any, faces: str = "rank") -> Hand:
    """The hand in a list, or in text as it is typed."""
    if type(cell) is list:
        for card in cell:
            if type(card) is not int:
                return read_hand([number_in(card, faces) for card in cell], faces)
        return read_hand(cell, faces)
    if is_blank(cell):
        raise BadInput("it has no hand")
    if isinstance(cell, float | Decimal | date | time | timedelta):
        cell = str(number_in(cell))
    elif type(cell) is int:  # a spreadsheet stores 3388 as a number
        cell = str(read_number(cell))
    if isinstance(cell, str):
        if numbered := ROW_NUMBER.match(cell):
            cell = cell[numbered.end() :]
        if _has_columns(cell):
            raise BadInput(
                "it seems to have columns; name them in a header, as in 'numbers,target'"
            )
    return read_hand(cell, faces)


def _has_columns(text: str) -> bool:
    parts = [part.strip(" \"'[]()").split() for part in re.split(f"[{DELIMITERS}]", text)]
    sizes = [len(part) for part in parts if part]
    return len(sizes) > 1 and max(sizes) > 1


def cards_in(cells: Sequence[Any]) -> list[Any]:
    """One cell a card, less the empty ones that end a hand shorter than the table allows."""
    cards = list(cells)
    while cards and (is_blank(cards[-1]) or (isinstance(cards[-1], float) and isnan(cards[-1]))):
        cards.pop()
    return cards


def responses_in(cell: Any) -> list[Any]:
    """Each sample in a cell, as text, a chat message, a chat or a list of content parts."""
    found, waiting = [], [cell]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list) and item and not _is_one_response(item):
            waiting += reversed(item)
        elif isinstance(item, dict) and item.keys().isdisjoint(("role", "content", "text")):
            wrapper = next((key for key in _WRAPPERS if key in item), None)
            if wrapper is None:
                raise BadInput("its response is neither text nor chat messages")
            waiting.append(item[wrapper])
        else:
            found.append(item)
    return found


def _is_one_response(items: list[Any]) -> bool:
    """A chat has a turn that is not the model's, and each content part has a type."""
    if not all(isinstance(item, dict) for item in items):
        return False
    roles = {str(item.get("role")) for item in items}
    if roles == {"assistant"}:
        return False
    return all(item.get("role") or item.get("type") for item in items)


def full_marks(score: Any) -> bool | None:
    """Whether a logged score says that the answer is right. None if it is no score."""
    if score is None:
        return None
    text = str(score).translate(PLAIN).strip().lower()
    if text in ("true", "false", "yes", "no"):
        return text in ("true", "yes")
    try:
        number = float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        return None
    return None if isnan(number) else number >= (100 if text.endswith("%") else 1)


def as_number(cell: Any) -> Number | None:
    try:
        return number_in(cell)
    except BadInput:
        return None


def as_hand(cell: Any, faces: str = "rank") -> Hand:
    """The hand, or an empty one if the cell holds none."""
    try:
        return hand_in(cell, faces)
    except BadInput:
        return ()


def is_numeric(cell: Any) -> bool:
    """Whether it is one number, even one whose marks leave its size in doubt."""
    is_marked = isinstance(cell, str) and _ONE_MARK.fullmatch(cell.strip()) is not None
    return is_marked or as_number(cell) is not None


def is_answer(cell: Any) -> bool:
    """Whether it is text with arithmetic in it, or the words "no solution"."""
    if not isinstance(cell, str) or _DATE_OR_ID.search(cell):
        return False
    return _ANSWER.search(cell) is not None


def stated_target(text: str) -> str | None:
    """The target in a title, a prompt or a worked answer, unless 24 is in there too."""
    said = _STATED_TARGET.search(text)
    return said[1] if said and not re.search(rf"\b{USUAL_TARGET}\b", text) else None


def counts_up(cells: Sequence[Any]) -> bool:
    """Whether there are several, and each is one more than the last."""
    numbers = [number for number in map(as_number, cells) if number is not None]
    return len(cells) == len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
