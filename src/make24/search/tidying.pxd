from make24.model.canonical.chains cimport grouped_left
from make24.model.canonical.packed cimport PackedTree
from make24.model.expression cimport Expr
from make24.search.engines cimport Search

cpdef Expr tidy(Expr tree, Expr form, rules)
cpdef Expr tidy_packed(PackedTree packed, Search search, rules)
