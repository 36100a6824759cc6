# cython: language_level=3
# Compiled because it hands the usual answer on with no Python call between.
"""Whether an answer is right, by reading it and working it out exactly."""

from __future__ import annotations

import re
from itertools import islice

from make24.answers import locate, words
from make24.answers.claims import last_claim
from make24.answers.parse import is_plain
from make24.answers.rounds import judge_rounds, only_explains
from make24.answers.table import Table
from make24.answers.verdict import MAX_ANSWER, Fault, Verdict, check_length
from make24.messages import Message
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle

MAX_SIDES = 200  # of all the equations in an answer
CLAIM = "claim"  # the reason of a verdict that waits on a search, since it says "no solution"

_LACKS_A_ROUND = ("wrong_numbers", "illegal_operation")  # the latter for a negative result
_NO_BETTER = ("wrong_numbers", "unreadable", "too_long")
_MARKUP = r"""[`"'$<]|\\(?:end|[)\]])|\A[\s*]|[*.]\Z"""


def judge(answer: str, puzzle: Puzzle) -> Verdict:
    """The verdict on an answer that is given by itself."""
    return _judge(answer, puzzle, trim=False)


def judge_reply(text: str, puzzle: Puzzle, *, strict: bool) -> Verdict:
    """The verdict on the final answer in free text."""
    answer = locate.usual_answer(text, strict=strict)
    if answer is not None:
        return _judge(answer, puzzle, trim=True)
    passages = locate.passages(text, strict=strict)
    verdict = _judge(next(passages), puzzle, trim=True)
    if verdict.reason in ("correct", CLAIM):
        return verdict
    # It may be the last of several rounds, or the reason for a claim.
    for passage in islice(passages, len(puzzle.numbers) + 1):
        if verdict.reason in _LACKS_A_ROUND or last_claim(passage.lower()):
            fuller = _judge(passage, puzzle, trim=True)
            if fuller.reason == CLAIM:
                return fuller
            if verdict.reason in _LACKS_A_ROUND and fuller.reason not in _NO_BETTER:
                verdict = fuller
    return verdict


def play_rounds(answer: str, table: Table) -> list[Expr]:
    """Play some rounds, which need not finish the puzzle. Returns their results."""
    reading = _read(answer, table.puzzle)
    if reading.objection:
        raise reading.objection
    return [result for line in reading.rounds for result in table.play(line)]


def rejection(error: Fault | Undecided, answer: str) -> Verdict:
    if isinstance(error, Undecided):
        return Verdict("undecided", Message("verdict.undecided", cause=error.message), answer)
    return Verdict(error.reason, error.message, answer)


def _judge(answer: str, puzzle: Puzzle, *, trim: bool) -> Verdict:
    """With `trim`, the verdict's `answer` leaves out words and markup."""
    try:
        if len(answer) <= MAX_ANSWER and is_plain(answer):
            return judge_rounds([answer], puzzle, answer)
        reading = _read(answer, puzzle)
        if reading.claims_none and only_explains(reading.rounds, puzzle):
            return Verdict(CLAIM, Message("verdict.claim"), answer)
        if reading.objection:
            raise reading.objection
        if trim and (reading.has_words or re.search(_MARKUP, answer)):
            answer = "; ".join(reading.rounds)
        return judge_rounds(reading.rounds, puzzle, answer)
    except (Fault, Undecided) as error:
        return rejection(error, answer)


def _read(answer: str, puzzle: Puzzle) -> words.Reading:
    check_length(len(answer))
    reading = words.read(locate.unwrapped(answer), str(puzzle.target), puzzle.rules.ops)
    if sum([line.count("=") + 1 for line in reading.rounds]) > MAX_SIDES:
        raise Fault("too_long", "answer.too_many_parts", most=MAX_SIDES)
    if not reading.rounds and not reading.claims_none:
        raise Fault("no_answer", "answer.none")
    return reading
