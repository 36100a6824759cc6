"""make24 check"""

import sys

import click

import make24
from make24.cli import options
from make24.cli.console import DONE, FAILED, UNDECIDED, print_json


@click.command(context_settings=options.TAKES_NEGATIVES)
@options.numbers
@click.option("--answer", required=True, help='An expression, rounds, or "no solution".')
@options.target
@options.rules
@options.faces()
@options.as_json
@options.language()
def check(
    *,
    numbers: tuple[str, ...],
    answer: str,
    target: str,
    rules: make24.Rules,
    faces: str,
    as_json: bool,
) -> None:
    """Check an answer, and say what is wrong with it.

    \b
    Examples:
      make24 check 3 3 8 8 --answer "8/(3-8/3)"
      make24 check 1 3 5 7 --answer "3-1=2; 7+5=12; 2x12=24"
      make24 check 1 1 1 1 --answer "no solution"
    """
    verdict = make24.check(answer, options.hand_of(numbers, faces), target, rules, faces=faces)
    if as_json:
        print_json(verdict.as_json())
    else:
        print(verdict.message)
    sys.exit(DONE if verdict else UNDECIDED if verdict.reason == "undecided" else FAILED)
