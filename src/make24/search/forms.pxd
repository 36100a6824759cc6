from make24.expr cimport Expr
from make24.search.cores cimport core_of, signed_core, tidied
from make24.search.layouts cimport Layout
from make24.search.settled cimport is_settled
from make24.search.spares cimport Spares, no_spares
from make24.search.trades cimport neighbours

cpdef Expr canonical(Expr expr, bint keep_spares=*)
