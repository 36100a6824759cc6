"""Numerals: cards written side by side, or with a decimal point before one of them."""

from collections.abc import Iterator, Sequence

from make24.model.expression import Expr, numeral
from make24.model.operators import JOIN, POINT


def can_be_written(value: Expr) -> bool:
    """Whether it may be part of a numeral: a whole, non-negative card as it was dealt."""
    return not value.op and not value.run and value.is_whole(0)


def numerals(cards: Sequence[Expr], ops: tuple[str, ...]) -> Iterator[Expr]:
    """Each numeral that the operations make of all these cards, in this order."""
    if (len(cards) > 1 and JOIN not in ops) or not all(map(can_be_written, cards)):
        return
    points: list[int | None] = [None] if len(cards) > 1 else []
    if POINT in ops:
        points += range(len(cards))
    for point in points:
        has_leading_zero = not cards[0].sign and len(cards[:point]) > 1
        if not has_leading_zero:
            yield numeral(tuple(cards), point)
