from make24.model.expression cimport Expr, card
from make24.model.reals.spans cimport Span, around, is_minute, may_be_zero, roughly, with_logs
from make24.model.reals.spans cimport log_size, minus, plus, times
from make24.search.exact.parts cimport Candidate, is_quick, span_of

cpdef bint may_be_worth(Candidate candidate, Expr target) except -1
cpdef bint may_lie_in(Candidate candidate, Span span) except -1
