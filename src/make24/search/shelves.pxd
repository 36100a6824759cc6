cimport cython
from make24.expr cimport Expr
from make24.search.spans cimport Span

@cython.final
cdef class Sketch:
    cdef str op
    cdef Sketch left, right
    cdef Span span
    cdef Expr expr
    cdef bint known

    cdef Sketch join(self, str op, Sketch right)
    cdef Expr work_out(self)

@cython.final
cdef class Shelf:
    cdef list sketches, narrow, wide, lows
    cdef dict by_value

    cdef int add_joins(self, Sketch a, Sketch b, rules) except -1
    cpdef int add(self, Expr expr) except -1
    cdef list worth(self, Expr goal)
    cdef list within(self, Span goal)
