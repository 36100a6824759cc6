cimport cython
from make24.model.expression cimport Expr

@cython.final
cdef class Span:
    cdef readonly double low, high

    cdef bint meets(self, Span other) noexcept
    cdef bint may_be_whole(self) noexcept
    cpdef list outcomes(self, str op, Span other)
    cdef list needs(self, str op, Span known, bint known_first)
