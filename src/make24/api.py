# cython: language_level=3, annotation_typing=False
"""The public functions. Each reads its input as people give it, and hands the work down.

`numbers` is a sequence of numbers or card names, or one string as a person types it. `faces` says
whether J, Q and K are worth their "rank" or "ten". Bad numbers, targets or rules raise BadInput, a
ValueError. A search that cannot finish, or passes its `timeout` in seconds, raises Undecided.
"""

from __future__ import annotations

from collections.abc import Iterator

from make24.answers.verdict import Verdict
from make24.cards import HandLike, NumberLike, read_faces, read_hand, read_number
from make24.errors import BadInput
from make24.expr import Expr
from make24.referee import referee
from make24.rules import Rules, read_rules
from make24.search import forms
from make24.search.solver import distinct_solutions, first_solution
from make24.search.watch import FOREVER, Watch


def solve(
    numbers: HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
    timeout: float | None = None,
) -> Expr | None:
    """One solution, with whole steps if the hand allows. None means that there is provably none."""
    watch = FOREVER if timeout is None else Watch(timeout)
    hand = read_hand(numbers, faces)
    return first_solution(hand, read_number(target, faces), read_rules(rules), watch)


def solutions(
    numbers: HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
    timeout: float | None = None,
) -> Iterator[Expr]:
    """Each distinct solution in its tidiest form, found as it is asked for."""
    watch = FOREVER if timeout is None else Watch(timeout)
    hand = read_hand(numbers, faces)
    return distinct_solutions(hand, read_number(target, faces), read_rules(rules), watch)


def closest(
    numbers: HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
    timeout: float | None = None,
) -> Expr | None:
    """The expression whose `.value` is nearest the target, the lower of two as near.

    None only if the rules allow no expression of these numbers at all.
    """
    from make24.search.nearest import nearest

    hand = read_hand(numbers, faces)
    return nearest(hand, read_number(target, faces), read_rules(rules), Watch(timeout))


def canonical(expr: Expr, rules: str | Rules = "standard") -> Expr:
    """The one form of a solution. Two are the same solution if their forms are equal."""
    if not isinstance(expr, Expr):
        raise BadInput("canonical() takes an Expr, such as check(answer, numbers).expr")
    return forms.canonical(expr, read_rules(rules).use_all)


def check(
    answer: str | Expr,
    numbers: HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
) -> Verdict:
    """Judge an expression, a list of rounds or the claim "no solution". Truthy if it is right."""
    text = "" if answer is None else str(answer)
    hand = read_hand(numbers, faces)
    return referee(text, hand, read_number(target, faces), read_rules(rules), read_faces(faces))
