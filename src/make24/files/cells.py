"""What one cell says: a number, a hand or an answer."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import pairwise
from math import isnan
from typing import Any

from make24.model.cards import PLAIN, Hand, Number, read_hand, read_number
from make24.model.errors import BadInput
from make24.model.operators import BINARY, DIVIDE, SUBTRACT

DELIMITERS = ",\t;|"
FLOAT_DIGITS = 15  # a float that needs this many was rounded
# The "1." or "1)" of a list. In 1. 2. 3. 4. the points are those of floats.
ROW_NUMBER = re.compile(r"\d++\.\s++(?!\d++\.(?:\s|$))|\(?\d++\)\s*+(?=[\w\[-])")

_ONE_MARK = re.compile(r"([-+]?[1-9]\d{0,2})[.,](\d{3})")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,'’ \u202f])\d{3}(?>(?:\1\d{3})*)")
_DECIMAL_COMMA = re.compile(r"[-+]?\d++,\d++")
# A dash or a slash may be part of a number or a date. Any other sign is arithmetic.
_SIGNS = [op.symbol + op.sign for op in BINARY.values() if op.symbol not in (SUBTRACT, DIVIDE)]
SURE_SIGN = f"[{re.escape(''.join(_SIGNS))}x÷·]"
_ANSWER = re.compile(
    rf"[\d)}}] ?(?:{SURE_SIGN}|\\times|\\cdot) ?[\d(\\{{]"
    r"|[\d)] [-−/] [\d(]|\d[-−]\d|\) ?[-−/]|[-−/] ?\(|\d/\d++/|\\frac|no solution",
    re.IGNORECASE,
)
_DATE_OR_ID = re.compile(r"\d{4}[-/]\d\d?[-/]\d|\d[-/]\d\d?[-/]\d{4}|[\da-f]{8}-[\da-f]{4}")
_BRACKETED_CARD = re.compile(r"\((-[\d./]++|\d++/\d++)\)")  # as in (-3) or (1/2)
_BORDER = re.compile(rf"""[{DELIMITERS}()\[\]{{}}"]""")
# Each way to set some numbers apart from the others, from the strongest.
_GROUPINGS = [re.compile(r"[()\[\]{}]"), re.compile("[\t;|]")]


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def is_list(cell: Any) -> bool:
    """A list, or an array of NumPy's or Arrow's."""
    return hasattr(cell, "__len__") and not isinstance(cell, str | bytes | Mapping)


def number_in(cell: Any, faces: str = "rank") -> Number:
    if type(cell) is int:
        return read_number(cell)
    if isinstance(cell, date | time | timedelta):
        raise BadInput("files.date", cell=cell)
    if isinstance(cell, float) and len(Decimal(str(cell)).as_tuple().digits) >= FLOAT_DIGITS:
        raise BadInput("files.rounded", cell=cell)
    if isinstance(cell, str) and not cell.isdecimal():
        cell = _without_marks(cell.translate(PLAIN).strip().removeprefix("'"))
    return read_number(cell, faces)


def _without_marks(text: str) -> str:
    """A number without its thousands marks, and with a point for a decimal comma."""
    if marked := _ONE_MARK.fullmatch(text):
        small, large = read_number(".".join(marked.groups())), "".join(marked.groups())
        raise BadInput("files.two_numbers", given=text, small=small, large=large)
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
        raise BadInput("files.no_hand")
    if isinstance(cell, float | Decimal | date | time | timedelta):
        cell = str(number_in(cell))
    elif type(cell) is int:  # a spreadsheet stores 3388 as a number
        cell = str(read_number(cell))
    if isinstance(cell, str):
        if numbered := ROW_NUMBER.match(cell):
            cell = cell[numbered.end() :]
        if _has_columns(cell):
            raise BadInput("files.has_columns")
    return read_hand(cell, faces)


def _has_columns(text: str) -> bool:
    """Whether some numbers are set apart from a group of others, as the 10 in 1 2 3 4 (10)."""
    if not _BORDER.search(text := text.translate(PLAIN)):
        return False
    text = _BRACKETED_CARD.sub(r"\1", text)
    for border in (*_GROUPINGS, _BORDER):
        groups = [_BORDER.sub(" ", group).replace("'", " ").split() for group in border.split(text)]
        sizes = [len(group) for group in groups if group]
        if len(sizes) > 1 and max(sizes) > 1:
            return True
    return False


def cards_in(cells: Sequence[Any]) -> list[Any]:
    """One cell a card, less the empty ones that end a hand shorter than the table allows."""
    cards = list(cells)
    while cards and (is_blank(cards[-1]) or (isinstance(cards[-1], float) and isnan(cards[-1]))):
        cards.pop()
    return cards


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


def is_full_hand(cell: Any) -> bool:
    """Whether it holds several cards. One number by itself could be anything."""
    return len(as_hand(cell)) > 1


def is_numeric(cell: Any) -> bool:
    """Whether it is one number, even one whose marks leave its size in doubt."""
    is_marked = isinstance(cell, str) and _ONE_MARK.fullmatch(cell.strip()) is not None
    return is_marked or as_number(cell) is not None


def is_answer(cell: Any) -> bool:
    """Whether it is text with arithmetic in it, or the words "no solution"."""
    if not isinstance(cell, str) or _DATE_OR_ID.search(cell):
        return False
    return _ANSWER.search(cell) is not None


def counts_up(cells: Sequence[Any]) -> bool:
    """Whether there are several, and each is one more than the last."""
    numbers = [number for number in map(as_number, cells) if number is not None]
    return len(cells) == len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
