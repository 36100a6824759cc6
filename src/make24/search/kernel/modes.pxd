cimport cython

@cython.final
cdef class Mode:
    cdef readonly bint whole, hurried, every_way, skips_repeats, natural_cards
