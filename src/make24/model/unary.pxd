from make24.model.reals.spans cimport Span
