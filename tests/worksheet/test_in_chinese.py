"""Worksheets in Chinese."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from make24.game.dealing import Dealer
from make24.messages import speaking, text
from make24.worksheet.booklet import Style
from make24.worksheet.groups import Group, read_group, tells_ability
from make24.worksheet.layout import lay_out
from make24.worksheet.pdf import pdf
from make24.worksheet.shapes import Text, ems, paragraph
from make24.worksheet.sheets import Worksheet


@pytest.fixture(autouse=True)
def in_chinese():
    with speaking("zh"):
        yield


def booklet(**wishes):
    return Worksheet(Dealer(1, faces="rank"), count=3, **wishes).booklet()


def words_on(page):
    return " ".join(shape.words for shape in page.shapes if isinstance(shape, Text))


@pytest.mark.parametrize("code", ["worksheet.other_answers", "worksheet.how_to_print"])
def test_lines_break_between_characters_and_keep_their_punctuation(code):
    words = text(code) + text("worksheet.faces_rank")
    for room in range(5, 40):
        lines = [shape.words for shape in paragraph(words, 1, room).shapes]
        assert "".join(lines).replace(" ", "") == words.replace(" ", "")
        assert max(map(ems, lines)) <= room
        assert not re.search(r"^[，。、）]|（$|\d\n\d", "\n".join(lines), re.MULTILINE)


@pytest.mark.parametrize("style", [Style(), Style(large_print=True), Style(cut_out=True)])
def test_no_english_is_printed(style):
    groups = [Group(None, "add", "easy"), Group(None, "brackets")]
    pages = lay_out(booklet(groups=groups, versions=2, example=True), style)
    words = " ".join(map(words_on, pages))
    assert "加法 简单" in words and set(re.findall("[a-z]+", words)) == {"make"}


def test_a_group_may_be_written_in_chinese():
    assert read_group("红队：括号，困难") == Group("红队", "brackets", "hard")


def test_hidden_levels_do_not_show_in_a_groups_name():
    assert all(map(tells_ability, ["简单组", "加法A", "Easy组"]))
    assert not any(map(tells_ability, ["红队", "Richard", "Addison"]))
    sheet = lay_out(booklet(groups=[Group(None, None, "easy")]), Style(show_levels=False))[0]
    assert "A 组" in words_on(sheet) and "简单" not in words_on(sheet)


def test_bold_is_drawn_with_an_outline_that_ends_with_its_text():
    page = PdfReader(BytesIO(pdf(booklet(), Style()))).pages[0]
    drawing = page.get_contents().get_data().decode("latin-1")
    assert " 2 Tr " in drawing
    assert " Tr " not in re.sub(r"(?ms)^q$.*?^Q$", "", drawing)
