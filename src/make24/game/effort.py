# cython: language_level=3, cdivision=True
# Compiled because a deal weighs every step of every path to find each puzzle's easiest.
"""The one order of ease: how much work a solution is for someone who is learning.

It is set by judgement, in integers, so that every platform agrees. How long practised players take
is another matter, which `difficulty` models.
"""

from __future__ import annotations

from make24.model.canonical.runs import left_to_right
from make24.model.expression import Expr
from make24.model.operators import OPERATORS, PRODUCT, ROOT, SUM
from make24.model.rules import Rules

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

# The effort of each kind of step.
_AT_SIGHT = cython.declare(cython.int, 2)  # with 0 or 1, or a number less or over itself
_ADDING = cython.declare(cython.int, 3)
_TIMES_TABLE = cython.declare(cython.int, 4)
_EXTRA_OPERATION = cython.declare(cython.int, 15)
_WITH_FRACTIONS = cython.declare(cython.int, 10)
_UNWRITABLE = cython.declare(cython.int, 200)  # an irrational or vast value

# What makes a step harder.
_MORE_THAN_A_SUM = cython.declare(cython.int, 8)  # once, since + and − alone are tried first
_TAKING_AWAY = cython.declare(cython.int, 1)
_DIVIDING = cython.declare(cython.int, 2)
_CARRY = cython.declare(cython.int, 1)
_SUM_DIGIT = cython.declare(cython.int, 1)  # each further digit of the smaller number
_PRODUCT_DIGIT = cython.declare(cython.int, 4)  # each further pair of digits to multiply
_BRACKETS = cython.declare(cython.int, 2)
_NEEDLESS_BRACKETS = cython.declare(cython.int, 5)  # around part of a run, as in 9-(4+1)
_PRODUCT_LAST = cython.declare(cython.int, 1)  # 8×2+7+1 is read as it is worked, unlike 7+1+8×2
_ADDING_BACK = cython.declare(cython.int, 1)  # people add up first, and then take away
_DIVIDING_LATE = cython.declare(cython.int, 1)  # but they divide first, and then multiply
_NEGATIVE = cython.declare(cython.int, 12)
_FRACTION = cython.declare(cython.int, 15)
_HALF_DOUBLING = cython.declare(cython.int, 2)  # of a value that is past the familiar ones

_FAMILIAR_BITS = cython.declare(cython.int, 5)  # up to 31
_TABLES_END = cython.declare(cython.int, 12)
_LARGEST = cython.declare(cython.longlong, 10**9)  # its square fits a word
_SUM = cython.declare(cython.int, SUM)
_PRODUCT = cython.declare(cython.int, PRODUCT)
_COMMUTING = cython.declare(set[str], {op for op, row in OPERATORS.items() if row.commutes})

Rank = tuple[int, bool, int, int]


def easiest_key(tree: Expr) -> tuple[Rank, list[float], str]:
    """The key that sorts solutions, easiest first. The tree is one that has been `arranged`."""
    return rank(tree), _larger_first(tree), tree.infix()


def easiest_of(trees: list[Expr], rules: Rules) -> Expr | None:
    """The first of them in the order of ease, arranged. Only those that tie are written out."""
    if len(trees) == 1:
        return arranged(trees[0], rules)
    ranks = [rank(tree) for tree in trees]
    least = min(ranks, default=None)
    tied = [arranged(trees[at], rules) for at in range(len(trees)) if ranks[at] == least]
    return tied[0] if len(tied) == 1 else min(tied, key=easiest_key, default=None)


@cython.ccall
def arranged(tree: Expr, rules: Rules) -> Expr:
    """The same steps, with the two sides of each sum and product in the order a person writes."""
    return left_to_right(tree, rules) if rules.ordered else _arranged(tree)


@cython.cfunc
def _arranged(tree: Expr) -> Expr:
    if not tree.op:
        return tree
    left: Expr = _arranged(tree.left)
    if tree.right is None:
        return tree if left is tree.left else left.apply(tree.op)
    right: Expr = _arranged(tree.right)
    if tree.op in _COMMUTING and _leads(right, left, tree):
        left, right = right, left
    return tree if left is tree.left and right is tree.right else left.join(tree.op, right)


@cython.cfunc
def _leads(side: Expr, other: Expr, step: Expr) -> cython.bint:
    """The side that goes first saves brackets, is no root, is the longer or is the larger."""
    if (side.binding == step.binding) != (other.binding == step.binding):
        return side.binding == step.binding
    if (side.op == ROOT) != (other.op == ROOT):
        return other.op == ROOT
    if side.size != other.size:
        return side.size > other.size
    return side.near > other.near if side.near != other.near else side.infix() > other.infix()


@cython.ccall
def rank(tree: Expr) -> Rank:
    """The fewest extra operations, then whole steps, then the fewest cards, then the least effort.

    It is the same whichever way round the sums and products are written.
    """
    effort: cython.int = _effort(tree) + (0 if _is_sum(tree) else _MORE_THAN_A_SUM)
    return _extras(tree), not tree.whole_steps, tree.size, effort


@cython.cfunc
def _is_sum(tree: Expr) -> cython.bint:
    return not tree.op or (tree.family == _SUM and _is_sum(tree.left) and _is_sum(tree.right))


@cython.cfunc
def _larger_first(tree: Expr) -> list[float]:
    if tree.right is None:
        return _larger_first(tree.left) if tree.op else [-tree.near]
    return _larger_first(tree.left) + _larger_first(tree.right)


@cython.cfunc
def _extras(tree: Expr) -> cython.int:
    """Among powers and roots alone, effort decides how many are worth having."""
    extras: cython.int = tree.extras()
    return min(extras, 1) if tree.lawful else extras


@cython.cfunc
def _effort(step: Expr) -> cython.int:
    if step.right is None:
        return _effort(step.left) + _EXTRA_OPERATION + _holding(step) if step.op else 0
    earlier: cython.int = _effort(step.left) + _effort(step.right)
    return earlier + _working(step) + _holding(step) + _reading(step)


@cython.cfunc
def _working(step: Expr) -> cython.int:
    """The effort of the arithmetic."""
    if not (step.family and step.den and step.left.den and step.right.den):
        return _EXTRA_OPERATION
    a: cython.longlong = _numerator(step.left)
    b: cython.longlong = _numerator(step.right)
    if step.inverts and step.left.same_value(step.right):
        return _AT_SIGHT
    if step.left.den != 1 or step.right.den != 1:
        return _WITH_FRACTIONS
    if step.family == _SUM:
        if not step.inverts:
            return _adding(a, b, a % 10 + b % 10 > 10)
        return _adding(a, b, a % 10 < b % 10) + _TAKING_AWAY
    if not step.inverts:
        return _multiplying(a, b)
    if step.den != 1:
        return _DIVIDING  # the fraction is only written down
    return _multiplying(b, _numerator(step)) + _DIVIDING


@cython.cfunc
def _adding(a: cython.longlong, b: cython.longlong, carries: cython.bint) -> cython.int:
    if min(a, b) <= 1:
        return _AT_SIGHT
    return _ADDING + _SUM_DIGIT * (_digits(min(a, b)) - 1) + (_CARRY if carries else 0)


@cython.cfunc
def _multiplying(a: cython.longlong, b: cython.longlong) -> cython.int:
    if min(a, b) <= 1:
        return _AT_SIGHT
    if max(a, b) <= _TABLES_END:
        return _TIMES_TABLE
    return _TIMES_TABLE + _CARRY + _PRODUCT_DIGIT * (_digits(a) * _digits(b) - 1)


@cython.cfunc
def _holding(step: Expr) -> cython.int:
    """The effort of keeping its value in mind."""
    if not step.den:
        return _UNWRITABLE
    size: cython.longlong = _numerator(step)
    effort: cython.int = _NEGATIVE if step.sign < 0 else 0
    if step.den != 1:
        denominator: cython.longlong = min(step.den, _LARGEST)
        effort += _FRACTION + _bits(denominator)
    return effort + _HALF_DOUBLING * max(0, _bits(size * size) - 2 * _FAMILIAR_BITS)


@cython.cfunc
def _reading(step: Expr) -> cython.int:
    """The effort of following it, once it is arranged."""
    left: Expr = step.left
    right: Expr = step.right
    looser: cython.int = (left.binding < step.binding) + (right.binding < step.binding)
    effort: cython.int = _BRACKETS * looser
    if right.binding == step.binding and (step.inverts or left.binding == step.binding):
        effort += _NEEDLESS_BRACKETS
    if step.family == _SUM and not step.inverts:
        if min(left.binding, right.binding) == _SUM and min(left.size, right.size) > 1:
            effort += _PRODUCT_LAST
        if (left.family == _SUM and left.inverts) or (right.family == _SUM and right.inverts):
            effort += _ADDING_BACK
    elif step.family == _PRODUCT and step.inverts and left.family == _PRODUCT and not left.inverts:
        effort += _DIVIDING_LATE
    return effort


@cython.cfunc
def _numerator(value: Expr) -> cython.longlong:
    """Without its sign. All past the largest count alike."""
    return abs(value.top) if value.small else min(abs(value.num), _LARGEST)


@cython.cfunc
def _digits(number: cython.longlong) -> cython.int:
    """Zeros are no work, so they do not count."""
    count: cython.int = 0
    while number:
        count += number % 10 != 0
        number //= 10
    return count


@cython.cfunc
def _bits(number: cython.longlong) -> cython.int:
    count: cython.int = 0
    while number:
        count += 1
        number >>= 1
    return count
