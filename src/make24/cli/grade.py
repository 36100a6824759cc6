"""make24 grade"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from make24.answers.replies import text_of
from make24.answers.verdict import Verdict
from make24.cli import options
from make24.cli.console import BAD_INPUT, DONE, say
from make24.cli.grade_records import Records
from make24.cli.grade_summary import summary
from make24.cli.reading import PuzzleFile
from make24.files.reading import Entry
from make24.files.responses import full_marks
from make24.files.rows import SAMPLE_ROWS, Choices
from make24.grading.tally import ALL_GOOD, NO_STEPS, Group, Tally
from make24.messages import Message, quoted, text
from make24.model.cards import hand_text, read_number
from make24.model.errors import BadInput
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.referee import check_answer, grade_reply

if TYPE_CHECKING:  # each is loaded only for its option, to keep the start quick
    from make24.cli.grade_groups import Grouping
    from make24.grading.patterns import AnswerPattern
    from make24.grading.walk import Step

Rows = Iterator[tuple[Entry, Puzzle]]

RECORDS_AT_ONCE = 200
ANSWER_SHOWN = 60  # characters
_RUN_COLUMNS = ("model", "method")  # whose values pass@k should not pool


@click.command()
@click.argument("file", type=click.Path(allow_dash=True))
@options.target
@options.rules
@options.faces()
@click.option("--strict", is_flag=True, help="Take answers from <answer> tags alone.")
@click.option(
    "--pattern", metavar="REGEX", help="Take the answer from the last match, or from its group."
)
@click.option(
    "--by",
    multiple=True,
    metavar="COLUMN",
    help="Group the results by a column, or by the puzzle's level, skill or size. Can be repeated.",
)
@click.option("--steps", is_flag=True, help="Label each step, and sum up where answers go wrong.")
@options.reading
@click.option("--response-column", metavar="NAME", help="The column of responses.")
@click.option("--score-column", metavar="NAME", help="A logged score to compare with; 1 is right.")
@options.as_json
def grade(
    file: str,
    target: str,
    rules: Rules,
    faces: str,
    strict: bool,
    pattern: str | None,
    by: tuple[str, ...],
    steps: bool,
    choices: dict[str, str],
    response_column: str | None,
    score_column: str | None,
    as_json: bool,
) -> None:
    """Grade a file of model responses.

    FILE is JSON Lines, JSON, CSV, Parquet or a workbook, or - for standard input. A list of
    samples in a row counts as that many responses.

    \b
    Examples:
      make24 grade responses.jsonl
      make24 grade responses.jsonl --by model --by level --steps
      make24 grade responses.jsonl --pattern "RESULT: (.*)"
      make24 grade log.csv --column puzzle --response-column text --json
      make24 grade run.json --column task.numbers --response-column samples
    """
    finder = None if pattern is None else _pattern(pattern, strict=strict)
    given = read_number(target, faces) if options.was_given("target") else None
    chosen = Choices(**choices, response=response_column, score=score_column)
    source = PuzzleFile(file, chosen, faces)
    rows = source.puzzles(given, options.typed_rules(rules), responses=True)
    grouping, rows = _grouping(by, rows) if by else (None, rows)
    is_watched = sys.stdout.isatty() or not Path(file).is_file()
    with closing(Tally()) as tally:
        records = Records(1 if is_watched else RECORDS_AT_ONCE)
        grader = _Grader(tally, records if as_json else None, grouping, finder, strict, steps)
        try:
            grader.grade(rows, source)
        finally:
            records.flush()
        sys.stdout.flush()
        if grouping:
            grouping.refuse_unseen()
        if tally.disagreeing and not as_json:
            print()
        for line in summary(tally, grouping.names if grouping else ()):
            print(line, file=sys.stderr if as_json else sys.stdout)
    for name in grader.pooled:
        say(Message("cli.pooled", name=name))
    if finder and tally.rows and not finder.has_matched:
        say(Message("cli.never_matched"))
    if score_column and not tally.compared:
        say(Message("cli.no_scores", column=score_column))
    if source.unreadable:
        say(Message("cli.rows_left_out", count=source.unreadable))
    sys.exit(BAD_INPUT if source.unreadable else DONE)


def _pattern(given: str, *, strict: bool) -> AnswerPattern:
    from make24.grading.patterns import AnswerPattern

    if strict:
        raise click.UsageError(text("cli.strict_pattern"))
    return AnswerPattern(given)


def _grouping(names: tuple[str, ...], rows: Rows) -> tuple[Grouping, Rows]:
    from make24.cli.grade_groups import Grouping

    first = list(islice(rows, SAMPLE_ROWS))
    grouping = Grouping(names, [entry for entry, _ in first])
    if len(first) < SAMPLE_ROWS:
        grouping.refuse_unseen()
    return grouping, chain(first, rows)


@dataclass
class _Grader:
    tally: Tally
    records: Records | None
    grouping: Grouping | None
    pattern: AnswerPattern | None
    strict: bool
    with_steps: bool
    pooled: list[str] = field(default_factory=list)  # columns that tell several runs apart

    def grade(self, rows: Rows, source: PuzzleFile) -> None:
        # What the first row says of its run. It is emptied once there is nothing to watch for.
        runs: dict[str, Any] | None = {} if self.grouping else None
        for entry, puzzle in rows:
            replies = []
            try:
                for response, _ in entry.responses:
                    replies.append(response if type(response) is str else text_of(response))
            except BadInput as error:
                source.reject(entry, error)
                continue
            self._grade_row(entry, puzzle, replies)
            if runs is None:
                runs = {name: entry.fields[name] for name in _RUN_COLUMNS if name in entry.fields}
            if runs and (others := [n for n in runs if entry.fields.get(n) != runs[n]]):
                self.pooled, runs = others, {}

    def _grade_row(self, entry: Entry, puzzle: Puzzle, replies: list[str]) -> None:
        tally = self.tally
        tally.rows += 1
        groups = self.grouping.groups(entry, puzzle) if self.grouping else None
        for index, reply in enumerate(replies):
            if self.pattern:
                reply, verdict = _by_pattern(self.pattern, reply, entry, puzzle)
            else:
                verdict = grade_reply(reply, puzzle, strict=self.strict)
            score = entry.responses[index][1]
            logged = None if score is None else full_marks(score)
            group = groups[index] if groups else ()
            tally.add(puzzle, verdict, logged=logged, group=group)
            steps = self._steps(reply, puzzle, verdict, group) if self.with_steps else None
            if self.records:
                self.records.add(entry, index, puzzle, verdict, logged, steps)
            elif logged is not None and logged != verdict.correct:
                print(_disagreement(entry, index, verdict))

    def _steps(self, reply: str, puzzle: Puzzle, verdict: Verdict, group: Group) -> list[Step]:
        from make24.grading.outlook import GOOD
        from make24.grading.reviewing import review_reply

        steps = review_reply(reply, puzzle)
        if not verdict:
            slips = ((at, step.label) for at, step in enumerate(steps, 1) if step.label != GOOD)
            self.tally.add_slip(next(slips, ALL_GOOD if steps else NO_STEPS), group)
        return steps


def _by_pattern(
    pattern: AnswerPattern, reply: str, entry: Entry, puzzle: Puzzle
) -> tuple[str, Verdict]:
    """The reply with its answer in the usual tag, and the verdict on that answer."""
    try:
        working, answer = pattern.split(reply)
    except BadInput as error:
        raise BadInput("cli.bad_row", place=entry.place, cause=error.message) from None
    return f"{working}<answer>{answer}</answer>", check_answer(answer, puzzle)


def _disagreement(entry: Entry, index: int, verdict: Verdict) -> Message:
    place = entry.place
    if len(entry.responses) > 1:
        place = Message("grading.sample", place=place, number=index + 1)
    return Message(
        "grading.is_right" if verdict else "grading.is_wrong",
        place=place,
        score=entry.responses[index][1],
        answer=quoted(verdict.answer, ANSWER_SHOWN),
        hand=hand_text(entry.hand),
        verdict=verdict.message,
    )
