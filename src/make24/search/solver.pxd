from make24.expr cimport Expr, card
from make24.search.chains cimport grouped_left
from make24.search.cores cimport tidied
from make24.search.forms cimport canonical
from make24.search.trees cimport Trees, trees_of
