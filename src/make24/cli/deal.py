"""make24 deal"""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from make24.cli import options
from make24.cli.console import print_lines, say, working
from make24.files.hidden import doubt
from make24.files.rows import SAMPLE_ROWS, Choices
from make24.files.writing import csv_line, hand_cell, puzzle_line, suffix_of, whole_file
from make24.game.dealing import Dealer
from make24.game.dealt import DealtPuzzle
from make24.messages import Message
from make24.model.cards import USUAL_TARGET, Hand, Number, read_number
from make24.model.errors import BadInput

# What each suffix is written as, for each --format that suits it. "array" is one JSON document.
_ANY_STYLE = {None: "text", "text": "text", "json": "jsonl", "jsonl": "jsonl", "csv": "csv"}
_JSON_LINES = {None: "jsonl", "json": "jsonl", "jsonl": "jsonl"}
STYLES: dict[str, dict[str | None, str]] = {
    ".jsonl": _JSON_LINES,
    ".ndjson": _JSON_LINES,
    ".json": {None: "array", "json": "array"},
    ".csv": {None: "csv", "csv": "csv"},
    ".txt": _ANY_STYLE,
}


@click.command()
@click.option("-n", "--count", type=int, default=1, metavar="N", help="How many puzzles.")
@options.dealing
@click.option("--format", "style", type=click.Choice(["text", "json", "jsonl", "csv"]))
@options.as_json
@click.option("-o", "--output", metavar="FILE", help="Write a .jsonl, .json, .csv or .txt file.")
@click.option(
    "--split",
    metavar="FRACTION",
    help="The share for a test set. With -o a.csv, writes a.train.csv and a.test.csv.",
)
@click.option("--exclude", multiple=True, metavar="FILE", help="Keep this file's puzzles out.")
@options.reading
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
    choices: dict[str, str],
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
        raise BadInput("cli.bad_split", given=split)
    style = _style(output or "-", options.style_of(style, as_json=as_json))
    if not exclude:
        options.refuse_choices(choices, "--exclude")
    excluded = _excluded(exclude, choices, deal_from["faces"] or "rank")
    with working(Message("cli.dealing")):
        dealer = Dealer(**deal_from, exclude=excluded)
        puzzles = dealer.deal(count, level, unsolvable)
    cut = count - round(count * (share or 0))
    sets = {"train": puzzles[:cut], "test": puzzles[cut:]} if share else {"": puzzles}
    show_target = list(dealer.targets[:2]) != [USUAL_TARGET]
    if output in (None, "-"):
        print_lines(_lines(sets, style, show_target=show_target))
        return
    final = Path(str(output))
    # Neither set is replaced unless both are complete.
    with ExitStack() as stack, working(Message("cli.writing")):
        paths = {name: final.with_stem(f"{final.stem}.{name}") if name else final for name in sets}
        for name, path in paths.items():
            file = stack.enter_context(whole_file(path))
            lines = _lines({name: sets[name]}, style, show_target=show_target)
            file.writelines(f"{line}\n".encode() for line in lines)
            file.flush()
    for name, path in paths.items():
        say(Message("cli.wrote_puzzles", count=len(sets[name]), path=path, seed=dealer.seed))


def _style(output: str, asked: str | None) -> str:
    suffix = suffix_of(output, STYLES)
    styles = STYLES.get(suffix, _ANY_STYLE)
    if asked not in styles:
        raise BadInput("cli.format_clash", suffix=suffix, style=asked)
    return styles[asked]


def _excluded(
    paths: Iterable[str], choices: dict[str, str], faces: str
) -> Iterator[tuple[Hand, Number | None]]:
    """A hand with no target is kept out for every target. A bad row stops all, lest it leak in."""
    for path in paths:
        from make24.cli.reading import PuzzleFile, explained

        entry = None
        for entry in PuzzleFile(path, Choices(**choices), faces).entries():
            if entry.fault:
                cause = explained(entry.fault)
                raise BadInput("cli.bad_exclusion", path=path, place=entry.place, cause=cause)
            yield entry.hand, entry.target
        if entry is None:
            raise BadInput("cli.nothing_to_exclude", path=path)


def _lines(sets: dict[str, list[DealtPuzzle]], style: str, *, show_target: bool) -> Iterator[str]:
    """The name of a set is empty if the puzzles are not split."""
    dealt = ((puzzle, name) for name, puzzles in sets.items() for puzzle in puzzles)
    if style == "text":
        # Where a card would be read back as a row number or a target, brackets say that it is not.
        top = [puzzle.numbers for puzzle in islice(chain(*sets.values()), SAMPLE_ROWS)]
        in_brackets = doubt(top, in_cells=False, has_targets=show_target) is not None
        for puzzle, name in dealt:
            target = puzzle.target if show_target else None
            line = puzzle_line(puzzle.labels, target, in_brackets=in_brackets)
            yield f"{line}\t{name}" if name else line
        return
    records = (puzzle.as_json() | ({"split": name} if name else {}) for puzzle, name in dealt)
    if style == "jsonl":
        yield from map(json.dumps, records)
    elif style == "array":
        last = sum(map(len, sets.values()))
        yield "["
        for number, record in enumerate(records, 1):
            yield json.dumps(record) + ("," if number < last else "")
        yield "]"
    else:
        names = ["numbers", "target", "solution", "rounds", "level"]
        names += [] if "" in sets else ["split"]
        yield csv_line(names)
        for record in records:
            record.update(numbers=hand_cell(record["numbers"]), rounds="; ".join(record["rounds"]))
            yield csv_line(record[name] for name in names)
