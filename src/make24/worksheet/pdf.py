"""A worksheet as a PDF, in black and white, with its answer keys."""

from collections.abc import Iterator
from io import BytesIO
from math import inf

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from make24.game.dealt import DealtPuzzle
from make24.game.difficulty import LEVELS, Level
from make24.messages import text
from make24.worksheet import wording
from make24.worksheet.booklet import Booklet, Style
from make24.worksheet.fonts import BOLD, PLAIN, font_for

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN, HEAD, FOOT, GUTTER = 15 * mm, 38 * mm, 7 * mm, 10 * mm
INDENT = 10 * mm  # of the cards and the lines under them, which leaves room for a number
CARD_HEIGHT = 15 * mm
CORNER_WIDTH = 55 * mm
ANSWER_INDENT = 52 * mm
KEY_LINES = 20  # on a page
LEAST_WORKING_LINES = 3
MAX_CARDS_IN_COLUMN = 6  # more take the full width
SUITS = "♠♡♣♢"

TITLE_SIZE, CARD_SIZE, KEY_SIZE, FOOT_SIZE = 22, 16, 10.5, 7.5  # points
THIN, THICK = 0.5, 0.9
BLACK, GREY, LIGHT_GREY = 0, 0.6, 0.75
LEFT, CENTRE, RIGHT = 0, 0.5, 1  # the share of a text that lies before its place


def pdf(booklet: Booklet, style: Style) -> bytes:
    printer = _Printer(booklet, style)
    for draw in (printer.sheet, printer.key):
        for sheet in booklet.sheets:
            draw(sheet.version, sheet.puzzles)
    printer.canvas.save()
    return printer.file.getvalue()


class _Printer:
    def __init__(self, booklet: Booklet, style: Style) -> None:
        self.booklet, self.file = booklet, BytesIO()
        self.title = wording.title(booklet, style)
        self.title_font = font_for(self.title, BOLD)
        self.width, self.height = PAPERS[style.paper]
        self.inner = self.width - 2 * MARGIN
        self.canvas = Canvas(self.file, pagesize=PAPERS[style.paper], invariant=True)
        self.canvas.setTitle(self.title)
        self.canvas.setAuthor("")

    def sheet(self, version: int | None, puzzles: list[DealtPuzzle]) -> None:
        size = max(len(puzzle.numbers) for puzzle in puzzles)
        lines = max(size - 1, LEAST_WORKING_LINES)
        columns = 2 if size <= MAX_CARDS_IN_COLUMN else 1
        room = self.height - 2 * MARGIN - HEAD - FOOT
        rows = int(room // ((19 + 7 * lines) * mm))
        spacing = (room / rows - 20 * mm) / lines
        width = (self.inner + GUTTER) / columns
        for page in _pages(puzzles, rows * columns):
            top = self.heading(wording.corner(version, is_key=False))
            self.blank(text("worksheet.name"), 0, 0.6, top)
            self.blank(text("worksheet.date"), 0.66, 1, top)
            for line, words in enumerate(wording.instructions(self.booklet)):
                self.write(MARGIN, top - (27 + 4.5 * line) * mm, words, 9.5, room=self.inner)
            for place, (number, puzzle) in enumerate(page):
                row, column = divmod(place, columns)
                x, y = MARGIN + column * width, top - HEAD + 2 * mm - row * room / rows
                self.puzzle(x, y, width - GUTTER, number, puzzle)
                for line in range(1, lines + 1):
                    height = y - CARD_HEIGHT - line * spacing
                    self.line(x + INDENT, x + width - GUTTER, height, GREY)
            self.canvas.showPage()

    def key(self, version: int | None, puzzles: list[DealtPuzzle]) -> None:
        for page in _pages(puzzles, KEY_LINES):
            y = self.heading(wording.corner(version, is_key=True)) - 14 * mm
            for number, puzzle in page:
                y -= 11.2 * mm
                self.answer(y, number, puzzle)
            self.canvas.showPage()

    def answer(self, y: float, number: int, puzzle: DealtPuzzle) -> None:
        answer, rounds = text("worksheet.no_solution"), ""
        if solution := puzzle.solution:
            answer = f"{wording.expression(solution)} = {puzzle.target}"
            rounds = wording.rounds(solution)
        self.write(MARGIN, y, f"{number}.", KEY_SIZE, BOLD)
        self.write(MARGIN + 11 * mm, y, "  ".join(puzzle.labels), KEY_SIZE, room=38 * mm)
        self.write(MARGIN + ANSWER_INDENT, y, answer, KEY_SIZE, BOLD, room=self.inner - 68 * mm)
        self.dots(self.width - MARGIN - 9 * mm, y + 1.2 * mm, puzzle.level)
        self.write(MARGIN + ANSWER_INDENT, y - 4 * mm, rounds, 8, room=self.inner - ANSWER_INDENT)
        self.line(MARGIN, self.width - MARGIN, y - 6.2 * mm, LIGHT_GREY)

    def heading(self, corner: str) -> float:
        """Draw what every page has, and return the top of the page."""
        top, right = self.height - MARGIN, self.width - MARGIN
        room = self.inner - CORNER_WIDTH if corner else self.inner
        self.write(MARGIN, top - 7 * mm, self.title, TITLE_SIZE, self.title_font, room=room)
        self.write(right, top - 7 * mm, corner, 11, BOLD, align=RIGHT)
        seed = str(self.booklet.seed)
        foot = text("worksheet.foot", seed=seed)
        self.write(MARGIN, MARGIN - 3 * mm, foot, FOOT_SIZE, font_for(seed, PLAIN), room=75 * mm)
        for step, level in enumerate(LEVELS):
            x = right - (len(LEVELS) - step) * 25 * mm + 4 * mm
            self.dots(x, MARGIN - 2.1 * mm, level)
            self.write(x + 10 * mm, MARGIN - 3 * mm, level, FOOT_SIZE)
        return top

    def blank(self, label: str, start: float, end: float, top: float) -> None:
        """A line to fill in, between two shares of the page's width."""
        left = MARGIN + start * self.inner
        self.write(left, top - 19 * mm, label, 10)
        self.line(left + 12 * mm, MARGIN + end * self.inner, top - 19.6 * mm, BLACK)

    def puzzle(self, x: float, top: float, width: float, number: int, puzzle: DealtPuzzle) -> None:
        self.write(x, top - 5 * mm, f"{number}.", 11, BOLD)
        if not self.booklet.has_decoys:  # or a missing level would give the decoys away
            self.dots(x + width - 8 * mm, top - 1.5 * mm, puzzle.level)
        pitch = min(13 * mm, (width - 27 * mm) / len(puzzle.numbers))
        bottom = top - CARD_HEIGHT
        self.pen(BLACK, THICK)
        for place, label in enumerate(puzzle.labels):
            suit = SUITS[(number + place) % len(SUITS)]
            self.card(x + INDENT + place * pitch, bottom, pitch - 1.6 * mm, label, suit)
        goal = f"→ {puzzle.target}"
        self.write(x + width, bottom + 5.5 * mm, goal, 13, room=17 * mm, align=RIGHT)

    def card(self, left: float, bottom: float, width: float, label: str, suit: str) -> None:
        self.canvas.roundRect(left, bottom, width, CARD_HEIGHT, radius=1.4 * mm)
        x, y = left + width / 2, bottom + 5.5 * mm
        self.write(x, y, label, CARD_SIZE, BOLD, room=width - 2 * mm, align=CENTRE)
        self.write(left + 0.8 * mm, bottom + 12 * mm, suit, 7)
        self.write(left + width - 0.8 * mm, bottom + 1.1 * mm, suit, 7, align=RIGHT)

    def dots(self, x: float, y: float, level: Level | None) -> None:
        if level:
            self.pen(BLACK, THIN)
            filled = list(LEVELS).index(level) + 1
            for step in range(len(LEVELS)):
                self.canvas.circle(x + step * 2.4 * mm, y, 0.8 * mm, fill=step < filled)

    def line(self, left: float, right: float, y: float, grey: float) -> None:
        self.pen(grey, THIN)
        self.canvas.line(left, y, right, y)

    def pen(self, grey: float, width: float) -> None:
        self.canvas.setStrokeGray(grey)
        self.canvas.setLineWidth(width)

    def write(
        self,
        x: float,
        y: float,
        words: str,
        size: float,
        font: str = PLAIN,
        *,
        room: float = inf,
        align: float = LEFT,
    ) -> None:
        """Draw text, smaller if it is wider than its room."""
        width = pdfmetrics.stringWidth(words, font, size)
        self.canvas.setFont(font, size * room / width if width > room else size)
        self.canvas.drawString(x - align * min(width, room), y, words)


def _pages(puzzles: list[DealtPuzzle], per_page: int) -> Iterator[list[tuple[int, DealtPuzzle]]]:
    numbered = list(enumerate(puzzles, 1))
    return (numbered[start : start + per_page] for start in range(0, len(numbered), per_page))
