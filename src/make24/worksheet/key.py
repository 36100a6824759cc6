"""The answer key, with several sheets to a page."""

from collections.abc import Iterator
from typing import NamedTuple

from make24.game.dealt import DealtPuzzle
from make24.messages import text
from make24.worksheet import hands, maths, wording
from make24.worksheet.answers import MAX_ANSWERS, answers
from make24.worksheet.booklet import Sheet
from make24.worksheet.frame import TITLE_LINE, Frame
from make24.worksheet.shapes import (
    BLACK,
    GREY,
    POINT,
    RIGHT,
    Figure,
    Page,
    Shape,
    Text,
    lettering,
    paragraph,
    rule,
    stacked,
    wrapped,
)

_LABEL_SIZE, _ANSWER_SIZE, _STEP_SIZE = 10.5 * POINT, 8.5 * POINT, 7 * POINT
_CARDS_AT, _ANSWERS_AT = 9, 44  # from the margin
_GAP, _LEADING, _SHEET_GAP = 3, 0.5, 3.5
_PADDINGS = (3, 1.5, 0.65)  # above and below a row
_MAX_STEP_LINES = 2
_MOST_SHRUNK = 0.88  # an answer is squeezed this far to keep its column


class _SheetKey(NamedTuple):
    label: Figure
    rows: list[Figure]


def pages(frame: Frame) -> list[Page]:
    note = paragraph(text("worksheet.other_answers"), _ANSWER_SIZE, frame.room)
    note_line = TITLE_LINE + 6.5
    top = note_line + note.below + _GAP
    sheets = [_sheet_key(sheet, frame) for sheet in frame.booklet.sheets]
    # The airiest that costs no more paper.
    choices = (_packed(sheets, frame.bottom - top, frame.room, padding) for padding in _PADDINGS)
    blocks = min(choices, key=len)
    return [
        frame.page(
            [
                *frame.heading(text("worksheet.key")),
                *note.at(frame.left, note_line),
                *block.at(frame.left, top + block.above),
                *frame.foot(number, len(blocks), legend=True),
            ]
        )
        for number, block in enumerate(blocks, 1)
    ]


def _packed(sheets: list[_SheetKey], height: float, width: float, padding: float) -> list[Figure]:
    """What each page holds."""
    pages: list[list[Figure]] = []
    free = 0.0
    for sheet in sheets:
        for block in _blocks(sheet, height, width, padding):
            if block.height > free:
                pages.append([])
                free = height
            pages[-1].append(block)
            free -= block.height + _SHEET_GAP
    return [stacked(blocks, _SHEET_GAP) for blocks in pages]


def _blocks(sheet: _SheetKey, height: float, width: float, padding: float) -> Iterator[Figure]:
    """A sheet's rows under its label: in one piece, unless it is longer than a page."""
    head = _ruled(sheet.label, width, padding, BLACK)
    rows, free = [head], height - head.height
    for row in (_ruled(row, width, padding, GREY) for row in sheet.rows):
        if row.height > free:
            yield stacked(rows)
            rows, free = [head], height - head.height
        rows.append(row)
        free -= row.height
    yield stacked(rows)


def _sheet_key(sheet: Sheet, frame: Frame) -> _SheetKey:
    words = wording.teachers_label(sheet, frame.booklet, frame.style)
    label = lettering(words, bold=True).scaled(_LABEL_SIZE if words else 0, frame.room)
    rows = [_row(number, puzzle, frame.room) for number, puzzle in enumerate(sheet.puzzles, 1)]
    return _SheetKey(label, rows)


def _row(number: int, puzzle: DealtPuzzle, width: float) -> Figure:
    sized = (label.scaled(_ANSWER_SIZE) for label in hands.labels(puzzle))
    cards = stacked(wrapped(sized, _ANSWERS_AT - _CARDS_AT - _GAP, 0.7 * _ANSWER_SIZE), _LEADING)
    solved = _answers(puzzle, width - _ANSWERS_AT)
    shapes: list[Shape] = [
        Text(0, 0, f"{number}.", _ANSWER_SIZE, bold=True),
        *hands.dots(puzzle.level).at(0, _ANSWER_SIZE, _STEP_SIZE),
        *cards.at(_CARDS_AT, 0),
        *solved.at(_ANSWERS_AT, 0),
    ]
    above, below = max(cards.above, solved.above), max(cards.below, solved.below, _ANSWER_SIZE)
    return Figure(width, above, below, shapes)


def _answers(puzzle: DealtPuzzle, room: float) -> Figure:
    """The answers in columns. Below them are the steps of the first, and any remark."""
    solutions, remark = answers(puzzle)
    if not solutions:
        return lettering(remark, bold=True).scaled(_ANSWER_SIZE)
    equations = [
        maths.equation(solution, puzzle.target, bold=place == 0).scaled(_ANSWER_SIZE)
        for place, solution in enumerate(solutions)
    ]
    needed = _MOST_SHRUNK * max(equation.width for equation in equations) + _GAP
    columns = max(1, min(MAX_ANSWERS, int(room / needed)))
    width = int(room / columns)
    in_columns = (each.scaled(1, width - _GAP)._replace(width=width) for each in equations)
    more = lettering(remark).scaled(_STEP_SIZE)
    steps = (step.scaled(_STEP_SIZE) for step in maths.steps(solutions[0]))
    lines = wrapped(steps, room - more.width - _GAP, gap=2 * _STEP_SIZE)
    if not 0 < len(lines) <= _MAX_STEP_LINES:
        lines = [lettering("").scaled(_STEP_SIZE)]
    ending = Text(room, 0, remark, _STEP_SIZE, align=RIGHT)
    lines[-1] = lines[-1]._replace(shapes=[*lines[-1].shapes, ending])
    return stacked(wrapped(in_columns, room, gap=0) + lines, _LEADING)


def _ruled(figure: Figure, width: float, padding: float, grey: float) -> Figure:
    below = figure.below + padding
    line = rule(0, width, below, grey)
    return Figure(width, figure.above + padding, below, [*figure.shapes, line])
