cimport cython
from make24.search.kernel.splits cimport Kernel

@cython.final
cdef class Prober:
    cdef Kernel kernel
    cdef long long[::1] num, den
    cdef double[::1] near
    cdef int[::1] hands
    cdef unsigned char[::1] reached
    cdef int size, cards, targets
    cdef bint whole

    cdef int reaches(self, int hand, int goal) except -1 nogil
