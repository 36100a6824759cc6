"""The six ways in which the kernel joins two values, a and b. Each is one bit of a mask.

`joins.pxd` declares the same numbers as a C enum, so that they cost nothing in a compiled loop.
"""

from collections.abc import Container

from make24.model.operators import ADD, DIVIDE, MULTIPLY, SUBTRACT

A_PLUS_B = 1
A_MINUS_B = 2
B_MINUS_A = 4
A_TIMES_B = 8
A_OVER_B = 16
B_OVER_A = 32

DIFFERENCES = A_MINUS_B | B_MINUS_A
QUOTIENTS = A_OVER_B | B_OVER_A
SUMS = A_PLUS_B | DIFFERENCES
PRODUCTS = A_TIMES_B | QUOTIENTS
B_FIRST = B_MINUS_A | B_OVER_A
ALL = SUMS | PRODUCTS

OPERATION = {
    A_PLUS_B: ADD,
    A_MINUS_B: SUBTRACT,
    B_MINUS_A: SUBTRACT,
    A_TIMES_B: MULTIPLY,
    A_OVER_B: DIVIDE,
    B_OVER_A: DIVIDE,
}
# If a is a value to be made and b a part at hand, each join gives the x that is still needed.
# Its undoing is the join of x and b that then makes a.
UNDOING = {
    A_PLUS_B: A_MINUS_B,
    A_MINUS_B: A_PLUS_B,
    B_MINUS_A: B_MINUS_A,
    A_TIMES_B: A_OVER_B,
    A_OVER_B: A_TIMES_B,
    B_OVER_A: B_OVER_A,
}


def of_values(ops: Container[str]) -> int:
    """The joins that these operations allow."""
    return sum(join for join, op in OPERATION.items() if op in ops)


def of_needs(ops: Container[str]) -> int:
    """The joins that these operations can undo."""
    return sum(join for join, undoing in UNDOING.items() if OPERATION[undoing] in ops)
