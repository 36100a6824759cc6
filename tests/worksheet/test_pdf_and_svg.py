"""The two ways to draw a layout."""

import re
import subprocess
import sys
from io import BytesIO
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from make24 import BadInput
from make24.game.dealt import DealtPuzzle
from make24.worksheet import svg
from make24.worksheet.booklet import Booklet, Sheet, Style
from make24.worksheet.layout import lay_out
from make24.worksheet.pdf import pdf

PUZZLES = [DealtPuzzle((7, 7, 12, 13)), DealtPuzzle((3, 3, 8, 8))]


def documents(booklet, style):
    return list(map(svg.document, lay_out(booklet, style)))


def booklet(seed=7, group=None):
    return Booklet([Sheet(PUZZLES, group=group)], seed)


@pytest.mark.parametrize("style", [Style(), Style("数学 Класс 한글", "letter", cut_out=True)])
def test_both_say_the_same_on_paper_of_one_size(style):
    pages = PdfReader(BytesIO(pdf(booklet(), style))).pages
    for page, document in zip(pages, documents(booklet(), style), strict=True):
        root = ElementTree.fromstring(document)
        assert "".join(page.extract_text().split()) == "".join("".join(root.itertext()).split())
        millimetres = [side * 25.4 / 72 for side in page.mediabox]
        assert list(map(float, root.get("viewBox").split())) == pytest.approx(millimetres)


def test_a_users_text_stays_text_in_svg():
    typed = "<script>&amp;\"'</text>"
    sheet, _ = documents(booklet(typed, typed), Style(typed))
    elements = list(ElementTree.fromstring(sheet).iter())
    assert sum(typed in (element.text or "") for element in elements) == 3
    tags = {element.tag.partition("}")[2] for element in elements}
    assert tags == {"svg", "rect", "text", "polyline", "circle"}
    assert not any("style" in element.attrib for element in elements)


@pytest.mark.parametrize(
    ("draw", "character", "named"),
    [
        (pdf, "ש", "'ש' (U+05E9)"),
        (pdf, "🦉", "'🦉' (U+1F989)"),
        (pdf, "\a", r"'\x07' (U+0007)"),
        (documents, "\a", r"'\x07' (U+0007)"),
    ],
)
def test_a_character_that_cannot_be_drawn_is_named(draw, character, named):
    typed = f"数 5{character}"
    for parts in (
        (booklet(), Style(typed)),
        (booklet(seed=typed), Style()),
        (booklet(group=typed), Style()),
    ):
        with pytest.raises(BadInput, match=re.escape(named)):
            draw(*parts)


def test_a_teachers_own_hands_have_no_seed():
    assert "seed" not in "".join(documents(booklet(seed=None), Style()))


def test_svg_needs_only_the_standard_library():
    program = """
import sys
sys.modules.update(dict.fromkeys(["reportlab", "matplotlib", "numpy", "PIL"]))
from make24.game.dealt import DealtPuzzle
from make24.worksheet import svg
from make24.worksheet.booklet import Booklet, Sheet, Style
from make24.worksheet.layout import lay_out
pages = lay_out(Booklet([Sheet([DealtPuzzle((3, 3, 8, 8))])], 7), Style())
print(len(list(map(svg.document, pages))))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "2\n"
