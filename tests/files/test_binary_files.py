"""Puzzles in Parquet files and workbooks."""

import io
import json
import subprocess
import sys
from datetime import date

import pytest
from arro3.io import infer_json_schema, read_json, write_parquet

HEADER = ["Card 1", "Card 2", "Card 3", "Card 4"]


def parquet(folder, rows):
    text = "".join(json.dumps(row) + "\n" for row in rows).encode()
    write_parquet(read_json(io.BytesIO(text), infer_json_schema(io.BytesIO(text))), "set.parquet")
    return "set.parquet"


def test_parquet_over_several_batches(folder):
    name = parquet(folder, [{"target": n + 5, "nums": [n, 5]} for n in range(700)])
    assert folder.puzzles(name) == [f"{n} 5 = {n + 5}" for n in range(700)]


def test_nested_parquet_from_a_pipe(folder):
    row = {
        "prompt": [{"role": "user", "content": "Make 10"}],
        "reward_model": {"style": "rule", "ground_truth": {"numbers": [4, 6], "target": 10}},
        "extra_info": {"index": 7},
        "responses": ["4+6", "4*6"],
    }
    content = (folder.path / parquet(folder, [row])).read_bytes()
    command = [sys.executable, "-m", "make24", "grade", "-"]
    assert b"(1 of 2 responses)" in subprocess.check_output(command, input=content)


@pytest.mark.parametrize(
    "rows",
    [
        [["Week 3"], [], HEADER, [3.0, 3.0, 8.0, 8.0], [], [4, 7, 8, 8]],
        [[], [None, "No.", "Numbers", "Target"], [None, 1, 3388, 24], [None, 2, "4,7,8,8", 24]],
        [["Numbers", None, None, None, "Pupil's\nname"], [3, 3, 8, 8, "A"], [4, 7, 8, 8, "B"]],
        [["Homework"], [None, 3, 3, 8, 8], [None, 4, 7, 8, 8]],
    ],
)
def test_the_one_sheet_with_puzzles(folder, rows):
    name = folder.workbook({"Notes": [["Name", "Class"], ["A", 5]], "Week": rows, "Empty": []})
    assert folder.puzzles(name) == ["3 3 8 8 = 24", "4 7 8 8 = 24"]
    assert "sheet: 'Week'" in folder.run("solve", "--file", name).stderr


def test_two_sheets_with_puzzles(folder):
    name = folder.workbook({"Week 1": [HEADER, [1, 2, 3, 4]], "Week 2": [["4 6"]]})
    assert "--sheet 'Week 1' or --sheet 'Week 2'" in folder.refusal("solve", "--file", name)
    assert folder.puzzles(name, "--sheet", "week 2") == ["4 6 = 24"]


def test_cells_that_a_spreadsheet_changed(folder):
    rows = [[], ["Hand", "Target"], [date(2006, 3, 8), 24], ["1 3", 1 / 3], ["9 8", 1.125]]
    done = folder.run("solve", "--file", folder.workbook({"Sheet": rows}))
    assert (done.stdout, done.exit_code) == ("9 8 = 9/8\t9/8\n", 2)
    assert "row 3: the spreadsheet turned a cell into the date" in done.stderr
    assert "row 4: 0.3333333333333333 is a rounded number" in done.stderr


def test_damaged_files(folder):
    for name in (parquet(folder, [{"nums": [4, 6]}]), folder.workbook({"Sheet": [["4 6"]]})):
        path = folder.path / name
        path.write_bytes(path.read_bytes()[:-30])
        assert "be read" in folder.refusal("solve", "--file", name)
