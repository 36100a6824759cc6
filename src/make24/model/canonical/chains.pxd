from make24.model.expression cimport Expr

cdef int SUM, PRODUCT

cdef int flatten(Expr expr, int family, list[Expr] ups, list[Expr] downs) except -1
cdef int insert(list[Expr] parts, Expr part) except -1
cdef bint before(Expr a, Expr b) except -1
cdef Expr chain(int family, list[Expr] ups, list[Expr] downs)
cdef bint leads(list[Expr] parts, list[Expr] others) except -1
cdef list[Expr] add_cards(Expr expr, list[Expr] cards)
cdef list[Expr] picked(list[Expr] parts, int chosen)
cdef bint may_cancel(int family, list[Expr] ups, list[Expr] downs, int chosen) except -1
cdef Expr with_sign(Expr form, int sign)
cpdef Expr grouped_left(Expr expr)
cdef Expr in_order(Expr expr)
