cimport cython
from make24.search.kernel.splits cimport Kernel
from make24.search.kernel.value_sets cimport ValueSets

@cython.final
cdef class Marker:
    cdef Kernel kernel
    cdef ValueSets sets
    cdef object job
    cdef long long[::1] ways, offsets, ranks
    cdef int[::1] copies, hand, start, end, edges, columns, stems, found
    cdef double[::1] tops, bottoms
    cdef unsigned short[::1] hits, rows, powers
    cdef int size, cards, stem_slot, span, width
    cdef long long first, least, reach
    cdef bint subsets

    cdef int restart(self) except -1
    cdef int mark_stem(self, int stem, int row) except -1 nogil
    cdef bint take(self, int stem, int card) noexcept nogil
    cdef long long rank(self, int part) noexcept nogil
    cdef int kept(self, int part) except -1 nogil
    cdef int build(self, int whole, int slot) except -1 nogil
    cdef int file(self, int slot) except -1 nogil
    cdef void mark_joins(self, int big, int small) noexcept nogil
    cdef void mark_scaled(self, int edge, long long p, long long q) noexcept nogil
    cdef void mark_values(self, int slot) noexcept nogil
    cdef void sweep(self, Py_ssize_t start, Py_ssize_t end, double a, double b, double c, double flip) noexcept nogil
    cdef void pack(self, int row) noexcept nogil
