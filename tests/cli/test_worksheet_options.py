import json

import pytest
from pypdf import PdfReader

SHEET = ("worksheet", "-o", "a.pdf")


@pytest.mark.parametrize("ending", ["txt", "csv", "jsonl", "json"])
def test_saved_hands_stay_off_the_next_sheet(run, tmp_path, ending):
    pool = ("--skill", "subtract", "--count", 8)  # of 16
    assert run(*SHEET, *pool, "--save", f"one.{ending}").returncode == 0
    assert run(*SHEET, *pool, "--exclude", f"one.{ending}", "--save", "two.txt").returncode == 0
    third = run(*SHEET, *pool, "--exclude", f"one.{ending}", "--exclude", "two.txt")
    assert "after the exclusions, there is no puzzle of the skill" in third.stderr


def test_a_teachers_slips_are_named(run):
    assert run(*SHEET).returncode == 0
    assert "a PDF cannot be read" in run("deal", "--exclude", "a.pdf").stderr
    assert "from 0 to 1, such as 0.2, not 20%" in run(*SHEET, "--unsolvable", "20%").stderr


def test_neither_file_is_written_without_the_other(run, tmp_path):
    assert run(*SHEET, "--save", "missing/used.csv").returncode == 2
    assert not list(tmp_path.iterdir())


def test_own_hands(run, tmp_path):
    (tmp_path / "mine.csv").write_text("name,cards\nfirst,4 7 8 8\nsecond,1 1 1 1\n")
    done = run(*SHEET, "--file", "mine.csv", "--column", "cards", "--save", "used.txt")
    assert "1 1 1 1 cannot make 24" in done.stderr
    assert (tmp_path / "used.txt").read_text() == "4 7 8 8\n1 1 1 1\n"
    (tmp_path / "bad.txt").write_text("4 7 8 8\n1 2 3 4\n1 2 x 4\n")
    assert "no sheet was made" in run("worksheet", "-o", "b.pdf", "--file", "bad.txt").stderr
    assert not (tmp_path / "b.pdf").exists()


def test_a_repeated_skill_makes_groups_and_the_teacher_hears_of_sharing(run, tmp_path):
    skills = ("--skill", "subtract", "--skill", "fractions")
    done = run(*SHEET, *skills, "--versions", 2, "--seed", " 7 ", "--save", "used.jsonl")
    assert "26 different ones fill 40 places" in done.stderr
    assert "(seed 7)" in done.stderr
    used = map(json.loads, (tmp_path / "used.jsonl").read_text().splitlines())
    assert {record["skill"] for record in used} == {"subtract", "fractions"}
    assert len(PdfReader(tmp_path / "a.pdf").pages) > 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((*SHEET, "--file", "f.txt", "--skill", "add", "-n", 3), "--count and --skill cannot"),
        ((*SHEET, "--fractions", "--whole"), "--fractions cannot"),
        ((*SHEET, "--skill", "fractions", "--whole"), "no puzzle can need"),
        ((*SHEET, "--column", "cards"), "go with --file or --exclude"),
        ((*SHEET, "--exclude", "u.txt", "--save", "u.txt"), "would replace"),
        ((*SHEET, "--group", "A:", "--level", "easy", "--level", "hard"), "at most once"),
        (("play", "--daily", "--skill", "add"), "--skill cannot"),
        (("play", "4 6", "--skill", "add"), "--skill cannot"),
    ],
)
def test_no_option_is_ignored(run, words, cause):
    done = run(*words)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_deal_writes_the_skill(run):
    header, row = run("deal", "--skill", "divide", "--format", "csv").stdout.splitlines()
    assert row.split(",")[header.split(",").index("skill")] == "divide"
