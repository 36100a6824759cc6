from make24.expr cimport Expr
from make24.search.chains cimport (
    PRODUCT, SUM, add_cards, chain, flatten, insert, may_cancel, picked, with_sign,
)
from make24.search.cores cimport absorbing_power, core_of
from make24.search.layouts cimport Layout, alike, is_pairs, take_small_zero
from make24.search.spares cimport no_spares

cdef list neighbours(Layout layout, bint powers)
