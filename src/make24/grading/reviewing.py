"""Labels each step of a worked answer, and measures how far its first attempt came."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from make24.answers.checker import CLAIM, judge_reply
from make24.answers.locate import split_at_answer
from make24.answers.words import is_answer
from make24.answers.working import Line, lines_of
from make24.grading.outlook import DEAD_END, GOOD, Values
from make24.grading.walk import Step, Walk
from make24.model.puzzle import Puzzle


def review_reply(text: str, puzzle: Puzzle) -> list[Step]:
    """The final answer is listed only where it shows something that the working does not."""
    working, answer = split_at_answer(text)
    walk = Walk(puzzle)
    steps = list(walk.through(lines_of(working, puzzle)))
    if answer and not (walk.has_won or walk.has_failed):
        afresh = Walk(puzzle, walk.outlook)
        if len(rounds := list(afresh.through(lines_of(answer, puzzle)))) > 1:
            steps, walk = steps + rounds, afresh
    if walk.has_failed or (walk.has_won and answer is None):
        return steps
    verdict = judge_reply(text, puzzle, strict=False)
    if verdict:
        return steps if walk.has_won else [*steps, Step(verdict.answer, GOOD)]
    is_expected = steps and steps[-1].label == DEAD_END
    if answer is None or is_expected or verdict.reason == CLAIM or not is_answer(verdict.answer):
        return steps
    return [*steps, Step(verdict.answer, verdict.reason)]


def progress(text: str, puzzle: Puzzle) -> Fraction:
    """The share of the way to the target that the opening run of good steps covers.

    The run ends at a second attempt and at a repeat, and a step counts only if it leaves fewer
    to take. So there is nothing to gain by writing more.
    """
    walk = Walk(puzzle, goes_back=False)
    reached = list(_opening_run(lines_of(text, puzzle), walk))
    return walk.outlook.gain(walk.dealt, reached[-1]) if reached else Fraction(0)


def _opening_run(lines: Iterable[Line], walk: Walk) -> Iterator[Values]:
    """The table after each of its steps."""
    seen: set[str] = set()
    for line in lines:
        written = "".join(line.text.split())
        if written in seen or (seen and line.tries_anew):
            return
        seen.add(written)
        reading = walk.take(line)
        for step, table in zip(reading.steps, reading.tables, strict=False):
            if step.label != GOOD:
                return
            yield table
        if walk.has_failed:
            return
