cimport cython
from make24.model.expression cimport Expr
from make24.model.canonical.chains cimport PRODUCT, SUM, add_cards, chain, flatten, insert, with_sign

@cython.final
cdef class Spares:
    cdef list ones, zeros, absorbed

    cdef bint is_empty(self) except -1
    cdef Expr put_back(self, Expr core, int sign)

cdef Spares no_spares()
