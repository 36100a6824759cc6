"""Which bounds on extras are searched, in what order, and what an empty search proves."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from make24.model.cards import Number
from make24.model.errors import Undecided
from make24.model.expression import Expr, card
from make24.model.operators import ARITHMETIC, JOIN, NEGATE
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.exact.search import ExactSearch
from make24.search.extended import goals
from make24.search.extended.tables import ANY_EXTRAS, Made, Tables, Work

# Tables grow quickly with the extras allowed, so most targets are found in small ones.
_BOUNDS = (1, 2, 3, 5, ANY_EXTRAS)
_LEAST_LISTED = 3
# With these operations and cards, even the full tables are small.
_TAME_OPS, _TAME_CARDS = frozenset((*ARITHMETIC, NEGATE, JOIN)), 4


class _Found(NamedTuple):
    tree: Expr
    extras: int
    bound: int  # of the tables that it was found in


class ExtendedSearch:
    """A search of one hand, which keeps its tables from one target to the next."""

    def __init__(self, hands: list[list[Expr]], rules: Rules, deadline: Deadline) -> None:
        """`hands` are the sets of cards that a solution may use, fewest first."""
        cards = hands[-1]
        self._hands, self._rules, self._deadline = hands, rules, deadline
        self._work = Work(cards, deadline)
        self._listed = max(_LEAST_LISTED, (len(cards) + 1) // 2)
        self._tables: dict[tuple[int, bool], Tables] = {}
        self._bounds: tuple[int, ...]
        if not all(value.den for value in cards):  # as in the middle of a game with powers
            self._bounds = ()
        elif len(cards) <= _TAME_CARDS:
            self._bounds = _BOUNDS[-1:] if _TAME_OPS.issuperset(rules.ops) else _BOUNDS
        else:
            self._bounds = (0, *_BOUNDS) if set(rules.ops) - set(ARITHMETIC) else _BOUNDS[-1:]

    def some(self, goal: Expr) -> Expr | None:
        """Any solution. None means that there is provably none."""
        found = self._first(goal)
        return found.tree if found else next(self._beyond_tables(goal), None)

    def best(self, goal: Expr) -> Expr | None:
        """A solution with the fewest extras, then in whole steps, then with the fewest cards."""
        found = self._best_in_tables(goal)
        return found.tree if found else next(self._beyond_tables(goal), None)

    def best_of_each(self, targets: Iterable[Number]) -> tuple[dict[Number, Expr], list[Number]]:
        """The same for many targets, and those left undecided, as all are past the deadline."""
        found, undecided = {}, []
        for target in targets:
            try:
                self._deadline.tick()
                if tree := self.best(card(target)):
                    found[target] = tree
            except Undecided:
                undecided.append(target)
        return found, undecided

    def trees(self, goal: Expr) -> Iterator[Expr]:
        """Every solution, with ever more extras. No step in one leaves a value as it was."""
        done = -1
        for bound in self._bounds:
            # Past the last bound but one there are too many counts to go through one at a time.
            for most in (*range(done + 1, min(bound, _BOUNDS[-2] + 1)), bound):
                for tree, extras in self._within(goal, bound, most):
                    if extras > done:
                        self._work.spent = 0
                        yield tree
                done = most
        yield from self._beyond_tables(goal)

    def plainest(self, goal: Expr) -> Iterator[Expr]:
        """The solutions with the fewest extras, of which the first is the best."""
        found = self._best_in_tables(goal)
        if found is None:
            yield from islice(self._beyond_tables(goal), 1)
            return
        yield found.tree
        self._work.spent = 0
        yield from (
            tree for tree, _ in self._within(goal, found.bound, found.extras) if tree != found.tree
        )

    def values(self) -> Iterator[Expr]:
        """Every value of the hand, some of them many times. Undecided if powers were left out."""
        tables = self._tables_to(ANY_EXTRAS)
        for hand in self._hands:
            for batch in tables.joined(tuple(hand)):
                self._check_complete()
                made: list[Made] = []
                for value, extras in batch:
                    tables.add_unary(value, extras, made)
                yield from (value for value, _ in made)

    def _first(self, goal: Expr) -> _Found | None:
        self._work.spent = 0
        for bound in self._bounds:
            if found := next(self._within(goal, bound, bound), None):
                return _Found(*found, bound)
        return None

    def _best_in_tables(self, goal: Expr) -> _Found | None:
        first = self._first(goal)
        if first is None:
            return None
        tree, extras, bound = first
        least = max([searched + 1 for searched in self._bounds if searched < bound], default=0)
        while extras > least and (found := next(self._within(goal, bound, extras - 1), None)):
            tree, extras = found
        if not tree.whole_steps and not self._rules.whole and goal.is_whole(0):
            try:
                tree, _ = next(self._within(goal, bound, extras, whole=True), (tree, extras))
            except Undecided:
                self._deadline.tick()
        return _Found(tree, extras, bound)

    def _within(self, goal: Expr, bound: int, most: int, *, whole: bool = False) -> Iterator[Made]:
        tables = self._tables_to(bound, whole=whole)
        for hand in self._hands:
            yield from goals.trees(tables, tuple(hand), goal, most, self._listed)

    def _tables_to(self, bound: int, *, whole: bool = False) -> Tables:
        if (bound, whole) not in self._tables:
            rules = self._rules.but(whole=True) if whole else self._rules
            self._tables[bound, whole] = Tables(rules, bound, self._work)
        return self._tables[bound, whole]

    def _beyond_tables(self, goal: Expr) -> Iterator[Expr]:
        """Solutions through irrational or vast powers, which only the exact search can hold."""
        is_proved = True
        for search in self._exact_searches if self._rules.powers else []:
            try:
                yield from search.trees(goal)
            except Undecided:
                self._deadline.tick()
                is_proved = False
        if not is_proved:
            raise Undecided("search.powers_left_out")

    @cached_property
    def _exact_searches(self) -> list[ExactSearch]:
        return [ExactSearch(hand, self._rules, self._deadline) for hand in self._hands]

    def _check_complete(self) -> None:
        if not self._tables_to(ANY_EXTRAS).is_complete:
            raise Undecided("search.powers_left_out")
