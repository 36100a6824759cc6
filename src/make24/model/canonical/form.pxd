from make24.model.expression cimport Expr
from make24.model.canonical.chains cimport in_order
from make24.model.canonical.cores cimport core_of, signed_core, tidied
from make24.model.canonical.layouts cimport Layout
from make24.model.canonical.settled cimport is_settled
from make24.model.canonical.spares cimport Spares, no_spares
from make24.model.canonical.trades cimport neighbours

cpdef Expr canonical(Expr expr, bint keep_spares=*)
