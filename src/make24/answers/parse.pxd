from make24.model.expression cimport Expr, card

cpdef bint is_plain(str text) except -1
