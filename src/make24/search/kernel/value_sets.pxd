cimport cython
from make24.model.expression cimport Expr

@cython.final
cdef class ValueSets:
    cdef long long[::1] num, den
    cdef double[::1] near
    cdef int[::1] way, left, right, other, slots
    cdef short[::1] how
    cdef int count, ways, hits, room, start, bits, joins, inverse_joins
    cdef int lookup_start, lookup_end, lookup_bits
    cdef long long least, work, next_tick
    cdef bint whole, every_way, regroup, overflowed
    cdef double aim, gap
    cdef object deadline

    cdef int obey(self, rules) except -1
    cdef void clear(self, bint whole, long long least) noexcept nogil
    cdef int leaf(self, long long num, long long den, double near) noexcept nogil
    cdef int begin(self, long long pairs) except -1 nogil
    cdef int join(self, int a_start, int a_end, int b_start, int b_end, bint inverse) except -1 nogil
    cdef int fresh_joins(self, int b) noexcept nogil
    cdef int look_in(self, int start, int end) noexcept nogil
    cdef int match(self, int a, int b, bint inverse, int joins) except -1 nogil
    cdef int spend(self, long long work) except -1 nogil
    cdef inline int pair(self, int a, int b, bint inverse, int joins, bint keep) except -1 nogil
    cdef int wide_pair(self, int a, int b, int joins, bint keep) except -1 nogil
    cdef int wide_join(self, int a, int b, int how, bint keep) except -1
    cdef inline void offer(self, long long num, long long den, int a, int b, int how, bint keep) noexcept nogil
    cdef inline void take(self, long long num, long long den, double near, int a, int b, int how, bint keep) noexcept nogil
    cdef bint is_far(self, double near) noexcept nogil
    cdef inline int find(self, long long num, long long den, double near, int table, int bits) noexcept nogil
    cdef void fill(self, int start, int end, int table, int bits) noexcept nogil
    cdef int make_room(self, int bits) except -1 nogil
    cdef int grow(self, int bits) except -1
    cdef Expr value(self, int index)
