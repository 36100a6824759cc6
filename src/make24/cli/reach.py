"""make24 reach"""

import sys
from typing import Any

import click

from make24.cli import options
from make24.cli.console import DONE, UNDECIDED, print_json, print_lines, say, working
from make24.game.gaps import count_findings, reach_findings
from make24.messages import Message, text
from make24.model.cards import Hand, json_number, number_text
from make24.model.rules import Rules
from make24.model.targets import read_targets, usual_targets
from make24.search import reach as search
from make24.search.deadline import Deadline

_MOST_WIDTH = 12  # of the column of targets; a longer one juts out


@click.command(context_settings=options.TAKES_NEGATIVES)
@options.numbers
@click.option(
    "--targets",
    "--target",
    metavar="0-100",
    help="Ranges, lists, or all: every whole number that the hand makes.",
)
@click.option("--count", is_flag=True, help="Just count every whole number that the hand makes.")
@options.notation
@options.rules
@options.faces()
@click.option("--timeout", type=float, metavar="SECONDS", help="Give the rest up as undecided.")
@options.as_json
@options.language(pipes_data=True)
def reach(
    *,
    numbers: tuple[str, ...],
    targets: str | None,
    count: bool,
    notation: str | None,
    rules: Rules,
    faces: str,
    timeout: float | None,
    as_json: bool,
) -> None:
    """Make each target from one hand, and name the first gap.

    \b
    Examples:
      make24 reach 1 2 5 8
      make24 reach 4 4 4 4 --rules fours
      make24 reach 2 0 2 7 --ops "+ - * / ! sqrt join point neg" --ordered
      make24 reach 1 2 3 4 5 6 7 8 --subset --targets 1-7200 --json
      make24 reach 25 50 75 100 3 6 --rules countdown --count
    """
    hand, deadline = options.hand_of(numbers, faces), Deadline(timeout)
    if count:
        if options.was_given("targets", "notation"):
            raise click.UsageError(text("terminal.count_alone"))
        _print_count(hand, rules, deadline, as_json=as_json)
        return
    wanted = read_targets(usual_targets(rules) if targets is None else targets)
    with working(text("solve.searching")):
        made = search.whole_numbers(hand, rules, deadline) if wanted is None else []
        found = search.reach(hand, made if wanted is None else wanted, rules, deadline)
    findings = count_findings(made) if wanted is None else reach_findings(found)
    notation = options.notation_of(notation, as_json=as_json)
    (_print_records if as_json else _print_lines)(found, findings, notation)
    if found.undecided:
        sys.stdout.flush()
        deadline.tick()  # which says so, if it was time that ran out
    sys.exit(UNDECIDED if found.undecided else DONE)


def _print_count(hand: Hand, rules: Rules, deadline: Deadline, *, as_json: bool) -> None:
    with working(text("solve.searching")):
        made = search.whole_numbers(hand, rules, deadline)
    if as_json:
        largest = json_number(made[-1]) if made else None
        print_json(
            {"count": len(made), "largest": largest, "first_gap": search.first_missing(made)}
        )
    else:
        print_lines(map(str, count_findings(made)))


def _print_records(found: search.Reach, findings: list[Message], notation: str) -> None:
    undecided = set(found.undecided)
    for target in found.targets:
        solution = format(found[target], notation) if target in found else None
        record: dict[str, Any] = {"target": json_number(target), "solution": solution}
        print_json(record | {"undecided": True} if target in undecided else record)
    sys.stdout.flush()
    for finding in findings:
        say(finding)


def _print_lines(found: search.Reach, findings: list[Message], notation: str) -> None:
    undecided = set(found.undecided)
    names = list(map(number_text, found.targets))
    width = min(max(map(len, names), default=0), _MOST_WIDTH)
    for target, name in zip(found.targets, names, strict=True):
        if target in found:
            print(f"{name:>{width}} = {found[target]:{notation}}")
        else:
            why = text("solve.undecided" if target in undecided else "solve.none")
            print(f"{name:>{width}}   {why}")
    print_lines(["", *map(str, findings)])
