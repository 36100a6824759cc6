from make24.expr cimport Expr, card
from make24.search.forms cimport canonical
from make24.search.trees cimport Trees, trees_of
