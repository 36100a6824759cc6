"""The fonts of a PDF, and which of them prints each character."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from make24.worksheet import wording

_PLAIN, _BOLD = "DejaVuSans", "DejaVuSans-Bold"
_RIGHT_TO_LEFT = ("R", "AL")  # ReportLab would print these backwards
# A PDF reader supplies these, each with the characters of one encoding.
_EAST_ASIAN = {"STSong-Light": "gbk", "HeiseiMin-W3": "cp932", "HYSMyeongJo-Medium": "cp949"}


def runs(words: str, *, bold: bool) -> list[tuple[str, str]]:
    """A text in pieces, each after the name of its font."""
    usual = _BOLD if bold else _PLAIN
    words = unicodedata.normalize("NFC", words)
    missing = [character for character in words if not _has(usual, character)]
    # One language should be in one font, so the font that has the most comes first.
    others = sorted(_EAST_ASIAN, key=lambda font: -sum(_has(font, each) for each in missing))

    def font_of(character: str) -> str:
        for font in (usual, _PLAIN, *others):
            if _has(font, character):
                return _registered(font).fontName
        raise wording.unprintable(character, words)

    return [(font, "".join(run)) for font, run in groupby(words, font_of)]


def has_no_bold(font: str) -> bool:
    return font in _EAST_ASIAN


@cache
def _has(font: str, character: str) -> bool:
    is_control = unicodedata.category(character) == "Cc"
    if is_control or unicodedata.bidirectional(character) in _RIGHT_TO_LEFT:
        return False
    if font in _EAST_ASIAN:
        return bool(character.encode(_EAST_ASIAN[font], "ignore"))
    return ord(character) in _dejavu(font).face.charToGlyph


@cache
def _registered(name: str) -> TTFont | UnicodeCIDFont:
    font = UnicodeCIDFont(name) if name in _EAST_ASIAN else _dejavu(name)
    pdfmetrics.registerFont(font)
    return font


@cache
def _dejavu(name: str) -> TTFont:
    """DejaVu comes with Matplotlib."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return TTFont(name, Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf")
