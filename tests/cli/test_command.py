import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import make24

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
        ("4 6 --steps", "6*4\n6 × 4 = 24\n", 0),
        ("2 4 8 10 --all --limit 1", "10+8+2+4\n", 0),
        ("1 1 1 1", "no solution\n", 1),
        ("1 1 1 1 --closest", "no solution\nclosest: 1+1+1+1 = 4\n", 1),
        ("2 3 --ops ^^ --target 2 --closest", "no solution\nclosest: 3^^2 = 1.732…\n", 1),
        ("9999 9999 --ops ^ --closest", "no solution\nclosest: 9999^9999\n", 1),
        ("1 1 1 1 1 1 1 1 --target 1000 --closest", "no solution\n", 3),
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


def test_advice_names_the_rule_that_stands_in_the_way(run):
    assert run("8338", "--ordered").stderr == "solvable in another order\n"
    assert (
        "--rules standard in place of"
        in run("2 7", "--target", "5", "--ordered", "--ops", "* /").stderr
    )


@pytest.mark.parametrize("command", ["solve", "reach"])
def test_a_run_of_digits_that_is_read_as_one_card_is_pointed_out(run, command):
    assert "123456 is read as one card" in run(command, "123456").stderr
    for hand in ("2027", "13", "[123456]", "123 456"):
        assert "one card" not in run(command, hand).stderr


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
