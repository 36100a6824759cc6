from make24.model.expression cimport Expr
from make24.model.canonical.chains cimport (
    PRODUCT, SUM, add_cards, chain, flatten, insert, may_cancel, picked, with_sign,
)
from make24.model.canonical.cores cimport absorbing_power, core_of
from make24.model.canonical.layouts cimport Layout, alike, is_pairs, take_small_zero
from make24.model.canonical.spares cimport no_spares

cdef list neighbours(Layout layout, bint powers)
