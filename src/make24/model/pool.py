# cython: language_level=3
# Compiled because a deal or a study works out each hand from its number.
"""The hands that can be drawn from a pool of cards, counted and numbered but never listed."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, islice
from math import comb, prod
from typing import Any, TypeAlias

from make24.messages import Message
from make24.model.cards import (
    MAX_CARDS,
    PLAIN,
    Hand,
    Number,
    NumberLike,
    read_faces,
    read_number,
    size_bound,
)
from make24.model.errors import BadInput
from make24.model.rules import Rules

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_POOL = 100_000  # different cards
MAX_SHOWN = 20  # cards in a pool's summary
SUIT_COUNT = 4

Numbers = NumberLike | Iterable[NumberLike]
# A function that takes these is compiled twice: for machine words, and for Python's integers.
Count: TypeAlias = cython.fused_type(cython.longlong, object)  # type: ignore[valid-type]

# The games that come with their own pool: copies of each card, and how many are drawn.
_OWN_POOLS = {
    "countdown": (dict.fromkeys(range(1, 11), 2) | dict.fromkeys((25, 50, 75, 100), 1), 6),
    "krypto": ({n: 3 if n < 7 else 4 if n < 11 else 2 if n < 18 else 1 for n in range(1, 26)}, 5),
}
OWN_TARGETS = {"countdown": range(100, 1000), "krypto": range(1, 26)}


def read_numbers(given: Any, what: str, most: int) -> Sequence[Number]:
    """Different numbers in order, from a number, a collection, or text such as "1-9,12,-3".

    `what` is the code of their name, for a message.
    """
    numbers = _read_all(given, what, most)
    return numbers if isinstance(numbers, range) else sorted(set(numbers))


def _read_all(given: Any, what: str, most: int) -> Sequence[Number]:
    """A rising range, or else a list that has each number as often as it is given."""
    if isinstance(given, str):
        text = re.sub(r"\s*+(\.\.|\bto\b)\s*+|\s-\s", "-", given.translate(PLAIN))
        text = _without_thousands(text)
        parts = [_read_part(part) for part in re.findall(r"[^\s,;、\[\]]+", text)]
    else:
        parts = [given if isinstance(given, Iterable) else [given]]
    numbers: list[Number] = []
    for part in parts:
        if isinstance(part, range) and part:
            count = (read_number(part[-1]) - read_number(part[0])) // part.step + 1
            if count > most:
                raise BadInput("pool.too_many_numbers", number=count, what=Message(what), most=most)
            if len(parts) == 1:
                return part if part.step > 0 else part[::-1]
        numbers.extend(map(read_number, islice(part, most + 1)))
        if len(numbers) > most:
            raise BadInput("pool.past_limit", what=Message(what), most=most)
    if not numbers:
        raise BadInput("pool.empty", what=Message(what))
    return numbers


def _without_thousands(text: str) -> str:
    """1,000 is one number and 100,200 is two. 1,500 could be either, and is refused."""
    text = re.sub(r"(?<![\d./])(?<!\d,)[1-9]\d{0,2}(?>(?:,\d{3})+)(?!,?\d)", _grouped, text)
    if re.search(r"\d[,\s]0\d\d(?!\d)", text):
        raise BadInput("pool.unclear_thousands", given=text)
    return text


def _grouped(match: re.Match[str]) -> str:
    """Digits in groups of three, as one number or as the list that they are."""
    text = match[0]
    if ",0" in text:
        return text.replace(",", "")
    if text.index(",") < 3:
        number, numbers = text.replace(",", ""), text.replace(",", ", ")
        raise BadInput("pool.number_or_list", given=text, number=number, numbers=numbers)
    return text


def _read_part(text: str) -> Iterable[Number]:
    ends = re.fullmatch(r"(-?\w++)(?<!\de)-(-?\w++)", text, re.IGNORECASE)
    if ends is None:
        return [read_number(text)]
    low, high = map(read_number, ends.groups())
    if low > high:
        raise BadInput("pool.backwards", given=text)
    return range(int(low), int(high) + 1)


def read_count(value: Any, what: str, least: int, most: int) -> int:
    number = read_number(value)
    if not isinstance(number, int) or not least <= number <= most:
        raise BadInput("pool.not_whole", what=Message(what), least=least, most=most, given=value)
    return number


class Pool:
    """Hands are sorted, and numbered in dictionary order. A card's *place* is its index.

    `stock` has the copies of each card. They are `listed` if the user gave them one by one.
    """

    def __init__(
        self, stock: dict[Any, int], size: int, *, unique: bool, deck: bool, listed: bool = False
    ) -> None:
        self.stock, self.size, self.unique, self.deck = stock, size, unique, deck
        self.listed = listed
        self.cards: list[Number] = sorted(stock)
        self.copies = [1 if unique else min(stock[card], size) for card in self.cards]
        # ways[k][place]: how many hands of k cards use no card before that place.
        self.ways = [[1] * (len(self.cards) + 1)]
        for k in range(1, size + 1):
            # A card can go before any smaller hand from its place on that has not all its copies.
            starting = [
                self.ways[k - 1][place]
                - (self.ways[k - 1 - copies][place + 1] if copies < k else 0)
                for place, copies in enumerate(self.copies)
            ]
            self.ways.append(list(accumulate(reversed(starting), initial=0))[::-1])
        self.before = [[row[0] - later for later in row] for row in self.ways]
        self.count = self.ways[size][0]
        self._fits_words = max([row[0] for row in self.ways]) < 2**63
        if not self.count:
            raise BadInput("pool.too_few_cards", size=size, cards=sum(self.copies))

    def places(self, number: Any, size: cython.int) -> list[int]:
        """The places of the cards in the hand of this size with this number."""
        if self._fits_words:
            word: cython.longlong = number
            return _places(self.ways, self.before, self.copies, word, size)
        return _places(self.ways, self.before, self.copies, number, size)

    def run(self, start: int, stop: int, size: int) -> array[int]:
        """The places of a run of hands, end to end."""
        return array("i", [p for number in range(start, stop) for p in self.places(number, size)])

    def hand(self, number: int) -> Hand:
        cards: list[Number] = self.cards
        return tuple([cards[place] for place in self.places(number, self.size)])

    @property
    def size_bound(self) -> int:
        return max([size_bound([card] * self.size) for card in self.cards])

    def deals(self, hand: Hand) -> int:
        """In how many ways the real cards can fall to give this hand."""
        return prod([comb(self.stock[card], times) for card, times in Counter(hand).items()])

    @property
    def summary(self) -> Message:
        shown, counts = self.cards, set(self.stock.values())
        if self.unique or not self.listed:
            kind = Message("pool.different" if self.unique else "pool.repeats")
        elif len(counts) == 1:
            kind = Message("pool.copies", copies=counts.pop())
        else:
            shown, kind = sorted(Counter(self.stock).elements()), Message("pool.as_listed")
        code = "pool.deck" if self.deck else "pool.hands"
        return Message(code, size=self.size, cards=_card_list(shown), kind=kind)

    def __str__(self) -> str:
        return str(self.summary)


@cython.cfunc
def _places(
    ways: list[list[Any]],
    befores: list[list[Any]],
    copies: list[int],
    number: Count,
    size: cython.int,
) -> list[int]:
    places: list[int] = []
    place: cython.Py_ssize_t = 0
    hands: Count
    while size:
        before: list[Any] = befores[size]
        hands = before[place]
        number += hands
        place = _last_up_to(number, before, place)
        hands = before[place]
        number -= hands
        times: cython.int = copies[place]
        times = min(times, size)
        hands = ways[size - times][place + 1]
        while number >= hands:
            number -= hands
            times -= 1
            hands = ways[size - times][place + 1]
        for _ in range(times):
            places.append(place)
        place, size = place + 1, size - times
    return places


@cython.cfunc
def _last_up_to(number: Count, rising: list[Any], low: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """As `bisect_right` less one, whose general comparisons would be half the cost of a hand."""
    count: cython.Py_ssize_t = len(rising) - low
    while count > 1:
        half: cython.Py_ssize_t = count >> 1
        middle: Count = rising[low + half]
        low += half if middle <= number else 0
        count -= half
    return low


def _card_list(cards: list[Number]) -> Message:
    first, last = cards[0], cards[-1]
    if len(cards) > 2 and cards == list(range(int(first), int(first) + len(cards))):
        return Message("pool.run", first=first, last=last)
    if len(cards) > MAX_SHOWN:
        return Message("pool.long_list", cards=cards[:MAX_SHOWN])
    return Message("pool.list", cards=cards)


def read_pool(
    cards: Any,
    size: Any,
    rules: Rules,
    *,
    faces: str | None,
    unique: bool,
    deck: bool,
    usual: range,
) -> Pool:
    """The pool that these options describe. `usual` is the cards when nothing says otherwise.

    Cards that are given with repeats are a deck with just those counts.
    """
    own, own_size = _OWN_POOLS.get(rules.name, ({}, 4))
    size = read_count(own_size if size is None else size, "pool.size", 1, MAX_CARDS)
    if own and cards is None and faces is None:
        return Pool(own, size, unique=unique, deck=deck)
    if cards is None:
        cards = range(1, 11) if faces else usual
    stock = dict(Counter(_read_all(cards, "pool.cards", MAX_POOL)))
    listed = max(stock.values()) > 1
    if not listed:
        stock = dict.fromkeys(stock, SUIT_COUNT if deck else size)
    if faces:
        for face in map(read_faces(faces).__getitem__, "JQK"):
            more = SUIT_COUNT if face == 10 or face not in stock else 0
            stock[face] = stock.get(face, 0) + more if deck or listed else size
    return Pool(stock, size, unique=unique, deck=deck, listed=listed)
