"""How far the hands of a pool reach."""

from math import floor

from make24.cards import Number, reach
from make24.census.job import MAX_TARGETS
from make24.errors import BadInput
from make24.pool import Pool
from make24.rules import Rules
from make24.search.nearest import MAX_CARDS_WITH_FRACTIONS, nearest

MAX_HANDS = 2_000_000


def largest_value(pool: Pool, rules: Rules, enough: int | None = None) -> Number | None:
    """The largest value of any hand, or the first that is found above `enough`."""
    if rules.powers:
        raise BadInput("with power or root the largest value is vast; give a range of targets")
    if pool.count > MAX_HANDS or pool.size > MAX_CARDS_WITH_FRACTIONS:
        raise BadInput("that is too many cards to find the largest value; give a range of targets")
    best: Number | None = None
    for number in reversed(range(pool.count)):
        hand = pool.hand(number)
        if best is None or reach(hand) > best:
            expr = nearest(hand, reach(hand), rules)
            if expr and (best is None or expr.rational > best):
                best = expr.rational
        if best is not None and enough is not None and best > enough:
            break
    return best


def all_targets(pool: Pool, rules: Rules) -> range:
    """From 0 up to the largest value."""
    top = floor(largest_value(pool, rules, MAX_TARGETS) or 0)
    if top >= MAX_TARGETS:
        raise BadInput(
            f"these hands reach {top:,} or more, and the limit is {MAX_TARGETS:,} targets; "
            "give a range of targets"
        )
    return range(max(top, 0) + 1)
