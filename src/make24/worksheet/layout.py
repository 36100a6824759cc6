"""A booklet laid out as pages of shapes. This needs only the standard library, and no font."""

from make24.worksheet import cut_out, key, pupil
from make24.worksheet.booklet import Booklet, Style
from make24.worksheet.frame import Frame
from make24.worksheet.shapes import Page


def lay_out(booklet: Booklet, style: Style) -> list[Page]:
    sheets, answer_key = sheets_and_key(booklet, style)
    return sheets + answer_key


def sheets_and_key(booklet: Booklet, style: Style) -> tuple[list[Page], list[Page]]:
    """Cards to cut out have no key, since their answers are on their backs."""
    frame = Frame(booklet, style)
    pages_of = cut_out.pages if style.cut_out else pupil.pages
    sheets = [page for sheet in booklet.sheets for page in pages_of(sheet, frame)]
    return sheets, [] if style.cut_out else key.pages(frame)
