"""make24 solve"""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

import click

from make24.cli import options
from make24.cli.console import (
    BAD_INPUT,
    DONE,
    FAILED,
    UNDECIDED,
    print_json,
    say,
    working,
)
from make24.game.difficulty import Rating
from make24.game.looser import Looser
from make24.game.report import Listing, Query, Report
from make24.messages import text
from make24.model.cards import USUAL_TARGET, Number, json_number, read_number
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr
from make24.model.notation import pretty_rounds, pretty_value, value_text
from make24.model.puzzle import Puzzle
from make24.model.rules import PRESETS, SWITCHES, Rules
from make24.search.deadline import NO_DEADLINE, Deadline

# Nobody asked for a rating, so it is left out if it would take long.
MAX_RATED_CARDS = 5
RATING_SECONDS = 0.5

# What a file's summary says of its rows, by whether they are solvable.
OUTCOMES = {True: "solve.solved", False: "solve.unsolvable", None: "solve.left_undecided"}

Written = tuple[str, Sequence[str]]  # a solution, and its rounds if they are asked for


class Settings(NamedTuple):
    """What to find for each puzzle, and how to show it."""

    query: Query
    timeout: float | None
    notation: str
    steps: bool
    as_json: bool

    def report(self, puzzle: Puzzle) -> Report:
        deadline = NO_DEADLINE if self.timeout is None else Deadline(self.timeout)
        return Report(puzzle, self.query, deadline)

    def written(self, report: Report) -> list[Written]:
        """The trees are not kept, since a long list of them takes many times the memory."""
        return [
            (format(solution, self.notation), self.rounds(solution) if self.steps else ())
            for solution in report.solutions()
        ]

    def rounds(self, solution: Expr) -> list[str]:
        return pretty_rounds(solution) if self.notation == "pretty" else solution.rounds()

    def value(self, expr: Expr) -> str:
        return pretty_value(expr) if self.notation == "pretty" else value_text(expr)


@click.command(context_settings=options.TAKES_NEGATIVES)
@options.numbers
@options.target
@click.option("--all", "every", is_flag=True, help="Every distinct solution, easiest first.")
@click.option("--limit", type=click.IntRange(1, 10**9), metavar="N", help="At most N solutions.")
@click.option("--steps", is_flag=True, help="Show the rounds.")
@click.option("--closest", is_flag=True, help="If there is no solution, show the nearest value.")
@options.notation
@options.rules
@options.faces()
@click.option(
    "--file",
    type=click.Path(allow_dash=True),
    help="Solve each row of plain lines, CSV, JSON, Parquet or a workbook; - is standard input.",
)
@options.reading
@click.option("--timeout", type=float, metavar="SECONDS", help="Give a hand up as undecided.")
@options.as_json
@options.language(pipes_data=True)
def solve(
    *,
    numbers: tuple[str, ...],
    target: str,
    rules: Rules,
    faces: str,
    every: bool,
    limit: int | None,
    closest: bool,
    notation: str | None,
    file: str | None,
    choices: dict[str, str],
    **others: Any,
) -> None:
    """Solve a hand, or a file of hands.

    \b
    Examples:
      make24 solve 3 3 8 8 --steps
      make24 solve 2 3 4 5 6 --target -0.475
      make24 solve 1 1 2 5 --rules advanced
      make24 solve 25 50 75 100 3 6 --target 952 --rules countdown
      make24 solve --file hands.csv --json
    """
    one: Listing = "easiest" if file is None else "first"
    query = Query("every" if every or limit else one, limit, closest=closest)
    notation = options.notation_of(notation, as_json=others["as_json"])
    settings, goal = Settings(query, notation=notation, **others), read_number(target, faces)
    Deadline(settings.timeout)  # a bad timeout is not the fault of any one row
    if file is None:
        options.refuse_choices(choices, "--file")
        puzzle = Puzzle(options.hand_of(numbers, faces), goal, rules)
        sys.exit((_print_record if settings.as_json else _print_report)(puzzle, settings))
    if numbers:
        options.hand_of(numbers, faces)
        raise click.UsageError(text("terminal.numbers_and_file"))
    given = goal if options.was_given("target") else None
    # On a terminal the answers themselves show the progress.
    with nullcontext() if sys.stdout.isatty() or file == "-" else working(text("solve.solving")):
        summary, status = _solve_file(file, choices, settings, given, rules, faces)
    _say_after(summary)
    sys.exit(status)


def _print_report(puzzle: Puzzle, settings: Settings) -> int:
    with working(text("solve.searching")):
        report = settings.report(puzzle)
    for place, solution in enumerate(report.solutions()):
        if place and settings.steps:
            print()
        _print(format(solution, settings.notation), solution, settings)
    if report.solvable is False:
        print(text("solve.none"), flush=True)
    if report.undecided:
        raise Undecided(report.undecided)
    if report.solvable:
        if rated := _rating(report):
            _say_after(text("solve.rating", level=rated.level, reason=rated.reason))
        return DONE
    if near := report.closest:
        _print(_closest_line(near, settings), near, settings)
    if looser := report.looser_rules():
        _say_after(_advice(looser))
    return FAILED


def _print_record(puzzle: Puzzle, settings: Settings) -> int:
    with working(text("solve.searching")):
        report = settings.report(puzzle)
        record = _record(report, settings.written(report), settings)
    if rated := _rating(report):
        record.update(difficulty=round(rated.seconds, 1), level=rated.level, why=str(rated.reason))
    print_json(record)
    return UNDECIDED if report.undecided else DONE if report.solvable else FAILED


def _solve_file(
    path: str,
    choices: dict[str, str],
    settings: Settings,
    given: Number | None,
    rules: Rules,
    faces: str,
) -> tuple[str, int]:
    """Print a line for each row, and return the summary and the exit status."""
    from make24.cli.reading import PuzzleFile
    from make24.files.rows import Choices
    from make24.files.writing import puzzle_line

    file = PuzzleFile(path, Choices(**choices), faces)
    outcomes = dict.fromkeys(OUTCOMES, 0)
    for entry, puzzle in file.puzzles(given, options.typed_rules(rules)):
        target = puzzle.target
        try:
            report = settings.report(puzzle)
            found = settings.written(report)
        except BadInput as error:
            file.reject(entry, error)
            continue
        outcomes[report.solvable] += 1
        if settings.as_json:
            record = _record(report, found, settings)
            record["line"] = entry.number
            print_json(record)
        else:
            is_usual = target == USUAL_TARGET and given in (None, USUAL_TARGET)
            hand = puzzle_line(entry.hand, None if is_usual else target)
            print("\t".join([hand, *_cells(report, found, settings)]))
        if path == "-":
            sys.stdout.flush()
    counts = [text(OUTCOMES[outcome], count=count) for outcome, count in outcomes.items() if count]
    if file.unreadable:
        counts.append(text("solve.unreadable", count=file.unreadable))
    summary = text("solve.summary", counts=counts) if counts else text("solve.no_puzzles")
    return summary, BAD_INPUT if file.unreadable else DONE


def _record(report: Report, found: list[Written], settings: Settings) -> dict[str, Any]:
    """The answer to one puzzle, as --json prints it."""
    record: dict[str, Any] = {
        "numbers": list(map(json_number, report.puzzle.numbers)),
        "target": json_number(report.puzzle.target),
        "solvable": report.solvable,
        "solutions": [solution for solution, _ in found],
    }
    if near := report.closest:
        value = json_number(near.value) if near.den else value_text(near)
        record["closest"] = {"value": value, "solution": format(near, settings.notation)}
    if report.undecided:
        record["undecided"] = str(report.undecided)
    if settings.steps:
        record["steps"] = [rounds for _, rounds in found]
    return record


def _cells(report: Report, found: list[Written], settings: Settings) -> list[str]:
    """The answer to one puzzle, as the rest of its row's line."""
    cells = [text("solve.none")] if report.solvable is False else []
    for solution, rounds in found:
        cells.append(f"{solution}  ({'; '.join(rounds)})" if settings.steps else solution)
    if near := report.closest:
        cells.append(_closest_line(near, settings))
    if report.undecided:
        cells.append(text("solve.undecided"))
    return cells


def _closest_line(near: Expr, settings: Settings) -> str:
    value = settings.value(near)
    code = "solve.closest" if near.den or value.endswith("…") else "solve.closest_alone"
    return text(code, solution=format(near, settings.notation), value=value)


def _rating(report: Report) -> Rating | None:
    if len(report.puzzle.numbers) > MAX_RATED_CARDS:
        return None
    rated = report.rating(Deadline(RATING_SECONDS))
    return rated if rated and rated.searched else None


def _advice(looser: Looser) -> str:
    if looser.change in PRESETS and options.was_given("ops", *SWITCHES):
        return text("terminal.solvable_with_rules_alone", name=looser.change)
    if looser.change in PRESETS:
        return text("terminal.solvable_with_rules", name=looser.change)
    if looser.change == "operations":
        return text("terminal.solvable_with_ops", ops=" ".join(looser.rules.ops))
    return str(looser.message)


def _print(line: str, expr: Expr, settings: Settings) -> None:
    print(line)
    if settings.steps and expr.op:
        print(*settings.rounds(expr), sep="\n")


def _say_after(message: str) -> None:
    """Say it below the results, even where both streams go to one file."""
    sys.stdout.flush()
    say(message)
