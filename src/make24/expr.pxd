cimport cython

@cython.final
cdef class Expr:
    cdef readonly str op
    cdef readonly Expr left, right
    cdef readonly object num, den, real
    cdef readonly double near
    cdef readonly int sign, size
    cdef str text

    cpdef Expr join(self, str op, Expr right)
    cpdef bint same_value(self, Expr other)
    cpdef bint is_one(self)
    cpdef str infix(self)
    cdef Expr hold(self, num, den)
    cdef Expr hold_real(self, value)
