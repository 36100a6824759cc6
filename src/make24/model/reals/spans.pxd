cimport cython

@cython.final
cdef class Span:
    cdef readonly double low, high
    cdef readonly Span logs

    cpdef bint meets(self, Span other) except -1
    cdef bint may_be_whole(self) noexcept

cpdef Span around(double near, bint exact)
