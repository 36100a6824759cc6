# cython: language_level=3
"""Where the checker and the search meet: only a search can settle a claim of "no solution"."""

from __future__ import annotations

from typing import Any

from make24.answers.checker import CLAIM, judge, judge_reply
from make24.answers.verdict import Verdict
from make24.model.cards import Hand, Number
from make24.model.errors import BadInput, Undecided
from make24.model.rules import Rules
from make24.search.deadline import Deadline
from make24.search.solve import first_solution

CLAIM_SECONDS = 2.0


def check_answer(
    answer: str, hand: Hand, target: Number, rules: Rules, letters: dict[str, int]
) -> Verdict:
    verdict = judge(answer, hand, target, rules, letters)
    return settle_claim(answer, hand, target, rules) if verdict.reason == CLAIM else verdict


def grade_reply(
    text: str, hand: Hand, target: Number, rules: Rules, letters: dict[str, int], strict: Any
) -> Verdict:
    verdict = judge_reply(text, hand, target, rules, letters, strict)
    return settle_claim(verdict.answer, hand, target, rules) if verdict.reason == CLAIM else verdict


def settle_claim(claim: str, hand: Hand, target: Number, rules: Rules) -> Verdict:
    try:
        solution = first_solution(hand, target, rules, Deadline(CLAIM_SECONDS))
    except (Undecided, BadInput) as error:
        return Verdict("undecided", f"I cannot tell whether there is a solution: {error}.", claim)
    if solution is None:
        return Verdict("correct", f"Correct: these cards cannot make {target}.", claim)
    return Verdict("solvable", f"There is a way to make {target}. Keep looking!", claim)
