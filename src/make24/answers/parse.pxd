from make24.model.expression cimport Expr, card

cpdef bint is_plain(str text) except -1
cpdef list parse(str text, list[Expr] known, puzzle)
