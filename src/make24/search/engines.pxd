cimport cython
from make24.model.canonical.packed cimport PackedTree
from make24.model.expression cimport Expr
from make24.search.kernel.modes cimport Mode
from make24.search.kernel.rebuild cimport KernelSearch

@cython.final
cdef class Search:
    cdef KernelSearch kernel
    cdef object others, fallback
    cdef Expr other

    cpdef bint advance(self) except -1
    cpdef Expr solution(self)
    cpdef PackedTree packed_solution(self)
    cpdef Expr next_tree(self)
    cpdef int close(self) except -1

cpdef Search start_search(list[Expr] cards, Expr goal, rules, deadline, Mode mode)
cpdef Expr first_tree(list[Expr] cards, Expr goal, rules, deadline, Mode mode)
