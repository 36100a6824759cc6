# cython: language_level=3
# Compiled because every call of the library begins by reading a hand.
"""Numbers, cards and hands, read as people type them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from math import prod
from numbers import Rational, Real
from typing import Any

from make24.model.errors import BadInput

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

Number = int | Fraction
Hand = tuple[Number, ...]
NumberLike = Number | float | Decimal | str
HandLike = str | Iterable[NumberLike]

USUAL_TARGET = 24
MAX_CARDS = 10
MAX_DIGITS = 1000
MAX_POWER_BITS = 20_000  # a larger power is reasoned about, not written out
FACES = {
    "rank": {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13},
    "ten": {"A": 1, "T": 10, "J": 10, "Q": 10, "K": 10},
}
SUITS = "♠♥♦♣♤♡♢♧\ufe0e\ufe0f"

# Full-width forms become ASCII. NFKC would also do that, but it reads 5² as 52.
PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–\u3000\u00a0。", "--  .", "\u200b\ufeff"
)

_TOO_LONG = 10**MAX_DIGITS
_MAX_TEXT = MAX_CARDS * 3 * MAX_DIGITS
_NAME = rf"""[^\s,;、|()\[\]{{}}'"{SUITS}]+"""
_ODD_COMMA = r"\d,0\d\d|\w[\s;]++[\w-]"  # as in 1,000 or 0,5 2 3
_NUMBER = r"([-+]?(?:\d++\.?\d*+|\.\d++))(?:[eE]([-+]?\d+))?(?:/(\d+))?"


def read_faces(faces: str) -> dict[str, int]:
    """What each card letter is worth."""
    if faces != "rank" and faces != "ten":
        raise BadInput("cards.unknown_faces", given=faces)
    return FACES[faces]


def read_number(value: Any, faces: str = "rank") -> Number:
    """An exact number from a number, its text or a card name. The float 0.1 means 1/10."""
    if type(value) is int:
        if not -1000 < value < 1000 and abs(value) >= _TOO_LONG:
            raise BadInput("cards.too_many_digits", most=MAX_DIGITS)
        return value
    if isinstance(value, bool) or not isinstance(value, str | Real | Decimal):
        raise BadInput("cards.not_a_number", given=value)
    if isinstance(value, Rational):
        if max(abs(int(value.numerator)), int(value.denominator)) > _TOO_LONG:
            raise BadInput("cards.too_many_digits", most=MAX_DIGITS)
        number = Fraction(int(value.numerator), int(value.denominator))
        return read_number(number.numerator) if number.denominator == 1 else number
    return _read_text(str(value), faces)


def _read_text(text: str, faces: str) -> Number:
    if text.isdecimal() and len(text) <= MAX_DIGITS:
        return int(text)
    name = text.translate(PLAIN).strip().strip(SUITS).upper()
    if suited := re.fullmatch("(10|[2-9ATJQK])[SHDC]", name):
        name = suited[1]
    letters = read_faces(faces)
    if name in letters:
        return letters[name]
    match = re.fullmatch(_NUMBER, name)
    if match is None:
        raise BadInput("cards.not_a_number", given=text)
    digits, exponent, below = match.groups("")
    longest = max(len(digits.lstrip("+-0").replace(".", "")), len(digits) - 3, len(below))
    if longest > MAX_DIGITS or len(exponent) > 5:
        raise BadInput("cards.too_long", given=text, most=MAX_DIGITS)
    if not int(below or 1):
        raise BadInput("cards.zero_below", given=text)
    return read_number(Fraction(digits) * Fraction(10) ** int(exponent or 0) / int(below or 1))


def read_hand(numbers: Any, faces: str = "rank") -> Hand:
    """The cards of a hand, in the order given."""
    if faces != "rank":
        read_faces(faces)
    if type(numbers) is not tuple and type(numbers) is not list:
        numbers = _list_cards(numbers)
    size: cython.Py_ssize_t = len(numbers)
    if size == 0:
        raise BadInput("cards.none")
    if size > MAX_CARDS:
        raise BadInput("cards.too_many_cards", most=MAX_CARDS)
    for card in numbers:
        if type(card) is not int or not -1000 < card < 1000:
            return tuple([read_number(card, faces) for card in numbers])
    return tuple(numbers)


def _list_cards(numbers: Any) -> list[Any]:
    if isinstance(numbers, str):
        return split_hand(numbers)
    if isinstance(numbers, bytes | bytearray | Mapping) or not isinstance(numbers, Iterable):
        raise BadInput("cards.not_a_hand", kind=type(numbers).__name__)
    return [card for card, _ in zip(numbers, range(MAX_CARDS + 1), strict=False)]


def split_hand(text: str) -> list[str]:
    """The name of each card in a typed hand."""
    if len(text) > _MAX_TEXT:
        raise BadInput("cards.hand_too_long", most=MAX_CARDS, digits=MAX_DIGITS)
    text = text.translate(PLAIN)
    names: list[str] = re.findall(_NAME, text)
    if "," in text and re.search(r"\d,\d", text) and re.search(_ODD_COMMA, text):
        raise BadInput("cards.unclear_commas", given=text)
    if len(names) == 1 and 4 <= len(text.strip()) == len(names[0]) <= 8:
        readings = [cards for cards in _readings(names[0].upper()) if len(cards) == 4]
        if len(readings) > 1:
            hands = [" ".join(cards) for cards in readings]
            raise BadInput("cards.unclear_run", given=names[0], hands=hands)
        if readings:
            return readings[0]
        if len(names[0]) == 4 and names[0].isdecimal():
            return list(names[0])  # a year or a ticket, with a 0 that no playing card has
    return names


def _readings(run: str) -> Iterator[list[str]]:
    """Each way to cut a run such as 4878 or AAKK into playing cards."""
    if not run:
        yield []
    for pattern in ("[1-9ATJQK]", "1[0-3]"):
        if first := re.match(pattern, run):
            for rest in _readings(run[first.end() :]):
                yield [first[0], *rest]


def size_bound(hand: Iterable[Number]) -> int:
    """No top or bottom of any value that + - * / make of these cards is larger than this."""
    return prod([abs(card.numerator) + card.denominator for card in hand])


def number_text(number: Any) -> str:
    """A number in full. str() would refuse an integer of more than 4300 digits."""
    if isinstance(number, int):
        return str(number) if number.bit_length() < 10_000 else f"{Decimal(number):f}"
    top = number_text(number.numerator)
    return top if number.denominator == 1 else f"{top}/{number_text(number.denominator)}"


def hand_text(hand: Iterable[Number]) -> str:
    return " ".join([str(card) for card in hand])


def json_number(number: Any) -> int | str:
    """Integers are JSON numbers; any other value is text such as "-19/40"."""
    return number if isinstance(number, int) and abs(number) < _TOO_LONG else number_text(number)
