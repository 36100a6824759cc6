from make24.expr cimport Expr
from make24.search.chains cimport PRODUCT, SUM
from make24.search.spares cimport Spares

cdef bint is_settled(Expr core, Spares spares) except -1
