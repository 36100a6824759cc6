cimport cython
from make24.search.kernel cimport joins
from make24.search.kernel.modes cimport Mode
from make24.search.kernel.part_sets cimport PartSets
from make24.search.kernel.screen cimport Screen

@cython.final
cdef class Kernel(PartSets):
    cdef Screen screen
    cdef unsigned long long[::1] sieve
    cdef short[::1] following
    cdef unsigned short[::1] marks
    cdef unsigned short mark
    cdef int leaves, big, middle, a, b, a_end, a_start, b_end, sieve_shift
    cdef long long patience, pairs
    cdef bint a_is_need, b_is_need, is_marked, is_screened

    cdef void clear(self) noexcept nogil
    cdef void lay_out(self, Mode mode) noexcept nogil
    cdef int next_meeting(self) except -1 nogil
    cdef int next_split(self) except -1 nogil
    cdef inline bint is_screened_out(self) noexcept nogil
    cdef inline void follow(self) noexcept nogil
    cdef void find_following(self) noexcept nogil
    cdef void fill_sieve(self, int start, int end) noexcept nogil
    cdef void fill_marks(self, int start, int end) noexcept nogil
    cdef inline unsigned long long may_hold(self, double size, bint is_marked) noexcept nogil
    cdef int scan(self) except -1 nogil
