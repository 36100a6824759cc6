cimport cython
from make24.model.expression cimport Expr, card
from make24.model.reals.spans cimport Span
from make24.search.exact.nearby cimport may_be_worth
from make24.search.exact.parts cimport Candidate, PartValues

@cython.final
cdef class ManyTargets:
    cdef readonly dict trees
    cdef readonly set doubts
    cdef set wanted
    cdef double least, most
    cdef object rules, deadline

    cdef int try_steps(self, list[Candidate] lefts, str op, list[Candidate] rights) except -1
    cdef inline bint may_hold_target(self, Span span) except -1
    cdef int confirm(self, Candidate step, Span span) except -1
    cdef int take(self, Expr tree) except -1
