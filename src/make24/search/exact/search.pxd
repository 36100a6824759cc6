from make24.model.expression cimport Expr
from make24.search.exact.nearby cimport may_be_worth, may_lie_in
from make24.search.exact.parts cimport Candidate, PartValues, is_repeat
from make24.model.reals.spans cimport Span, may_be_zero
