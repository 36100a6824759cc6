"""A run of sums or of products as its terms, in the order that they are written."""

from make24.model.errors import Undecided, Undefined
from make24.model.expression import Expr
from make24.model.operators import OPERATORS
from make24.model.rules import Rules

# The operation of a run of sums or of products, by the family and whether it is the inverse.
RUN_OPS = {(row.binding, row.inverts): op for op, row in OPERATORS.items() if row.regroups}

Term = tuple[Expr, bool]  # a part of a run, and whether it is taken away or divided by


def terms_of(tree: Expr, family: int, *, inverse: bool = False) -> list[Term]:
    if tree.family != family:
        return [(tree, inverse)]
    left = terms_of(tree.left, family, inverse=inverse)
    return left + terms_of(tree.right, family, inverse=inverse != tree.inverts)


def left_to_right(tree: Expr, rules: Rules) -> Expr:
    """The same cards in the same order, with no brackets within a run if that spoils nothing."""
    if not tree.family:
        return tree.with_operands(*[left_to_right(side, rules) for side in tree.operands])
    (run, _), *terms = terms_of(tree, tree.family)
    try:
        run = left_to_right(run, rules)
        for part, inverse in terms:
            run = run.join(RUN_OPS[tree.family, inverse], left_to_right(part, rules))
        return run if run.obeys(rules) and (run.whole_steps or not tree.whole_steps) else tree
    except (Undefined, Undecided):
        return tree
