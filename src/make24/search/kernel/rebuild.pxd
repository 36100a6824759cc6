cimport cython
from make24.model.expression cimport Expr
from make24.search.kernel.splits cimport Kernel
from make24.search.kernel.value_sets cimport ValueSets

@cython.final
cdef class Tracer:
    cdef Kernel kernel
    cdef ValueSets sets
    cdef list cards
    cdef int[::1] picks, undoing, how, left, right, value, low
    cdef int leaves, nodes, hit, picked, settled
    cdef bint prune

    cdef int deal(self, list[Expr] cards, Expr target, bint whole, bint every_way) except -1
    cdef Expr next_tree(self)
    cdef int next_plan(self) except -1 nogil
    cdef bint next_picks(self) noexcept nogil
    cdef int pick(self, int value) noexcept nogil
    cdef int made(self, int value) noexcept nogil
    cdef int make(self, int way, int value) noexcept nogil
    cdef int finish(self, int way, int node) noexcept nogil
    cdef int step(self, int how, int a, int b, int value) noexcept nogil
    cdef inline bint is_repeat(self, int node) noexcept nogil
    cdef inline bint is_one(self, int node) noexcept nogil
    cdef inline bint times_one(self, int node) noexcept nogil
    cdef Expr tree(self, int node)
