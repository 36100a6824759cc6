"""Cards to cut out: a puzzle on the front of each, and its level and answers on the back."""

from typing import NamedTuple

from make24.game.dealt import DealtPuzzle
from make24.messages import text
from make24.worksheet import hands, maths, wording
from make24.worksheet.answers import answers
from make24.worksheet.booklet import Sheet
from make24.worksheet.frame import MARGIN, Frame
from make24.worksheet.shapes import (
    CENTRE,
    GREY,
    POINT,
    RIGHT,
    Figure,
    Line,
    Page,
    Shape,
    Text,
    lettering,
    paragraph,
    stacked,
)

_MAX_CARDS_ON_SMALL = 4
_SMALL_GRID, _LARGE_GRID = (3, 4), (2, 3)  # columns and rows
_NOTE_SIZE = 8 * POINT
_PADDING = 5  # wide enough for a back that is printed a little out of line
_OVERHANG = 3  # of a cutting guide


class _Card(NamedTuple):
    name: str
    puzzle: DealtPuzzle
    is_example: bool = False


def pages(sheet: Sheet, frame: Frame) -> list[Page]:
    """Each page of fronts is followed by its backs."""
    layout = _Layout(sheet, frame)
    cards = [_Card(str(number), puzzle) for number, puzzle in enumerate(sheet.puzzles, 1)]
    if sheet.example:
        cards.insert(0, _Card(text("worksheet.example"), sheet.example, is_example=True))
    size = layout.columns * layout.rows
    batches = [cards[start : start + size] for start in range(0, len(cards), size)]
    return [side(batch) for batch in batches for side in (layout.fronts, layout.backs)]


class _Layout:
    def __init__(self, sheet: Sheet, frame: Frame) -> None:
        self.frame = frame
        self.label = wording.pupils_label(sheet, frame.booklet, frame.style)
        most = max(len(puzzle.numbers) for puzzle in sheet.puzzles)
        is_large = frame.style.large_print or most > _MAX_CARDS_ON_SMALL
        self.columns, self.rows = _LARGE_GRID if is_large else _SMALL_GRID
        self.size = (16 if frame.style.large_print else 10) * POINT
        notes = (text("worksheet.how_to_print"), *wording.instructions(sheet, frame.booklet))
        lines = [paragraph(note, _NOTE_SIZE, frame.room) for note in notes]
        title = lettering(frame.title, bold=True).scaled(1.3 * _NOTE_SIZE, frame.room)
        self.head = stacked([title, *lines], gap=1)
        self.top = MARGIN + self.head.below + 1 + _OVERHANG
        self.width = frame.room / self.columns
        self.height = (frame.bottom - 1 - self.top) / self.rows

    def fronts(self, cards: list[_Card]) -> Page:
        frame = self.frame
        shapes = self.head.at(frame.left, MARGIN) + self.guides(len(cards))
        for place, card in enumerate(cards):
            row, column = divmod(place, self.columns)
            shapes += self.side(row, column, card.name, self.front(card.puzzle))
        return frame.page(shapes + frame.foot(1, 1, legend=False))

    def backs(self, cards: list[_Card]) -> Page:
        """Turning the paper over on its long edge swaps left and right."""
        shapes: list[Shape] = []
        for place, card in enumerate(cards):
            row, column = divmod(place, self.columns)
            shapes += self.side(row, self.columns - 1 - column, card.name, self.back(card))
        return self.frame.page(shapes)

    def guides(self, count: int) -> list[Shape]:
        """They are on the front only, where they cannot be out of line."""
        rows = -(-count // self.columns)
        xs = [self.frame.left + column * self.width for column in range(self.columns + 1)]
        ys = [self.top + row * self.height for row in range(rows + 1)]
        across = [((xs[0] - _OVERHANG, y), (xs[-1] + _OVERHANG, y)) for y in ys]
        down = [((x, ys[0] - _OVERHANG), (x, ys[-1] + _OVERHANG)) for x in xs]
        return [Line(ends, GREY, dashed=True) for ends in across + down]

    def side(self, row: int, column: int, name: str, figure: Figure) -> list[Shape]:
        """One side of a card: its name, and a figure in its middle."""
        left = self.frame.left + column * self.width + _PADDING
        top = self.top + row * self.height + _PADDING + 0.6 * self.size
        width = self.width - 2 * _PADDING
        height = self.height - 2 * _PADDING - self.size
        figure = figure.scaled(min(1, height / figure.height), width)
        y = top + 0.4 * self.size + (height - figure.height) / 2 + figure.above
        return [
            Text(left, top, name, 0.9 * self.size, bold=True),
            Text(left + width, top, self.label, 0.7 * self.size, align=RIGHT, room=0.62 * width),
            *figure.at(left + (width - figure.width) / 2, y),
        ]

    def front(self, puzzle: DealtPuzzle) -> Figure:
        room = self.width - 2 * _PADDING
        lines = [maths.number(puzzle.target, "→ ", bold=True).scaled(1.5 * self.size, room)]
        for line in wording.reminders(puzzle, self.frame.booklet):
            lines.append(lettering(line, CENTRE).scaled(0.7 * self.size, room))
        task = stacked(lines, 0.2 * self.size, CENTRE)
        gap = 0.6 * self.size
        height = self.height - 2 * _PADDING - self.size - task.height - gap
        cards = max(
            hands.arrangements(puzzle),
            key=lambda each: min(room / each.width, height / each.height),
        )
        return stacked([cards.scaled(height / cards.height, room), task], gap, CENTRE)

    def back(self, card: _Card) -> Figure:
        puzzle, room, size = card.puzzle, self.width - 2 * _PADDING, self.size
        solutions, remark = answers(puzzle)
        lines = [
            maths.equation(solution, puzzle.target, bold=place == 0).scaled(size, room)
            for place, solution in enumerate(solutions)
        ]
        if solutions and card.is_example:
            lines = [*(step.scaled(size, room) for step in maths.steps(solutions[0])), lines[0]]
        elif solutions:
            notes = filter(None, (remark, text("worksheet.others_count")))
            small = [lettering(note, CENTRE).scaled(0.7 * size, room) for note in notes]
            lines.append(stacked(small, 0.2 * size, CENTRE))
        else:
            lines.append(lettering(remark, CENTRE, bold=True).scaled(size, room))
        if self.frame.style.show_levels and puzzle.level:
            lines.insert(0, hands.named_dots(puzzle.level).scaled(size))
        return stacked(lines, 0.8 * size, CENTRE)
