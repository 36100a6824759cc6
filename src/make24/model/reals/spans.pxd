cimport cython

@cython.final
cdef class Span:
    cdef readonly double low, high
    cdef readonly Span logs

    cpdef bint meets(self, Span other) except -1
    cdef bint may_be_whole(self) noexcept

cpdef Span around(double near, bint exact)
cpdef Span plus(Span a, Span b)
cpdef Span minus(Span span)
cpdef Span times(Span a, Span b)
cpdef Span log_size(Span span)
cpdef list with_logs(list[Span] logs, bint positive, bint negative)
cpdef Span roughly(Span minute)
cpdef bint is_minute(Span span) except -1
cpdef bint may_be_zero(Span span) except -1
