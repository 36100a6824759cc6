from make24.search.kernel.modes cimport Mode
from make24.search.kernel.part_sets cimport PartSets
from make24.search.kernel.pool_sets cimport PoolSets
from make24.search.kernel.target_hits cimport TargetHits

cdef class AllTargets(PoolSets):
    cdef TargetHits hits
    cdef object rules
    cdef long long[::1] hand_numbers
    cdef bint use_all

    cdef int restart(self) except -1
    cdef int build(self, int part, int slot, double aim) except -1 nogil
    cdef int add_one_card(self, int stem) except -1 nogil
    cdef int cut_elsewhere(self, int stem) except -1 nogil
    cdef inline void hit_joins(self, int big, int small) noexcept nogil
