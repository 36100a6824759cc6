# cython: language_level=3
# Compiled because every search begins here.
"""The cards and the rules of a puzzle, as a search takes them."""

from __future__ import annotations

from itertools import combinations
from typing import Any

from make24.model.cards import Hand, size_bound
from make24.model.errors import BadInput
from make24.model.expression import Expr, card
from make24.model.operators import BINARY
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD, Rules

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_POWER_CARDS = 6
MAX_EXTRA_CARDS = 6  # with ! sqrt neg join or point, unless the order is fixed
MAX_QUICK_CARDS = 4  # up to here even the solutions with powers are soon listed

_MAX_SMALL_CARDS, _LARGE_PRODUCT = 6, 10**12
_MAX_UNDER_ANY_RULES = cython.declare(cython.int, min(MAX_POWER_CARDS, MAX_EXTRA_CARDS))
_STANDARD = cython.declare(object, STANDARD)  # it is told by its address, with no field looked up


def sorted_cards(hand: Hand, rules: Rules) -> list[Expr]:
    """The hand as a search takes it: sorted, unless the rules fix its order."""
    check_hand_size(len(hand), rules)
    cards: list[Any] = list(hand)
    if rules is _STANDARD or not rules.ordered:
        cards.sort()
    place: cython.Py_ssize_t
    for place in range(len(cards)):
        cards[place] = card(cards[place])
    return cards


def usable_cards(cards: list[Expr], rules: Rules) -> list[list[Expr]]:
    """The sets of cards that a solution may use, fewest first."""
    if rules is _STANDARD or rules.use_all:
        return [cards]
    return _subsets(cards)


def rule_stages(rules: Rules) -> tuple[Rules, ...]:
    """The rules to search under in turn: + - * / alone, which is quick, before anything more."""
    plain = None if rules.arithmetic or rules.ordered else rules.only_arithmetic()
    return (rules,) if plain is None else (plain, rules)


def is_small(puzzle: Puzzle) -> bool:
    """Whether all its paths can be looked at promptly."""
    hand = puzzle.numbers
    if len(hand) <= MAX_QUICK_CARDS:
        return True
    is_few = len(hand) <= _MAX_SMALL_CARDS and puzzle.rules.arithmetic
    return is_few and size_bound(hand) < _LARGE_PRODUCT


def searchable(puzzle: Puzzle) -> Puzzle:
    """The puzzle without powers, if it has too many cards to be searched with them."""
    if len(puzzle.numbers) > MAX_POWER_CARDS:
        return puzzle._replace(rules=rule_stages(puzzle.rules)[0])
    return puzzle


@cython.ccall
def check_hand_size(size: cython.Py_ssize_t, rules: Rules) -> cython.int:
    """Refuse a hand that is too large to be searched under these rules."""
    if size <= _MAX_UNDER_ANY_RULES:
        return 0
    if size > MAX_POWER_CARDS and rules.powers:
        raise BadInput("search.too_many_for_powers", most=MAX_POWER_CARDS)
    if size > MAX_EXTRA_CARDS and rules.extended and not rules.ordered:
        extras = [op for op in rules.ops if op not in BINARY]
        raise BadInput("search.too_many_for_extras", ops=" ".join(extras), most=MAX_EXTRA_CARDS)
    return 0


def _subsets(cards: list[Expr]) -> list[list[Expr]]:
    sizes = range(1, len(cards) + 1)
    return [list(part) for size in sizes for part in dict.fromkeys(combinations(cards, size))]
