# cython: language_level=3
# Compiled because it takes every step between the values of two parts.
"""The values that each part of a hand makes, with the fewest extras that each takes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from make24.model.errors import Undecided, Undefined
from make24.model.expression import Expr
from make24.model.numerals import numerals
from make24.model.operators import BINARY, JOIN, NEGATE, POINT, UNARY
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.extended.parts import Cut, Part, cuts
from make24.search.extended.powers import modest_power

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

ANY_EXTRAS = 1000  # more than any expression has
BUDGET = 20_000_000  # steps for one target, or since its last solution
MAX_VALUES = 1_000_000  # in the tables of one search

_STEPS_PER_TICK = cython.declare(cython.int, 1000)
_BITS_PER_STEP = 64
_SHARED_CARDS, _MOST_SHARED = 3, 200_000  # tables of so few cards serve other hands as well

Made = tuple[Expr, int]  # a value, and how many extras it took


@cython.cclass
class Table:
    """`is_complete` is false if a power was left out, for being irrational or vast."""

    def __init__(self, made: dict[tuple[int, int], Made], *, is_complete: bool) -> None:
        self.by_value = made
        self.cheapest_first = sorted(made.values(), key=_extras)
        self.is_complete = is_complete


class _Shared:
    """The tables that outlast a search. When they hold too many values, all are let go."""

    def __init__(self) -> None:
        self.tables: dict[tuple[Rules, int], dict[Part, Table]] = {}
        self.values = 0

    def under(self, rules: Rules, most: int) -> dict[Part, Table]:
        if self.values > _MOST_SHARED:
            self.tables, self.values = {}, 0
        return self.tables.setdefault((rules, most), {})


_shared = _Shared()


@cython.cclass
class Work:
    """Counts steps, so that every machine gives up at the same place."""

    def __init__(self, cards: list[Expr], deadline: Deadline) -> None:
        self.deadline = deadline
        self.spent = self.since_tick = self.held = 0
        bits = sum([(card.num * card.den).bit_length() for card in cards])
        self.cost = 1 + bits // _BITS_PER_STEP

    def spend(self, steps: cython.longlong) -> cython.int:
        self.spent += steps * self.cost
        self.since_tick += steps * self.cost
        if self.since_tick > _STEPS_PER_TICK:
            self.since_tick = 0
            self.deadline.tick()
            if self.spent > BUDGET:
                raise Undecided("exact.budget", steps=BUDGET)
        return 0


@cython.cclass
class Tables:
    """The tables of one search, as far as `most` extras."""

    def __init__(self, rules: Rules, most: int, work: Work) -> None:
        self.rules, self.most, self.work = rules, most, work
        self.unary = tuple([op for op in rules.ops if op in UNARY])
        self.has_numerals = JOIN in rules.ops or POINT in rules.ops
        self.small = _shared.under(rules, most)
        self.large: dict[Part, Table] = {}
        self.known_leaves: dict[Part, list[Made]] = {}
        self.known_cuts: dict[Part, list[Cut]] = {}
        self.is_complete = True

    def of(self, part: tuple[Expr, ...]) -> Table:
        kept: dict[Part, Table] = self.small if len(part) <= _SHARED_CARDS else self.large
        table: Table | None = kept.get(part)
        if table is None:
            spent = self.work.spent
            table = kept[part] = self._built(part)
            if kept is self.small:  # free, so that earlier searches do not change this one
                self.work.spent = spent
                _shared.values += len(table.by_value)
            else:
                self.work.held += len(table.by_value)
        self.is_complete = self.is_complete and table.is_complete
        return table

    def leaves(self, part: tuple[Expr, ...]) -> list[Made]:
        """What takes no step: a lone card, and the numerals of all these cards."""
        found: list[Made] | None = self.known_leaves.get(part)
        if found is None:
            found = [(part[0], 0)] if len(part) == 1 else []
            runs = [part] if self.rules.ordered else permutations(part)
            for run in dict.fromkeys(runs) if self.has_numerals else []:
                self.work.spend(len(run))
                written = numerals(run, self.rules.ops)
                found += [(n, n.extras()) for n in written if n.may_be_step(self.rules)]
            self.known_leaves[part] = found
        return found

    def cuts_of(self, part: tuple[Expr, ...]) -> list[Cut]:
        found: list[Cut] | None = self.known_cuts.get(part)
        if found is None:
            found = self.known_cuts[part] = cuts(part, ordered=self.rules.ordered)
        return found

    def joined(self, part: Part) -> Iterator[list[Made]]:
        """In batches, each value of these cards that does not end in a step on one value."""
        yield [made for made in self.leaves(part) if made[1] <= self.most]
        for small, large, small_first in self.cuts_of(part):
            others = self.of(large).cheapest_first
            for known, extras in self.of(small).cheapest_first:
                for op in self.rules.ops:
                    if op not in BINARY:
                        continue
                    if self.rules.ordered:
                        yield self._steps(known, extras, op, others, small_first)
                        continue
                    yield self._steps(known, extras, op, others, False)
                    if not BINARY[op].commutes and small != large:
                        yield self._steps(known, extras, op, others, True)

    def add_unary(self, value: Expr, extras: cython.int, found: list[Made]) -> cython.int:
        """Add the value, and all that steps on it alone lead to."""
        found.append((value, extras))
        if extras == self.most:
            return 0
        for op in self.unary:
            if UNARY[op].has_value(value.num, value.den) and not op == value.op == NEGATE:
                step: Expr = value.apply(op)
                if not step.same_value(value) and step.fits(self.rules):
                    self.add_unary(step, extras + 1, found)
        return 0

    def _built(self, part: Part) -> Table:
        value: Expr
        was_complete, self.is_complete = self.is_complete, True
        joined: dict[tuple[int, int], Made] = {}
        for batch in self.joined(part):
            _keep_cheapest(batch, joined)
            self._check_room(len(joined))
        made: dict[tuple[int, int], Made] = {}
        for value, extras in joined.values():
            batch = []
            self.add_unary(value, extras, batch)
            self.work.spend(len(batch))
            _keep_cheapest(batch, made)
        self._check_room(len(made))
        table = Table(made, is_complete=self.is_complete)
        self.is_complete = was_complete
        return table

    def _check_room(self, values: int) -> None:
        most = MAX_VALUES // self.work.cost
        if self.work.held + values > most:
            raise Undecided("search.too_many_values", most=most)

    @cython.cfunc
    def _steps(
        self, known: Expr, extras: cython.int, op: str, others: list[Made], known_first: cython.bint
    ) -> list[Made]:
        other: Expr
        more: cython.int
        operator = BINARY[op]
        is_power: cython.bint = operator.makes_reals
        whole_steps: cython.bint = self.rules.whole
        extras += not operator.regroups
        found: list[Made] = []
        for other, more in others:
            if extras + more > self.most:
                break
            self.work.spend(1)
            left: Expr = known if known_first else other
            right: Expr = other if known_first else known
            try:
                step = modest_power(left, op, right) if is_power else left.join(op, right)
            except Undefined:
                continue
            if step is None:
                self.is_complete = False
            elif not whole_steps or step.may_be_step(self.rules):
                found.append((step, extras + more))
        return found


@cython.cfunc
def _keep_cheapest(batch: list[Made], kept: dict[tuple[int, int], Made]) -> cython.int:
    for made in batch:
        value: Expr = made[0]
        key = value.num, value.den
        known = kept.get(key)
        if known is None or made[1] < known[1]:
            kept[key] = made
    return 0


def _extras(made: Made) -> int:
    return made[1]
