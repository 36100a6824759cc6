# cython: language_level=3
"""Seeded chance that is the same on every platform and Python version."""

from __future__ import annotations

import os
from collections.abc import Iterator
from hashlib import sha256

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]


_WORD = cython.declare(cython.ulonglong, 2**64 - 1)
_STEP = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
_FIRST = cython.declare(cython.ulonglong, 0xBF58476D1CE4E5B9)
_SECOND = cython.declare(cython.ulonglong, 0x94D049BB133111EB)


def fresh_seed() -> int:
    """Short enough to copy from a printed sheet."""
    return int.from_bytes(os.urandom(8)) % 10**9


@cython.final
@cython.cclass
class Chance:
    """SplitMix64, started from a hash of the seed so that neighbouring seeds are unrelated."""

    state: cython.ulonglong

    def __init__(self, seed: object) -> None:
        digest = sha256(f"{seed}".encode(errors="backslashreplace")).digest()
        self.state = int.from_bytes(digest[:8])

    @cython.ccall
    def below(self, bound: int) -> int:
        drawn: int = 0
        for _ in range((bound.bit_length() + 95) // 64):  # 32 spare bits hide the remainder's bias
            self.state = (self.state + _STEP) & _WORD
            word: cython.ulonglong = ((self.state ^ self.state >> 30) * _FIRST) & _WORD
            word = ((word ^ word >> 27) * _SECOND) & _WORD
            drawn = drawn << 64 | word ^ word >> 31
        return drawn % bound

    def shuffled(self, count: int) -> Iterator[int]:
        """Every number below `count`, in a random order: Fisher and Yates, keeping only swaps."""
        moved: dict[int, int] = {}
        while count:
            place = self.below(count)
            count -= 1
            drawn = moved.get(place, place)
            moved[place] = moved.pop(count, count)
            yield drawn
