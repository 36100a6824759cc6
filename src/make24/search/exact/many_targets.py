# cython: language_level=3
# Compiled because it bounds every step between the values of two parts.
"""Many integer targets with power and root: each last step is bounded once, for them all.

A step is worked out exactly only if its span holds a target that is still wanted.
"""

from __future__ import annotations

from functools import lru_cache

from make24.model.errors import Undecided, Undefined
from make24.model.expression import Expr, card
from make24.model.operators import OPERATORS
from make24.model.reals.spans import Span
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.exact.nearby import may_be_worth
from make24.search.exact.parts import Candidate, PartValues, span_of
from make24.search.exact.search import cuts

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

if cython.compiled:
    from cython.cimports.libc.math import ceil
else:
    from math import ceil

MAX_SHARED_CARDS = 3  # the values of so few are kept, to serve other hands as well
_MAX_SHARED_PARTS = 1024

Cards = tuple[Expr, ...]


@cython.cclass
class ManyTargets:
    """`trees` has one for each target that is reached. The others are proved to be out of reach,
    but for those in `doubts`, which a value that is not plainly a fraction comes close to.
    """

    def __init__(self, targets: set[int], rules: Rules, deadline: Deadline) -> None:
        """A double must hold each target exactly."""
        self.wanted, self.least, self.most = set(targets), min(targets), max(targets)
        self.rules, self.deadline = rules, deadline
        self.trees: dict[int, Expr] = {}
        self.doubts: set[int] = set()

    def search(self, cards: list[Expr]) -> None:
        """Look among the expressions that use all of these sorted cards."""
        if len(cards) == 1:
            self.take(cards[0])
        for small, large in _cuts_of(tuple(cards)):
            others = _values(large, self.rules)
            for known in _values(small, self.rules):
                self.deadline.tick()
                for op in self.rules.ops:
                    self.try_steps([known], op, others)
                    if not OPERATORS[op].commutes:
                        self.try_steps(others, op, [known])

    def try_steps(self, lefts: list[Candidate], op: str, rights: list[Candidate]) -> cython.int:
        left: Candidate
        right: Candidate
        span: Span
        bounds = OPERATORS[op].bounds
        for left in lefts:
            for right in rights:
                spans: list[Span] = bounds(left.span, right.span)
                for span in spans:
                    if self.may_hold_target(span):
                        self.confirm(left.join(op, right), span)
        return 0

    def may_hold_target(self, span: Span) -> cython.bint:
        low: cython.double = max(span.low, self.least)
        high: cython.double = min(span.high, self.most)
        if low > high or ceil(low) > high:
            return False
        return ceil(low) + 1 <= high or ceil(low) in self.wanted

    def confirm(self, step: Candidate, span: Span) -> cython.int:
        lowest: cython.double = ceil(max(span.low, self.least))
        if span.high < lowest + 1 and not may_be_worth(step, card(int(lowest))):
            return 0
        try:
            tree: Expr = step.work_out()
            if not tree.obeys(self.rules):
                return 0
            if tree.den:
                return self.take(tree)
            closer: Span = span_of(tree)
            span = Span(max(span.low, closer.low), min(span.high, closer.high))
        except Undefined:
            return 0
        except Undecided:
            self.deadline.tick()
        if self.may_hold_target(span):
            near = [t for t in self.wanted - self.doubts if span.low <= t <= span.high]
            self.doubts.update([t for t in near if may_be_worth(step, card(t))])
        return 0

    def take(self, tree: Expr) -> cython.int:
        if tree.den == 1 and tree.num in self.wanted:
            self.wanted.remove(tree.num)
            self.doubts.discard(tree.num)
            self.trees[tree.num] = tree
        return 0


def _cuts_of(cards: Cards) -> list[tuple[Cards, Cards]]:
    places = tuple([cards.index(card) for card in cards])
    return [
        (tuple([cards[at] for at in small]), tuple([cards[at] for at in large]))
        for small, large in cuts(places)
    ]


def _values(cards: Cards, rules: Rules) -> list[Candidate]:
    return (_shared if len(cards) <= MAX_SHARED_CARDS else _listed)(cards, rules)


def _listed(cards: Cards, rules: Rules) -> list[Candidate]:
    """Every value of these cards. One that is known exactly is listed once."""
    a: Candidate
    b: Candidate
    values: PartValues = PartValues()
    if len(cards) == 1:
        values.add(cards[0])
    for small, large in _cuts_of(cards):
        for a in _shared(small, rules):
            for b in _shared(large, rules):
                values.add_joins(b, a, rules, skips_repeats=False)
    known: dict[tuple[int, int], Candidate] = {}
    for a in values.candidates:
        # A part that another search has worked out may have turned out to break the rules.
        if a.known and a.expr.obeys(rules):
            known.setdefault((a.expr.num, a.expr.den), a)
    return [*known.values(), *[a for a in values.candidates if not a.known]]


_shared = lru_cache(_MAX_SHARED_PARTS)(_listed)
