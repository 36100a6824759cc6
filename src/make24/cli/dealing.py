"""make24 deal"""

import csv
import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import click

from make24.cards import Hand, Number, hand_text, read_number
from make24.cli import options
from make24.cli.console import print_lines, say, working
from make24.errors import BadInput
from make24.files.reading import read_rows
from make24.files.rows import Columns
from make24.files.writing import whole_file
from make24.game.dealer import Dealer
from make24.game.puzzle import Puzzle

FORMATS = {".jsonl": "json", ".json": "json", ".ndjson": "json", ".csv": "csv"}


@click.command()
@click.option("-n", "--count", type=int, default=1, metavar="N", help="How many puzzles.")
@options.dealing
@click.option("--format", "style", type=click.Choice(["text", "json", "jsonl", "csv"]))
@options.as_json
@click.option("-o", "--output", metavar="FILE", help="Write a .jsonl or .csv file.")
@click.option(
    "--split",
    metavar="FRACTION",
    help="The share for a test set. With -o a.csv, writes a.train.csv and a.test.csv.",
)
@click.option("--exclude", multiple=True, metavar="FILE", help="Keep this file's puzzles out.")
@options.column
@options.encoding
def deal(
    count: int,
    deal_from: dict[str, Any],
    level: str | None,
    unsolvable: float,
    style: str | None,
    as_json: bool,
    output: str | None,
    split: str | None,
    exclude: tuple[str, ...],
    column: str | None,
    encoding: str,
) -> None:
    """Deal puzzles, for a game or a data set. No puzzle comes twice.

    \b
    Examples:
      make24 deal --count 5 --level easy --unique
      make24 deal --faces rank --seed 7 --json
      make24 deal --count 10000 --cards 1-99 --size 3-4 --target 10-100 \\
          --split 0.1 --exclude benchmark.csv -o puzzles.jsonl
    """
    share = None if split is None else read_number(split)
    if share is not None and not 0 < share < 1:
        raise BadInput(f"--split is the test set's share, between 0 and 1, not {split}")
    style = "json" if as_json else style or FORMATS.get(Path(output or "").suffix.lower(), "text")
    excluded = _excluded(exclude, Columns(column), encoding, deal_from["faces"] or "rank")
    with working("Dealing"):
        dealer = Dealer(**deal_from, exclude=excluded)
        puzzles = dealer.deal(count, level, unsolvable)
    cut = count - round(count * (share or 0))
    sets = {"train": puzzles[:cut], "test": puzzles[cut:]} if share else {"": puzzles}
    show_target = list(dealer.targets[:2]) != [24]
    if output in (None, "-"):
        print_lines(_lines(sets, style, show_target))
        return
    final = Path(str(output))
    with ExitStack() as stack, working("Writing"):  # neither set is replaced unless both are whole
        paths = {name: final.with_stem(f"{final.stem}.{name}") if name else final for name in sets}
        for name, path in paths.items():
            file = stack.enter_context(whole_file(path))
            lines = _lines({name: sets[name]}, style, show_target)
            file.writelines(f"{line}\n".encode() for line in lines)
            file.flush()
    for name, path in paths.items():
        say(f"Wrote {len(sets[name]):,} puzzles to {path} (seed {dealer.seed})")


def _excluded(
    paths: Iterable[str], columns: Columns, encoding: str, faces: str
) -> Iterator[tuple[Hand, Number | None]]:
    """A hand with no target is kept out for every target. A bad row stops all, lest it leak in."""
    for path in paths:
        row = None
        for row in read_rows(path, columns, encoding):
            try:
                yield row.hand(faces), row.target(faces)
            except BadInput as error:
                raise BadInput(f"{path}, line {row.line}: {error}") from None
        if row is None:
            raise BadInput(f"{path} has no puzzles to exclude")


def _lines(sets: dict[str, list[Puzzle]], style: str, show_target: bool) -> Iterator[str]:
    row_text = csv.writer(SimpleNamespace(write=str), lineterminator="").writerow
    if style == "csv":
        yield "numbers,target,solution,rounds,level" + ",split" * ("" not in sets)
    for name, puzzles in sets.items():
        for puzzle in puzzles:
            if style == "text":
                yield (
                    " ".join(puzzle.faces)
                    + f" = {puzzle.target}" * show_target
                    + f"\t{name}" * bool(name)
                )
                continue
            record = puzzle.as_json()
            if style != "csv":
                yield json.dumps(record | {"split": name} if name else record)
                continue
            # In brackets, a spreadsheet cannot take a hand such as -3 -8 for a formula.
            numbers = hand_text(puzzle.numbers)
            numbers = f"[{numbers}]" if numbers.startswith("-") else numbers
            cells = [numbers, puzzle.target, record["solution"], "; ".join(record["rounds"])]
            yield row_text([*cells, record["level"], *[name] * bool(name)])
