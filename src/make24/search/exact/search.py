# cython: language_level=3
"""The search for any operation and any size of number.

It takes a small part of the hand, works out what the rest would then have to make, and asks for
that in turn. A goal is an exact fraction where it can be. With powers it is a span, which only
finds candidates, and each of those is then worked out exactly.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

from make24.model.errors import Undecided, Undefined
from make24.model.expression import Expr
from make24.model.reals.spans import Span, span_of
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.exact.parts import Candidate, Shelf
from make24.search.kernel.value_sets import JOINS, STEPS

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

BUDGET = 10_000_000  # steps since the last solution; a step on long numbers counts for more
ALWAYS_CARDS = 5  # without powers, no budget cuts short a hand of so many

_INVERSE = dict(zip(STEPS, JOINS, strict=True))

Part = tuple[int, ...]  # cards by their place in the hand; equal cards share the first's place


@lru_cache(maxsize=4096)
def _cuts(part: Part) -> list[tuple[Part, Part]]:
    """Each way to cut a part in two, smaller side first."""
    cuts = {}
    for size in range(1, len(part) // 2 + 1):
        for small in combinations(part, size):
            rest = list(part)
            for card in small:
                rest.remove(card)
            if (size, small) <= (len(rest), tuple(rest)):
                cuts[small] = tuple(rest)
    return list(cuts.items())


@cython.final
@cython.cclass
class ExactSearch:
    """A search of one sorted hand, which keeps what it has built from one target to the next."""

    cards: list[Expr]
    hand: tuple[int, ...]
    rules: Any
    deadline: Any
    whole: cython.bint
    shelves: dict[tuple[int, ...], Shelf]
    shelf_size: cython.Py_ssize_t
    steps: list[tuple[str, bool]]
    spent: cython.longlong
    unwatched: cython.longlong
    cost: cython.longlong

    def __init__(self, cards: list[Expr], rules: Rules, deadline: Deadline) -> None:
        self.cards, self.rules, self.deadline, self.whole = cards, rules, deadline, rules.whole
        self.hand = tuple([cards.index(card) for card in cards])
        self.shelves = {}
        self.shelf_size = 3 if rules.powers else min(max((len(cards) + 1) // 2, 2), 4)
        powers = [(op, first) for op in ("^", "^^") for first in (False, True)]
        self.steps = [step for step in (*STEPS, *powers) if step[0] in rules.ops]
        self.spent = self.unwatched = 0
        self.cost = 1 + sum([(card.num * card.den).bit_length() for card in cards]) // 64

    def trees(self, target: Expr) -> Iterator[Expr]:
        """Every solution. Raises Undecided at the end if one may have been missed."""
        doubt = None
        self.spent = 0
        for candidate in self.ways(self.hand, span_of(target) if self.rules.powers else target):
            try:
                tree = self.confirm(candidate)
                if tree is None or not tree.same_value(target):
                    continue
            except Undecided as error:
                doubt = error
                continue
            self.spent = 0
            yield tree
        if doubt:
            raise doubt

    def inside(self, goal: Span) -> Iterator[Expr]:
        """Expressions, among them all that lie in a span. The caller may narrow it as it goes."""
        for candidate in self.ways(self.hand, goal):
            tree = self.confirm(candidate)
            if tree is not None:
                yield tree

    @cython.cfunc
    def confirm(self, candidate: Candidate) -> Expr | None:
        self.spent += self.cost * (50 if self.rules.powers else 1)
        try:
            tree: Expr = candidate.work_out()
        except Undefined:
            return None
        return tree if not self.whole or tree.obeys(self.rules) else None

    @cython.cfunc
    def ways(self, part: tuple[int, ...], goal: Any) -> Iterable[Candidate]:
        """The expressions of these cards that may be worth the goal."""
        self.spend()
        if len(part) > self.shelf_size:
            return self.joined(part, goal)
        shelf: Shelf = self.shelf(part)
        return shelf.within(goal) if isinstance(goal, Span) else shelf.worth(goal)

    def joined(self, part: Part, goal: Any) -> Iterator[Candidate]:
        known: Candidate
        rest: Candidate
        for small, large in _cuts(part):
            shelf: Shelf = self.shelf(small)
            for known in shelf.candidates:
                for step in self.steps:
                    op, known_first = step
                    for need in self.needs(goal, step, known, len(large) > 1 and self.whole):
                        for rest in self.ways(large, need):
                            self.spend()
                            yield known.join(op, rest) if known_first else rest.join(op, known)

    @cython.cfunc
    def needs(self, goal: Any, step: Any, known: Candidate, whole: cython.bint) -> list[Any]:
        """What the rest must be worth, for this step with the known part to reach the goal."""
        span: Span
        if isinstance(goal, Span):
            span = goal
            spans = span.needs(step[0], known.span, step[1])
            return [span for span in spans if span.may_be_whole()] if whole else spans
        op, swapped = _INVERSE[step]
        a: Expr = known.expr if swapped else goal
        b: Expr = goal if swapped else known.expr
        if op == "/" and not b.sign:
            # Any x has x*0 = 0. Zero itself is enough, as it can absorb cards one at a time.
            return [] if a.sign or swapped else [goal]
        need: Expr = a.join(op, b)
        return [] if whole and (need.sign < 0 or need.den != 1) else [need]

    @cython.cfunc
    def shelf(self, part: tuple[int, ...]) -> Shelf:
        a: Candidate
        b: Candidate
        if part not in self.shelves:
            shelf: Shelf = Shelf()
            if len(part) == 1:
                shelf.add(self.cards[part[0]])
            for small, large in _cuts(part):
                for a in self.shelf(small).candidates:
                    for b in self.shelf(large).candidates:
                        self.spent += 30 * self.cost
                        self.spend()
                        shelf.add_joins(b, a, self.rules)
            self.shelves[part] = shelf
        return self.shelves[part]

    @cython.cfunc
    def spend(self) -> cython.int:
        self.spent += self.cost
        self.unwatched += self.cost
        if self.unwatched > 1000:
            self.unwatched = 0
            self.deadline.tick()
        if self.spent > BUDGET and (len(self.cards) > ALWAYS_CARDS or self.rules.powers):
            raise Undecided(f"the exact search used up its budget of {BUDGET:,} steps")
        return 0
