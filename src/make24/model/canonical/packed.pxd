cimport cython
from make24.model.expression cimport Expr

@cython.final
cdef class PackedTree:
    cdef int[128] family, size, left, right
    cdef bint[128] inverts
    cdef long long[128] num, den
    cdef int[16] part
    cdef bint[16] is_down
    cdef char[128] letters
    cdef int nodes, parts, length, core
    cdef list cards
    cdef bint is_usual
    cdef readonly bint is_form
    cdef readonly str text

    cdef bint start(self, list[Expr] cards) except -1
    cdef bint take(self, list[Expr] cards) except -1
    cdef int join(self, int a, int b, int family, bint inverts) noexcept
    cdef bint find_core(self, int root) except -1
    cpdef Expr form(self)
    cdef Expr unpacked(self, int node)
    cdef int core_of(self, int node) noexcept
    cdef bint gather(self, int node, int family, int first, bint is_down) noexcept
    cdef inline bint insert(self, int node, int first, bint is_down) noexcept
    cdef inline int fewest_that_cancel(self, int family, int first) noexcept
    cdef inline bint cancels(self, int family, int first, int chosen) noexcept
    cdef inline bint has_up(self, int first, int chosen) noexcept
    cdef void set_aside(self, int family, int first, int chosen) noexcept
    cdef int chain(self, int family, int first, int chosen) noexcept
    cdef void write(self, int node) noexcept
    cdef inline void write_side(self, int node, bint is_bracketed) noexcept
    cdef void write_number(self, long long number) noexcept
    cdef inline void write_letter(self, int letter) noexcept
