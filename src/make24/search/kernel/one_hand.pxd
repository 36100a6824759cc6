cimport cython
from make24.model.expression cimport Expr
from make24.search.kernel cimport joins
from make24.search.kernel.modes cimport Mode
from make24.search.kernel.part_sets cimport PartSets

@cython.final
cdef class OneHand(PartSets):
    cdef list cards
    cdef dict trees
    cdef double low, high

    cdef int join_sides(self, int big, int small) except -1 nogil
    cdef inline int promising(self, double x, double y) noexcept nogil
    cdef inline bint may_be_wanted(self, double value, double size) noexcept nogil
    cdef Expr tree(self, int index)
    cdef Expr joined(self, int way)
