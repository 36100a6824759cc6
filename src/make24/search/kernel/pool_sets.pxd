from make24.search.kernel.part_sets cimport PartSets

cdef class PoolSets(PartSets):
    cdef object pool
    cdef long long[::1] hands_from, first_slot
    cdef int[::1] copies, hand, stems
    cdef int hand_size, cards, stem_slot

    cdef int restart(self) except -1
    cdef bint take(self, int stem, int card) noexcept nogil
    cdef int slot(self, int part) noexcept nogil
    cdef inline long long number(self, int part) noexcept nogil
