cimport cython
from make24.search.kernel.value_sets cimport ValueSets

@cython.final
cdef class Screen:
    cdef double[32][6] sizes
    cdef double slack

    cdef bint take(self, ValueSets sets) noexcept nogil
    cdef bint may_meet(self, int first, int second, int lone) noexcept nogil
