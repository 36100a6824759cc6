from make24.expr cimport Expr, card

cpdef bint is_plain(str text) except -1
