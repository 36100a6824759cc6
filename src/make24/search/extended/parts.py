"""The ways to cut a hand in two, and to lead up to a value by steps on it alone."""

from functools import lru_cache
from itertools import combinations

from make24.model.cards import Number
from make24.model.expression import Expr, card
from make24.model.operators import UNARY, next_steps

Part = tuple[Expr, ...]
Cut = tuple[Part, Part, bool]  # the smaller side, the larger, and whether the smaller is first
Approach = tuple[Expr, tuple[str, ...]]  # a value, and the steps that turn it into a goal


def cuts(part: Part, *, ordered: bool) -> list[Cut]:
    """Where the order is free, either side may be first, and each cut is listed once."""
    found: dict[Part, Cut] = {}
    if ordered:  # the last card alone comes first, since that takes the fewest brackets
        sides = [(part[:at], part[at:]) for at in range(len(part) - 1, 0, -1)]
        each = [(a, b, True) if len(a) < len(b) else (b, a, False) for a, b in sides]
        return sorted(each, key=lambda cut: len(cut[0]))
    for size in range(1, len(part) // 2 + 1):
        for small in combinations(part, size):
            rest = list(part)
            for taken in small:
                rest.remove(taken)
            if tuple(rest) not in found:
                found[small] = small, tuple(rest), False
    return list(found.values())


@lru_cache(maxsize=1024)
def approaches(goal: Number, unary: tuple[str, ...]) -> list[Approach]:
    """The goal itself, and then ever longer ways to it. No step leaves a value as it was."""
    found: list[Approach] = [(card(goal), ())]
    for value, later in found:
        for op in next_steps(unary, later):
            result = value.rational
            origins = UNARY[op].origins(result)
            found += [(card(origin), (op, *later)) for origin in origins if origin != result]
    return found
