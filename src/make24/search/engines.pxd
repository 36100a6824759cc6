cimport cython
from make24.model.expression cimport Expr
from make24.search.kernel.modes cimport Mode
from make24.search.kernel.rebuild cimport KernelSearch

@cython.final
cdef class Search:
    cdef KernelSearch kernel
    cdef object others, fallback

    cpdef Expr next_tree(self)
    cpdef int close(self) except -1

cpdef Search start_search(list[Expr] cards, Expr goal, rules, deadline, Mode mode)
cpdef Expr first_tree(list[Expr] cards, Expr goal, rules, deadline, Mode mode)
