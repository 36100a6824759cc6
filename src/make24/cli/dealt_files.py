"""Files of dealt puzzles, as `deal` and `worksheet` write them and keep them out of a deal."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from make24.files.hidden import doubt
from make24.files.rows import SAMPLE_ROWS, Choices
from make24.files.writing import csv_line, hand_cell, puzzle_line, suffix_of
from make24.game.dealt import DealtPuzzle
from make24.model.cards import Hand, Number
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


def style_for(output: str, asked: str | None) -> str:
    suffix = suffix_of(output, STYLES)
    styles = STYLES.get(suffix, _ANY_STYLE)
    if asked not in styles:
        raise BadInput("cli.format_clash", suffix=suffix, style=asked)
    return styles[asked]


def excluded(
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


def puzzle_lines(
    sets: dict[str, list[DealtPuzzle]], style: str, *, show_target: bool
) -> Iterator[str]:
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
        names = ["numbers", "target", "solution", "rounds", "level", "skill"]
        names += [] if "" in sets else ["split"]
        yield csv_line(names)
        for record in records:
            record.update(numbers=hand_cell(record["numbers"]), rounds="; ".join(record["rounds"]))
            yield csv_line(record[name] for name in names)
