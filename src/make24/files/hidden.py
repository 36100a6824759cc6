"""Numbers at the start or the end of plain lines that may be no cards: row numbers and targets."""

from collections.abc import Sequence
from itertools import pairwise

from make24.files.rows import Unclear
from make24.model.cards import USUAL_TARGET, Hand, Number

USUAL_SIZE = 4
HIGHEST_CARD = 13
LARGE_TILES = {25, 50, 75, 100}  # of Countdown

# Hands may count up by chance, but not for long. So many lines are enough to doubt them:
_FEW_LINES, _SOME_LINES, _MANY_LINES = 2, 4, 10


def counts_rows(numbers: Sequence[Number | None]) -> bool:
    """Whether each is one more than the last. A longer list may skip some, or start again."""
    steps = sum(a is not None and b == a + 1 for a, b in pairwise(numbers))
    return steps > 0 and 4 * steps >= 3 * (len(numbers) - 1)


def doubt(hands: Sequence[Hand], *, in_cells: bool, has_targets: bool) -> Unclear | None:
    """What to ask about these lines. `in_cells` if more than spaces stand between the numbers."""
    if len(hands) < _FEW_LINES or min(map(len, hands)) < USUAL_SIZE - 1:
        return None
    places = [str(place) for place in range(1, max(map(len, hands)) + 1)]
    if _first_may_count(hands, in_cells=in_cells):
        return Unclear(
            "files.card_or_row", ("hand", ",".join(places[1:])), ("hand", ",".join(places))
        )
    if has_targets:
        return None
    if _last_may_be_target(hands, in_cells=in_cells):
        return Unclear("files.card_or_target", ("target", places[-1]), ("hand", ",".join(places)))
    if _last_may_be_target([hand[::-1] for hand in hands], in_cells=False):
        return Unclear("files.target_or_card", ("target", "1"), ("hand", ",".join(places)))
    return None


def _are_wide(hands: Sequence[Hand]) -> bool:
    return all(len(hand) > USUAL_SIZE for hand in hands)


def _first_may_count(hands: Sequence[Hand], *, in_cells: bool) -> bool:
    firsts = [hand[0] for hand in hands]
    is_wide = _are_wide(hands)
    if not counts_rows(firsts):
        return False
    if is_wide and firsts[0] > HIGHEST_CARD >= max(max(hand[1:]) for hand in hands):
        return True
    if is_wide and in_cells and firsts[0] in (0, 1):
        return True
    if _are_sorted(hands):
        return False
    if not is_wide:
        return len(hands) >= _MANY_LINES
    return len(hands) >= (_FEW_LINES if firsts[0] in (0, 1) else _SOME_LINES)


def _last_may_be_target(hands: Sequence[Hand], *, in_cells: bool) -> bool:
    if not _are_wide(hands):
        return False
    lasts = [hand[-1] for hand in hands]
    highest = max(HIGHEST_CARD, *(max(hand[:-1]) for hand in hands))
    if in_cells and min(lasts) > highest:
        return True
    if highest > HIGHEST_CARD:
        return min(lasts) > max(highest, *LARGE_TILES) and not _are_sorted(hands)
    if _are_sorted(hands) and list(hands) == sorted(hands):
        return set(lasts) == {USUAL_TARGET}
    is_often_usual = 2 * lasts.count(USUAL_TARGET) >= len(hands)
    return is_often_usual or (min(lasts) > highest and not set(lasts) <= LARGE_TILES)


def _are_sorted(hands: Sequence[Hand]) -> bool:
    """As in a list of all hands, where the first and the last card are bound to follow patterns."""
    return all(list(hand) == sorted(hand) for hand in hands)
