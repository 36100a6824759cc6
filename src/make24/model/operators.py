"""The operations. Each is one row of one table, and the rest of make24 asks the row."""

from collections.abc import Callable
from typing import Any, NamedTuple

from make24.model.cards import PLAIN
from make24.model.errors import BadInput
from make24.model.reals import spans, values

# How tightly an operation binds. Powers group to the right, and the others to the left.
SUM, PRODUCT, POWER, CARD = 1, 2, 3, 4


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
    arity: int = 2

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

    @property
    def inverts(self) -> bool:
        """Whether it is the - of a sum or the / of a product."""
        return self.regroups and not self.commutes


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
)
# fmt: on

OPERATORS = {operator.symbol: operator for operator in _TABLE}
SPELLINGS = {
    spelling: operator.symbol
    for operator in _TABLE
    for spelling in (operator.symbol, operator.sign, *operator.spellings)
}
ADD, SUBTRACT, MULTIPLY, DIVIDE, RAISE, ROOT = "+", "-", "*", "/", "^", "^^"
ARITHMETIC = (ADD, SUBTRACT, MULTIPLY, DIVIDE)


def read_operator(given: str) -> str:
    """The symbol of an operation, from any of its spellings or from its name."""
    spelling = given.translate(PLAIN).strip().lower()
    for operator in _TABLE:
        if SPELLINGS.get(spelling) == operator.symbol or spelling == operator.name:
            return operator.symbol
    raise BadInput("rules.unknown_operation", given=given, symbols=" ".join(OPERATORS))
