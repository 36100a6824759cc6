# cython: language_level=3
# Compiled because it visits millions of candidates, and calls the span arithmetic directly.
"""Take a small part of the hand, work out what the rest would then have to make, and ask for that.

A goal is an exact fraction under + - * /. With any other operation it is a span, which only finds
candidates, and each of those is then worked out exactly.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, permutations
from math import inf
from typing import Any

from make24.model.errors import Undecided, Undefined
from make24.model.expression import Expr
from make24.model.numerals import numerals
from make24.model.operators import (
    ADD,
    BINARY,
    DIVIDE,
    OPERATORS,
    RAISE,
    ROOT,
    UNARY,
    Operator,
    next_steps,
)
from make24.model.reals.spans import Bounds, OperandBounds, Span, anywhere, may_be_zero
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.exact.nearby import may_be_worth, may_lie_in
from make24.search.exact.parts import NOT_BY_ZERO, Candidate, PartValues, is_repeat, span_of

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

BUDGET = 10_000_000  # steps since the last solution; a step on long numbers counts for more
ALWAYS_CARDS = 5  # under + - * /, no budget cuts short a hand of so many

_MAKING_COST = 30  # of one pair of expressions for a part, in steps
_GROWTH = 3  # of a part's expressions, for each operation on one value
_CONFIRMING_COST = 50  # of working out a candidate that a span let through
_SECOND_LOOK_COST = 5
_STEPS_PER_TICK = cython.declare(cython.int, 1000)
_BITS_PER_STEP = 64
_MUCH_NARROWER = 0.25
# Every expression is listed for a part of up to half the cards, within these sizes.
_LEAST_LISTED, _MOST_LISTED, _LISTED_WITH_POWERS = 2, 4, 3

Part = tuple[int, ...]  # cards by their place in the hand; equal cards share the first's place


@lru_cache(maxsize=4096)
def cuts(part: Part, *, ordered: bool = False) -> list[tuple[Part, Part]]:
    """Each way to cut a part in two, smaller side first."""
    if ordered:
        sides = [(part[:at], part[at:]) for at in range(1, len(part))]
        return [(a, b) if len(a) <= len(b) else (b, a) for a, b in sides]
    found = {}
    for size in range(1, len(part) // 2 + 1):
        for small in combinations(part, size):
            rest = list(part)
            for card in small:
                rest.remove(card)
            if (size, small) <= (len(rest), tuple(rest)):
                found[small] = tuple(rest)
    return list(found.items())


@cython.final
@cython.cclass
class _Step:
    """An operation between a known part and the rest, with what the table says of undoing it."""

    op: str
    known_first: cython.bint
    commutes: cython.bint
    undoing: str  # the operation that gives the rest, from the known part and the goal
    undoing_bounds: Bounds
    operand_bounds: OperandBounds | None

    def __init__(self, operator: Operator, *, known_first: bool) -> None:
        self.op, self.known_first = operator.symbol, known_first
        self.operand_bounds = operator.operand_bounds
        self.undoing = operator.inverse or ""
        if known_first:  # k-x = g is k-g = x
            self.undoing = operator.symbol if operator.inverts else ""
        self.commutes = operator.commutes
        self.undoing_bounds = OPERATORS[self.undoing].bounds if self.undoing else anywhere

    @cython.cfunc
    def needs(self, goal: Any, known: Candidate) -> list[Any]:
        """What the rest must be worth, for this step with the known part to reach the goal."""
        if isinstance(goal, Span):
            # Or else every way to make a zero would be tried below the line, only to be undefined.
            if known.is_zero() and self.is_ruled_out_by_zero(goal):
                return []
            if self.operand_bounds is not None:
                return self.operand_bounds(goal, known.span, self.known_first)
            if self.known_first:
                return self.undoing_bounds(known.span, goal)
            return self.undoing_bounds(goal, known.span)
        a: Expr = known.expr if self.known_first else goal
        b: Expr = goal if self.known_first else known.expr
        if not b.sign and self.undoing == DIVIDE:
            # Any x has x*0 = 0. Zero itself is enough, as it can absorb cards one at a time.
            return [] if a.sign or self.known_first else [goal]
        return [a.join(self.undoing, b)]

    @cython.cfunc
    def is_ruled_out_by_zero(self, goal: Span) -> cython.bint:
        """x/0 and a 0th root have no value. 0/x and any power or root of 0 can only be 0."""
        if not self.known_first:
            return self.op in NOT_BY_ZERO
        return self.op in (DIVIDE, RAISE, ROOT) and not may_be_zero(goal)


@cache
def _steps(ops: tuple[str, ...]) -> list[_Step]:
    """Each operation with the known part last, and first too unless that makes no difference."""
    operators = [BINARY[op] for op in ops if op in BINARY]
    steps = [(operator, False) for operator in operators]
    steps += [(operator, True) for operator in operators if not operator.commutes]

    def order(step: tuple[Operator, bool]) -> tuple[Any, ...]:
        """It decides which solution is found first: x-k, x+k, k-x, then likewise for products."""
        operator, known_first = step
        if operator.regroups:
            return operator.binding, known_first, operator.commutes
        return len(OPERATORS), operators.index(operator), known_first

    return [_Step(operator, known_first=first) for operator, first in sorted(steps, key=order)]


@cython.final
@cython.cclass
class ExactSearch:
    """A search of one sorted hand, which keeps what it has built from one target to the next."""

    cards: list[Expr]
    hand: tuple[int, ...]
    rules: Rules
    deadline: Deadline
    whole_steps: cython.bint
    ordered: cython.bint
    extended: cython.bint
    skips_repeats: cython.bint
    unary: tuple[str, ...]
    listed: dict[tuple[int, ...], PartValues]
    listed_size: cython.Py_ssize_t
    steps: list[_Step]
    spent: cython.longlong
    since_tick: cython.longlong
    cost: cython.longlong
    budget: cython.double

    def __init__(
        self, cards: list[Expr], rules: Rules, deadline: Deadline, *, skips_repeats: bool = False
    ) -> None:
        """With `skips_repeats`, it may pass over trees that are the same solution as another."""
        self.cards, self.rules, self.deadline = cards, rules, deadline
        self.whole_steps = rules.whole
        self.ordered, self.extended = rules.ordered, rules.extended
        can_skip = rules.powers and ADD in rules.ops and not rules.extended
        self.skips_repeats = skips_repeats and can_skip and all([c.is_whole(0) for c in cards])
        self.unary = next_steps(rules.ops, ())
        self.hand = tuple(range(len(cards)) if self.ordered else map(cards.index, cards))
        self.listed = {}
        half = min(max((len(cards) + 1) // 2, _LEAST_LISTED), _MOST_LISTED)
        self.listed_size = _LISTED_WITH_POWERS if rules.powers else half
        self.steps = _steps(rules.ops)
        self.spent = self.since_tick = 0
        bits = sum([(card.num * card.den).bit_length() for card in cards])
        self.cost = 1 + bits // _BITS_PER_STEP
        self.budget = inf if rules.arithmetic and len(cards) <= ALWAYS_CARDS else BUDGET

    def trees(self, target: Expr) -> Iterator[Expr]:
        """Every solution. Raises Undecided at the end if one may have been missed."""
        doubt = None
        self.spent = 0
        for candidate in self.ways(self.hand, target if self.rules.arithmetic else span_of(target)):
            if self.rules.powers and target.den:
                self.spent += self.cost * _SECOND_LOOK_COST
                if not may_be_worth(candidate, target):
                    continue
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
        """Expressions, among them all that lie in a span. The caller may narrow it as it goes.

        Raises Undecided at the end if one may have been missed.
        """
        doubts = []
        for candidate in self.narrowing_ways(goal):
            self.spent += self.cost * _SECOND_LOOK_COST
            if not may_lie_in(candidate, goal):
                continue
            try:
                tree = self.confirm(candidate)
            except Undecided as error:
                doubts.append((candidate, error))
                continue
            if tree is not None:
                yield tree
        for candidate, doubt in doubts:
            if may_lie_in(candidate, goal):
                raise doubt

    def narrowing_ways(self, goal: Span) -> Iterator[Candidate]:
        """What the parts need comes from the goal as it was, so a much narrower one starts anew."""
        while True:
            self.spent, width = 0, goal.high - goal.low
            for candidate in self.ways(self.hand, goal):
                yield candidate
                if goal.high - goal.low < width * _MUCH_NARROWER:
                    break
            else:
                return

    @cython.cfunc
    def confirm(self, candidate: Candidate) -> Expr | None:
        self.spent += self.cost * (1 if self.rules.arithmetic else _CONFIRMING_COST)
        try:
            tree: Expr = candidate.work_out()
        except Undefined:
            return None
        return tree if not (self.whole_steps or self.extended) or tree.obeys(self.rules) else None

    @cython.cfunc
    def ways(self, part: tuple[int, ...], goal: Any) -> Iterable[Candidate]:
        """The expressions of these cards that may be worth the goal."""
        self.spend()
        if len(part) > self.listed_size:
            return self.led_up_to(part, goal, ()) if self.extended else self.joined(part, goal)
        values: PartValues = self.values_of(part)
        return values.within(goal) if isinstance(goal, Span) else values.worth(goal)

    def led_up_to(self, part: Part, goal: Span, row: tuple[str, ...]) -> Iterator[Candidate]:
        """With numerals, and with steps on one value before the `row` of them that is to come."""
        operand: Candidate
        leaves: PartValues = self.leaves(part)
        yield from leaves.within(goal)
        yield from self.joined(part, goal)
        for op in next_steps(self.unary, row):
            origins = UNARY[op].operand_bounds
            for origin in origins(goal, goal, False) if origins else []:
                for operand in self.led_up_to(part, origin, (op, *row)):
                    yield operand.apply(op)

    def leaves(self, part: Part) -> PartValues:
        """What takes no step: a lone card, and the numerals of all these cards."""
        values: PartValues = PartValues()
        if len(part) == 1:
            values.add(self.cards[part[0]])
        if self.extended:
            for run in [part] if self.ordered else dict.fromkeys(permutations(part)):
                for numeral in numerals([self.cards[at] for at in run], self.rules.ops):
                    values.add(numeral)
        return values

    def joined(self, part: Part, goal: Any) -> Iterator[Candidate]:
        known: Candidate
        rest: Candidate
        left: Candidate
        right: Candidate
        step: _Step
        for small, large in cuts(part, ordered=self.ordered):
            values: PartValues = self.values_of(small)
            small_first: cython.bint = self.ordered and small < large
            # Only a listed part's candidates have the spans that show a zero.
            skips: cython.bint = self.skips_repeats and len(large) <= self.listed_size
            for known in values.candidates:
                for step in self.steps:
                    if self.ordered and not step.commutes and step.known_first != small_first:
                        continue
                    for need in step.needs(goal, known):
                        if len(large) > 1 and self.whole_steps and not self.may_be_step(need):
                            continue
                        for rest in self.rests(large, need, step, known):
                            self.spend()
                            is_first: cython.bint = step.known_first or small_first
                            left, right = (known, rest) if is_first else (rest, known)
                            if not (skips and is_repeat(left, step.op, right)):
                                yield left.join(step.op, right)

    @cython.cfunc
    def rests(
        self, part: tuple[int, ...], need: Any, step: _Step, known: Candidate
    ) -> Iterable[Candidate]:
        """As `ways`, but if the step absorbs these cards, their sum may stand for all the ways."""
        if not (self.skips_repeats and known.absorbs(step.op, is_first=step.known_first)):
            return self.ways(part, need)
        total: Expr = self.cards[part[-1]]  # the largest first, so that no step is 0 needlessly
        for place in part[-2::-1]:
            total = total.join(ADD, self.cards[place])
        values: PartValues = PartValues()
        values.add(total)
        return values.candidates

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
        values: PartValues | None = self.listed.get(part)
        if values is None:
            values = self.leaves(part)
            for small, large in cuts(part, ordered=self.ordered):
                if self.ordered and small < large:
                    small, large = large, small
                lefts, rights = self.values_of(large).candidates, self.values_of(small).candidates
                # Paid first, so that a part that is past the budget is never begun.
                pairs = len(lefts) * len(rights) * _GROWTH ** len(self.unary)
                self.spent += pairs * _MAKING_COST * self.cost
                for a in rights:
                    for b in lefts:
                        self.spend()
                        values.add_joins(b, a, self.rules, skips_repeats=self.skips_repeats)
            for a in values.candidates[:] if self.unary else []:
                self.spend()
                values.add_unary(a, (), self.rules)
            self.listed[part] = values
        return values

    @cython.cfunc
    def spend(self) -> cython.int:
        self.spent += self.cost
        self.since_tick += self.cost
        if self.since_tick > _STEPS_PER_TICK:
            self.since_tick = 0
            self.deadline.tick()
        if self.spent > self.budget:
            raise Undecided("exact.budget", steps=BUDGET)
        return 0
