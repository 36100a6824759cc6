cimport cython
from make24.search.kernel.modes cimport Mode
from make24.search.kernel.splits cimport Kernel

@cython.final
cdef class EachTarget:
    cdef Kernel kernel
    cdef object pool
    cdef long long[::1] num, den
    cdef double[::1] near
    cdef int[::1] places
    cdef unsigned char[::1] cells
    cdef int size, cards, targets

    cdef inline void add_leaf(self, int number) noexcept nogil
