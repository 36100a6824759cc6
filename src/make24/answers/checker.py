# cython: language_level=3
"""Whether an answer is right, by reading it and working it out exactly."""

from __future__ import annotations

import re
from math import gcd
from typing import Any

import cython

from make24.answers.parse import parse
from make24.answers.spelling import claims_no_solution, rounds_of
from make24.answers.verdict import Fault, Verdict
from make24.cards import MAX_CARDS, Hand, Number
from make24.errors import Undecided, Undefined, listed
from make24.expr import Expr, card
from make24.notation import sum_text, value_text
from make24.rules import OPERATORS, Rules

MAX_ANSWER = 50_000  # characters
MAX_SIDES = 100  # of all the equations in a list of rounds

_BARE = r"[\s(]*+-?\s*+([\d.]++|[ATJQK])(?:\s*+/\s*+(\d{1,2000}))?[\s)]*+"


def judge(
    answer: str, hand: Hand, target: Number, rules: Rules, letters: dict[str, int]
) -> Verdict | None:
    """The verdict, or None for the claim "no solution", which takes a search to settle."""
    try:
        rounds = read_rounds(answer)
        if not _is_plain(answer) and claims_no_solution(rounds):
            return None
        table: list[Expr] = [card(number) for number in hand]
        for text in rounds:
            result: Expr = play(text, table, rules, letters, len(rounds) == 1)
        if len(table) > 1 and rules.use_all:
            raise Fault("wrong_numbers", _unused(table[:-1]))
        return weigh(result, card(target), answer)
    except (Fault, Undecided) as error:
        return rejection(error, answer)


@cython.ccall
def weigh(result: Expr, goal: Expr, answer: str) -> Verdict:
    if result.same_value(goal):
        return Verdict("correct", f"Correct: that makes {_said(goal)}.", answer, result)
    worth = f"makes {_said(result)}, not" if result.den else "does not make"
    return Verdict("wrong_value", f"That {worth} {_said(goal)}.", answer, result)


def rejection(error: Fault | Undecided, answer: str) -> Verdict:
    if isinstance(error, Undecided):
        return Verdict("undecided", f"I cannot tell whether that is right: {error}.", answer)
    return Verdict(error.args[0], error.args[1], answer)


@cython.ccall
def read_rounds(answer: str) -> list[str]:
    if len(answer) > MAX_ANSWER:
        raise Fault("too_long", f"An answer may have at most {MAX_ANSWER:,} characters.")
    rounds: list[str] = [answer] if _is_plain(answer) else rounds_of(answer)
    if len(rounds) > 1 and answer.count("=") + len(rounds) > MAX_SIDES:
        raise Fault("too_long", f"A list of rounds may have at most {MAX_SIDES} parts.")
    if not rounds:
        raise Fault("no_answer", "There is no answer to check.")
    return rounds


@cython.ccall
def play(
    text: str, table: list[Expr], rules: Any, letters: dict[str, int], alone: cython.bint
) -> Expr:
    """Take a round's numbers off the table and put its result there.

    A round that stands `alone` is a whole answer, and only its working side is judged.
    """
    sides = [text]
    if "=" in text:
        sides = sorted([side for side in text.split("=") if side.strip()] or sides, key=_bareness)
    program = _allowed(parse(sides[0], table, letters), rules.ops)
    _take_numbers(program, table, alone and rules.use_all)
    result: Expr = _work_out(program, rules if rules.whole else None)
    if not alone:
        for side in sides[1:]:
            stated: Expr = _work_out(_allowed(parse(side, [], letters), (*rules.ops, "/")), None)
            if not result.same_value(stated):
                shown = _short(sides[0].strip())
                raise Fault("wrong_round", f"{shown} is {_said(result)}, not {_said(stated)}.")
    table.append(result)
    return result


@cython.cfunc
def _allowed(program: list[Any], ops: Any) -> list[Any]:
    for token in program:
        if not isinstance(token, Expr) and token not in ops:
            name = OPERATORS[token].name.capitalize()
            raise Fault("illegal_operation", f"{name} ({token}) is not allowed under these rules.")
    return program


@cython.cfunc
def _is_plain(answer: str) -> cython.bint:
    """Whether the text needs no tidying: one equation in ASCII, with a digit in it."""
    equals: cython.int = 0
    digits: cython.int = 0
    for letter in answer:
        if "0" <= letter <= "9":
            digits += 1
        elif letter == "=":
            equals += 1
        elif letter not in " +-*/^()":
            return False
    return digits > 0 and equals < 2


def _bareness(side: str) -> int:
    """0 for working, 1 for a fraction in lowest terms, 2 for a bare number."""
    bare = re.fullmatch(_BARE, side)
    if bare is None:
        return 0
    top, bottom = bare.groups()
    if bottom is None:
        return 2
    is_fraction = top.isdecimal() and len(top) <= 2000 and int(bottom) > 1
    return int(is_fraction and gcd(int(top), int(bottom)) == 1)


@cython.cfunc
def _take_numbers(program: list[Any], table: list[Expr], use_all: cython.bint) -> cython.int:
    """Swap each number in the program for the equal value on the table."""
    index: cython.Py_ssize_t
    place: cython.Py_ssize_t
    extra: list[Expr] = []
    for index in range(len(program)):
        if isinstance(program[index], Expr):
            number: Expr = program[index]
            for place in range(len(table)):
                if number.same_value(table[place]):
                    program[index] = table.pop(place)
                    break
            else:
                extra.append(number)
    if extra:
        number = extra[0]
        if number.sign < 0 and any([value.same_value(card(-number.rational)) for value in table]):
            raise Fault("illegal_operation", "A minus sign needs a number on each side.")
        taken = [token for token in program if isinstance(token, Expr) and token.same_value(number)]
        again = len(taken) > extra.count(number)
        message = f"There is no {'other ' * again}{_said(number)} to use."
        raise Fault(
            "wrong_numbers", f"{message} {_unused(table)}" if use_all and table else message
        )
    if use_all and table:
        raise Fault("wrong_numbers", _unused(table))
    return 0


@cython.cfunc
def _work_out(program: list[Any], whole_rules: Any) -> Expr:
    if len(program) > 2 * MAX_CARDS:
        raise Fault("too_long", f"One side of a round may have at most {MAX_CARDS} numbers.")
    stack: list[Expr] = []
    for token in program:
        if isinstance(token, Expr):
            stack.append(token)
            continue
        right: Expr = stack.pop()
        left: Expr = stack.pop()
        stack.append(take_step(left, token, right, whole_rules))
    return stack[0]


@cython.ccall
def take_step(left: Expr, op: str, right: Expr, rules: Any) -> Expr:
    """`left op right`, or a fault that says why the rules, if any are given, forbid it."""
    if rules is not None:
        _allowed([op], rules.ops)
    try:
        step: Expr = left.join(op, right)
    except Undefined as error:
        shown = _short(sum_text(left, op, right))
        raise Fault("undefined", f"{shown} has no value: {error}.") from None
    if rules is not None and not step.fits(rules):
        least = "above zero" if rules.positive else "that is not negative"
        shown = _short(sum_text(left, op, right))
        worth = f"is {_said(step)}" if step.den else "is not whole"
        raise Fault("illegal_step", f"{shown} {worth}; each step must be a whole number {least}.")
    return step


def _unused(table: list[Expr]) -> str:
    return f"You still have to use {listed([_said(value) for value in table])}."


@cython.cfunc
def _said(value: Expr) -> str:
    if abs(value.near) < 1e15 and 0 < value.den < 1_000_000_000:
        return str(value.num) if value.den == 1 else f"{value.num}/{value.den}"
    return _short(value_text(value))


def _short(text: str) -> str:
    return text if len(text) <= 80 else f"{text[:40]}…{text[-20:]}"
