"""Every way to join a few cards, for when it is no matter how they were joined."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from make24.model.expression import Expr
from make24.model.operators import ARITHMETIC

MAX_REJOINED = 4  # cards; five have some hundred thousand expressions

Cards = tuple[Expr, ...]


def cuts(cards: Cards, most: int) -> Iterator[tuple[Cards, list[Expr]]]:
    """Each choice of one to `most` cards, with the cards that are left."""
    for size in range(1, most + 1):
        for some in dict.fromkeys(combinations(cards, size)):
            rest = list(cards)
            for card in some:
                rest.remove(card)
            yield some, rest


@lru_cache(maxsize=128)
def expressions(cards: Cards) -> list[Expr]:
    """The expressions of all these cards in + - * /, apart from the order of two sides."""
    if len(cards) == 1:
        return list(cards)
    found = []
    for some, rest in cuts(cards, len(cards) - 1):
        for a in expressions(some):
            for b in expressions(tuple(rest)):
                ops = ARITHMETIC if abs(a.near) >= abs(b.near) else ("/",)
                found += [a.join(op, b) for op in ops if b.sign or op != "/"]
    return found
