cimport cython

@cython.final
cdef class Span:
    cdef readonly double low, high

    cdef bint meets(self, Span other) noexcept
    cdef bint may_be_whole(self) noexcept

cpdef Span around(double near, bint exact)
