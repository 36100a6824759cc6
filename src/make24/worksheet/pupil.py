"""The pages that a pupil writes on."""

from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from make24.game.dealt import DealtPuzzle
from make24.game.skills import rung
from make24.messages import text
from make24.worksheet import hands, maths, wording
from make24.worksheet.answers import answers
from make24.worksheet.booklet import Sheet
from make24.worksheet.frame import TITLE_LINE, Frame
from make24.worksheet.shapes import (
    GREY,
    LEADING,
    POINT,
    Box,
    Figure,
    Page,
    Shape,
    Text,
    beside,
    lettering,
    paragraph,
    rule,
    stacked,
    wrapped,
)


class _Sizes(NamedTuple):
    words: float
    least_card: float  # its height
    largest_card: float
    least_spacing: float  # of the lines to write on
    spacing: float  # where there is room


_USUAL = _Sizes(words=10 * POINT, least_card=11.5, largest_card=24, least_spacing=7, spacing=9.5)
_LARGE = _Sizes(words=16 * POINT, least_card=16, largest_card=32, least_spacing=11, spacing=13)
_GUTTER, _PADDING = 8, 3
_GAP_SHARE = 0.08  # of a row, to part it from the next
_INDENT = 2.6  # in ems, for a puzzle's number and dots
_TARGET_GAP = 0.2  # in cards
_CARDS_SHARE = 0.42  # of a cell's height, where the cards could be larger than their least
_LEAST_LINES, _AMPLE_LINES = 2, 7


class _Grid(NamedTuple):
    """How the puzzles share a page."""

    columns: int
    width: float  # of a cell
    height: float
    gap: float  # between rows
    card: float  # its height
    figures: list[Figure]  # each puzzle's cards and target
    lines: int
    is_legible: bool

    @property
    def merit(self) -> tuple[bool, float]:
        """Large cards, lines to write on, and no empty cell."""
        count = len(self.figures)
        filled = count / (self.columns * ceil(count / self.columns))
        return self.is_legible, self.card**2 * min(self.lines, _AMPLE_LINES) * filled


def pages(sheet: Sheet, frame: Frame) -> list[Page]:
    return _Layout(sheet, frame).pages()


class _Layout:
    def __init__(self, sheet: Sheet, frame: Frame) -> None:
        self.sheet, self.frame = sheet, frame
        self.sizes = _LARGE if frame.style.large_print else _USUAL
        self.indent = _INDENT * self.sizes.words
        # A missing level would give a decoy away.
        self.shows_levels = frame.style.show_levels and not frame.booklet.has_decoys
        self.arrangements = [_with_target(puzzle) for puzzle in sheet.puzzles]
        self.steps = max(len(puzzle.numbers) for puzzle in sheet.puzzles) - 1
        self.head = self.heading()
        self.first_head = self.head
        if sheet.example:
            self.first_head = stacked([self.head, self.example(sheet.example)], _PADDING)

    def pages(self) -> list[Page]:
        """As few as are legible, evenly filled."""
        count = len(self.sheet.puzzles)
        total = next(
            (
                total
                for total in range(1, count)
                if all(self.grid(share).is_legible for share in _shares(count, total))
            ),
            count,
        )
        return [
            self.frame.page(self.body(share) + self.frame.foot(n, total, legend=self.shows_levels))
            for n, share in enumerate(_shares(count, total), 1)
        ]

    def head_of(self, share: range) -> Figure:
        return self.head if share.start else self.first_head

    def heading(self) -> Figure:
        """The name, the date and the instructions, on the baseline of the first two."""
        size, room = self.sizes.words, self.frame.room
        blanks = [
            _blank(text("worksheet.name"), size, 0.62 * room),
            _blank(text("worksheet.date"), size, 0.38 * room - _GUTTER),
        ]
        notes = wording.instructions(self.sheet, self.frame.booklet)
        task = stacked([paragraph(note, size, room) for note in notes], LEADING * size)
        return stacked([beside(blanks, _GUTTER), task], gap=size)

    def example(self, puzzle: DealtPuzzle) -> Figure:
        """In a box: the cards, and next to them or below them the steps and the answer."""
        size, room = self.sizes.words, self.frame.room - 2 * _PADDING
        label = lettering(text("worksheet.example"), bold=True).scaled(size)
        cards = _with_target(puzzle)[0].scaled(self.sizes.least_card, room - label.width - _PADDING)
        question = beside([label.raised(-0.35 * size), cards], _PADDING)
        is_narrow = question.width < 0.48 * room
        free = room - question.width - _GUTTER if is_narrow else room
        solutions, remark = answers(puzzle)
        lines = [lettering(remark).scaled(size)]
        if solutions:
            shown = min(solutions, key=rung)
            steps = (step.scaled(size) for step in maths.steps(shown))
            answer = maths.equation(shown, puzzle.target, bold=True).scaled(size, free)
            lines = [*wrapped(steps, free, gap=1.6 * size), answer]
        working = stacked(lines, 0.6 * size)
        if is_narrow:
            inner = beside([question, _centred(working)], _GUTTER)
        else:
            inner = stacked([question, working], _PADDING)
        height = inner.height + 2 * _PADDING
        box = Box(0, 0, self.frame.room, height, radius=2)
        return Figure(box.width, 0, height, [box, *inner.at(_PADDING, _PADDING + inner.above)])

    def top(self, share: range) -> float:
        """Where a page's first puzzle begins."""
        return self.name_line + self.head_of(share).below + 1.3 * self.sizes.words

    @property
    def name_line(self) -> float:
        return TITLE_LINE + 6 + self.sizes.words

    def grid(self, share: range) -> _Grid:
        best = max((self.in_columns(share, n) for n in (1, 2)), key=lambda grid: grid.merit)
        if not best.is_legible and (narrow := self.in_columns(share, 3)).is_legible:
            return narrow
        return best

    def in_columns(self, share: range, columns: int) -> _Grid:
        sizes = self.sizes
        width = (self.frame.room + _GUTTER) / columns - _GUTTER
        room, rows = self.frame.bottom - self.top(share), ceil(len(share) / columns)
        gap = _GAP_SHARE * room / rows
        height = (room + gap) / rows - gap
        # A line across the page holds two steps.
        steps = ceil(self.steps / 2) if columns == 1 else self.steps
        least_lines = max(_LEAST_LINES, steps)
        spare = height - least_lines * sizes.least_spacing

        def card_height(figure: Figure) -> float:
            modest = max(sizes.least_card, _CARDS_SHARE * height / figure.height)
            across, down = (width - self.indent) / figure.width, spare / figure.height
            return min(sizes.largest_card, modest, across, down)

        def chosen(figures: list[Figure]) -> Figure:
            """The one with the fewest rows that is legible, or else the largest."""
            return max(figures, key=lambda figure: min(card_height(figure), sizes.least_card))

        figures = [chosen(self.arrangements[place]) for place in share]
        card = min(map(card_height, figures))
        writing = height - card * max(figure.height for figure in figures)
        lines = max(least_lines, int(writing / sizes.spacing))
        return _Grid(columns, width, height, gap, card, figures, lines, card >= sizes.least_card)

    def body(self, share: range) -> list[Shape]:
        frame, grid = self.frame, self.grid(share)
        shapes = frame.heading(wording.pupils_label(self.sheet, frame.booklet, frame.style))
        shapes += self.head_of(share).at(frame.left, self.name_line)
        for cell, place in enumerate(share):
            row, column = divmod(cell, grid.columns)
            x = frame.left + column * (grid.width + _GUTTER)
            y = self.top(share) + row * (grid.height + grid.gap)
            shapes += self.cell(x, y, place, grid.figures[cell], grid)
        return shapes

    def cell(self, x: float, top: float, place: int, figure: Figure, grid: _Grid) -> list[Shape]:
        size, left = self.sizes.words, x + self.indent
        number = f"{place + 1}."
        shapes: list[Shape] = [
            Text(x, top + 1.1 * size, number, 1.1 * size, bold=True, room=self.indent - 1),
            *figure.at(left, top + grid.card * figure.above, grid.card),
        ]
        if self.shows_levels:
            shapes += hands.dots(self.sheet.puzzles[place].level).at(
                x, top + 2.2 * size, 0.7 * size
            )
        cards = grid.card * max(each.height for each in grid.figures)
        spacing = (grid.height - cards) / grid.lines
        for line in range(1, grid.lines + 1):
            shapes.append(rule(left, x + grid.width, top + cards + line * spacing, GREY))
        return shapes


def _shares(count: int, pages: int) -> list[range]:
    """The places of the puzzles on each page. The first, which may hold an example, has fewest."""
    least, extra = divmod(count, pages)
    sizes = [least] * (pages - extra) + [least + 1] * extra
    return [range(*ends) for ends in pairwise(accumulate(sizes, initial=0))]


def _with_target(puzzle: DealtPuzzle) -> list[Figure]:
    target = hands.target(puzzle)
    return [beside([_centred(cards), target], _TARGET_GAP) for cards in hands.arrangements(puzzle)]


def _centred(figure: Figure) -> Figure:
    return figure.raised((figure.below - figure.above) / 2)


def _blank(label: str, size: float, width: float) -> Figure:
    """A line to fill in."""
    words = lettering(label).scaled(size)
    line = rule(words.width + size / 2, width, 0.6)
    return Figure(width, words.above, words.below, [*words.shapes, line])
