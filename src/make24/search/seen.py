# cython: language_level=3
# Compiled because a listing asks it about every tree.
"""The solutions that a listing has given, which it must remember in order to know a repeat."""

from __future__ import annotations

from make24.model.errors import Undecided

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_SOLUTIONS = 2_000_000  # about 250 MB

_MOST_KEYS = cython.declare(cython.Py_ssize_t, 200_000)


@cython.no_gc
@cython.freelist(4)
@cython.cclass
class Seen:
    """Texts are kept whole, since a hash alone might pass a new solution off as a repeat."""

    def __init__(self) -> None:
        self.texts: set[str] = set()
        self.keys = 0  # among the texts

    def adds(self, form: str) -> cython.bint:
        """Whether the text of a canonical form is new. Raises Undecided if it is one too many."""
        count: cython.Py_ssize_t = len(self.texts)
        self.texts.add(form)
        if len(self.texts) == count:
            return False
        most: cython.Py_ssize_t = MAX_SOLUTIONS
        if count - self.keys >= most:
            raise Undecided("search.too_many_solutions", most=most)
        return True

    def adds_key(self, key: str) -> cython.bint:
        """False for a known key of a packed tree. Keys only save time, so not all are kept."""
        if key in self.texts:
            return False
        if self.keys < _MOST_KEYS:
            self.texts.add(key)
            self.keys += 1
        return True
