"""A slow search that is plainly right: try every pair and every operation, in Fractions."""

import operator
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

from make24 import Rules

APPLY = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def reachable(hand, rules=Rules()):  # noqa: B008
    """Every value that the hand can make."""
    hand = tuple(sorted(map(Fraction, hand)))
    sizes = [len(hand)] if rules.use_all else range(1, len(hand) + 1)
    return {
        value
        for size in sizes
        for part in combinations(hand, size)
        for value in values_from(part, rules)
    }


@cache
def values_from(table, rules):
    if len(table) == 1:
        return set(table)
    values = set()
    for i, j in permutations(range(len(table)), 2):
        rest = [value for k, value in enumerate(table) if k not in (i, j)]
        for op in rules.ops:
            if op == "/" and table[j] == 0:
                continue
            step = APPLY[op](table[i], table[j])
            if not rules.whole or (step.denominator == 1 and step >= rules.positive):
                values |= values_from(tuple(sorted([*rest, step])), rules)
    return values


def trees(cards, rules=Rules()):  # noqa: B008
    """Every expression of these Expr cards, in every order and grouping."""
    if len(cards) == 1:
        yield cards[0]
        return
    for mask in range(1, 2 ** len(cards) - 1):
        rights = list(trees([card for i, card in enumerate(cards) if not mask >> i & 1], rules))
        for left in trees([card for i, card in enumerate(cards) if mask >> i & 1], rules):
            for right in rights:
                for op in rules.ops:
                    try:
                        step = left.join(op, right)
                    except ArithmeticError:
                        continue
                    if step.fits(rules):
                        yield step
