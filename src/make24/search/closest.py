"""The reachable value closest to a target."""

from collections.abc import Iterator
from math import inf

from make24.model.canonical.form import canonical
from make24.model.errors import Undecided
from make24.model.expression import Expr, card
from make24.model.operators import ADD, SUBTRACT
from make24.model.puzzle import Puzzle
from make24.model.reals.spans import Span
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.engines import extended_search, trees_near
from make24.search.exact.parts import span_of
from make24.search.hands import sorted_cards, usable_cards
from make24.search.solve import first_solution
from make24.search.tidying import tidy

MAX_CARDS_WITH_FRACTIONS = 7  # the values of more would not fit in memory


def nearest(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> Expr | None:
    """The closest expression, the lower of two as close. None if the rules allow no expression."""
    if (solution := first_solution(puzzle, deadline)) is not None:
        return solution
    return nearest_miss(puzzle, deadline)


def nearest_miss(puzzle: Puzzle, deadline: Deadline) -> Expr | None:
    """The same for a puzzle that is known to have no solution."""
    try:
        return _search(puzzle, deadline)
    except Undecided as error:  # or it would seem to doubt that there is no solution
        raise Undecided("search.no_closest", cause=error.message) from None


def _search(puzzle: Puzzle, deadline: Deadline) -> Expr | None:
    hand, target, rules = puzzle.numbers, puzzle.target, puzzle.rules
    if len(hand) > MAX_CARDS_WITH_FRACTIONS and not rules.whole:
        raise Undecided("search.too_many_for_closest", most=MAX_CARDS_WITH_FRACTIONS)
    goal, window = card(target), Span(-inf, inf)
    cards = sorted_cards(hand, rules)
    if rules.extended and not rules.powers:
        trees = _inside(window, extended_search(cards, rules, deadline).values())
    else:
        hands = usable_cards(cards, rules)
        trees = (t for some in hands for t in trees_near(some, goal, window, rules, deadline))
    best = None
    for tree in trees:
        if best is None or _closer(tree, best, goal):
            best = tree
            window.close_in(span_of(goal), span_of(best))
    if best is None:
        return None
    if best.den and (solution := first_solution(puzzle._replace(target=best.rational), deadline)):
        return solution
    return best if rules.ordered else tidy(best, canonical(best, rules.use_all), rules)


def _inside(window: Span, values: Iterator[Expr]) -> Iterator[Expr]:
    """Rounding keeps order, so a value in the window has its nearest double in it too."""
    return (v for v in values if window.low <= v.near <= window.high or v.near == inf)


def _closer(tree: Expr, best: Expr, goal: Expr) -> bool:
    if tree.same_value(best):
        return False
    higher = tree.join(SUBTRACT, best).sign > 0
    middle_above = tree.join(ADD, best).join(SUBTRACT, goal.join(ADD, goal)).sign
    return middle_above < 0 if higher else middle_above >= 0
