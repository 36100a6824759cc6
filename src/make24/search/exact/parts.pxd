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
    cdef list readings

    cpdef Candidate join(self, str op, Candidate right)
    cpdef Candidate apply(self, str op)
    cdef bint is_zero(self) noexcept
    cdef bint only_adds(self) except -1
    cdef bint absorbs(self, str op, bint is_first) except -1
    cdef Expr work_out(self)

@cython.final
cdef class PartValues:
    cdef readonly list candidates
    cdef list narrow, wide, lows
    cdef dict by_value

    cdef int add_joins(self, Candidate a, Candidate b, rules, bint skips_repeats) except -1
    cdef int add_unary(self, Candidate operand, tuple[str, ...] row, rules) except -1
    cpdef int add(self, Expr expr) except -1
    cdef list worth(self, Expr goal)
    cdef list within(self, Span goal)

cpdef bint is_repeat(Candidate left, str op, Candidate right) except -1
cpdef Span span_of(Expr expr)
cpdef bint is_quick(Expr left, str op, Expr right) except -1
