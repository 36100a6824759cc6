from make24.expr cimport Expr

cpdef Expr canonical(Expr expr, bint keep_spares=*)
