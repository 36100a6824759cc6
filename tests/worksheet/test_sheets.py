import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from make24 import BadInput, Rules, check, difficulty
from make24.game.dealing import Dealer
from make24.worksheet import wording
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
    *sheets, key, other_key = pages(tmp_path / "a.pdf")
    assert all(
        "Класс <4> & (5)" in page and "seed abc" in page and "Name" in page for page in sheets
    )
    assert "Answer key · Version 1" in key
    assert "Answer key · Version 2" in other_key
    answers = re.findall(r"^\d+\. ((?:\d+  ){3}\d+) (.*)$", key, re.MULTILINE)
    assert len(answers) == 12
    assert all(check(answer, hand, rules=Rules(whole=True)) for hand, answer in answers)
    seconds = [difficulty(hand, rules=Rules(whole=True)) for hand, _ in answers]
    assert seconds == pytest.approx(sorted(seconds))
    assert sum(answer in other_key for _, answer in answers) < 6


def test_the_instructions_state_the_rules():
    assert wording.instructions(Worksheet(Dealer(rules=Rules(whole=True))).booklet()) == [
        "Use each card once, with  +  −  ×  ÷  and brackets, to make 24. No fractions are needed.",
        "",
    ]
    dealer = Dealer(target="1-9", faces="ten", rules=Rules("+ ^^", use_all=False))
    assert wording.instructions(Worksheet(dealer, unsolvable=0.5).booklet()) == [
        "Use each card at most once, with  +  ^^  and brackets, to make the target. "
        "You may need fractions.",
        "a^^b is the b-th root of a. A is 1; J, Q and K are 10. Some have no solution!",
    ]


def test_an_answer_is_written_with_school_signs():
    solution = check("(9^^2-(-3))*2^2", "9 2 -3 2 2", rules="advanced").expr
    assert wording.expression(solution) == "(9^^2 − (−3)) × 2^2"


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
