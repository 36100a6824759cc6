"""Numbers and expressions as a person writes them, as figures of size 1.

Division is always ÷, so a stacked fraction is always one number. Whatever needs no stacking or
raising stays one text, which can be searched and copied.
"""

from itertools import groupby

from make24.game.drawing import MINUS, sign_of
from make24.model.cards import Number, number_text
from make24.model.expression import Expr
from make24.model.notation import drawn_brackets, is_numeral, value_text
from make24.model.operators import FACTORIAL, RAISE, ROOT, SQUARE_ROOT
from make24.worksheet.shapes import CENTRE, Figure, Line, beside, lettering, rule, stacked

Parts = list[str | Figure]

_SMALL = 0.72  # of a raised number, and of each half of a fraction
_AXIS = 0.31  # the height of a minus sign, and so of a fraction's bar
_RISE = 0.42  # of a raised number
_CLEARANCE = 0.12
_LONG = 10**24  # a longer value is shown as it was made


def number(value: Number, before: str = "", *, bold: bool = False) -> Figure:
    return _figure([before, *_number(value, bold=bold)], bold=bold)


def equation(solution: Expr, target: Number, *, bold: bool = False) -> Figure:
    return _figure([*_tree(solution, bold=bold), " = ", *_number(target, bold=bold)], bold=bold)


def steps(solution: Expr) -> list[Figure]:
    """One for each step, such as 2 × 12 = 24."""
    return [_figure(_step(step)) for step in solution.steps()]


def _step(step: Expr) -> Parts:
    left = _operand(step.left)
    is_plain_base = _is_short(step.left) and step.left.den == 1
    if step.op == RAISE and not is_plain_base and left[0] != "(":
        left = _bracketed(left)
    result = _value(step)
    working = (
        _unary(step.op, left)
        if step.right is None
        else _joined(left, step.op, _operand(step.right))
    )
    return working + ([" = ", *result] if result else [])


def _operand(side: Expr) -> Parts:
    if parts := _value(side):
        return _bracketed(parts) if side.sign < 0 else parts
    return _bracketed(_tree(side))


def _value(expr: Expr) -> Parts:
    """Nothing, if it can be written neither in full nor by its first digits."""
    if is_numeral(expr):
        return [str(expr)]
    if _is_short(expr):
        return _number(expr.rational)
    if not expr.den and (digits := value_text(expr)).endswith("…"):
        return [MINUS + digits[1:] if expr.sign < 0 else digits]
    return []


def _is_short(expr: Expr) -> bool:
    return not expr.op or (expr.den > 0 and max(abs(expr.num), expr.den) < _LONG)


def _tree(expr: Expr, *, bold: bool = False) -> Parts:
    if is_numeral(expr):
        return [str(expr)]
    if not expr.op:
        parts = _number(expr.rational, bold=bold)
        return _bracketed(parts) if expr.sign < 0 else parts
    left = _tree(expr.left, bold=bold)
    before, after = expr.bracketed()
    if expr.right is None:
        is_bare = expr.op == SQUARE_ROOT or not before
        return _unary(expr.op, left if is_bare else _bracketed(left), bold=bold)
    right = _tree(expr.right, bold=bold)
    if expr.op == ROOT:
        before = after = False
    elif expr.op == RAISE:
        is_fraction_card = not expr.left.op and expr.left.den > 1 and expr.left.sign > 0
        before, after = drawn_brackets(expr)[0] or (is_fraction_card and not expr.left.run), False
    left, right = _bracketed(left) if before else left, _bracketed(right) if after else right
    return _joined(left, expr.op, right, bold=bold)


def _unary(op: str, operand: Parts, *, bold: bool = False) -> Parts:
    if op == SQUARE_ROOT:
        return [" ", _radical(_figure(operand, bold=bold))]  # the space makes room for its tick
    return [*operand, sign_of(op)] if op == FACTORIAL else [sign_of(op), *operand]


def _joined(left: Parts, op: str, right: Parts, *, bold: bool = False) -> Parts:
    if op not in (RAISE, ROOT):
        return [*left, f" {sign_of(op)} ", *right]
    small = _figure(right, bold=bold).scaled(_SMALL)
    raised = small.raised(_RISE + small.below - _CLEARANCE)
    return [*left, raised] if op == RAISE else [raised, _radical(_figure(left, bold=bold))]


def _radical(inner: Figure) -> Figure:
    """The root sign, whose tick reaches back under the raised number before it."""
    top, start = -inner.above - _CLEARANCE, 0.4
    end = start + inner.width + _CLEARANCE
    sign = Line(((-0.22, -0.22), (-0.08, -0.3), (0.1, inner.below), (0.33, top), (end, top)))
    return Figure(end, _CLEARANCE - top, inner.below, [sign, *inner.at(start, 0)])


def _number(value: Number, *, bold: bool = False) -> Parts:
    sign, top = MINUS if value < 0 else "", number_text(abs(value.numerator))
    if value.denominator == 1:
        return [sign + top]
    halves = [
        lettering(half, CENTRE, bold=bold).scaled(_SMALL)
        for half in (top, number_text(value.denominator))
    ]
    both = stacked(halves, _CLEARANCE, CENTRE).raised(_AXIS + halves[0].below + _CLEARANCE / 2)
    width = both.width + 2 * _CLEARANCE
    bar = rule(_CLEARANCE / 2, width - _CLEARANCE / 2, -_AXIS)
    return [sign, Figure(width, both.above, both.below, [*both.at(_CLEARANCE, 0), bar])]


def _bracketed(parts: Parts) -> Parts:
    return ["(", *parts, ")"]


def _figure(parts: Parts, *, bold: bool = False) -> Figure:
    figures = []
    for is_text, run in groupby(filter(None, parts), lambda part: isinstance(part, str)):
        if is_text:
            figures.append(lettering("".join(map(str, run)), bold=bold))
        else:
            figures += [part for part in run if isinstance(part, Figure)]
    return beside(figures)
