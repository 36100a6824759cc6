# cython: language_level=3, cdivision=True, wraparound=False
# Compiled because listing solutions takes the form of every tree that is found.
"""One form for all the expressions that are the same solution, by the rules in docs/solutions.md.

Most solutions are settled once their spare parts are out: the core and the spares give the form.
For the others, every layout is visited and the simplest is taken.
"""

from __future__ import annotations

from functools import lru_cache

from make24.model.canonical.extras import reformed
from make24.model.errors import Undecided, Undefined
from make24.model.expression import Expr
from make24.model.operators import RAISE

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if not cython.compiled:
    from make24.model.canonical.chains import in_order
    from make24.model.canonical.cores import core_of, signed_core, tidied
    from make24.model.canonical.layouts import Layout
    from make24.model.canonical.settled import is_settled
    from make24.model.canonical.spares import Spares, no_spares
    from make24.model.canonical.trades import neighbours

_SURE_CARDS = cython.declare(cython.int, 5)  # up to here, one reading finds the form


def canonical(expr: Expr, keep_spares: cython.bint = True) -> Expr:
    """The form shared by every expression that is the same solution as this one."""
    if not expr.lawful:
        return reformed(expr, keep_spares, canonical)
    form: Expr = _form(expr, keep_spares)
    if expr.size <= _SURE_CARDS and (keep_spares or expr.sign >= 0):
        return form
    # A form that is read again may show a spare that was hidden.
    forms: list[Expr] = [expr]
    while form not in forms:
        forms.append(form)
        form = _form(form, keep_spares)
    return min(forms[forms.index(form) :], key=str)


@cython.cfunc
def _form(expr: Expr, keep_spares: cython.bint) -> Expr:
    spares: Spares = no_spares()
    try:
        core: Expr = core_of(expr, spares) if keep_spares else signed_core(expr, None)
        form = spares.put_back(core, expr.sign) if is_settled(core, spares) else None
        if form is None:
            layout = Layout([core, *spares.ones, *spares.zeros], spares.absorbed)
            form = _simplest(layout, expr.sign, keep_spares)
    except (Undefined, Undecided):  # regrouping a power can lead to a step that cannot be taken
        form = None
    return tidied(in_order(expr), keep_spares) if form is None else form


@lru_cache(maxsize=4096)
def _simplest(start: Layout, sign: int, keep_spares: bool) -> Expr | None:
    """The simplest way to write any layout that this one leads to.

    Some steps are taken in one direction only: towards fewer powers, or fewer cards at work. Those
    therefore count first.
    """
    layout: Layout
    other: Layout
    layouts, seen = [start], {start}
    ranked = []
    for layout in layouts:
        others = neighbours(layout, RAISE in start.text)
        if not keep_spares:
            others = [Layout(other.parts[:1], []) for other in [layout, *others]]
        for other in others:
            if other not in seen:
                seen.add(other)
                layouts.append(other)
        form: Expr | None = layout.written(sign)
        if form is not None:
            text = form.infix()
            clutter = text.count("(") + text.count("/")
            rank = (
                text.count(RAISE),
                form.size,
                layout.cards_at_work(),
                not form.whole_steps,
                clutter,
                text,
            )
            ranked.append((rank, form))
    return min(ranked)[1] if ranked else None
