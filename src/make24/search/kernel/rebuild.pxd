cimport cython
from make24.model.canonical.packed cimport PackedTree
from make24.model.expression cimport Expr
from make24.search.kernel cimport joins
from make24.search.kernel.modes cimport Mode
from make24.search.kernel.nodes cimport Nodes
from make24.search.kernel.splits cimport Kernel
from make24.search.kernel.value_sets cimport ValueSets

@cython.final
cdef class KernelSearch:
    cdef Kernel kernel
    cdef ValueSets sets
    cdef PackedTree packed
    cdef Nodes nodes
    cdef list cards
    cdef int[::1] picks, undoing
    cdef int leaves, root, hits, hit, picked, settled

    cpdef int start(self, list[Expr] cards, Expr target, rules, deadline, Mode mode) except -1
    cpdef bint advance(self) except -1
    cpdef Expr solution(self)
    cpdef PackedTree packed_solution(self)
    cpdef long long work(self) noexcept
    cpdef bint overflowed(self) noexcept
    cpdef bint is_large(self) noexcept
    cdef int next_root(self) except -1 nogil
    cdef bint next_picks(self) noexcept nogil
    cdef int pick(self, int value) noexcept nogil
    cdef int node_for(self, int value) noexcept nogil
    cdef int node_by(self, int way, int value) noexcept nogil
    cdef int finish(self, int way, int node) noexcept nogil
    cdef inline int step(self, int how, int node, int b, int value) noexcept nogil
    cdef Expr tree(self, int node)
    cdef int pack(self, int node) noexcept
