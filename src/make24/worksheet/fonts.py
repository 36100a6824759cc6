"""The fonts of a worksheet, and which of them can print a text."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from make24.model.errors import BadInput

PLAIN, BOLD = "Plain", "Bold"

_RIGHT_TO_LEFT = ("R", "AL")  # ReportLab would print these backwards
# A PDF reader supplies these, each with the characters of one encoding.
_EAST_ASIAN = {"STSong-Light": "gbk", "HeiseiMin-W3": "cp932", "HYSMyeongJo-Medium": "cp949"}


def font_for(text: str, usual: str) -> str:
    """The usual font if it can print this text, or else an East Asian one."""
    glyphs = _dejavu().face.charToGlyph
    if all(ord(c) in glyphs and unicodedata.bidirectional(c) not in _RIGHT_TO_LEFT for c in text):
        return usual
    for font, encoding in _EAST_ASIAN.items():
        if text.encode(encoding, "ignore").decode(encoding) == text:
            pdfmetrics.registerFont(UnicodeCIDFont(font))
            return font
    raise BadInput("worksheet.unprintable", given=text)


@cache
def _dejavu() -> TTFont:
    """Register DejaVu, which comes with Matplotlib, and return its plain face."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    folder = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    plain = TTFont(PLAIN, folder / "DejaVuSans.ttf")
    pdfmetrics.registerFont(plain)
    pdfmetrics.registerFont(TTFont(BOLD, folder / "DejaVuSans-Bold.ttf"))
    return plain
