"""A worksheet as a PDF."""

from io import BytesIO
from itertools import pairwise
from typing import Final

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from make24.worksheet import fonts, wording
from make24.worksheet.booklet import Booklet, Style
from make24.worksheet.layout import lay_out
from make24.worksheet.shapes import BLACK, DASH, THICK, THIN, Box, Circle, Line, Page, Text

_FILLED: Final = 0  # a way to render text
_OUTLINED_TOO: Final = 2
_OUTLINE = 0.03  # in ems, to make a font bold


def pdf(booklet: Booklet, style: Style) -> bytes:
    file = BytesIO()
    canvas = Canvas(file, invariant=True)
    canvas.setTitle(wording.title(booklet, style))
    canvas.setAuthor("")
    if style.cut_out:  # a reader that heeds these lines the backs up with the fronts
        canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
        canvas.setViewerPreference("PrintScaling", "None")
    for page in lay_out(booklet, style):
        _draw(canvas, page)
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, page: Page) -> None:
    """A PDF measures in points, from the bottom of the page."""
    canvas.setPageSize((page.width * mm, page.height * mm))
    canvas.translate(0, page.height * mm)
    pen = None
    for shape in page.shapes:
        if not isinstance(shape, Text) and pen != (wanted := _pen(shape)):
            grey, thickness, dashed = pen = wanted
            _take_pen(canvas, grey, thickness, dashed=dashed)
        match shape:
            case Text():
                _write(canvas, shape)
            case Line(points):
                ends = pairwise((x * mm, -y * mm) for x, y in points)
                canvas.lines([(*start, *end) for start, end in ends])
            case Box(x, y, width, height, radius):
                canvas.roundRect(x * mm, -(y + height) * mm, width * mm, height * mm, radius * mm)
            case Circle(x, y, radius, filled):
                canvas.circle(x * mm, -y * mm, radius * mm, fill=filled)
    canvas.showPage()


def _pen(shape: Line | Box | Circle) -> tuple[float, float, bool]:
    if isinstance(shape, Line):
        return shape.grey, shape.thickness, shape.dashed
    return BLACK, THICK if isinstance(shape, Box) else THIN, False


def _take_pen(canvas: Canvas, grey: float, thickness: float, *, dashed: bool) -> None:
    canvas.setStrokeGray(grey)
    canvas.setLineWidth(thickness * mm)
    canvas.setDash([DASH * mm] if dashed else [])


def _write(canvas: Canvas, text: Text) -> None:
    runs = fonts.runs(text.words, bold=text.bold)
    if not runs:
        return
    ems = sum(stringWidth(words, font, 1) for font, words in runs)
    size = text.fitted_size(ems)
    line = canvas.beginText((text.x - text.align * ems * size) * mm, -text.y * mm)
    outlined = {font for font, _ in runs if text.bold and fonts.has_no_bold(font)}
    for font, words in runs:
        line.setFont(font, size * mm)
        if outlined:
            line.setTextRenderMode(_OUTLINED_TOO if font in outlined else _FILLED)
        line.textOut(words)
    if outlined:
        canvas.saveState()
        _take_pen(canvas, BLACK, _OUTLINE * size, dashed=False)
    canvas.drawText(line)
    if outlined:
        canvas.restoreState()
