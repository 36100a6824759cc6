"""How versions share out puzzles, so that a neighbour's sheet is of little help.

A puzzle here is just its index in a list that runs from the easiest to the hardest.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count


def shared_out(efforts: Sequence[float], versions: int, each: int) -> list[list[int]]:
    """`each` different puzzles for every version, easiest first.

    With more puzzles than places, an even spread is used. With fewer, all are used about as often,
    and no two versions meet on many. The versions come out about equally hard.
    """
    uses = Counter(_in_turn(efforts, versions, each))
    sheets: list[list[int]] = [[] for _ in range(versions)]
    totals = [0.0] * versions
    in_common = [[0] * versions for _ in range(versions)]
    for puzzle, times in uses.items():
        takers: list[int] = []
        others, crowding = list(range(versions)), [0] * versions
        for _ in range(times):
            *_, taker = min((len(sheets[v]), crowding[v], totals[v], v) for v in others)
            others.remove(taker)
            for earlier in takers:
                in_common[taker][earlier] += 1
                in_common[earlier][taker] += 1
            takers.append(taker)
            # Squared, so that two close versions count for more than several distant ones.
            crowding = [
                so_far + n * n for so_far, n in zip(crowding, in_common[taker], strict=True)
            ]
            sheets[taker].append(puzzle)
            totals[taker] += efforts[puzzle]
    return list(map(sorted, sheets))


def _in_turn(efforts: Sequence[float], versions: int, each: int) -> list[int]:
    """The puzzle for every place, a band of neighbours at a time, so each version gets one of each.

    The most uneven bands come first, hardest puzzle first, so that the rest can even them out.
    """
    places = versions * each
    picks = [(2 * place + 1) * len(efforts) // (2 * places) for place in range(places)]
    bands = [
        sorted(picks[start : start + versions], key=efforts.__getitem__, reverse=True)
        for start in range(0, places, versions)
    ]
    if len(efforts) >= places:  # or else a puzzle may run on into the next band
        bands.sort(key=lambda band: efforts[band[-1]] - efforts[band[0]])
    return [puzzle for band in bands for puzzle in band]


class Seating:
    """Puts a puzzle where it has stood least often on the versions so far."""

    def __init__(self) -> None:
        self._times: Counter[tuple[int, int]] = Counter()  # by puzzle and place

    def seat(self, puzzles: Sequence[int], places: Sequence[int]) -> dict[int, int]:
        """The puzzle for each place. They keep their order unless that repeats a place."""
        seated: dict[int, int] = {}
        for puzzle in puzzles:
            for most in count():
                if self._find_place(puzzle, places, seated, most, set()):
                    break
        self._times.update((puzzle, place) for place, puzzle in seated.items())
        return seated

    def _find_place(
        self, puzzle: int, places: Sequence[int], seated: dict[int, int], most: int, tried: set[int]
    ) -> bool:
        """A place that it has had at most so often, moving others on to free one (Kuhn's way)."""
        fitting = [p for p in places if p not in tried and self._times.get((puzzle, p), 0) <= most]
        free = [place for place in fitting if place not in seated]
        tried.update(fitting)
        for place in free or fitting:
            if free or self._find_place(seated[place], places, seated, most, tried):
                seated[place] = puzzle
                return True
        return False
