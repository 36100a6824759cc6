"""Whether the target can still be made from what is on the table."""

from fractions import Fraction
from time import monotonic

from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline
from make24.search.hands import rule_stages, usable_cards
from make24.search.listing import trees_from

GOOD, UNDECIDED, DEAD_END = PROSPECTS = ("good", "undecided", "dead_end")  # the best first
SEARCH_SECONDS = 2.0  # for all the steps of one answer
_LEAST_SECONDS = 0.02  # for each table, once those have run out

Values = tuple[Expr, ...]  # what is on the table


class Outlook:
    """What a search says of each table, within one budget of time."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._seconds = SEARCH_SECONDS
        self._known: dict[Values, tuple[str, int]] = {}

    def best(self, tables: list[Values], earlier: list[Values]) -> tuple[str, Values]:
        """The best label of the tables that a step may have left, and a table that has it.

        Nothing is searched after `earlier` tables that were all dead ends.
        """
        if all(self._known.get(table) == (DEAD_END, 0) for table in earlier):
            self._known |= dict.fromkeys(tables, (DEAD_END, 0))
        good = next((table for table in tables if self._of(table)[0] == GOOD), None)
        found = good or min(tables, key=lambda table: PROSPECTS.index(self._of(table)[0]))
        return self._of(found)[0], found

    def gain(self, start: Values, reached: Values) -> Fraction:
        """The share of the joins that were needed at the start and are needed no more."""
        before = len(start) - 1 if self._puzzle.rules.use_all else self._of(start)[1]
        return Fraction(max(before - self._of(reached)[1], 0), before or 1)

    def _of(self, values: Values) -> tuple[str, int]:
        """Its label, and the fewest times that two values must still be joined."""
        if values not in self._known:
            began = monotonic()
            deadline = Deadline(max(self._seconds, _LEAST_SECONDS))
            self._known[values] = _search(list(values), self._puzzle, deadline)
            self._seconds -= monotonic() - began
        return self._known[values]


def _search(values: list[Expr], puzzle: Puzzle, deadline: Deadline) -> tuple[str, int]:
    """Each set of values that may be used is searched by itself, the smallest first."""
    label = DEAD_END
    for chosen in usable_cards(values, puzzle.rules):
        for rules in rule_stages(puzzle.rules.but(use_all=True)):
            try:
                if next(trees_from(chosen, puzzle._replace(rules=rules), deadline), None):
                    return GOOD, len(chosen) - 1
            except (Undecided, BadInput):
                label = UNDECIDED
    return label, 0
