# cython: language_level=3
# Compiled because it calls the other parts of the canonical form, which are.
"""The form of an expression with steps whose laws the rest of this package does not know.

Each numeral, factorial and square root is put in its own form, and is then hidden behind a stand-in
that passes for a card. Its spare parts are moved out of it first. Minus signs move outward too, and
one is left only where no difference can be turned round instead.
"""

from __future__ import annotations

from collections.abc import Callable

from make24.model.errors import Undecided, Undefined
from make24.model.expression import Expr, card, stand_in
from make24.model.operators import ADD, BINARY, FACTORIAL, NEGATE, SUBTRACT, SUM

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if not cython.compiled:
    from make24.model.canonical.chains import add_cards, in_order, insert
    from make24.model.canonical.cores import absorbing_power, core_of, signed_core
    from make24.model.canonical.spares import Spares, no_spares

LawfulForm = Callable[[Expr, bool], Expr]


def reformed(expr: Expr, keep_spares: bool, lawful_form: LawfulForm) -> Expr:
    """`lawful_form` gives the form of an expression of sums, products and powers."""
    try:
        return _Reformer(keep_spares, lawful_form).form(expr)
    except (Undefined, Undecided):  # regrouping can lead to a step that cannot be taken
        return in_order(expr)


class _Reformer:
    def __init__(self, keep_spares: bool, lawful_form: LawfulForm) -> None:
        self.keep_spares, self.lawful_form = keep_spares, lawful_form

    def form(self, expr: Expr) -> Expr:
        return self.finished(self.signed(expr))

    def finished(self, tree: Expr) -> Expr:
        """The form of a lawful tree, with what its stand-ins hide brought back."""
        tree = self.lawful_form(tree, self.keep_spares)
        while (plainer := self.with_plain_spares(tree)) is not None:
            tree = self.lawful_form(plainer, self.keep_spares)
        return _shown(tree)

    def signed(self, expr: Expr) -> Expr:
        """A lawful tree with the expression's value."""
        tree: Expr = self.unsigned(expr)
        if tree.sign == expr.sign:
            return tree
        spares: Spares = no_spares()
        turned = spares.put_back(core_of(tree, spares), expr.sign)
        return self.applied(NEGATE, tree) if turned is None else turned

    def unsigned(self, expr: Expr) -> Expr:
        """A lawful tree with the expression's value, or with the opposite one."""
        if expr.lawful:
            return expr
        if not expr.op:
            is_idle = expr.size == 1 and not expr.sign  # .0 is 0
            return expr.run[0] if is_idle else stand_in(expr)
        if expr.right is None:
            if expr.op == NEGATE or expr.same_value(expr.left):  # as in 2! and sqrt(1)
                return self.unsigned(expr.left)
            return self.applied(expr.op, self.signed(expr.left))
        if BINARY[expr.op].makes_reals:
            return self.power(expr)
        if not expr.family:
            return stand_in(in_order(self.form(expr.left).join(expr.op, self.form(expr.right))))
        left: Expr = self.unsigned(expr.left)
        right: Expr = self.unsigned(expr.right)
        if expr.family == SUM and (left.sign == expr.left.sign) != (right.sign == expr.right.sign):
            return left.join(ADD if expr.inverts else SUBTRACT, right)
        return left.join(expr.op, right)

    def power(self, expr: Expr) -> Expr:
        if not expr.right.sign:
            return absorbing_power(self.signed(expr.right), _plain_cards([expr.left]))
        base: Expr = self.signed(expr.left) if expr.left.sign > 0 else self.unsigned(expr.left)
        if base.is_one():
            return absorbing_power(base, _plain_cards([expr.right]))
        return base.join(expr.op, self.signed(expr.right))

    def applied(self, op: str, operand: Expr) -> Expr:
        """A step on one value as a stand-in, with the operand's spare parts around it."""
        spares: Spares = no_spares()
        core: Expr = signed_core(operand, spares)
        if not core.sign and spares.absorbed:  # nothing outside could absorb them
            return stand_in(self.finished(operand).apply(op))
        step: Expr = stand_in(self.finished(core).apply(op))
        tree = spares.put_back(step, step.sign) if self.keep_spares else step
        return stand_in(self.finished(operand).apply(op)) if tree is None else tree

    def with_plain_spares(self, tree: Expr) -> Expr | None:
        """The tree without extras that only cancel or are absorbed. None if it has none."""
        part: Expr
        spares: Spares = no_spares()
        core: Expr = core_of(tree, spares)
        twins = [zero for zero in [core, *spares.zeros] if _are_hidden_twins(zero)]
        ones = [part for part in spares.ones if not part.op and _shown(part).op == FACTORIAL]
        if not (twins or ones or any([part.run for part in spares.absorbed])):
            return None
        spares.absorbed = _plain_cards(spares.absorbed)
        spares.ones = [part for part in spares.ones if part not in ones]
        spares.zeros = [part for part in spares.zeros if part not in twins]
        pairs = [part.join(SUBTRACT, part) for part in _plain_cards([part.left for part in twins])]
        if core in twins:
            core = pairs.pop(0)
        for part in pairs + [self.signed(_shown(part).left) for part in ones]:  # x*0! is x+0
            insert(spares.zeros, part)
        return spares.put_back(core, tree.sign)


@cython.cfunc
def _are_hidden_twins(zero: Expr) -> cython.bint:
    if zero.op != SUBTRACT or zero.left.op or not zero.left.run:
        return False
    return zero.left == zero.right


@cython.cfunc
def _shown(tree: Expr) -> Expr:
    """With each stand-in swapped for what it hides."""
    if not tree.op:
        return tree.run[0] if tree.run else tree
    return _shown(tree.left).join(tree.op, _shown(tree.right))


def _plain_cards(parts: list[Expr]) -> list[Expr]:
    """The cards that some expressions or stand-ins are made of, sorted."""
    cards: list[Expr] = []
    for part in parts:
        for number in part.cards():
            add_cards(card(number), cards)
    return cards
