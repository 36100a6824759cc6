"""What leaves a table of results: a spreadsheet, and hands for a worksheet."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import urlencode

from make24.files.writing import csv_line, puzzle_line
from make24.game.challenge.challenge import Challenge
from make24.game.challenge.collecting import Entry
from make24.game.challenge.marking import Mark
from make24.game.challenge.table import ENDING_NAMES, in_order, pupil_row, skills_of
from make24.game.links import rule_fields
from make24.messages import text
from make24.model.cards import number_text

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads names in the system's old encoding
_TOTALS = {
    "name": "challenge.column_name",
    "points": "challenge.column_points",
    "solved": "challenge.column_solved",
    "reached": "challenge.column_reached",
    "helps": "challenge.column_helps",
    "seconds": "challenge.column_seconds",
}
_OF_A_PUZZLE = (
    *("challenge.column_ending", "challenge.column_its_points", "challenge.column_its_helps"),
    *("challenge.column_its_seconds", "challenge.column_steps"),
)
# Where the decimal sign is a comma, a spreadsheet starts a new cell at a semicolon.
_HIDDEN_FORMULA = re.compile(r"""(?<=;)(?=[ "]*[-=+@])|^(?=[－＝＋＠])""")
# A spreadsheet reads 9-4 as a date and 007 as 7, and shortens a number of 12 digits.
_MISREAD_NUMBER = re.compile(r"0\d+|\d{12,}|\d+( *[-/:.,eE] *\d+)+")


def results_csv(challenge: Challenge, entries: Iterable[Entry]) -> str:
    """A row for each pupil: the totals, each skill, and then each puzzle."""
    rows = [_header(challenge), *(_row(challenge, entry) for entry in in_order(entries))]
    lines = (csv_line(map(_kept_as_written, row)) for row in rows)
    return _BYTE_ORDER_MARK + "".join(f"{line}\r\n" for line in lines)


def worksheet_query(challenge: Challenge) -> str:
    """For the page's Worksheets view."""
    return urlencode(rule_fields(challenge.puzzles[0]) | {"hands": "\n".join(_hands(challenge))})


def _kept_as_written(cell: object) -> str:
    written = str(cell)
    if _MISREAD_NUMBER.fullmatch(written):
        return f"'{written}"
    return _HIDDEN_FORMULA.sub("'", written)


def _hands(challenge: Challenge) -> list[str]:
    return [puzzle_line(puzzle.labels, number_text(puzzle.target)) for puzzle in challenge.puzzles]


def _header(challenge: Challenge) -> Iterator[object]:
    yield from map(text, _TOTALS.values())
    for skill, places in skills_of(challenge).items():
        yield text("challenge.column_skill", skill=skill, of=len(places))
    for number, hand in enumerate(_hands(challenge), 1):
        yield from (text(code, number=number, hand=hand) for code in _OF_A_PUZZLE)


def _row(challenge: Challenge, entry: Entry) -> Iterator[object]:
    row = pupil_row(challenge, entry)
    yield from (row[name] for name in _TOTALS)
    yield from (skill["solved"] for skill in row["skills"])
    for mark in entry.marks:
        ending = text(ENDING_NAMES[mark.ending])
        yield from (ending, mark.points, mark.helps, mark.seconds, _steps(mark))
    for _ in challenge.tasks[len(entry.marks) :]:
        yield from (text("challenge.unreached"), 0, "", "", "")


def _steps(mark: Mark) -> str:
    steps = [f"{told} ✗" if kind == "wrong" else str(told) for kind, told in mark.steps]
    left_out = [text("challenge.left_out", count=mark.left_out)] if mark.left_out else []
    return " → ".join([*left_out, *steps])
