"""Which values on the table an expression uses, under rules with extra operations or an order.

There it matters which of two equal values is taken: a card can be written beside another and a
result cannot, and each has its own place. So every way is tried. As in `naming`, each has the value
of the text as it is written.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from make24.answers.naming import names, with_fraction_last, writes_negative
from make24.model.expression import Expr, card
from make24.model.numerals import can_be_written, numerals
from make24.model.operators import JOIN, POINT

_MOST_READINGS = 500  # of one part of an expression; ten equal cards in order give 252

Places = tuple[int, ...]


class Reading(NamedTuple):
    program: list[Any]  # in postfix order, with the table's own values and numerals of them
    places: Places  # on the table, from left to right


def readings(written: Expr, table: list[Expr], *, ordered: bool) -> Iterator[Reading]:
    """With any numeral and any operation. With `ordered`, those that keep the table's order."""
    return _Matcher(table, ordered=ordered).readings(written, ())


def after(reading: Reading, result: Expr, table: list[Expr], *, ordered: bool) -> list[Expr]:
    """The table that is left. In a fixed order, the result takes the place of all that it spans."""
    if ordered:
        return [*table[: reading.places[0]], result, *table[reading.places[-1] + 1 :]]
    return [*(value for at, value in enumerate(table) if at not in reading.places), result]


def spelt_out(written: Expr, table: list[Expr]) -> list[Expr]:
    """For an expression with no reading: the numbers that it takes, or else wants."""
    numbers: list[Expr] = []
    matcher = _Matcher(table, ordered=False)

    def visit(part: Expr, taken: Places) -> Places:
        if reading := next(matcher.readings(part, taken), None):
            numbers.extend(table[at] for at in reading.places[len(taken) :])
            return reading.places
        if not part.op:
            numbers.append(card(part.rational) if part.den else part)
        for operand in part.operands:
            taken = visit(operand, taken)
        return taken

    visit(written, ())
    return numbers


def with_stray_zero(written: Expr, table: list[Expr]) -> str | None:
    """The first number such as 0.4 that the table can make only without its 0."""
    if written.op:
        return next(filter(None, (with_stray_zero(part, table) for part in written.operands)), None)
    text, matcher = str(written), _Matcher(table, ordered=False)
    if not text.startswith("0.") or any(matcher.readings(written, ())):
        return None
    return text if any(matcher.written_as(text.removeprefix("0"), (), ())) else None


class _Matcher:
    def __init__(self, table: list[Expr], *, ordered: bool) -> None:
        self._table, self._ordered = table, ordered
        self._known: dict[tuple[Expr, Places], list[Reading]] = {}

    def readings(self, written: Expr, taken: Places) -> Iterator[Reading]:
        """The `places` of each begin with those already taken."""
        if (written, taken) not in self._known:
            found = {(str(r.program), r.places): r for r in self._some(written, taken)}
            self._known[written, taken] = list(found.values())
        return iter(self._known[written, taken])

    def _some(self, written: Expr, taken: Places) -> Iterator[Reading]:
        return islice(self._all(written, taken), _MOST_READINGS)

    def _all(self, written: Expr, taken: Places) -> Iterator[Reading]:
        for at in self._free(taken):
            if names(written, self._table[at]) or writes_negative(written, self._table[at]):
                yield Reading([self._table[at]], (*taken, at))
        if not written.op:
            if written.run:  # it was typed in digits, and not as a letter such as K
                yield from self.written_as(str(written), (), taken)
            return
        for tree in filter(None, [written, with_fraction_last(written, self._table)]):
            for left in self.readings(tree.left, taken):
                if tree.right is None:
                    yield Reading([*left.program, tree.op], left.places)
                    continue
                for right in self.readings(tree.right, left.places):
                    yield Reading([*left.program, *right.program, tree.op], right.places)

    def written_as(self, text: str, run: tuple[Expr, ...], taken: Places) -> Iterator[Reading]:
        """Those that are written as this text, and begin with this run of cards."""
        digits = text.replace(".", "").removeprefix("".join(map(str, run)))
        if not digits:
            written = numerals(run, (JOIN, POINT))
            yield from (Reading([numeral], taken) for numeral in written if str(numeral) == text)
            return
        for at in self._free(taken):
            value = self._table[at]
            if can_be_written(value) and digits.startswith(str(value)):
                yield from self.written_as(text, (*run, value), (*taken, at))

    def _free(self, taken: Places) -> list[int]:
        """Where the order is free, one of several values that were made alike stands for all."""
        if self._ordered:
            return list(range(taken[-1] + 1 if taken else 0, len(self._table)))
        kinds: dict[tuple[Expr, int], int] = {}
        for at, value in enumerate(self._table):
            if at not in taken:
                kinds.setdefault((value, value.size), at)
        return list(kinds.values())
