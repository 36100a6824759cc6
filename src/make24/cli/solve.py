"""make24 solve"""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from typing import Any

import click

import make24
from make24 import Expr, Rules
from make24.cli import options
from make24.cli.console import BAD_INPUT, DONE, FAILED, UNDECIDED, print_json, say, working
from make24.game.difficulty import rating
from make24.game.ordering import simplest_first
from make24.model.cards import USUAL_TARGET, Hand, Number, json_number, read_number
from make24.model.notation import NOTATIONS, value_text
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline

MAX_RATED_CARDS = 5


@dataclass
class Request:
    """What to find for each puzzle, and how to show it."""

    rules: Rules
    every: bool
    limit: int | None
    closest: bool
    steps: bool
    notation: str
    timeout: float | None
    as_json: bool

    def solutions(self, hand: Hand, target: Number) -> Iterator[Expr]:
        if self.every or self.limit:
            found = make24.solutions(hand, target, self.rules, timeout=self.timeout)
            yield from islice(simplest_first(found), self.limit)
        elif solution := make24.solve(hand, target, self.rules, timeout=self.timeout):
            yield solution

    def nearest(self, hand: Hand, target: Number) -> Expr | None:
        if not self.closest:
            return None
        return make24.closest(hand, target, self.rules, timeout=self.timeout)

    def record(self, hand: Hand, target: Number) -> dict[str, Any]:
        """The answer to one puzzle, as --json prints it. `solvable` is None if undecided."""
        found: list[Expr] = []
        record: dict[str, Any] = {
            "numbers": list(map(json_number, hand)),
            "target": json_number(target),
            "solvable": None,
            "solutions": [],
        }
        try:
            found.extend(self.solutions(hand, target))
            record["solvable"] = bool(found)
            if not found and (near := self.nearest(hand, target)):
                value = json_number(near.value) if near.den else value_text(near)
                record["closest"] = {"value": value, "solution": format(near, self.notation)}
        except make24.Undecided as error:
            record["undecided"] = str(error)
        if found:
            record.update(solvable=True, solutions=[format(expr, self.notation) for expr in found])
        if self.steps:
            record["steps"] = [expr.rounds() for expr in found]
        return record


@click.command(context_settings=options.TAKES_NEGATIVES)
@options.numbers
@options.target
@click.option("--all", "every", is_flag=True, help="Every distinct solution, simplest first.")
@click.option("--limit", type=click.IntRange(1, 10**9), metavar="N", help="At most N solutions.")
@click.option("--steps", is_flag=True, help="Show the rounds.")
@click.option("--closest", is_flag=True, help="If there is no solution, show the nearest value.")
@click.option("--notation", type=click.Choice(list(NOTATIONS)), default="infix")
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
def solve(
    numbers: tuple[str, ...],
    target: str,
    faces: str,
    file: str | None,
    choices: dict[str, str],
    **wishes: Any,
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
    request, goal = Request(**wishes), read_number(target, faces)
    Deadline(request.timeout)  # a bad timeout is not the fault of any one row
    if file is None:
        options.refuse_choices(choices, "--file")
        sys.exit(_solve_hand(request, options.hand_of(numbers, faces), goal))
    if numbers:
        options.hand_of(numbers, faces)
        raise click.UsageError("Give either numbers or --file, not both.")
    given = goal if options.was_given("target") else None
    # On a terminal the answers themselves show the progress.
    with nullcontext() if sys.stdout.isatty() or file == "-" else working("Solving"):
        summary, status = _solve_file(request, file, choices, given, faces)
    sys.stdout.flush()
    say(summary)
    sys.exit(status)


def _solve_hand(request: Request, hand: Hand, target: Number) -> int:
    if request.as_json:
        with working("Searching"):
            record = request.record(hand, target)
        if record["solvable"] and len(hand) <= MAX_RATED_CARDS:
            record |= _difficulty(hand, target, request.rules)
        print_json(record)
        return UNDECIDED if "undecided" in record else DONE if record["solvable"] else FAILED
    found = request.solutions(hand, target)
    with working("Searching"):
        expr = next(found, None)
        near = None if expr else request.nearest(hand, target)
    if expr is None:
        print("no solution")
        if near:
            _show(request, near, "closest: ", f" = {value_text(near)}" if near.den else "")
        from make24.game.hints import looser_rules

        if hint := looser_rules(Puzzle(hand, target, request.rules)):
            sys.stdout.flush()
            say(hint)
        return FAILED
    _show(request, expr)
    for expr in found:
        _show(request, expr, "\n" * request.steps)
    if len(hand) <= MAX_RATED_CARDS and (rated := _difficulty(hand, target, request.rules)):
        sys.stdout.flush()
        say(f"{rated['level']}: {rated['why']}")
    return DONE


def _show(request: Request, expr: Expr, before: str = "", after: str = "") -> None:
    print(f"{before}{expr:{request.notation}}{after}")
    if request.steps and expr.op:
        print(*expr.rounds(), sep="\n")


def _difficulty(hand: Hand, target: Number, rules: Rules) -> dict[str, Any]:
    try:
        rated = rating(Puzzle(hand, target, rules), Deadline(0.5))
    except make24.Undecided:
        return {}
    return {"difficulty": round(rated.seconds, 1), "level": rated.level, "why": rated.reason}


def _solve_file(
    request: Request, path: str, choices: dict[str, str], given: Number | None, faces: str
) -> tuple[str, int]:
    from make24.cli.reading import PuzzleFile
    from make24.files.rows import Choices
    from make24.files.writing import puzzle_line

    file = PuzzleFile(path, Choices(**choices), faces)
    outcomes = {"solved": 0, "with no solution": 0, "undecided": 0}
    for entry, (_, target, *_) in file.puzzles(given, None):
        try:
            record = request.record(entry.hand, target)
        except make24.BadInput as error:
            file.reject(entry, error)
            continue
        solvable = record["solvable"]
        outcomes[
            "solved" if solvable else "undecided" if solvable is None else "with no solution"
        ] += 1
        if request.as_json:
            print_json(record | {"line": entry.number})
        else:
            is_usual = target == USUAL_TARGET and given in (None, USUAL_TARGET)
            print(f"{puzzle_line(entry.hand, None if is_usual else target)}\t{_answers(record)}")
        if path == "-":
            sys.stdout.flush()
    outcomes["unreadable"] = file.unreadable
    summary = ", ".join(f"{count} {what}" for what, count in outcomes.items() if count)
    return summary or "no puzzles", BAD_INPUT if outcomes["unreadable"] else DONE


def _answers(record: dict[str, Any]) -> str:
    cells = list(record["solutions"]) or ["no solution"] * (record["solvable"] is False)
    for index, rounds in enumerate(record.get("steps", [])):
        cells[index] += f"  ({'; '.join(rounds)})"
    if near := record.get("closest"):
        cells.append(f"closest: {near['solution']} = {near['value']}")
    return "\t".join(cells + ["undecided"] * ("undecided" in record))
