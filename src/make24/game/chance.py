"""Seeded chance that is the same on every platform and Python version."""

import os
from collections.abc import Iterator
from hashlib import shake_128


def fresh_seed() -> int:
    """Short enough to copy from a printed sheet."""
    return int.from_bytes(os.urandom(8)) % 10**9


class Chance:
    """Each draw is a hash of the seed and a counter, so neighbouring seeds are unrelated."""

    def __init__(self, seed: object) -> None:
        self.key = f"{seed}".encode(errors="backslashreplace")
        self.draws = 0

    def below(self, bound: int) -> int:
        self.draws += 1
        digest = shake_128(b"%d:%b" % (self.draws, self.key)).digest(bound.bit_length() // 8 + 9)
        return int.from_bytes(digest) % bound

    def shuffled(self, count: int) -> Iterator[int]:
        """range(count) in a random order: Fisher and Yates, keeping only the swaps."""
        moved: dict[int, int] = {}
        for last in reversed(range(count)):
            place = self.below(last + 1)
            drawn = moved.get(place, place)
            moved[place] = moved.pop(last, last)
            yield drawn
