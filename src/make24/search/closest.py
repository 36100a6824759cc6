"""The reachable value closest to a target."""

from collections.abc import Iterator
from math import inf

from make24.model.canonical.form import canonical
from make24.model.errors import Undecided
from make24.model.expression import Expr, card
from make24.model.puzzle import Puzzle
from make24.model.reals.spans import Span
from make24.model.rules import Rules
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.engines import nearest_in_kernel, values_fit
from make24.search.exact.parts import span_of
from make24.search.exact.search import ExactSearch
from make24.search.kernel.value_sets import WORD
from make24.search.solve import (
    choices,
    first_solution,
    laid_out,
    tidy,
)

MAX_CARDS_WITH_FRACTIONS = 7  # the values of more would not fit in memory


def nearest(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Expr | None:
    """The closest expression, the lower of two as close. None if the rules allow no expression."""
    hand, target, rules = puzzle.numbers, puzzle.target, puzzle.rules
    best = first_solution(puzzle, deadline)
    if best is not None:
        return best
    if len(hand) > MAX_CARDS_WITH_FRACTIONS and not rules.whole:
        raise Undecided(
            f"there is no solution, and the closest value is found only for up to "
            f"{MAX_CARDS_WITH_FRACTIONS} numbers"
        )
    goal, window = card(target), Span(-inf, inf)
    for cards in choices(laid_out(hand, rules), rules):
        for tree in _candidates(cards, goal, window, rules, deadline):
            if best is None or _closer(tree, best, goal):
                best = tree
                window.close_in(span_of(goal), span_of(best))
    if best is None:
        return None
    if best.den and (solution := first_solution(puzzle._replace(target=best.rational), deadline)):
        return solution
    return tidy(best, canonical(best, rules.use_all), rules)


def _candidates(
    cards: list[Expr], goal: Expr, window: Span, rules: Rules, deadline: Deadline
) -> Iterator[Expr]:
    if len(cards) == 1:
        yield cards[0]
        return
    fits = values_fit(cards)
    if fits:
        aim = goal.near if goal.near != inf else goal.sign * (abs(goal.num) > goal.den) * WORD
        yield from nearest_in_kernel(cards, max(-WORD, min(aim, WORD)), rules, deadline)
    if not rules.arithmetic or not fits:
        yield from ExactSearch(cards, rules, deadline).inside(window)


def _closer(tree: Expr, best: Expr, goal: Expr) -> bool:
    if tree.same_value(best):
        return False
    higher = tree.join("-", best).sign > 0
    middle_above = tree.join("+", best).join("-", goal.join("+", goal)).sign
    return middle_above < 0 if higher else middle_above >= 0
