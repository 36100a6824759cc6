cimport cython
from make24.search.kernel cimport joins
from make24.search.kernel.modes cimport Mode
from make24.search.kernel.value_sets cimport ValueSets

@cython.final
cdef class Nodes:
    cdef ValueSets sets
    cdef int[::1] how, left, right, value, lowest_card
    cdef int leaves, count, regrouped
    cdef bint moves_ones, moves_zeros, has_one_solution

    cdef void start(self, int leaves, int twins, Mode mode) noexcept nogil
    cdef int add(self, int how, int a, int b, int value) noexcept nogil
    cdef bint is_needless(self, int how, int a, int b, int value) noexcept nogil
    cdef inline bint is_repeat(self, int node) noexcept nogil
    cdef inline bint is_absorbed_early(self, int product) noexcept nogil
    cdef inline int absorbed_card(self, int product) noexcept nogil
    cdef inline bint ends_in_one(self, int node) noexcept nogil
    cdef inline bint is_one_of(self, int node, int hows) noexcept nogil
    cdef inline bint is_one(self, int leaf) noexcept nogil
    cdef inline bint is_zero(self, int node) noexcept nogil
