"""make24 grade"""

import json
import sys
from collections.abc import Callable
from contextlib import closing
from typing import Any

import click

import make24
from make24.cli import options
from make24.cli.console import BAD_INPUT, DONE, say
from make24.cli.reading import PuzzleFile
from make24.files.cells import full_marks
from make24.files.reading import Entry
from make24.files.rows import Choices
from make24.grading.tally import Tally
from make24.model.cards import Number, hand_text, json_number, read_number
from make24.model.errors import BadInput, quoted

_encode = json.JSONEncoder(check_circular=False).encode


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
    rules: make24.Rules,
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
    with closing(Tally()) as tally:
        for entry, goal in source.puzzles(given, responses=True):
            try:
                verdicts = [
                    make24.grade(response, entry.hand, goal, rules, faces=faces, strict=strict)
                    for response, _ in entry.samples
                ]
            except BadInput as error:
                source.reject(entry, error)
                continue
            tally.rows += 1
            for index, verdict in enumerate(verdicts):
                logged = full_marks(entry.samples[index][1])
                tally.add(entry.hand, goal, verdict, logged)
                if as_json:
                    sys.stdout.write(f"{_encode(_record(entry, index, goal, verdict, logged))}\n")
                elif logged is not None and logged != verdict.correct:
                    print(_disagreement(entry, index, verdict))
        sys.stdout.flush()
        if tally.disagreeing and not as_json:
            print()
        _sum_up(tally, say if as_json else print)
    if score_column and not tally.compared:
        say(f"The column {quoted(score_column, 80)} has no score for any one response")
    if source.unreadable:
        say(f"{source.unreadable:,} rows could not be read, and are left out")
    sys.exit(BAD_INPUT if source.unreadable else DONE)


def _record(
    entry: Entry, index: int, target: Number, verdict: make24.Verdict, logged: bool | None
) -> dict[str, Any]:
    record: dict[str, Any] = {"line": entry.number}
    if len(entry.samples) > 1:
        record["sample"] = index + 1
    record["numbers"] = list(map(json_number, entry.hand))
    record["target"] = json_number(target)
    record |= verdict.as_json()
    if logged is not None:
        record["disagrees"] = logged != verdict.correct
    return record


def _disagreement(entry: Entry, index: int, verdict: make24.Verdict) -> str:
    place = f"{entry.place}, sample {index + 1}" if len(entry.samples) > 1 else entry.place
    return (
        f"{place}: logged {entry.samples[index][1]}, but {quoted(verdict.answer, 60)} "
        f"for {hand_text(entry.hand)} is {'right' if verdict else 'wrong'}. {verdict.message}"
    )


def _sum_up(tally: Tally, show: Callable[[str], None]) -> None:
    total, right = tally.reasons.total(), tally.reasons["correct"]
    if not total:
        show("no rows to grade")
        return
    unit = "rows" if total == tally.rows else "responses"
    show(f"accuracy  {right / total:6.1%}  ({right:,} of {total:,} {unit})")
    for k, chance, puzzles in tally.pass_at_k():
        show(f"{f'pass@{k}':9} {chance:6.1%}  (puzzles with at least {k}: {puzzles:,})")
    show("")
    for reason, count in tally.reasons.most_common():
        show(f"{reason:18}{count:9,}")
    if tally.compared:
        show(f"\n{tally.disagreeing:,} of {tally.compared:,} {unit} disagree with the logged score")
