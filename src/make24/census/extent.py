"""How far the hands of a pool reach."""

from math import floor

from make24.census.job import TooLarge
from make24.model.cards import Number, size_bound
from make24.model.operators import ARITHMETIC
from make24.model.pool import Pool
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.model.targets import MAX_TARGETS
from make24.search.closest import MAX_CARDS_WITH_FRACTIONS, nearest
from make24.search.deadline import Deadline

MAX_HANDS = 2_000_000


def largest_value(
    pool: Pool, rules: Rules, deadline: Deadline, enough: int | None = None
) -> Number | None:
    """The largest value of any hand, or the first that is found above `enough`."""
    if not set(rules.ops) <= set(ARITHMETIC):
        raise TooLarge("census.largest_is_vast" if rules.powers else "census.largest_is_unknown")
    if pool.count > MAX_HANDS or pool.size > MAX_CARDS_WITH_FRACTIONS:
        raise TooLarge("census.largest_is_hard", cards=MAX_CARDS_WITH_FRACTIONS, hands=MAX_HANDS)
    best: Number | None = None
    for number in reversed(range(pool.count)):
        deadline.tick()
        hand = pool.hand(number)
        if best is None or size_bound(hand) > best:
            expr = nearest(Puzzle(hand, size_bound(hand), rules), deadline)
            if expr and (best is None or expr.rational > best):
                best = expr.rational
        if best is not None and enough is not None and best > enough:
            break
    return best


def all_targets(pool: Pool, rules: Rules, deadline: Deadline) -> range:
    """From 0 up to the largest value."""
    top = floor(largest_value(pool, rules, deadline, MAX_TARGETS) or 0)
    if top >= MAX_TARGETS:
        raise TooLarge("census.largest_is_far", largest=top, most=MAX_TARGETS)
    return range(max(top, 0) + 1)
