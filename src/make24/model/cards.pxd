cpdef object read_number(object value, str faces=*)
cpdef tuple read_hand(object numbers, str faces=*)
