# cython: language_level=3
# Compiled because each draw of a deal mixes 64-bit words, which is slow in Python's integers.
"""Seeded chance that is the same on every platform and Python version."""

from __future__ import annotations

import os
from collections.abc import Iterator

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]


_WORD_MASK = cython.declare(cython.ulonglong, 2**64 - 1)
_STEP = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
_FIRST_MIX = cython.declare(cython.ulonglong, 0xBF58476D1CE4E5B9)
_SECOND_MIX = cython.declare(cython.ulonglong, 0x94D049BB133111EB)

_WORD_BITS = cython.declare(cython.int, 64)
_SPARE_BITS = cython.declare(cython.int, 32)  # they hide the bias of a remainder
_FRESH_SEEDS = 10**9  # so that one is short enough to copy from a printed sheet


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8)) % _FRESH_SEEDS


@cython.final
@cython.cclass
class Chance:
    """SplitMix64, started from a hash of the seed so that neighbouring seeds are unrelated."""

    state: cython.ulonglong

    def __init__(self, seed: object) -> None:
        from hashlib import sha256  # it is slow to load, and a solve needs no chance

        digest = sha256(f"{seed}".encode(errors="backslashreplace")).digest()
        self.state = int.from_bytes(digest[:8])

    @cython.ccall
    def below(self, bound: int) -> int:
        bits: cython.Py_ssize_t = bound.bit_length() + _SPARE_BITS
        if bits <= _WORD_BITS:
            return self._word() % cython.cast(cython.ulonglong, bound)
        drawn: int = 0
        for _ in range((bits + _WORD_BITS - 1) // _WORD_BITS):
            drawn = drawn << _WORD_BITS | self._word()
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

    @cython.cfunc
    def _word(self) -> cython.ulonglong:
        self.state = (self.state + _STEP) & _WORD_MASK
        word: cython.ulonglong = ((self.state ^ self.state >> 30) * _FIRST_MIX) & _WORD_MASK
        word = ((word ^ word >> 27) * _SECOND_MIX) & _WORD_MASK
        return word ^ word >> 31
