"""Dealt puzzles as the lines of a file that make24 can read back."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from make24.files.hidden import doubt
from make24.files.rows import SAMPLE_ROWS
from make24.files.writing import csv_line, hand_cell, puzzle_line
from make24.game.dealt import DealtPuzzle
from make24.model.cards import Hand


def need_brackets(hands: Iterable[Hand], *, has_targets: bool) -> bool:
    """Whether a card of these lines would be read back as a row number or a target."""
    top = list(islice(hands, SAMPLE_ROWS))
    return doubt(top, in_cells=False, has_targets=has_targets) is not None


def puzzle_lines(
    sets: dict[str, list[DealtPuzzle]], style: str, *, show_target: bool
) -> Iterator[str]:
    """The name of a set is empty if the puzzles are not split."""
    dealt = ((puzzle, name) for name, puzzles in sets.items() for puzzle in puzzles)
    if style == "text":
        hands = (puzzle.numbers for puzzle in chain(*sets.values()))
        in_brackets = need_brackets(hands, has_targets=show_target)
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
