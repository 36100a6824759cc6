cimport cython

@cython.final
cdef class Expr:
    cdef readonly str op
    cdef readonly Expr left, right
    cdef readonly object num, den, real
    cdef readonly tuple run
    cdef readonly double near
    cdef readonly int sign, size, binding, family
    cdef readonly bint inverts, lawful, positive, whole_steps
    cdef readonly bint small
    cdef readonly long long top, bottom
    cdef str text

    cpdef Expr join(self, str op, Expr right)
    cpdef Expr apply(self, str op)
    cpdef int extras(self)
    cpdef int in_a_row(self)
    cpdef bint same_value(self, Expr other)
    cpdef bint is_one(self)
    cpdef str infix(self)
    cpdef bint is_whole(self, int least)
    cdef Expr hold_fraction(self, num, den)
    cdef Expr hold(self, value)

cpdef Expr card(number)
