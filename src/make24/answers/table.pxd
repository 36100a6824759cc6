cimport cython
from make24.answers.parse cimport parse
from make24.answers.steps cimport check_operations, place_of, said, work_out
from make24.model.expression cimport Expr, card

@cython.final
cdef class Table:
    cdef readonly list values
    cdef readonly object puzzle
    cdef readonly object choices
    cdef object rules
    cdef readonly bint ran_on

    cpdef Expr take(self, str text, bint use_all)
