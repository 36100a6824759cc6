"""Dealt puzzles as the lines of a file that make24 can read back."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Any

from make24.files.hidden import doubt
from make24.files.rows import SAMPLE_ROWS
from make24.files.writing import csv_line, hand_cell, puzzle_line
from make24.game.dealt import DealtPuzzle
from make24.model.cards import Hand

_json_line = json.JSONEncoder(check_circular=False).encode


def need_brackets(hands: Iterable[Hand], *, has_targets: bool) -> bool:
    """Whether a card of these lines would be read back as a row number or a target."""
    top = list(islice(hands, SAMPLE_ROWS))
    return doubt(top, in_cells=False, has_targets=has_targets) is not None


def plain_lines(sets: dict[str, list[DealtPuzzle]], *, show_target: bool) -> Iterator[str]:
    """The name of a set is empty if the puzzles are not split."""
    hands = (puzzle.numbers for puzzle in chain(*sets.values()))
    in_brackets = need_brackets(hands, has_targets=show_target)
    for name, puzzles in sets.items():
        for puzzle in puzzles:
            target = puzzle.target if show_target else None
            line = puzzle_line(puzzle.labels, target, in_brackets=in_brackets)
            yield f"{line}\t{name}" if name else line


def record_lines(
    records: Iterable[dict[str, Any]], style: str, columns: Iterable[str]
) -> Iterator[str]:
    """`style` is "jsonl", "array" or "csv". The last has these `columns`, but for the cards."""
    if style == "jsonl":
        yield from map(_json_line, records)
    elif style == "array":
        yield "["
        for line, following in pairwise(chain(map(_json_line, records), [""])):
            yield f"{line}," if following else line
        yield "]"
    else:
        names = [name for name in columns if name != "cards"]
        yield csv_line(names)
        for record in records:
            record.update(numbers=hand_cell(record["numbers"]), rounds="; ".join(record["rounds"]))
            yield csv_line(record[name] for name in names)
