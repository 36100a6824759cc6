# cython: language_level=3
# Compiled because each number of an answer is looked for among the cards.
"""The values that are left to use. A round takes some off the table, and puts its result there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from math import gcd
from typing import TYPE_CHECKING, Any

from make24.answers.naming import best_reading
from make24.answers.parse import is_near, parse
from make24.answers.steps import (
    MAX_NUMBERS,
    check_numeral,
    check_operations,
    place_of,
    said,
    shortened,
    work_out,
)
from make24.answers.verdict import Fault
from make24.messages import Message
from make24.model.errors import Undecided
from make24.model.expression import Expr, card
from make24.model.operators import DIVIDE, POINT
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules

if TYPE_CHECKING:
    from make24.answers.matching import Reading

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]


_ROUNDING = 0.01  # a decimal so near a value on the table was meant for it; only a message says so
_MOST_CHOICES = 500


@cython.no_gc
@cython.cclass
class Table:
    """`ran_on` says whether a result was carried on in a chain, as in 4*5=20+8=28.

    Under extended rules, `choices` holds each table that the rounds so far could have left.
    """

    if TYPE_CHECKING:
        values: list[Expr]
        puzzle: Puzzle
        rules: Rules
        ran_on: bool
        choices: list[list[Expr]] | None

    def __init__(self, values: list[Expr], puzzle: Puzzle) -> None:
        self.values, self.puzzle, self.ran_on = values, puzzle, False
        self.rules = puzzle.rules
        self.choices = [values] if self.rules.extended else None

    def play(self, line: str, *, eager: bool = False) -> list[Expr]:
        """Play an equation, or each round of a chain, and return their results."""
        results = []
        for sides in self.rounds_in(line, eager=eager):
            result, working = self.take_working(sides, use_all=False)
            self.check_true(result, working, sides)
            results.append(result)
        return results

    def rounds_in(self, line: str, *, eager: bool) -> Iterator[list[str]]:
        """The sides of an equation, or of each round of a chain, to be played before the next.

        A side worth the same as the one before, as in 4*6=24*1, only restates it, unless `eager`.
        Nor does 3*2=6! go on to 720, since it may only exclaim.
        """
        sides: list[str] = []
        written = sides_of(line)
        for count, side in enumerate(written, 1):
            is_result = count == len(written) and side.endswith("!") and _size(side) == 2
            if sides and not is_result and self._runs_on(sides[-1], side, eager=eager):
                self.ran_on = True
                yield sides
                sides = []
            sides.append(side)
        yield sides

    def take(self, text: str, use_all: cython.bint) -> Expr:
        """Play one expression. With `use_all` it must clear the table."""
        program = parse(text, self.values, self.puzzle)
        if self.choices is not None:
            return self._take_any_way(work_out(program, None), self.choices, use_all=use_all)
        value: Expr
        for value in self.values:
            if value.den != 1 or value.op:
                program = self._with_names(program, use_all=use_all)
                break
        check_operations(program, self.rules.ops)
        left = _take_numbers(program, self.values, use_all)
        result: Expr = work_out(program, self.rules if self.rules.whole else None)
        left.append(result)
        self.values = left
        return result

    def others(self, result: Expr) -> list[Expr]:
        """What is on the table beside the last result, which in a fixed order may be anywhere."""
        at = self.values.index(result) if self.rules.ordered else len(self.values) - 1
        return self.values[:at] + self.values[at + 1 :]

    def written(self, side: str, result: Expr | None = None) -> Expr:
        """A side just as it stands, whatever the cards and the rules."""
        known = self.values if result is None else [result, *self.values]
        return work_out(parse(side, known, self.puzzle), None)

    def take_working(self, sides: list[str], *, use_all: bool) -> tuple[Expr, str]:
        """Play the fullest side that can be played. Returns its result, and that side."""
        working = [side for side in sides if _size(side) > 1 and not _is_reduced(side)]
        if not working or _is_reduced(sides[0]):
            working.append(max(sides, key=_size))
        faults = {}
        for side in sorted(working, key=_size, reverse=True) if len(working) > 1 else working:
            try:
                return self.take(side, use_all), side
            except Fault as fault:
                faults[side] = fault
        raise faults[working[0]]

    def check_true(self, result: Expr, working: str, sides: list[str]) -> None:
        """Every side must be worth the result of the working."""
        for side in sides:
            if side is working:
                continue
            try:
                stated = self.written(side, result)
            except Fault as fault:
                if fault.reason != "wrong_numbers":  # which is a decimal that trails off wrongly
                    raise
                raise falsehood(working, result, shortened(side)) from None
            if not result.same_value(stated):
                raise self._false_side(working, result, side, stated)

    def _false_side(self, working: str, result: Expr, side: str, stated: Expr) -> Fault:
        if re.fullmatch(r"-?\d*+\.\d++", side) and is_near(result, side):
            return Fault(
                "wrong_round", "answer.not_exact", stated=shortened(side), value=said(result)
            )
        if not stated.op or _is_reduced(side):
            return falsehood(working, result, shortened(side))
        carried = _left_parts(stated)[-1]
        if len(self.values) > 1 and place_of(carried, [result, *_parts(result)]) < 0:
            return falsehood(working, result, said(carried))  # a slip in a running chain
        return Fault(
            "wrong_round",
            "answer.sides_differ",
            working=shortened(working),
            value=said(result),
            other=shortened(side),
            other_value=said(stated),
        )

    def _runs_on(self, previous: str, side: str, *, eager: bool) -> bool:
        """Whether a side starts from the result of the one before, and goes further."""
        if _size(side) < 2 or _size(previous) < 2:
            return False
        try:
            carried = self.written(previous)
            going_on = self.written(side, carried)
            if going_on.same_value(carried) and not eager:
                return False
            return place_of(carried, _left_parts(going_on)) >= 0
        except (Fault, Undecided):
            return False  # playing the round will say what is wrong

    def _take_any_way(self, written: Expr, tables: list[list[Expr]], *, use_all: bool) -> Expr:
        from make24.answers import matching  # most runs never need it

        ordered, fault = self.rules.ordered, None
        ways: dict[tuple[Expr, ...], Expr] = {}
        for table in tables:
            for reading in matching.readings(written, table, ordered=ordered):
                try:
                    result = self._worked_out(reading, table, use_all=use_all)
                except Fault as error:
                    fault = fault or error
                    continue
                ways.setdefault(
                    tuple(matching.after(reading, result, table, ordered=ordered)), result
                )
        if not ways:
            if POINT in self.rules.ops and (
                typed := matching.with_stray_zero(written, self.values)
            ):
                raise Fault(
                    "wrong_numbers", "answer.zero_before_point", typed=typed, meant=typed[1:]
                )
            raise fault or self._unmatched(
                written, matching.spelt_out(written, self.values), use_all=use_all
            )
        # A way that takes more off the table is the likelier: "4!" is a step before it is a name.
        best_first = sorted(ways, key=lambda left: (len(left), -ways[left].extras()))
        self.choices = [list(left) for left in best_first[:_MOST_CHOICES]]
        self.values = self.choices[0]
        return ways[best_first[0]]

    def _worked_out(self, reading: Reading, table: list[Expr], *, use_all: bool) -> Expr:
        program, places = reading
        check_operations(program, self.rules.ops)
        for token in program:
            if isinstance(token, Expr) and not token.op and token.run:
                check_numeral(token, self.rules)
        left = [value for at, value in enumerate(table) if at not in places]
        if use_all and left:
            raise Fault("wrong_numbers", unused(left))
        if self.rules.ordered and self.rules.use_all and places[-1] - places[0] >= len(places):
            raise self._out_of_order()
        return work_out(program, self.rules)

    def _unmatched(self, written: Expr, numbers: list[Expr], *, use_all: bool) -> Fault:
        """Why an expression that takes or wants these numbers has no reading."""
        for step in written.steps():
            if step.op != DIVIDE:  # which may be part of a fraction's name
                check_operations([step.op], self.rules.ops)
        _take_numbers(numbers, self.values, use_all)
        return self._out_of_order()

    def _out_of_order(self) -> Fault:
        return Fault("wrong_numbers", "answer.out_of_order", numbers=list(map(said, self.values)))

    def _with_names(self, program: list[Any], *, use_all: bool) -> list[Any]:
        """The program, with each part that names a value on the table swapped for that value."""
        if len(program) > 2 * MAX_NUMBERS:
            return program
        check_operations(program, (*self.rules.ops, DIVIDE))
        return best_reading(work_out(program, None), self.values, self.rules, use_all=use_all)


def sides_of(line: str) -> list[str]:
    return [side.strip() for side in line.split("=") if side.strip()] or [line]


def unused(values: list[Expr]) -> Message:
    return Message("answer.unused", numbers=[said(value) for value in values])


@cython.cfunc
def _size(side: str) -> cython.int:
    """How many numbers and steps on one value are written in it."""
    if side.isdecimal():
        return 1
    return len(re.findall(r"(?i)\d++ \d++/\d++|[\d.]++|[atjqk!√]|\A-\(", side))


def _is_reduced(side: str) -> bool:
    """Whether it is a fraction in lowest terms, and so more likely a result than a division."""
    fraction = "/" in side and re.fullmatch(r"[\s(]*+-?(\d{1,2000})/(\d{1,2000})[\s)]*+", side)
    return bool(fraction and int(fraction[2]) > 1 == gcd(int(fraction[1]), int(fraction[2])))


def _left_parts(expr: Expr) -> list[Expr]:
    """What an expression starts with: its left side, the left side of that, and so on."""
    return [expr.left, *_left_parts(expr.left)] if expr.op else []


def _parts(expr: Expr) -> list[Expr]:
    return [part for side in expr.operands for part in (side, *_parts(side))]


def falsehood(working: str, result: Expr, stated: str) -> Fault:
    return Fault(
        "wrong_round", "answer.false", working=shortened(working), value=said(result), stated=stated
    )


@cython.cfunc
def _take_numbers(program: list[Any], values: list[Expr], use_all: cython.bint) -> list[Expr]:
    """Swap each number in the program for an equal one of the values. Returns the others."""
    index: cython.Py_ssize_t
    place: cython.Py_ssize_t
    lacking: list[Expr] = []
    free: list[Any] = values.copy()  # a gap is quicker to leave than to close
    for index in range(len(program)):
        if isinstance(program[index], Expr):
            place = place_of(program[index], free)
            if place < 0:
                lacking.append(program[index])
            else:
                program[index], free[place] = free[place], None
    left = [value for value in free if value is not None]
    if lacking:
        raise _not_there(lacking, program, left, use_all=use_all)
    if use_all and left:
        raise Fault("wrong_numbers", unused(left))
    return left


def _not_there(
    lacking: list[Expr], program: list[Any], values: list[Expr], *, use_all: bool
) -> Fault:
    number = lacking[0]
    if number.sign < 0 and number.den and place_of(card(-number.rational), values) >= 0:
        return Fault("illegal_operation", "answer.leading_minus")
    written = [token for token in program if isinstance(token, Expr)]
    for value in values:
        if value.den > 1 and any(
            (top.num, bottom.num, top.den, bottom.den) == (value.num, value.den, 1, 1)
            for top, bottom in pairwise(written)
        ):
            return Fault("wrong_numbers", "answer.bracket_fraction", fraction=said(value))
        if value.den > 1 and number.den > 1 and abs(number.near - value.near) < _ROUNDING:
            return Fault(
                "wrong_numbers", "answer.not_exact", stated=f"{number.near:g}", value=said(value)
            )
    used_up = sum([number.same_value(other) for other in written]) > lacking.count(number)
    message = Message("answer.used_up" if used_up else "answer.not_there", number=said(number))
    if use_all and values:
        message = Message("answer.two_faults", first=message, second=unused(values))
    return Fault("wrong_numbers", message)
