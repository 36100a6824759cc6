"""A booklet laid out as pages of shapes. This needs only the standard library, and no font."""

from make24.worksheet import cut_out, key, pupil
from make24.worksheet.booklet import Booklet, Style
from make24.worksheet.frame import Frame
from make24.worksheet.shapes import Page


def lay_out(booklet: Booklet, style: Style) -> list[Page]:
    frame = Frame(booklet, style)
    if style.cut_out:
        return [page for sheet in booklet.sheets for page in cut_out.pages(sheet, frame)]
    sheets = [page for sheet in booklet.sheets for page in pupil.pages(sheet, frame)]
    return sheets + key.pages(frame)
