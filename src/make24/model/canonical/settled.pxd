from make24.model.expression cimport Expr
from make24.model.canonical.chains cimport PRODUCT, SUM
from make24.model.canonical.spares cimport Spares

cdef bint is_settled(Expr core, Spares spares) except -1
