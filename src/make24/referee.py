"""Where the checker and the search meet: only a search can settle a claim of "no solution"."""

from make24.answers.checker import CLAIM, judge, judge_reply
from make24.answers.verdict import Verdict
from make24.messages import Message
from make24.model.errors import BadInput, Undecided
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline
from make24.search.solve import first_solution

CLAIM_SECONDS = 2.0


def check_answer(answer: str, puzzle: Puzzle) -> Verdict:
    verdict = judge(answer, puzzle)
    return settle_claim(answer, puzzle) if verdict.reason == CLAIM else verdict


def grade_reply(text: str, puzzle: Puzzle, *, strict: bool) -> Verdict:
    verdict = judge_reply(text, puzzle, strict=strict)
    return settle_claim(verdict.answer, puzzle) if verdict.reason == CLAIM else verdict


def settle_claim(claim: str, puzzle: Puzzle) -> Verdict:
    try:
        solution = first_solution(puzzle, Deadline(CLAIM_SECONDS))
    except (Undecided, BadInput) as error:
        return Verdict("undecided", Message("verdict.claim_undecided", cause=error.message), claim)
    if solution is None:
        return Verdict("correct", Message("verdict.claim_right", target=puzzle.target), claim)
    return Verdict("solvable", Message("verdict.claim_wrong", target=puzzle.target), claim)
