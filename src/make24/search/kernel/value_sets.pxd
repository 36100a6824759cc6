cimport cython
from make24.search.kernel cimport joins
from make24.search.kernel.modes cimport Mode

@cython.final
cdef class ValueSets:
    cdef long long[::1] num, den
    cdef double[::1] near
    cdef int[::1] way, left, right, other, slots
    cdef short[::1] how
    cdef int count, ways, hits, room, start, bits, value_joins, need_joins
    cdef int lookup_start, lookup_end, lookup_bits
    cdef long long least, most, work, next_tick
    cdef bint rules_whole, rules_positive, can_drop_negatives
    cdef bint whole, every_way, regroups, overflowed, has_aim
    cdef double aim, gap
    cdef object rules, deadline

    cdef int obey(self, rules, deadline) except -1
    cdef void set_mode(self, Mode mode, bint has_negative) noexcept nogil
    cdef inline bint is_step(self, long long num, long long den) noexcept nogil
    cdef void drop_from(self, int index) noexcept nogil
    cdef int add_leaf(self, long long num, long long den, double near) noexcept nogil
    cdef int begin(self, long long pairs, double aim) except -1 nogil
    cdef void keep_within(self, double bound) noexcept nogil
    cdef int join(self, int a_start, int a_end, int b_start, int b_end, bint a_is_need) except -1 nogil
    cdef int fresh_joins(self, int b) noexcept nogil
    cdef void to_lowest_terms(self, int start, int end) noexcept nogil
    cdef void look_in(self, int start, int end) noexcept nogil
    cdef int match(self, int a, int b, int wanted, bint a_is_need) except -1 nogil
    cdef int spend(self, long long work) except -1 nogil
    cdef inline int pair(self, int a, int b, int wanted, bint a_is_need, bint keep) except -1 nogil
    cdef int wide_pair(self, int a, int b, int wanted, bint keep) except -1 nogil
    cdef int wide_joins(self, int a, int b, int wanted, bint keep) except -1
    cdef int wide_offer(self, num, den, int a, int b, int how, bint keep) except -1
    cdef inline void offer(self, long long num, long long den, int a, int b, int how, bint keep) noexcept nogil
    cdef inline void store(self, long long num, long long den, double near, int a, int b, int how) noexcept nogil
    cdef inline void look_up(self, long long num, long long den, double near, int a, int b, int how) noexcept nogil
    cdef bint closes_in(self, double near) noexcept nogil
    cdef bint is_far(self, double near) noexcept nogil
    cdef inline int find(self, long long num, long long den, double near, int table, int bits) noexcept nogil
    cdef void fill(self, int start, int end, int table, int bits) noexcept nogil
    cdef int make_room(self, int bits) except -1 nogil
    cdef int grow(self, int bits) except -1
    cdef inline int add_joins(self, int a, int b, int wanted, bint a_is_need) except -1 nogil
