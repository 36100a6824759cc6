"""Other trees from a given one: the same solution regrouped, or a path set on earlier steps."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from make24.game.effort import arranged, easiest_key, rank
from make24.model.canonical.runs import RUN_OPS, Term, terms_of
from make24.model.errors import Undecided, Undefined
from make24.model.expression import Expr
from make24.model.rules import Rules


def regrouped(tree: Expr, rules: Rules) -> Expr:
    """The same solution, with each run of sums or products in an easy order. It takes no search."""
    if rules.ordered:
        return arranged(tree, rules)
    with suppress(Undefined, Undecided):
        if (other := arranged(_regrouped(tree), rules)).obeys(rules):
            return min(other, arranged(tree, rules), key=easiest_key)
    return arranged(tree, rules)


def grafts(path: Expr, table: list[Expr]) -> Iterator[Expr]:
    """The path with the table's expressions in place of its cards, in each way that they fit."""
    return (tree for tree, _ in _grafts(path, table))


def _grafts(path: Expr, table: list[Expr]) -> Iterator[tuple[Expr, list[Expr]]]:
    """Each with what is left on the table."""
    if path.op:
        for left, rest in _grafts(path.left, table):
            for right, unused in _grafts(path.right, rest):
                yield left.join(path.op, right), unused
        return
    for at, value in enumerate(table):
        if value.same_value(path) and value not in table[:at]:
            yield value, table[:at] + table[at + 1 :]


def _regrouped(tree: Expr) -> Expr:
    """A run is worked from left to right, each time by the easiest step that is open."""
    if not tree.family:
        return tree.with_operands(*map(_regrouped, tree.operands))
    terms = [(_regrouped(part), inverse) for part, inverse in terms_of(tree, tree.family)]
    openings = [pair for pair in permutations(range(len(terms)), 2) if not terms[pair[0]][1]]
    run, at = _easiest_step([(terms[first][0], terms[then]) for first, then in openings], tree)
    terms = [term for place, term in enumerate(terms) if place not in openings[at]]
    while terms:
        run, at = _easiest_step([(run, term) for term in terms], tree)
        del terms[at]
    return run


def _easiest_step(choices: list[tuple[Expr, Term]], run: Expr) -> tuple[Expr, int]:
    steps = [left.join(RUN_OPS[run.family, inverse], right) for left, (right, inverse) in choices]
    at = min(range(len(steps)), key=lambda at: rank(steps[at]))
    return steps[at], at
