"""Puzzles in text files: plain lines, tables and JSON."""

import csv
import json
import pickle
import shlex
import subprocess
import sys

import numpy as np
import pytest

from make24.files.choosing import choose_columns
from make24.files.formats import open_table
from make24.files.rows import Choices, Unclear

USUAL = ["3 3 8 8 = 24", "4 7 8 8 = 24"]
OTHER = ["20 5 3 = 97", "6 7 2 = 44"]
ROWS = [{"nums": [20, 5, 3], "target": 97}, {"nums": [6, 7, 2], "target": 44}]


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        "3 3 8 8\n1 1 1 1\n",
        "\ufeffWeek 3 puzzles\r\n\r\n# a note\r\n3,3,8,8\r\n[1, 1, 1, 1]",
        "3\t3\t8\t8\r1;1;1;1;;\r",
        "Puzzles\nfor week 3\n\nRank,Puzzles,AMT (s)\n1,3 3 8 8,4.4\n,,\n2,1 1 1 1,5\n",
        'sep=;\nPuzzles;;\n id ; NUMS ; Target \n1;"[3, 3, 8, 8]";24.0\n2;1111;\n',
        "Card 1\tCard 2\tCard 3\tCard 4\tnote\n3\t3\t8\t8\thard\n1\t1\tA\t1\n",
        "\tnumbers\n0\t3 3 8 8\n1\t1 1 1 1\n",
        "a b c d target\n3 3 8 8 24\n1 1 1 1 24\n",
        "numbers\n3,3,8,8\nnumbers\n1,1,1,1\n",
        '{"Numbers": [3, 3, 8, 8], "target": "24"}\n\n{"nums": "1 1 1 1"}\n',
    ],
)
def test_files_as_people_save_them(run, tmp_path, text):
    (tmp_path / "hands").write_bytes(text.encode())
    done = run("solve", "--file", "hands")
    assert (done.stdout, done.returncode) == ("3 3 8 8\t8/(3-8/3)\n1 1 1 1\tno solution\n", 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 3 x 8\n4 6\n", "line 1: 'x' is not"),
        ('"3 3 8 8",10\n4 6\n', "line 1: it seems to have columns"),
        ("numbers,target\n3,3,8,8,24\n4 6,24\n", "line 2: it has more cells"),
        ('{"numbers": [4, 6]}\n{"numbers": [4,\n', "line 2: it is not valid JSON"),
        ('{"numbers": [4, 6]}\n{"numbers": ' + "[" * 100_000, "line 2: it is not valid JSON"),
        ('{"numbers": [4, 6]}\n{"numbers": [1], "target": NaN}', "line 2: 'nan' is not"),
    ],
    ids=range(6),
)
def test_a_bad_row_does_not_stop_the_rest(run, text, cause):
    done = run("solve", "--file", "-", stdin=text)
    assert (done.stdout, done.returncode) == ("4 6\t4*6\n", 2)
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("content", "cause", "remedy"),
    [
        (b"id,dealt,want\n1,4 6,24\n", "--column", ["--column", "dealt"]),
        (b"left,right\n4,6\n", "--column", ["--column", "left,right"]),
        ("4 6\n".encode("utf-16"), "--encoding", ["--encoding", "utf-16"]),
        (bytes(range(256)) * 9, "not UTF-8 text", None),
    ],
    ids=range(4),
)
def test_an_unclear_file_names_the_cause(run, tmp_path, content, cause, remedy):
    (tmp_path / "hands").write_bytes(content)
    done = run("solve", "--file", "hands")
    assert (done.stdout, done.returncode) == ("", 2)
    assert cause in done.stderr
    assert remedy is None or run("solve", "--file", "hands", *remedy).stdout == "4 6\t4*6\n"


@pytest.mark.parametrize(
    "content",
    [
        "1. 3 3 8 8\n2) 4 7 8 8",
        "1: 3 3 8 8\n2: 4 7 8 8",
        "(1) 3, 3, 8, 8\n#2 4, 7, 8, 8",
        "Puzzle 1: 3 3 8 8\nQ2. 4 7 8 8",
        "1.\t3\t3\t8\t8\n2.\t4\t7\t8\t8",
        "1 - 3 3 8 8\n2 - 4 7 8 8",
        "Numbers\n1. 3 3 8 8\n2) 4 7 8 8",
        "- 3 3 8 8\n* 4 7 8 8",
        "[3. 3. 8. 8.]\n4. 7. 8. 8.",
        "0,3 3 8 8\n1,4 7 8 8",
        '1,"3,3,8,8"\n2,"4,7,8,8"',
        "3 3 8 8,24\n4 7 8 8,24",
        "3 3 8 8\t8/(3-8/3)\n4 7 8 8\t(7-8/8)×4 = 24",
        "3 3 8 8: 8/(3-8/3)\n4,7,8,8,(7-8/8)*4",
        "3 3 8 8  8/(3-8/3)\n4 7 8 8 -> 7*8-4*8",
        "Make 24, with all four\nYear 5, Monday\n3 3 8 8\n4 7 8 8",
        "Puzzle,Cards\n1,3 3 8 8\n2,4 7 8 8",
        "Hand,Card 1,Card 2,Card 3,Card 4\n7,3,3,8,8\n9,4,7,8,8",
        "Card,Card,Card,Card\n3,3,8,8\n4,7,8,8",
        "No.,Numbers,,,,Level\n1,3,3,8,8,hard\n2,4,7,8,8,easy",
        "Rank,Puzzles,AMT (s),Solved rate,Mean (s)\n9,3 3 8 8,5,9.5%,4.25\n4,4 7 8 8,7,8%,6.5",
        ",numbers\n17,3 3 8 8\n5,4 7 8 8",
        "Unnamed: 0,Input numbers\n17,[3 3 8 8]\n5,[4 7 8 8]",
        "| Hand | Note |\n|:--|---|\n| 3 3 8 8 | hard |\n| 4 7 8 8 | |",
        "puzzle,nums\nUse 3 3 8 and 8,3 3 8 8\nUse 4 7 8 and 8,4 7 8 8",
        jsonl(
            {"numbers": hand, "solutions": ["8/(3-8/3)"], "solvable": True, "amt": 12}
            for hand in ([3, 3, 8, 8], [4, 7, 8, 8])
        ),
        jsonl([{"nums": [3, 3, 8, 8], "target": "8/(3-8/3)"}, {"nums": 4788, "target": "7*8-4*8"}]),
        [[3, 3, 8, 8], [4, 7, 8, 8]],
        ["3 3 8 8", "4 7 8 8"],
        "[\n  [3, 3, 8, 8],\n  [4, 7, 8, 8]\n]",
        {"name": "week 3", "puzzles": [[3, 3, 8, 8], [4, 7, 8, 8]]},
        {"easy": ["3 3 8 8", "4 7 8 8"]},
        {"a": [3, 4], "b": [3, 7], "c": [8, 8], "d": [8, 8]},
    ],
)
def test_hands_with_no_target(folder, content):
    assert folder.puzzles(folder.write(content)) == USUAL


@pytest.mark.parametrize(
    "content",
    [
        "20 5 3 -> 97\n6 7 2 => 44",
        "97:20,5,3\n44: 6 7 2",
        "20, 5, 3 : 97\n6 7 2 → 44",
        "Target 97: 20 5 3\nMake 44: 6 7 2",
        "97 = 20 5 3\n44 -> 6 7 2",
        "1. 20 5 3 = 97\n2: 6 7 2 = 44",
        "20 5 3 (target 97)\nTarget: 44, numbers: 6 7 2",
        "20 5 3\t20*5-3 = 97\n6 7 2 = 44\t6*7+2",
        "Numbers,Target Number\n20 5 3,97\n6 7 2,44",
        "nums;targetValue\n20 5 3;97,0\n6 7 2;44.0",
        "Numbers,,,Goal\n20,5,3,97\n6,7,2,44",
        "id,truth\n"
        + '1,"{""nums"": [20, 5, 3], ""target"": 97}"\n'
        + "2,\"{'nums': [6, 7, 2], 'target': 44}\"",
        "task.nums,task.target\n20 5 3,97\n6 7 2,44",
        ROWS,
        json.dumps(ROWS, indent=2),
        "```json\n" + json.dumps(ROWS, indent=2) + "\n```",
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
        {"config": {"seed": 3}, "data": {"rows": ROWS}},
        {"rows": [{"row_idx": place, "row": row} for place, row in enumerate(ROWS)]},
        {"first": ROWS[0], "second": ROWS[1]},
        {"nums": [[20, 5, 3], [6, 7, 2]], "target": [97, 44]},
        {"nums": {"0": [20, 5, 3], "5": [6, 7, 2]}, "target": {"0": 97, "5": 44}},
        {"columns": ["nums", "target"], "index": [0, 1], "data": [["20 5 3", 97], ["6 7 2", 44]]},
        {"target": 97, "rows": [{"nums": [20, 5, 3]}, ROWS[1]]},
        jsonl({"reward_model": {"ground_truth": json.dumps(row)}} for row in ROWS),
        jsonl({"doc_id": 5, "doc": row, "target": "20*5-3"} for row in ROWS),
        jsonl([ROWS[0], {"Numbers": "6 7 2", "goal": 44}]),
    ],
)
def test_hands_with_targets(folder, content):
    assert folder.puzzles(folder.write(content)) == OTHER


@pytest.mark.parametrize(
    ("content", "remedy", "puzzles"),
    [
        ("numbers,wanted\n20 5 3,97\n6 7 2,44", "--target-column wanted", OTHER),
        ("x1,x2,x3,y\n20,5,3,97\n6,7,2,44", "--target-column y", OTHER),
        ("numbers,mass\n3 3 8 8,97\n4 7 8 8,44", "--target 24", USUAL),
        ("numbers,target,goal\n20 5 3,24,97\n6 7 2,24,44", "--target-column goal", OTHER),
        ("hand,cards\n1 1 1 1,3 3 8 8\n2 2 2 2,4 7 8 8", "--column cards", USUAL),
        ("Puzzle,Tiles\n1,3 3 8 8\n2,4 7 8 8", "--column Tiles", USUAL),
        ("Hand,Round total\n20 5 3,97", "--target-column 'Round total'", OTHER[:1]),
        ({"task": ROWS[0], "steps": ROWS}, "--key steps", OTHER),
        ("Make 97\n20 5 3", "--target 97", OTHER[:1]),
        ("# target: 97\nnumbers\n20 5 3", "--target 97", OTHER[:1]),
        ("1,3,3,8,8\n2,4,7,8,8", "--column 2,3,4,5", USUAL),
        ("3,3,8,8,24\n4,7,8,8,24", "--target-column 5", USUAL),
        ("20 5 3,97\n6 7 2,44", "--target-column 2", OTHER),
        ("97,20 5 3\n44,6 7 2", "--target-column 1", OTHER),
        ("901: 3 3 8 8\n902: 4 7 8 8", "--column 2", USUAL),
        ("1: 4 4\n2: 4 4", "--target-column 1", ["4 4 = 1", "4 4 = 2"]),
        ({"train": ROWS[:1], "test": ROWS}, "--key test", OTHER),
        ({"rows": [{"tiles": "3 3 8 8"}, {"tiles": "4 7 8 8"}]}, "--column tiles", USUAL),
    ],
)
def test_two_readings_are_refused_with_the_option_that_chooses(folder, content, remedy, puzzles):
    name = folder.write(content)
    assert remedy in folder.refusal("solve", "--file", name)
    assert folder.puzzles(name, *shlex.split(remedy)) == puzzles


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("numbers;target\n25 40;1.000", "could be 1 or 1000"),
        ('numbers,target\n25 40,"1,500"', "could be 3/2 or 1500"),
        ("25 40 = 1,000", "could be 1 or 1000"),
        ("numbers,target\n4 6,twenty", "'twenty' is not"),
        ("numbers,target,target\n4 6,24,10", "more than one column called 'target'"),
        ("Hand,Left,Right,Target\n1,4,6,24", "no column is known to hold the hands"),
        ('[\n{"nums": [4, 6]},\n{"nums": [3, 8]\n', "line 4 is not valid JSON"),
        ({"nums": [[4, 6], [3, 8]], "target": [24]}, "not all of one length"),
        ("[" * 100_000, "nested too deeply"),
        ("3\t3\t8\tx", "'x' is not"),
        ("3 3 8-8", "'8-8' is not"),
        ("1.3 3 8 8\n2.4 7 8 8", "a space after each dot"),
        ({"nums": [4, 6], "prompt": "Write a sum that equals 10."}, "speaks of the target 10"),
        ({"nums": [4, 6], "solution": "4+6 = 10"}, "speaks of the target 10"),
        ({"nums": [4, "x"], "steps": [{"a": 1}]}, "line 1: 'x' is not"),
    ],
    ids=range(15),
)
def test_a_refusal_names_the_cause(folder, content, cause):
    assert cause in folder.refusal("solve", "--file", folder.write(content))


@pytest.mark.parametrize("text", ["1,000,000", "1.000.000", "1 000 000", "1'000'000"])
def test_thousands_marks_with_one_reading(folder, text):
    assert folder.puzzles(folder.write(f"numbers;target\n4 6;{text}")) == ["4 6 = 1000000"]


def test_a_suited_card_is_no_label(folder):
    assert folder.puzzles(folder.write("AS 2 3 4")) == ["1 2 3 4 = 24"]


def test_the_columns_are_named_once(folder):
    done = folder.run("solve", "--file", folder.write("Puzzle,Cards,Goal\n1,4 6,24\n2,3 8,11"))
    assert done.stderr == "Reading file (hands: 'Cards'; targets: 'Goal')\n2 solved\n"


def test_a_gap_among_other_targets_is_not_24(folder):
    name = folder.write("numbers,target\n4 6,\n4 6,10\n")
    done = folder.run("solve", "--file", name)
    assert (done.stdout, done.exit_code) == ("4 6 = 10\t6+4\n", 2)
    assert "line 2: it has no target" in done.stderr
    assert folder.puzzles(name, "--target", 2) == ["4 6 = 2", "4 6 = 10"]
    assert "--target 2 is for rows" in folder.run("solve", "--file", name, "--target", 2).stderr
    late = folder.write(jsonl([{"nums": [4, 6]}] * 150 + ROWS))
    assert "earlier rows have no target" in folder.run("solve", "--file", late).stderr


def test_no_option_is_ignored(folder):
    name = folder.write("4 6")
    assert "not a workbook" in folder.refusal("solve", "--file", name, "--sheet", "a")
    assert "not a JSON document" in folder.refusal("solve", "--file", name, "--key", "a")
    assert "no column 'x'" in folder.refusal("solve", "--file", name, "--target-column", "x")
    assert "--file" in folder.refusal("solve", 4, 6, "--column", "a")
    assert "--exclude" in folder.refusal("deal", "--column", "a")


def test_exclude_reads_as_solve_does(folder):
    name = folder.write("Puzzle,tiles,wanted\n1,4 6,24\n2,4 6,11\n")
    pool = ["--cards", "4,6", "--size", 2, "--unique", "--target", "10,24"]
    chosen = ["--exclude", name, "--column", "tiles", "--target-column", "wanted"]
    assert folder.run("deal", *pool, *chosen).stdout in ("4 6 = 10\n", "6 4 = 10\n")
    assert "only 1" in folder.refusal("deal", "-n", 2, *pool, *chosen)


@pytest.mark.parametrize("line", ["1 2 3 4", '{"id": 1, "nums": [1, 2, 3, 4], "target": 24}'])
def test_a_pipe_is_answered_a_row_at_a_time(line):
    command = [sys.executable, "-m", "make24", "solve", "--file", "-"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        print(line, file=process.stdin, flush=True)
        assert process.stdout.readline().startswith("1 2 3 4\t")


def test_columns_of_a_plain_mapping():
    row = {"Nums": np.array([4, 6]), "goal": np.int64(10), "completion_ids": [7, 9]}
    columns = choose_columns([row])
    assert (columns.hand_of(row), columns.target_of(row)) == ((4, 6), 10)


def test_two_open_files_leave_the_limit_of_csv_alone(tmp_path):
    path, limit = tmp_path / "long.csv", csv.field_size_limit()
    path.write_text(f"numbers,note\n4 6,{'x' * 2 * limit}\n")
    with open_table(str(path), Choices()) as first, open_table(str(path), Choices()) as second:
        assert csv.field_size_limit() == limit
        assert [len(next(one.rows).fields["note"]) for one in (first, second)] == [2 * limit] * 2


def test_a_refusal_can_be_pickled():
    with pytest.raises(Unclear) as raised:
        choose_columns([{"tiles": "4 6"}])
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.remedies) == (str(raised.value), (("hand", "tiles"),))


def test_imports_change_and_load_nothing():
    code = (
        "import csv, sys, make24.cli.solve; limit = csv.field_size_limit();"
        "print([name for name in sys.modules if name.startswith('make24.files')]);"
        "import make24.cli.grade;"
        "print(csv.field_size_limit() == limit, {'arro3', 'python_calamine'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\nTrue set()\n"
