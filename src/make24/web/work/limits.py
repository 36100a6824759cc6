"""Reading the rules, numbers and puzzle of a request, within the limits of the page."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from make24.model.cards import Number, NumberLike, read_number, split_hand
from make24.model.errors import BadInput
from make24.model.pool import Numbers, read_numbers
from make24.model.puzzle import Puzzle, typed_puzzle
from make24.model.rules import SWITCHES, Rules, adjusted

if TYPE_CHECKING:  # a game in the browser starts without pydantic
    from make24.web import shapes

MAX_CARDS = 8
MAX_POOL = 100  # different cards
MAX_DIGITS = 12
MAX_SECONDS = 10  # for a search

# A browser is some hundred times slower than the compiled engine, but holds nobody else up.
IN_BROWSER = sys.platform == "emscripten"
MAX_JOB_SECONDS = 40 if IN_BROWSER else MAX_SECONDS  # for a study, or for dealing


class TooLarge(BadInput):
    """A request that is past a limit here, though a command would take it."""


def rules_of(request: shapes.RulesIn) -> Rules:
    switches = {name: getattr(request, name) for name in SWITCHES}
    return adjusted(request.rules, request.ops or None, **switches)


def puzzle_of(request: shapes.PuzzleIn) -> Puzzle:
    given = split_hand(request.numbers) if isinstance(request.numbers, str) else request.numbers
    if len(given) > MAX_CARDS:
        raise TooLarge("web.too_many_cards", most=MAX_CARDS)
    return within_limits(typed_puzzle(given, request.target, rules_of(request), request.faces))


def within_limits(puzzle: Puzzle) -> Puzzle:
    if len(puzzle.numbers) > MAX_CARDS:
        raise TooLarge("web.too_many_cards", most=MAX_CARDS)
    for number in (*puzzle.numbers, puzzle.target):
        short_number(number)
    return puzzle


def check_pool(cards: str | None) -> None:
    if cards is not None:
        for number in few_numbers(cards, "web.cards", MAX_POOL):
            short_number(number)


def few_numbers(given: Numbers, what: str, most: int) -> Sequence[Number]:
    try:
        return read_numbers(given, what, most)
    except BadInput as error:
        if error.message.code in ("pool.too_many_numbers", "pool.past_limit"):
            raise TooLarge(error.message) from None
        raise


def short_number(given: NumberLike) -> Number:
    number = read_number(given)
    if max(abs(number.numerator), number.denominator) >= 10**MAX_DIGITS:
        raise TooLarge("web.too_many_digits", most=MAX_DIGITS)
    return number
