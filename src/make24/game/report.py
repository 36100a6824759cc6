"""The report of a solve, from which the command and the server each show what they need."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from make24.game.difficulty import Rating, rating, rating_by
from make24.game.looser import Looser, looser_rules
from make24.game.ordering import easiest_first, easiest_solution, simplest_solutions
from make24.messages import Message
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline
from make24.search.solve import first_solution

# "first" is one solution, as soon as can be, and "easiest" the one to teach. "every" streams the
# distinct solutions, easiest first. "sample" is the head of that list, as far as time allows.
Listing = Literal["first", "easiest", "every", "sample"]

SAMPLE_LIMIT = 50  # solutions, where no limit is given


class Query(NamedTuple):
    """What to find out about a puzzle."""

    listing: Listing = "first"
    limit: int | None = None
    closest: bool = False  # if there is no solution


class Report:
    """Making one searches as far as the first solution. The rest is found when it is asked for.

    solvable: None if the search could not tell.
    undecided: why a search was cut short. Look again once `solutions()` has ended.
    more: whether there may be solutions that `solutions()` has not given.
    """

    def __init__(self, puzzle: Puzzle, query: Query, deadline: Deadline) -> None:
        self.puzzle, self.more = puzzle, True
        self.solvable: bool | None = None
        self.closest: Expr | None = None
        self.undecided: Message | None = None
        self._first: Expr | None = None
        try:
            self._rest = self._search(query, deadline)
            self._first = next(self._rest, None)
            self.solvable = self._first is not None
            if query.closest and not self.solvable:
                from make24.search.closest import nearest_miss  # most solves never need it

                self.closest = nearest_miss(puzzle, deadline)
        except Undecided as error:
            self.undecided = error.message

    def solutions(self) -> Iterator[Expr]:
        """They are not kept, so they can be gone through only once."""
        if self._first is not None:
            yield self._first
            try:
                yield from self._rest
            except Undecided as error:
                self.undecided = error.message

    def rating(self, deadline: Deadline) -> Rating | None:
        """None with no solution. Past the deadline, it goes by the first solution alone."""
        if self._first is None:
            return None
        try:
            return rating(self.puzzle, deadline)
        except Undecided:
            return rating_by(self._first, self.puzzle)

    def looser_rules(self) -> Looser | None:
        return looser_rules(self.puzzle) if self.solvable is False else None

    def _search(self, query: Query, deadline: Deadline) -> Iterator[Expr]:
        if query.listing == "every":
            return self._stream(query.limit, deadline)
        if query.listing == "sample":
            found, self.more = simplest_solutions(
                self.puzzle, deadline, query.limit or SAMPLE_LIMIT
            )
            return iter(found)
        find = easiest_solution if query.listing == "easiest" else first_solution
        first = find(self.puzzle, deadline)
        self.more = first is not None
        return iter([first] if first else [])

    def _stream(self, limit: int | None, deadline: Deadline) -> Iterator[Expr]:
        for count, solution in enumerate(easiest_first(self.puzzle, deadline), 1):
            yield solution
            if count == limit:
                return
        self.more = False
