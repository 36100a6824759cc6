from make24.model.expression cimport Expr
from make24.model.canonical.chains cimport (
    PRODUCT, SUM, add_cards, before, chain, flatten, grouped_left, in_order, insert, leads,
    may_cancel, picked, with_sign,
)
from make24.model.canonical.spares cimport Spares, no_spares

cpdef Expr tidied(Expr expr, bint keep_spares)
cdef Expr core_of(Expr expr, Spares spares)
cdef Expr signed_core(Expr expr, Spares spares)
cdef Expr absorbing_power(Expr one_or_zero, list[Expr] cards)
