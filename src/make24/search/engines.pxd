cimport cython
from make24.model.expression cimport Expr
from make24.search.kernel.rebuild cimport Tracer

@cython.final
cdef class Trees:
    cdef Tracer tracer
    cdef object others, fallback

    cdef Expr next(self)
    cdef int hurry(self) except -1
    cdef int keep_repeats(self) except -1
    cdef int close(self) except -1

cpdef Trees trees_of(list[Expr] cards, Expr goal, rules, deadline, bint whole, bint every)
