cimport cython
from make24.model.expression cimport Expr

@cython.final
cdef class Table:
    cdef readonly dict by_value
    cdef readonly list cheapest_first
    cdef readonly bint is_complete

@cython.final
cdef class Work:
    cdef object deadline
    cdef public long long spent
    cdef long long since_tick, held, cost

    cpdef int spend(self, long long steps) except -1

@cython.final
cdef class Tables:
    cdef readonly object rules
    cdef readonly int most
    cdef readonly tuple unary
    cdef readonly Work work
    cdef public bint is_complete
    cdef bint has_numerals
    cdef dict small, large, known_leaves, known_cuts

    cpdef Table of(self, tuple[Expr, ...] part)
    cpdef list leaves(self, tuple[Expr, ...] part)
    cpdef list cuts_of(self, tuple[Expr, ...] part)
    cpdef int add_unary(self, Expr value, int extras, list found) except -1
    cdef list _steps(self, Expr known, int extras, str op, list others, bint known_first)
