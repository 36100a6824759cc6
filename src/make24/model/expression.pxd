cimport cython

@cython.final
cdef class Expr:
    cdef readonly str op
    cdef readonly Expr left, right
    cdef readonly object num, den, real
    cdef readonly double near
    cdef readonly int sign, size, binding
    cdef readonly bint positive, whole
    cdef bint small
    cdef str text

    cpdef Expr join(self, str op, Expr right)
    cpdef bint same_value(self, Expr other)
    cpdef bint is_one(self)
    cpdef str infix(self)
    cdef bint hold_small(self, double a, double b) except -1
    cdef Expr work_out(self)
    cdef Expr hold(self, num, den)
    cdef Expr hold_real(self, value)

cpdef Expr card(number)
