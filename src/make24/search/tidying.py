# cython: language_level=3
# Compiled because it runs once for each solution of a listing.
"""How a solution is shown: in its tidiest form, if that keeps to the rules."""

from __future__ import annotations

from make24.model.canonical.chains import grouped_left
from make24.model.canonical.cores import tidied
from make24.model.canonical.extras import reformed
from make24.model.canonical.packed import PackedTree
from make24.model.canonical.runs import left_to_right
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.rules import STANDARD, Rules
from make24.search.engines import Search

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

_STANDARD = cython.declare(object, STANDARD)  # it is told by its address, with no field looked up


def tidy(tree: Expr, form: Expr, rules: Rules) -> Expr:
    """A tidier form of a solution, unless that breaks the rules or spoils whole steps."""
    if (form.whole_steps or not tree.whole_steps) and (rules is _STANDARD or _obeys(form, rules)):
        return form
    form = grouped_left(tree)
    return form if (form.whole_steps or not tree.whole_steps) and _obeys(form, rules) else tree


def tidy_packed(packed: PackedTree, search: Search, rules: Rules) -> Expr:
    """As `tidy`, but the search's own tree is built only if the form may not do."""
    form: Expr = packed.form()
    return form if form.whole_steps and rules is _STANDARD else tidy(search.solution(), form, rules)


def tidy_extended(tree: Expr, rules: Rules) -> Expr:
    """A solution of the extended search, as it reads best."""
    if rules.ordered:
        return left_to_right(tree, rules)
    form = tidy(tree, reformed(tree, rules.use_all, tidied), rules)
    return form if form.extras() <= tree.extras() else tree


@cython.cfunc
def _obeys(form: Expr, rules: Rules) -> cython.bint:
    try:
        return form.obeys(rules)
    except Undecided:
        return False
