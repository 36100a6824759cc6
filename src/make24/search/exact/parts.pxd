cimport cython
from make24.model.expression cimport Expr
from make24.model.reals.spans cimport Span, around

@cython.final
cdef class Candidate:
    cdef str op
    cdef Candidate left, right
    cdef Span span
    cdef Expr expr
    cdef bint known

    cdef Candidate join(self, str op, Candidate right)
    cdef Candidate apply(self, str op)
    cdef Expr work_out(self)

@cython.final
cdef class PartValues:
    cdef list candidates, narrow, wide, lows
    cdef dict by_value

    cdef int add_joins(self, Candidate a, Candidate b, rules) except -1
    cdef int add_unary(self, Candidate operand, tuple[str, ...] row, rules) except -1
    cpdef int add(self, Expr expr) except -1
    cdef list worth(self, Expr goal)
    cdef list within(self, Span goal)
