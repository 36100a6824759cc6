import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from make24 import BadInput, Rules, check
from make24.game.dealing import Dealer
from make24.worksheet.booklet import Style
from make24.worksheet.pdf import pdf
from make24.worksheet.sheets import Worksheet


def pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_a_worksheet_and_its_key(run, tmp_path):
    options = [
        "--count",
        12,
        "--versions",
        2,
        "--seed",
        "abc",
        "--title",
        "Класс <4> & (5)",
        "--paper",
        "letter",
    ]
    for name in ("a.pdf", "b.pdf"):
        assert run("worksheet", "-o", name, *options).returncode == 0
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    *sheets, keys = pages(tmp_path / "a.pdf")
    assert len(sheets) == 2
    assert all(
        "Класс <4> & (5)" in page and "seed abc" in page and "Name" in page for page in sheets
    )
    heading, key, other_key = re.split(r"Version \d", keys)
    assert "Answer key" in heading
    answers = re.findall(r"^\d+\. ((?:\d+ ){3}\d+) (.*? = 24)", key, re.MULTILINE)
    assert len(answers) == 12
    assert all(check(answer, hand, rules=Rules(whole=True)) for hand, answer in answers)
    assert sum(answer in other_key for _, answer in answers) < 6


def test_the_key_marks_the_decoys():
    sheet, key = pages(
        BytesIO(pdf(Worksheet(Dealer(1), count=4, unsolvable=0.5).booklet(), Style()))
    )
    assert (sheet.count("No solution"), key.count("No solution")) == (0, 2)
    assert "Version" not in sheet + key


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ({"title": "x" * 81}, "at most 80 characters"),
        ({"title": "שלום"}, "cannot print"),
        ({"count": 0}, "the number of puzzles on a sheet must be"),
        ({"versions": 201}, "the number of versions must be"),
    ],
)
def test_sheets_that_cannot_be_made(layout, cause):
    with pytest.raises(BadInput, match=cause):
        style = Style(layout.pop("title", None))
        pdf(Worksheet(Dealer(1), **layout).booklet(), style)
