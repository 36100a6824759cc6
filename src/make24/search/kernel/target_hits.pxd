cimport cython
from make24.search.kernel cimport joins
from make24.search.kernel.value_sets cimport ValueSets

@cython.final
cdef class TargetHits:
    cdef ValueSets sets
    cdef int[::1] bucket_starts, columns, found
    cdef double[::1] tops, bottoms
    cdef unsigned short[::1] is_hit, rows, bit_values
    cdef int span, row_words
    cdef long long first, least, reach

    cdef new_rows(self, int count)
    cdef int sort(self, int slot, int start, int end) except -1 nogil
    cdef inline void put(self, int bucket, long long top, long long bottom) noexcept nogil
    cdef void hit_joins(self, int big, int small_start, int small_end) noexcept nogil
    cdef void hit_values(self, int slot) noexcept nogil
    cdef void hit_scaled(self, int buckets, long long p, long long q) noexcept nogil
    cdef void sweep(self, Py_ssize_t start, Py_ssize_t end, double a, double b, double c, double flip) noexcept nogil
    cdef void move_to_row(self, int row) noexcept nogil
