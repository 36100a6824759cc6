# cython: language_level=3
# Compiled because it hands each answer to the table with no Python call between.
"""Whether a list of rounds, already in plain ASCII, makes the target."""

from __future__ import annotations

from contextlib import suppress

from make24.answers.comparisons import false_comparison, split_at_comparison
from make24.answers.naming import names
from make24.answers.steps import place_of, said
from make24.answers.table import Table, sides_of, unused
from make24.answers.verdict import Fault, Verdict
from make24.messages import Message
from make24.model.expression import Expr, card
from make24.model.notation import pretty_rounds
from make24.model.puzzle import Puzzle

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]


def judge_rounds(rounds: list[str], puzzle: Puzzle, answer: str) -> Verdict:
    """The verdict on the `answer` that these are the rounds of. Raises Fault if it has no value."""
    goal: Expr = card(puzzle.target)
    if len(rounds) == 1:  # nearly always one expression, perhaps with the target after it
        working, _, stated = rounds[0].partition("=")
        if not stated or (stated.strip() == goal.infix() and not working.strip().isdecimal()):
            return weigh(_dealt(puzzle).take(working, puzzle.rules.use_all), goal, answer)
    try:
        return _play(rounds, puzzle, answer, eager=False)
    except Fault as fault:
        if fault.reason == "wrong_numbers" and any([line.count("=") > 1 for line in rounds]):
            with suppress(Fault):  # 4*6=24*1=24 may be a chain that uses the 1
                return _play(rounds, puzzle, answer, eager=True)
        raise


@cython.ccall
def weigh(result: Expr, goal: Expr, answer: str) -> Verdict:
    if result.same_value(goal):
        return Verdict("correct", Message("verdict.correct", target=said(goal)), answer, result)
    if result.den:
        message = Message("verdict.wrong_value", value=said(result), target=said(goal))
    else:
        message = Message("verdict.misses", target=said(goal))
    return Verdict("wrong_value", message, answer, result)


def only_explains(rounds: list[str], puzzle: Puzzle) -> bool:
    """Whether the arithmetic beside a claim keeps off the target. It must be true as well."""
    table: Table = Table([], puzzle)
    for line in rounds:
        equation, comparisons = split_at_comparison(line)
        sides = sides_of(equation)
        written = {}
        for side in sides:
            with suppress(Fault):  # a reason need not be an expression
                written[side] = table.written(side)
        if place_of(card(puzzle.target), list(written.values())) >= 0:
            return False
        if sides[0] in written:
            table.check_true(written[sides[0]], sides[0], list(written))
        if fault := false_comparison(equation, comparisons, table):
            raise fault
    return True


@cython.cfunc
def _dealt(puzzle: Puzzle) -> Table:
    return Table([card(number) for number in puzzle.numbers], puzzle)


def _play(rounds: list[str], puzzle: Puzzle, answer: str, *, eager: bool) -> Verdict:
    table: Table = _dealt(puzzle)
    goal: Expr = card(puzzle.target)
    use_all = puzzle.rules.use_all
    if len(rounds) == 1:
        sides = next(table.rounds_in(rounds[0], eager=eager))
        if not table.ran_on:  # a whole answer, whose cards and value matter most
            result, working = table.take_working(sides, use_all=use_all)
            if result.same_value(goal):
                table.check_true(result, working, sides)
            return weigh(result, goal, answer)
    for at, line in enumerate(rounds):
        won = at > 0 and result.same_value(goal) and (len(table.values) == 1 or not use_all)
        try:
            result = table.play(line, eager=eager)[-1]
        except Fault:
            if not won:
                raise
            if all([_retells(later, result, puzzle) for later in rounds[at:]]):
                return weigh(result, goal, answer)
            return _play(rounds[at:], puzzle, answer, eager=eager)
    if len(table.values) > 1 and use_all:
        raise Fault("wrong_numbers", unused(table.others(result)))
    verdict = weigh(result, goal, answer)
    if not (verdict and table.ran_on):
        return verdict
    advice = Message("verdict.chain_advice", rounds="; ".join(pretty_rounds(result)))
    message = Message("verdict.with_advice", verdict=verdict.note, advice=advice)
    return Verdict("correct", message, answer, result)


def _retells(line: str, solution: Expr, puzzle: Puzzle) -> bool:
    """Whether a line is a true account of some of the solution's own steps."""
    steps = list(solution.steps())
    table: Table = Table(steps, puzzle)
    try:
        sides = [table.written(side) for side in sides_of(line)]
    except Fault:
        return False
    working = max(sides, key=lambda side: side.size)
    return (
        (len(sides) > 1 or working.same_value(solution))
        and all([working.same_value(side) for side in sides])
        and any([names(working, step) for step in steps])
    )
