import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import make24
from make24.files.writing import whole_file

HARD = ["2", "3", "5", "7", "11", "13", "17", "19", "23", "29", "--target", "999999999989"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and devices")


@pytest.mark.parametrize(
    ("command", "output", "status"),
    [
        ("3 3 8 8", "8/(3-8/3)\n", 0),
        ("3388 --notation rpn", "8 3 8 3 / - /\n", 0),
        ("-3 -8", "(-3)*(-8)\n", 0),
        ("--target -1 1 2", "1-2\n", 0),
        ("j q k --faces ten --target 30", "10+10+10\n", 0),
        ("4 6 --steps", "4*6\n4 × 6 = 24\n", 0),
        ("2 4 8 10 --all --limit 1", "2*10+8-4\n", 0),
        ("1 1 1 1", "no solution\n", 1),
        ("1 1 1 1 --closest", "no solution\nclosest: 1+1+1+1 = 4\n", 1),
        ("check 4 6 --answer 4x6", "Correct: that makes 24.\n", 0),
        ("check 4 6 --answer 4+6", "That makes 10, not 24.\n", 1),
        ("3 3 8 z", "", 2),
        ("3 3 8 8 --bogus", "", 2),
        ("3 3 8 8 --ops %", "", 2),
        ("solve", "", 2),
        ("solve --file missing.txt", "", 2),
        (" ".join(HARD) + " --timeout 0.05", "", 3),
    ],
)
def test_output_and_status(run, command, output, status):
    done = run(*command.split())
    assert (done.stdout, done.returncode) == (output, status)
    assert status < 2 or done.stderr


def test_json(run):
    record = json.loads(run(*["2", "3", "4", "5", "6", "--target", "-0.475", "--json"]).stdout)
    assert (record["numbers"], record["target"], record["solvable"]) == (
        [2, 3, 4, 5, 6],
        "-19/40",
        True,
    )
    assert json.loads(run(*HARD, "--timeout", 0.05, "--json").stdout)["solvable"] is None
    assert (
        json.loads(run("check", "4 6", "--answer", "4", "--json").stdout)["reason"]
        == "wrong_numbers"
    )


def test_looser_rules_are_suggested(run):
    assert "needs fractions" in run("3388", "--whole").stderr
    assert "--rules advanced" in run("1125").stderr
    assert '--ops "+ - * /"' in run("4 6", "--ops", "+ -").stderr


def test_version_help_and_completion(run, monkeypatch):
    assert run("--version").stdout.endswith(
        f"({'compiled' if make24.COMPILED else 'uncompiled'})\n"
    )
    for command in ("solve", "check", "play", "serve", "deal", "worksheet", "study", "grade"):
        assert f"  make24 {command}" in run(command, "--help").stdout
    for words, wanted in (
        ("make24 wo", "worksheet"),
        ("make24 ", "solve"),
        ("make24 3 3 --st", "--steps"),
    ):
        place = str(words.count(" "))
        for name, value in {
            "_MAKE24_COMPLETE": "bash_complete",
            "COMP_WORDS": words,
            "COMP_CWORD": place,
        }.items():
            monkeypatch.setenv(name, value)
        assert f"plain,{wanted}" in run().stdout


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
        (b"[[4, 6], [3, 8]]", "one object a line", None),
        (b'[\n{"numbers": [4, 6]}\n]', "one object a line", None),
    ],
    ids=range(6),
)
def test_an_unclear_file_names_the_cause(run, tmp_path, content, cause, remedy):
    (tmp_path / "hands").write_bytes(content)
    done = run("solve", "--file", "hands")
    assert (done.stdout, done.returncode) == ("", 2)
    assert cause in done.stderr
    assert remedy is None or run("solve", "--file", "hands", *remedy).stdout == "4 6\t4*6\n"


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "sheet.pdf"
    path.write_text("old")
    with pytest.raises(OSError, match=r"cannot write .*sheet\.pdf"), whole_file(path) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@posix_only
def test_output_that_cannot_be_written(run):
    assert "cannot write nowhere/a.pdf" in run("worksheet", "-o", "nowhere/a.pdf").stderr
    reader, writer = os.pipe()
    os.close(reader)
    assert "closed before the end" in run("deal", "-n", 50, stdout=writer).stderr
    os.close(writer)
    if Path("/dev/full").exists():
        with Path("/dev/full").open("w") as full:
            done = run("3388", stdout=full)
        assert (done.returncode, done.stderr) == (2, "make24: No space left on device\n")


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        [*HARD, "--target", "-999999999989"],
        ["study", "--cards", "1-13", "--size", "7", "--targets", "0-1000"],
    ],
)
def test_ctrl_c_stops_a_long_search(command):
    process = subprocess.Popen([sys.executable, "-m", "make24", *command], stderr=subprocess.PIPE)
    assert process.stderr.readline().startswith((b"Searching", b"Counting"))
    process.send_signal(signal.SIGINT)
    assert (process.stderr.read().strip(), process.wait()) == (b"make24: interrupted", 130)
