"""Whether a large hand has a solution with no brackets and no division, such as 7×4+2-3×2."""

from functools import cache
from math import prod

from make24.model.cards import Hand, Number
from make24.model.operators import ADD, SUBTRACT
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline

_LISTED_CARDS = 5  # every total of so few is listed; more cards are worked back from the target

# A signed product, the cards that it leaves, and whether some product has now been added.
Term = tuple[Number, Hand, bool]


def is_sum_of_products(puzzle: Puzzle, deadline: Deadline) -> bool:
    """At least one product is added. The steps are not held to the rule of whole steps."""
    rules = puzzle.rules

    @cache
    def terms(cards: Hand, has_added: bool) -> list[Term]:
        """Each thing that can become of the first card."""
        deadline.tick()
        found: list[Term] = [] if rules.use_all else [(0, cards[1:], has_added)]
        for factors, rest in _choices(cards[1:]):
            product = cards[0] * prod(factors)
            if ADD in rules.ops or not has_added:
                found.append((product, rest, True))
            if SUBTRACT in rules.ops:
                found.append((-product, rest, has_added))
        return found

    @cache
    def totals(cards: Hand, has_added: bool) -> set[Number]:
        if not cards:
            return {0} if has_added else set()
        ways = terms(cards, has_added)
        return {term + total for term, rest, added in ways for total in totals(rest, added)}

    def reaches(goal: Number, cards: Hand, has_added: bool) -> bool:
        if len(cards) <= _LISTED_CARDS:
            return goal in totals(cards, has_added)
        ways = terms(cards, has_added)
        return any(reaches(goal - term, rest, added) for term, rest, added in ways)

    return reaches(puzzle.target, tuple(sorted(puzzle.numbers, reverse=True)), False)


def _choices(cards: Hand) -> list[tuple[Hand, Hand]]:
    """Each choice of some of these sorted cards, with the rest."""
    choices: list[tuple[Hand, Hand]] = [((), ())]
    for card in cards:
        left = [(some, (*rest, card)) for some, rest in choices]
        taken = [((*some, card), rest) for some, rest in choices]
        choices = list(dict.fromkeys(left + taken))
    return choices
