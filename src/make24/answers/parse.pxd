from make24.expr cimport Expr, card
