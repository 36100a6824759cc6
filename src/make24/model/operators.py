"""The operations. Each is one row of one table, and the rest of make24 asks the row."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from make24.model import unary
from make24.model.cards import PLAIN, Number
from make24.model.errors import BadInput
from make24.model.reals import spans, values

# How tightly an operation binds. Powers group to the right, and the others to the left.
SUM, PRODUCT, POWER, CARD = 1, 2, 3, 4
MAX_IN_A_ROW = 3  # of factorials and square roots on one value; it is what keeps a search finite


class Operator(NamedTuple):
    """The fields up to `value` are enough. The rest help to compare and to find solutions."""

    symbol: str  # in ASCII, as it is printed and as it stands in `Rules.ops`
    name: str
    sign: str  # as a person writes it
    spellings: tuple[str, ...]  # other ways to type it
    latex: str  # with a place for each operand
    binding: int
    # The exact result for ints and Fractions. It raises Undefined or ZeroDivisionError for none.
    value: Callable[..., Any]
    arity: int = 2  # 0 is for a way to write cards as one numeral, whose text `value` reads

    takes_reals: bool = False  # `value` also takes irrational and vast operands
    makes_reals: bool = False
    commutes: bool = False
    # It and its inverse can be reordered and regrouped in a run, as in a+b-c = a-c+b.
    regroups: bool = False
    inverse: str | None = None  # (a op b) inverse b is a
    # For the exact search: where the result may lie, and where an operand must if that is not
    # simply where the inverse leads.
    bounds: spans.Bounds = spans.anywhere
    operand_bounds: spans.OperandBounds | None = None
    groups_itself: tuple[bool, bool] = (False, False)  # whether each side is drawn with no brackets

    # An operation on one value needs these three.
    template: str = ""  # in ASCII, with a place for the operand
    has_value: Callable[[int, int], bool] = unary.has_opposite  # for this top and bottom
    origins: Callable[[Number], list[Number]] = unary.before_opposite  # operands with this result

    @property
    def inverts(self) -> bool:
        """Whether it is the - of a sum or the / of a product."""
        return self.regroups and not self.commutes


def _numeral(text: str) -> Fraction:
    return Fraction(Decimal(text))  # Fraction alone would refuse more than 4300 digits


# fmt: off
_TABLE = (
    Operator(
        "+", "addition", "+", ("➕", "plus", "加"), "{0} + {1}", SUM, values.add,
        takes_reals=True, commutes=True, regroups=True, inverse="-", bounds=spans.add,
    ),
    Operator(
        "-", "subtraction", "-", (*"−–—‐‑➖", "minus", "减"), "{0} - {1}", SUM, values.subtract,
        takes_reals=True, regroups=True, inverse="+", bounds=spans.subtract,
    ),
    Operator(
        "*", "multiplication", "×", (*"×xх·⋅∙•∗✕✖⨯", "times", "multiplied by", "乘以", "乘"),
        r"{0} \times {1}", PRODUCT, values.multiply,
        takes_reals=True, commutes=True, regroups=True, inverse="/", bounds=spans.multiply,
    ),
    Operator(
        "/", "division", "÷", (*"÷:∶∕⁄➗", "over", "divided by", "除以"),
        r"\frac{{{0}}}{{{1}}}", PRODUCT, values.divide,
        takes_reals=True, regroups=True, inverse="*", bounds=spans.divide,
        groups_itself=(True, True),
    ),
    Operator(
        "^", "power", "^", ("**", "to the power of"), "{0}^{{{1}}}", POWER, values.power,
        takes_reals=True, makes_reals=True, inverse="^^", bounds=spans.power,
        operand_bounds=spans.power_operand, groups_itself=(False, True),
    ),
    Operator(
        "^^", "root", "^^", (), r"\sqrt[{{{1}}}]{{{0}}}", POWER, values.root,
        takes_reals=True, makes_reals=True, inverse="^", bounds=spans.root,
        operand_bounds=spans.root_operand, groups_itself=(True, True),
    ),
    Operator(
        "!", "factorial", "!", (), "{0}!", CARD, unary.factorial, arity=1, takes_reals=True,
        template="{0}!", has_value=unary.has_factorial, origins=unary.before_factorial,
        bounds=unary.factorial_bounds, operand_bounds=unary.factorial_operand,
    ),
    Operator(
        "sqrt", "square root", "√", (), r"\sqrt{{{0}}}", CARD, unary.square_root, arity=1,
        takes_reals=True, groups_itself=(True, False),
        template="sqrt({0})", has_value=unary.has_square_root, origins=unary.before_square_root,
        bounds=unary.square_root_bounds, operand_bounds=unary.square_root_operand,
    ),
    Operator(
        "neg", "leading minus", "neg", ("±",), "-{0}", SUM, unary.opposite, arity=1,
        takes_reals=True,
        template="-{0}", has_value=unary.has_opposite, origins=unary.before_opposite,
        bounds=unary.opposite_bounds, operand_bounds=unary.opposite_bounds,
    ),
    Operator("join", "joining cards", "join", (), "", CARD, _numeral, arity=0),
    Operator("point", "decimal point", "point", (), "", CARD, _numeral, arity=0),
)
# fmt: on

OPERATORS = {operator.symbol: operator for operator in _TABLE}
BINARY = {operator.symbol: operator for operator in _TABLE if operator.arity == 2}
UNARY = {operator.symbol: operator for operator in _TABLE if operator.arity == 1}
SPELLINGS = {  # of the signs that stand between two values
    spelling: operator.symbol
    for operator in BINARY.values()
    for spelling in (operator.symbol, operator.sign, *operator.spellings)
}
ADD, SUBTRACT, MULTIPLY, DIVIDE, RAISE, ROOT = "+", "-", "*", "/", "^", "^^"
FACTORIAL, SQUARE_ROOT, NEGATE, JOIN, POINT = "!", "sqrt", "neg", "join", "point"
ARITHMETIC = (ADD, SUBTRACT, MULTIPLY, DIVIDE)


@cache
def next_steps(ops: tuple[str, ...], row: tuple[str, ...]) -> tuple[str, ...]:
    """The steps on one value that a search need try, beside the first of a row of them."""
    may_negate = row[:1] != (NEGATE,)
    has_room = len(row) - row.count(NEGATE) < MAX_IN_A_ROW
    return tuple(op for op in ops if op in UNARY and (may_negate if op == NEGATE else has_room))


def read_operator(given: str) -> str:
    """The symbol of an operation, from any of its spellings or from its name."""
    spelling = given.translate(PLAIN).strip().lower()
    for operator in _TABLE:
        if spelling in (operator.symbol, operator.sign, operator.name, *operator.spellings):
            return operator.symbol
    raise BadInput("rules.unknown_operation", given=given, symbols=" ".join(OPERATORS))
