"""make24 grade"""

import sys
from collections.abc import Callable
from contextlib import closing
from typing import Any

import click

import make24
from make24.cards import hand_text, json_number, read_number
from make24.cli import options
from make24.cli.console import BAD_INPUT, DONE, print_json, say
from make24.errors import BadInput, quoted
from make24.files.reading import read_rows
from make24.files.rows import Columns, key
from make24.grading.tally import Tally

RESPONSE_COLUMNS = ("response", "completion", "output", "model_answer", "generation", "answer")
SCORE_COLUMNS = ("logged_score", "score", "reward", "correct")


@click.command()
@click.argument("file", type=click.Path(allow_dash=True))
@options.target
@options.rules
@options.faces()
@click.option("--strict", is_flag=True, help="Take answers from <answer> tags alone.")
@options.column
@click.option("--target-column", metavar="NAME", help="If not 'target'.")
@click.option("--response-column", metavar="NAME", help="If not 'response' or 'completion'.")
@click.option("--score-column", metavar="NAME", help="A logged score to compare with; 1 is right.")
@options.encoding
@options.as_json
def grade(
    file: str,
    target: str,
    rules: make24.Rules,
    faces: str,
    strict: bool,
    column: str | None,
    target_column: str | None,
    response_column: str | None,
    score_column: str | None,
    encoding: str,
    as_json: bool,
) -> None:
    """Grade a file of model responses.

    FILE is JSON Lines or CSV, or - for standard input.

    \b
    Examples:
      make24 grade responses.jsonl
      make24 grade log.csv --column puzzle --response-column text --json
    """
    usual_target = read_number(target, faces)
    responses = [key(response_column)] if response_column else RESPONSE_COLUMNS
    scores = [key(score_column)] if score_column else SCORE_COLUMNS
    unreadable = compared = disagreeing = 0
    with closing(Tally()) as tally:
        for row in read_rows(file, Columns(column, target_column), encoding):
            try:
                hand, goal = row.puzzle(usual_target, faces)
                response = row.need(responses, "--response-column")
                score = row.need(scores, "--score-column") if score_column else row.get(scores)
                verdict = make24.grade(response, hand, goal, rules, faces=faces, strict=strict)
            except BadInput as error:
                say(f"line {row.line}: {error}")
                unreadable += 1
                continue
            tally.add(hand, goal, verdict)
            logged = _logged(score)
            disagrees = logged is not None and logged != verdict.correct
            compared += logged is not None
            disagreeing += disagrees
            if as_json:
                puzzle = {"numbers": list(map(json_number, hand)), "target": json_number(goal)}
                flag = {} if logged is None else {"disagrees": disagrees}
                print_json({"line": row.line} | puzzle | verdict.as_json() | flag)
            elif disagrees:
                print(
                    f"line {row.line}: logged {score}, but {quoted(verdict.answer, 60)} "
                    f"for {hand_text(hand)} is {'right' if verdict else 'wrong'}. {verdict.message}"
                )
        sys.stdout.flush()
        show = say if as_json else print
        if disagreeing and not as_json:
            show("")
        _sum_up(tally, show)
    if compared:
        show(f"\n{disagreeing:,} of {compared:,} rows disagree with the logged score")
    if unreadable:
        say(f"{unreadable:,} rows could not be read, and are left out")
    sys.exit(BAD_INPUT if unreadable else DONE)


def _logged(score: Any) -> bool | None:
    """Whether the log gave full marks. None if it gave no score that can be read."""
    if score is None:
        return None
    text = str(score).strip().lower()
    if text in ("true", "false", "yes", "no"):
        return text in ("true", "yes")
    try:
        return float(text.replace(",", ".")) >= 1
    except ValueError:
        return None


def _sum_up(tally: Tally, show: Callable[[str], None]) -> None:
    rows, right = tally.reasons.total(), tally.reasons["correct"]
    if not rows:
        show("no rows to grade")
        return
    show(f"accuracy  {right / rows:6.1%}  ({right:,} of {rows:,} rows)")
    for k, chance, puzzles in tally.pass_at_k():
        show(f"{f'pass@{k}':9} {chance:6.1%}  (puzzles with at least {k}: {puzzles:,})")
    show("")
    for reason, count in tally.reasons.most_common():
        show(f"{reason:18}{count:9,}")
