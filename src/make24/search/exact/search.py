# cython: language_level=3
"""Take a small part of the hand, work out what the rest would then have to make, and ask for that.

A goal is an exact fraction under + - * /. With any other operation it is a span, which only finds
candidates, and each of those is then worked out exactly.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

from make24.model.errors import Undecided, Undefined
from make24.model.expression import Expr
from make24.model.operators import DIVIDE, OPERATORS, Operator
from make24.model.reals.spans import Span, anywhere
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.exact.parts import Candidate, PartValues, span_of

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

BUDGET = 10_000_000  # steps since the last solution; a step on long numbers counts for more
ALWAYS_CARDS = 5  # under + - * /, no budget cuts short a hand of so many

_MAKING_COST = 30  # of one pair of expressions for a part, in steps
_CONFIRMING_COST = 50  # of working out a candidate that a span let through
_STEPS_PER_TICK = 1000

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


def _steps(ops: tuple[str, ...]) -> list[tuple[Operator, bool]]:
    """Each operation with the known part last, and first too unless that makes no difference."""
    operators = [OPERATORS[op] for op in ops]
    steps = [(operator, False) for operator in operators]
    steps += [(operator, True) for operator in operators if not operator.commutes]

    def order(step: tuple[Operator, bool]) -> tuple[Any, ...]:
        """It decides which solution is found first: x-k, x+k, k-x, then likewise for products."""
        operator, known_first = step
        if operator.regroups:
            return operator.binding, known_first, operator.commutes
        return len(OPERATORS), operators.index(operator), known_first

    return sorted(steps, key=order)


@cython.final
@cython.cclass
class ExactSearch:
    """A search of one sorted hand, which keeps what it has built from one target to the next."""

    cards: list[Expr]
    hand: tuple[int, ...]
    rules: Rules
    deadline: Deadline
    whole_steps: cython.bint
    listed: dict[tuple[int, ...], PartValues]
    listed_size: cython.Py_ssize_t
    steps: list[tuple[Operator, bool]]  # each with whether the known part comes first
    spent: cython.longlong
    since_tick: cython.longlong
    cost: cython.longlong

    def __init__(self, cards: list[Expr], rules: Rules, deadline: Deadline) -> None:
        self.cards, self.rules, self.deadline, self.whole_steps = (
            cards,
            rules,
            deadline,
            rules.whole,
        )
        self.hand = tuple([cards.index(card) for card in cards])
        self.listed = {}
        self.listed_size = 3 if rules.powers else min(max((len(cards) + 1) // 2, 2), 4)
        self.steps = _steps(rules.ops)
        self.spent = self.since_tick = 0
        self.cost = 1 + sum([(card.num * card.den).bit_length() for card in cards]) // 64

    def trees(self, target: Expr) -> Iterator[Expr]:
        """Every solution. Raises Undecided at the end if one may have been missed."""
        doubt = None
        self.spent = 0
        for candidate in self.ways(self.hand, target if self.rules.arithmetic else span_of(target)):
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
        self.spent += self.cost * (1 if self.rules.arithmetic else _CONFIRMING_COST)
        try:
            tree: Expr = candidate.work_out()
        except Undefined:
            return None
        return tree if not self.whole_steps or tree.obeys(self.rules) else None

    @cython.cfunc
    def ways(self, part: tuple[int, ...], goal: Any) -> Iterable[Candidate]:
        """The expressions of these cards that may be worth the goal."""
        self.spend()
        if len(part) > self.listed_size:
            return self.joined(part, goal)
        values: PartValues = self.values_of(part)
        return values.within(goal) if isinstance(goal, Span) else values.worth(goal)

    def joined(self, part: Part, goal: Any) -> Iterator[Candidate]:
        known: Candidate
        rest: Candidate
        for small, large in _cuts(part):
            values: PartValues = self.values_of(small)
            for known in values.candidates:
                for operator, known_first in self.steps:
                    op = operator.symbol
                    for need in self.needs(goal, operator, known, known_first):
                        if len(large) > 1 and self.whole_steps and not self.may_be_step(need):
                            continue
                        for rest in self.ways(large, need):
                            self.spend()
                            yield known.join(op, rest) if known_first else rest.join(op, known)

    @cython.cfunc
    def needs(
        self, goal: Any, operator: Operator, known: Candidate, known_first: cython.bint
    ) -> list[Any]:
        """What the rest must be worth, for this step with the known part to reach the goal."""
        if isinstance(goal, Span):
            if operator.operand_bounds:
                return operator.operand_bounds(goal, known.span, known_first)
            if known_first and operator.inverts:  # k-x = g is k-g = x
                return operator.bounds(known.span, goal)
            if operator.inverse and not known_first:
                return OPERATORS[operator.inverse].bounds(goal, known.span)
            return anywhere(goal, known.span)
        op = operator.symbol if known_first else str(operator.inverse)
        a: Expr = known.expr if known_first else goal
        b: Expr = goal if known_first else known.expr
        if op == DIVIDE and not b.sign:
            # Any x has x*0 = 0. Zero itself is enough, as it can absorb cards one at a time.
            return [] if a.sign or known_first else [goal]
        return [a.join(op, b)]

    @cython.cfunc
    def may_be_step(self, need: Any) -> cython.bint:
        span: Span
        if isinstance(need, Span):
            span = need
            return span.may_be_whole()
        value: Expr = need
        return value.may_be_step(self.rules)

    @cython.cfunc
    def values_of(self, part: tuple[int, ...]) -> PartValues:
        a: Candidate
        b: Candidate
        if part not in self.listed:
            values: PartValues = PartValues()
            if len(part) == 1:
                values.add(self.cards[part[0]])
            for small, large in _cuts(part):
                for a in self.values_of(small).candidates:
                    for b in self.values_of(large).candidates:
                        self.spent += _MAKING_COST * self.cost
                        self.spend()
                        values.add_joins(b, a, self.rules)
            self.listed[part] = values
        return self.listed[part]

    @cython.cfunc
    def spend(self) -> cython.int:
        self.spent += self.cost
        self.since_tick += self.cost
        if self.since_tick > _STEPS_PER_TICK:
            self.since_tick = 0
            self.deadline.tick()
        if self.spent > BUDGET and (len(self.cards) > ALWAYS_CARDS or not self.rules.arithmetic):
            raise Undecided("exact.budget", steps=BUDGET)
        return 0
