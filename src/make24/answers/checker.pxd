from make24.answers.parse cimport is_plain
from make24.answers.rounds cimport judge_rounds
