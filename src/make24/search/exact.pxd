from make24.expr cimport Expr
from make24.search.shelves cimport Shelf, Sketch
from make24.search.spans cimport Span
