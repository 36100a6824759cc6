"""Arrays of machine numbers, which take up memory only where they are used."""

from mmap import ACCESS_COPY, mmap
from struct import calcsize
from typing import Any


def zeros(kind: Any, size: int) -> Any:
    """`kind` is a format letter of the module struct."""
    try:
        return memoryview(mmap(-1, size * calcsize(kind), access=ACCESS_COPY)).cast(kind)
    except OSError:  # not Undecided, which a deal would take for a puzzle to pass over
        raise MemoryError from None


def longer(items: Any, size: int) -> Any:
    """The same items, in an array of at least this size."""
    old = memoryview(items)
    if len(old) >= size:
        return items
    new = zeros(old.format, size)
    new[: len(old)] = old
    return new
