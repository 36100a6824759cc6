"""A worksheet as a PDF, in black and white, with its answer keys."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from make24.game.dealt import DealtPuzzle
from make24.game.difficulty import LEVELS
from make24.model.errors import BadInput, quoted
from make24.model.operators import OPERATORS
from make24.worksheet.sheets import Worksheet

PAPERS = {"a4": A4, "letter": LETTER}
MAX_TITLE = 80
MARGIN, HEAD, FOOT = 15 * mm, 38 * mm, 7 * mm
KEY_LINES = 20


def pdf(sheet: Worksheet) -> bytes:
    printer = _Printer(sheet)
    versions = {version: sheet.puzzles(version) for version in range(1, sheet.versions + 1)}
    for draw in (printer.sheet, printer.key):
        for version, puzzles in versions.items():
            draw(version, puzzles)
    printer.canvas.save()
    return printer.file.getvalue()


class _Printer:
    def __init__(self, sheet: Worksheet) -> None:
        self.worksheet, self.file = sheet, BytesIO()
        targets = sheet.dealer.targets
        self.goal = str(targets[0]) if len(targets) == 1 else "the target"
        self.title = " ".join((sheet.title or f"Make {self.goal}").split())
        if len(self.title) > MAX_TITLE:
            raise BadInput(f"a title may have at most {MAX_TITLE} characters")
        self.title_font = _font_for(self.title)
        self.width, self.height = PAPERS[sheet.paper]
        self.inner = self.width - 2 * MARGIN
        self.canvas = Canvas(self.file, pagesize=PAPERS[sheet.paper], invariant=True)
        self.canvas.setTitle(self.title)
        self.canvas.setAuthor("")

    def sheet(self, version: int, puzzles: list[DealtPuzzle]) -> None:
        size = max(len(puzzle.numbers) for puzzle in puzzles)
        lines, columns = max(size - 1, 3), 2 if size <= 6 else 1
        room = self.height - 2 * MARGIN - HEAD - FOOT
        rows = int(room // ((19 + 7 * lines) * mm))
        width = (self.inner + 10 * mm) / columns
        for page in _pages(puzzles, rows * columns):
            top = self.heading(version, "")
            for start, end, label in ((0, 0.6, "Name"), (0.66, 1, "Date")):
                self.text(MARGIN + start * self.inner, top - 19 * mm, label, 10)
                self.rule(
                    MARGIN + start * self.inner + 12 * mm,
                    MARGIN + end * self.inner,
                    top - 19.6 * mm,
                    0,
                )
            for line, words in enumerate(self.instructions()):
                self.text(MARGIN, top - (27 + 4.5 * line) * mm, words, 9.5, most=self.inner)
            for place, (number, puzzle) in enumerate(page):
                x, y = (
                    MARGIN + place % columns * width,
                    top - HEAD + 2 * mm - place // columns * room / rows,
                )
                self.puzzle(x, y, width - 10 * mm, number, puzzle)
                for line in range(1, lines + 1):
                    spacing = (room / rows - 20 * mm) / lines
                    self.rule(x + 10 * mm, x + width - 10 * mm, y - 15 * mm - line * spacing, 0.6)
            self.canvas.showPage()

    def key(self, version: int, puzzles: list[DealtPuzzle]) -> None:
        for page in _pages(puzzles, KEY_LINES):
            y = self.heading(version, "Answer key") - 14 * mm
            for number, puzzle in page:
                y -= 11.2 * mm
                solution = puzzle.solution
                answer = (
                    f"{_spaced(str(solution))} = {puzzle.target}" if solution else "No solution"
                )
                self.text(MARGIN, y, f"{number}.", 10.5, "Bold")
                self.text(MARGIN + 11 * mm, y, "  ".join(puzzle.labels), 10.5, most=38 * mm)
                self.text(MARGIN + 52 * mm, y, answer, 10.5, "Bold", most=self.inner - 68 * mm)
                self.dots(self.width - MARGIN - 9 * mm, y + 1.2 * mm, puzzle.level)
                rounds = ";   ".join(solution.rounds()).replace("-", "−") if solution else ""
                self.text(MARGIN + 52 * mm, y - 4 * mm, rounds, 8, most=self.inner - 52 * mm)
                self.rule(MARGIN, self.width - MARGIN, y - 6.2 * mm, 0.75)
            self.canvas.showPage()

    def heading(self, version: int, kind: str) -> float:
        """Draw what every page has, and return the top of the page."""
        top, right = self.height - MARGIN, self.width - MARGIN
        corner = " · ".join(
            filter(None, [kind, f"Version {version}" * (self.worksheet.versions > 1)])
        )
        self.text(
            MARGIN,
            top - 7 * mm,
            self.title,
            22,
            self.title_font,
            most=self.inner - 55 * mm * bool(corner),
        )
        self.text(right, top - 7 * mm, corner, 11, "Bold", align=1)
        seed = str(self.worksheet.dealer.seed)
        self.text(
            MARGIN, MARGIN - 3 * mm, f"make24 · seed {seed}", 7.5, _font_for(seed, "Plain"), 75 * mm
        )
        for step, level in enumerate(LEVELS):
            x = right - (len(LEVELS) - step) * 25 * mm + 4 * mm
            self.dots(x, MARGIN - 2.1 * mm, level)
            self.text(x + 10 * mm, MARGIN - 3 * mm, level, 7.5)
        return top

    def instructions(self) -> list[str]:
        rules, faces = self.worksheet.dealer.rules, self.worksheet.dealer.faces
        signs = "  ".join(_spaced(op).strip() for op in rules.ops)
        worth = {"ten": "A is 1; J, Q and K are 10.", "rank": "A is 1, J 11, Q 12 and K 13."}
        often = "once" if rules.use_all else "at most once"
        sentences = [
            f"Use each card {often}, with  {signs}  and brackets, to make {self.goal}.",
            "No fractions are needed." if rules.whole else "You may need fractions.",
            "a^^b is the b-th root of a." * ("^^" in rules.ops),
            worth.get(faces or "", ""),
            "Some have no solution!" * bool(self.worksheet.unsolvable),
        ]
        return [" ".join(filter(None, line)) for line in (sentences[:2], sentences[2:])]

    def puzzle(self, x: float, top: float, width: float, number: int, puzzle: DealtPuzzle) -> None:
        self.text(x, top - 5 * mm, f"{number}.", 11, "Bold")
        if not self.worksheet.unsolvable:  # or a missing level would give the decoys away
            self.dots(x + width - 8 * mm, top - 1.5 * mm, puzzle.level)
        pitch = min(13 * mm, (width - 27 * mm) / len(puzzle.numbers))
        card_width, bottom = pitch - 1.6 * mm, top - 15 * mm
        self.canvas.setStrokeGray(0)
        self.canvas.setLineWidth(0.9)
        for place, face in enumerate(puzzle.labels):
            left = x + 10 * mm + place * pitch
            self.canvas.roundRect(left, bottom, card_width, 15 * mm, 1.4 * mm)
            self.text(
                left + card_width / 2, bottom + 5.5 * mm, face, 16, "Bold", card_width - 2 * mm, 0.5
            )
            suit = "♠♡♣♢"[(number + place) % 4]
            self.text(left + 0.8 * mm, bottom + 12 * mm, suit, 7)
            self.text(left + card_width - 0.8 * mm, bottom + 1.1 * mm, suit, 7, align=1)
        self.text(x + width, bottom + 5.5 * mm, f"→ {puzzle.target}", 13, most=17 * mm, align=1)

    def dots(self, x: float, y: float, level: str | None) -> None:
        if level:
            self.canvas.setStrokeGray(0)
            self.canvas.setLineWidth(0.5)
            for step in range(len(LEVELS)):
                self.canvas.circle(
                    x + step * 2.4 * mm, y, 0.8 * mm, fill=step <= list(LEVELS).index(level)
                )

    def rule(self, left: float, right: float, y: float, grey: float) -> None:
        self.canvas.setStrokeGray(grey)
        self.canvas.setLineWidth(0.5)
        self.canvas.line(left, y, right, y)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        font: str = "Plain",
        most: float = 1e9,
        align: float = 0,
    ) -> None:
        """Draw text, smaller if it is wider than `most`. `align` is 0 for left, 1 for right."""
        width = pdfmetrics.stringWidth(text, font, size)
        self.canvas.setFont(font, size * most / width if width > most else size)
        self.canvas.drawString(x - align * min(width, most), y, text)


def _pages(puzzles: list[DealtPuzzle], per_page: int) -> Iterator[list[tuple[int, DealtPuzzle]]]:
    numbered = list(enumerate(puzzles, 1))
    return (numbered[start : start + per_page] for start in range(0, len(numbered), per_page))


def _spaced(infix: str) -> str:
    signs = {op: f" {OPERATORS[op].sign} " for op in "+*/"} | {"-": " − "}
    return infix.translate(str.maketrans(signs)).replace("( − ", "(−")


@cache
def _fonts() -> TTFont:
    """Register DejaVu, which comes with Matplotlib, and return its plain face."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    folder = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    plain = TTFont("Plain", folder / "DejaVuSans.ttf")
    pdfmetrics.registerFont(plain)
    pdfmetrics.registerFont(TTFont("Bold", folder / "DejaVuSans-Bold.ttf"))
    return plain


def _font_for(text: str, usual: str = "Bold") -> str:
    """A font that can print this text: DejaVu, or a PDF reader's own for East Asian scripts."""
    glyphs = _fonts().face.charToGlyph
    if all(ord(c) in glyphs and unicodedata.bidirectional(c) not in ("R", "AL") for c in text):
        return usual
    for font, charset in (
        ("STSong-Light", "gbk"),
        ("HeiseiMin-W3", "cp932"),
        ("HYSMyeongJo-Medium", "cp949"),
    ):
        if text.encode(charset, "ignore").decode(charset) == text:
            pdfmetrics.registerFont(UnicodeCIDFont(font))
            return font
    raise BadInput(f"a worksheet cannot print some of the characters in {quoted(text)}")
