from make24.model.expression cimport Expr
from make24.search.extended.tables cimport Table, Tables
