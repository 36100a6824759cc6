from make24.model.expression cimport Expr

cpdef Expr take_step(Expr left, str op, Expr right, rules)
cpdef Py_ssize_t place_of(Expr value, list[Expr] values) except -2
cpdef str said(Expr value)
cpdef Expr work_out(list program, rules)
cpdef int check_operations(list program, tuple[str, ...] ops) except -1
