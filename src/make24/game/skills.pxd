from make24.model.expression cimport Expr
