from make24.expr cimport Expr
from make24.search.kernel cimport Kernel
