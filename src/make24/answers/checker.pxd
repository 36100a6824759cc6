from make24.answers.parse cimport is_plain
