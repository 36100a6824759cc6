from make24.search.kernel.value_sets cimport ValueSets

cdef class PartSets:
    cdef ValueSets sets
    cdef int[::1] start, end, size
    cdef int twins, goal

    cdef int slot(self, int part) noexcept nogil
    cdef inline int built(self, int part) except -1 nogil
    cdef int build(self, int part, int slot, double aim) except -1 nogil
    cdef double size_bound(self, int cards) noexcept nogil
    cdef inline int next_side(self, int part, int side) noexcept nogil
    cdef inline bint outranks(self, int part, int other) noexcept nogil
    cdef inline int leftmost(self, int part) noexcept nogil
