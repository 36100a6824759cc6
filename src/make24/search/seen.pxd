cimport cython

@cython.final
cdef class Seen:
    cdef set texts
    cdef Py_ssize_t keys

    cpdef bint adds(self, str form) except -1
    cpdef bint adds_key(self, str key) except -1
