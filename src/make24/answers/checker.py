# cython: language_level=3
"""Whether an answer is right, by reading it and working it out exactly."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import islice
from typing import Any

from make24.answers import locate, words
from make24.answers.claims import last_claim
from make24.answers.naming import names
from make24.answers.parse import is_plain
from make24.answers.steps import place_of, said
from make24.answers.table import Table, sides_of, unused
from make24.answers.verdict import MAX_ANSWER, Fault, Verdict
from make24.model.cards import Hand, Number
from make24.model.errors import Undecided
from make24.model.expression import Expr, card
from make24.model.rules import Rules

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_SIDES = 200  # of all the equations in an answer

_INCOMPLETE = ("wrong_numbers", "unreadable", "too_long")
_MARKUP = r"""[`"'$<]|\\(?:end|[)\]])|\A[\s*]|[*.]\Z"""
CLAIM = "claim"  # the reason of a verdict that waits on a search, since it says "no solution"


def judge(
    answer: str, hand: Hand, target: Number, rules: Rules, letters: dict[str, int]
) -> Verdict:
    """The verdict on an answer that is given by itself."""
    return _judge(answer, hand, card(target), rules, letters, False)


def judge_reply(
    text: str,
    hand: Hand,
    target: Number,
    rules: Rules,
    letters: dict[str, int],
    strict: cython.bint,
) -> Verdict:
    """The verdict on the final answer in free text."""
    goal: Expr = card(target)
    answer = locate.usual_answer(text, strict)
    if answer is not None:
        return _judge(answer, hand, goal, rules, letters, True)
    passages = locate.passages(text, strict)
    verdict = _judge(next(passages), hand, goal, rules, letters, True)
    if verdict.reason in ("correct", CLAIM):
        return verdict
    # It may be the last of several rounds, or the reason for a claim.
    for passage in islice(passages, len(hand)):
        if verdict.reason == "wrong_numbers" or last_claim(passage.lower()):
            fuller = _judge(passage, hand, goal, rules, letters, True)
            if fuller.reason == CLAIM:
                return fuller
            if verdict.reason == "wrong_numbers" and fuller.reason not in _INCOMPLETE:
                verdict = fuller
    return verdict


@cython.cfunc
def _judge(
    answer: str, hand: Any, goal: Expr, rules: Any, letters: dict[str, int], trim: cython.bint
) -> Verdict:
    """With `trim`, the verdict's `answer` leaves out words and markup."""
    try:
        if len(answer) <= MAX_ANSWER and is_plain(answer):
            return _judge_rounds([answer], hand, goal, rules, letters, answer)
        reading = _read(answer, goal)
        if reading.claims_none and _only_explains(reading.rounds, goal, rules, letters):
            return Verdict(CLAIM, "", answer)
        if reading.objection:
            raise reading.objection
        if trim and (reading.has_words or re.search(_MARKUP, answer)):
            answer = "; ".join(reading.rounds)
        return _judge_rounds(reading.rounds, hand, goal, rules, letters, answer)
    except (Fault, Undecided) as error:
        return rejection(error, answer)


def _read(answer: str, goal: Expr) -> words.Reading:
    if len(answer) > MAX_ANSWER:
        raise Fault("too_long", f"An answer may have at most {MAX_ANSWER:,} characters.")
    reading = words.read(locate.unwrapped(answer), str(goal.value))
    if sum([line.count("=") + 1 for line in reading.rounds]) > MAX_SIDES:
        raise Fault("too_long", f"A list of rounds may have at most {MAX_SIDES} parts.")
    if not reading.rounds and not reading.claims_none:
        raise Fault("no_answer", "There is no answer to check.")
    return reading


def play_rounds(answer: str, table: Table, goal: Expr) -> list[Expr]:
    """Play some rounds, which need not finish the puzzle. Returns their results."""
    reading = _read(answer, goal)
    if reading.objection:
        raise reading.objection
    return [result for line in reading.rounds for result in table.play(line)]


@cython.ccall
def weigh(result: Expr, goal: Expr, answer: str) -> Verdict:
    if result.same_value(goal):
        return Verdict("correct", f"Correct: that makes {said(goal)}.", answer, result)
    worth = f"makes {said(result)}, not" if result.den else "does not make"
    return Verdict("wrong_value", f"That {worth} {said(goal)}.", answer, result)


def rejection(error: Fault | Undecided, answer: str) -> Verdict:
    if isinstance(error, Undecided):
        return Verdict("undecided", f"I cannot tell whether that is right: {error}.", answer)
    return Verdict(error.reason, error.message, answer)


def chain_advice(solution: Expr) -> str:
    return f"Give each step its own equation: {'; '.join(solution.rounds())}."


@cython.cfunc
def _dealt(hand: Any, rules: Any, letters: dict[str, int]) -> Table:
    return Table([card(number) for number in hand], rules, letters)


@cython.cfunc
def _judge_rounds(
    rounds: list[str], hand: Any, goal: Expr, rules: Any, letters: dict[str, int], answer: str
) -> Verdict:
    if len(rounds) == 1:  # nearly always one expression, perhaps with the target after it
        working, _, stated = rounds[0].partition("=")
        if not stated or (stated.strip() == goal.infix() and not working.strip().isdecimal()):
            return weigh(_dealt(hand, rules, letters).take(working, rules.use_all), goal, answer)
    try:
        return _play(rounds, hand, goal, rules, letters, answer, eager=False)
    except Fault as fault:
        if fault.reason == "wrong_numbers" and any([line.count("=") > 1 for line in rounds]):
            with suppress(Fault):  # 4*6=24*1=24 may be a chain that uses the 1
                return _play(rounds, hand, goal, rules, letters, answer, eager=True)
        raise


def _play(
    rounds: list[str],
    hand: Hand,
    goal: Expr,
    rules: Rules,
    letters: dict[str, int],
    answer: str,
    *,
    eager: bool,
) -> Verdict:
    table: Table = _dealt(hand, rules, letters)
    if len(rounds) == 1:
        sides = next(table.rounds_in(rounds[0], eager=eager))
        if not table.ran_on:  # a whole answer, whose cards and value matter most
            result, working = table.take_working(sides, use_all=rules.use_all)
            if result.same_value(goal):
                table.check_true(result, working, sides)
            return weigh(result, goal, answer)
    for at, line in enumerate(rounds):
        won = at > 0 and result.same_value(goal) and (len(table.values) == 1 or not rules.use_all)
        try:
            result = table.play(line, eager=eager)[-1]
        except Fault:
            if not won:
                raise
            if all([_retells(later, result, rules, letters) for later in rounds[at:]]):
                return weigh(result, goal, answer)
            return _play(rounds[at:], hand, goal, rules, letters, answer, eager=eager)
    if len(table.values) > 1 and rules.use_all:
        raise Fault("wrong_numbers", unused(table.values[:-1]))
    verdict = weigh(result, goal, answer)
    if verdict and table.ran_on:
        return Verdict("correct", f"{verdict.message} {chain_advice(result)}", answer, result)
    return verdict


def _retells(line: str, solution: Expr, rules: Rules, letters: dict[str, int]) -> bool:
    """Whether a line is a true account of some of the solution's own steps."""
    steps = list(solution.steps())
    try:
        sides = list(map(Table(steps, rules, letters).written, sides_of(line)))
    except Fault:
        return False
    working = max(sides, key=lambda side: side.size)
    return (
        (len(sides) > 1 or working.same_value(solution))
        and all([working.same_value(side) for side in sides])
        and any([names(working, step) for step in steps])
    )


def _only_explains(rounds: list[str], goal: Expr, rules: Rules, letters: dict[str, int]) -> bool:
    """Whether the arithmetic beside a claim keeps off the target. It must be true as well."""
    table: Table = Table([], rules, letters)
    for line in rounds:
        sides = sides_of(re.split("[≠<>]", line)[0])
        written = {}
        for side in sides:
            with suppress(Fault):  # a reason need not be an expression
                written[side] = table.written(side)
        if place_of(goal, list(written.values())) >= 0:
            return False
        if sides[0] in written:
            table.check_true(written[sides[0]], sides[0], list(written))
    return True
