from make24.answers.steps cimport place_of, said
from make24.answers.table cimport Table
from make24.model.expression cimport Expr, card

cpdef object judge_rounds(list[str] rounds, puzzle, str answer)
