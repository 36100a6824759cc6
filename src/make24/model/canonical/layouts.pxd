cimport cython
from make24.model.expression cimport Expr
from make24.model.canonical.chains cimport PRODUCT, SUM, add_cards, chain, flatten, insert, leads
from make24.model.canonical.cores cimport core_of
from make24.model.canonical.spares cimport Spares, no_spares

@cython.final
cdef class Layout:
    cdef list parts, absorbed
    cdef str text

    cdef Expr written(self, int sign)
    cdef int cards_at_work(self) except -1

cdef Expr take_small_zero(list[Expr] cards)
cdef bint is_pairs(Expr part) except -1
cdef bint alike(Expr a, Expr b) except -1
