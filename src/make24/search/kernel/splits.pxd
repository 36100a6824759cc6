cimport cython
from make24.search.kernel.value_sets cimport ValueSets

@cython.final
cdef class Kernel:
    cdef ValueSets sets
    cdef int[::1] start, end, size
    cdef unsigned long long[::1] sieve
    cdef int leaves, twins, goal, big, middle, a, b, a_end, a_start, b_end, sieve_shift
    cdef int aimed
    cdef long long patience
    cdef bint inverse, need_second, can_fold, positive, free
    cdef object rules

    cdef int obey(self, rules, deadline) except -1
    cdef void clear(self, bint whole, bint positive, bint signed_hand) noexcept nogil
    cdef void lay_out(self) noexcept nogil
    cdef int next_meeting(self) except -1 nogil
    cdef int next_split(self) except -1 nogil
    cdef int next_part(self, int whole, int part) noexcept nogil
    cdef inline int lowest(self, int part) noexcept nogil
    cdef inline int rank(self, int part) noexcept nogil
    cdef int build(self, int whole) except -1 nogil
    cdef void sift(self, int start, int end) noexcept nogil
    cdef inline unsigned long long may_hold(self, double size) noexcept nogil
    cdef int scan(self) except -1 nogil
