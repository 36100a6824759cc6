"""make24 grade"""

import json
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from make24.answers.replies import text_of
from make24.answers.verdict import Verdict
from make24.cli import options
from make24.cli.console import BAD_INPUT, DONE, say
from make24.cli.reading import PuzzleFile
from make24.files.reading import Entry
from make24.files.responses import full_marks
from make24.files.rows import Choices
from make24.grading.tally import Tally
from make24.messages import Message, quoted, text
from make24.model.cards import hand_text, json_number, read_number
from make24.model.errors import BadInput
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.referee import grade_reply

RECORDS_AT_ONCE = 200
ANSWER_SHOWN = 60  # characters


@click.command()
@click.argument("file", type=click.Path(allow_dash=True))
@options.target
@options.rules
@options.faces()
@click.option("--strict", is_flag=True, help="Take answers from <answer> tags alone.")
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
      make24 grade log.csv --column puzzle --response-column text --json
      make24 grade run.json --column task.numbers --response-column samples
    """
    given = read_number(target, faces) if options.was_given("target") else None
    chosen = Choices(**choices, response=response_column, score=score_column)
    source = PuzzleFile(file, chosen, faces)
    is_watched = sys.stdout.isatty() or not Path(file).is_file()
    with closing(Tally()) as tally:
        with closing(_Records(1 if is_watched else RECORDS_AT_ONCE)) as records:
            for entry, puzzle in source.puzzles(given, options.typed_rules(rules), responses=True):
                try:
                    verdicts = _verdicts(entry, puzzle, strict=strict)
                except BadInput as error:
                    source.reject(entry, error)
                    continue
                tally.rows += 1
                for index, verdict in enumerate(verdicts):
                    logged = full_marks(entry.responses[index][1])
                    tally.add(puzzle, verdict, logged=logged)
                    if as_json:
                        records.add(_record(entry, index, puzzle, verdict, logged=logged))
                    elif logged is not None and logged != verdict.correct:
                        print(_disagreement(entry, index, verdict))
        sys.stdout.flush()
        if tally.disagreeing and not as_json:
            print()
        _sum_up(tally, say if as_json else print)
    if score_column and not tally.compared:
        say(Message("cli.no_scores", column=score_column))
    if source.unreadable:
        say(Message("cli.rows_left_out", count=source.unreadable))
    sys.exit(BAD_INPUT if source.unreadable else DONE)


class _Records:
    """Prints JSON Lines a batch at a time, which is far quicker than a line at a time."""

    def __init__(self, batch: int) -> None:
        self.batch = batch
        self.waiting: list[dict[str, Any]] = []

    def add(self, record: dict[str, Any]) -> None:
        self.waiting.append(record)
        if len(self.waiting) >= self.batch:
            self.close()

    def close(self) -> None:
        if self.waiting:
            array, self.waiting = json.dumps(self.waiting, check_circular=False), []
            # Each record starts with this key. Inside a string its quotes would be escaped.
            sys.stdout.write(array[1:-1].replace(', {"line": ', '\n{"line": ') + "\n")


def _verdicts(entry: Entry, puzzle: Puzzle, *, strict: bool) -> list[Verdict]:
    verdicts = []
    for response, _ in entry.responses:
        reply = response if type(response) is str else text_of(response)
        verdicts.append(grade_reply(reply, puzzle, strict=strict))
    return verdicts


def _record(
    entry: Entry, index: int, puzzle: Puzzle, verdict: Verdict, *, logged: bool | None
) -> dict[str, Any]:
    record: dict[str, Any] = {"line": entry.number}
    if len(entry.responses) > 1:
        record["sample"] = index + 1
    record["numbers"] = list(map(json_number, puzzle.numbers))
    record["target"] = json_number(puzzle.target)
    record |= verdict.as_json()
    if logged is not None:
        record["disagrees"] = logged != verdict.correct
    return record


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


def _sum_up(tally: Tally, show: Callable[[str], None]) -> None:
    total, right = tally.reasons.total(), tally.reasons["correct"]
    if not total:
        show(text("grading.nothing"))
        return
    by_row = total == tally.rows
    code = "grading.accuracy_rows" if by_row else "grading.accuracy_responses"
    show(text(code, share=f"{right / total:6.1%}", right=right, count=total))
    for k, chance, puzzles in tally.pass_at_k():
        name = f"pass@{k}".ljust(9)
        show(text("grading.pass_at_k", name=name, share=f"{chance:6.1%}", k=k, count=puzzles))
    show("")
    for reason, count in tally.reasons.most_common():
        show(f"{reason:18}{count:9,}")
    if tally.compared:
        show("")
        code = "grading.disagreeing_rows" if by_row else "grading.disagreeing_responses"
        show(text(code, count=tally.disagreeing, total=tally.compared))
