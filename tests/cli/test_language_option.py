"""People get the locale's language, and scripts get English."""

import json
import os
import subprocess
import sys

import pytest

from make24.cli.options import LOCALE_VARIABLES

CHECK = ("check", 1, 3, 5, 7, "--answer", "(7+5)x3")
ENGLISH, CHINESE = "You still have to use 1.", "还有 1 没有用。"


@pytest.fixture(autouse=True)
def in_china(monkeypatch):
    for name in LOCALE_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({}, CHINESE),
        ({"LC_ALL": ""}, CHINESE),
        ({"LC_ALL": "C"}, ENGLISH),
        ({"LC_MESSAGES": "en_GB.UTF-8"}, ENGLISH),
        ({"LANGUAGE": "fr:zh", "LC_ALL": "en_GB.UTF-8"}, CHINESE),
    ],
)
def test_the_locale_chooses(run, monkeypatch, variables, said):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert run(*CHECK).stdout.strip() == said


def test_the_switch_overrules_it(run):
    assert run(*CHECK, "--language", "en").stdout.strip() == ENGLISH
    assert "Puzzle 1" in run("play", 3, 3, 8, 8, "--language", "en").stdout


def test_what_scripts_read_changes_only_on_request(run):
    assert json.loads(run(*CHECK, "--json").stdout)["message"] == ENGLISH
    asked = json.loads(run(*CHECK, "--language", "zh", "--json").stdout)
    assert (asked["message"], asked["reason"]) == (CHINESE, "wrong_numbers")
    assert run(1, 1, 1, 1).stdout == "no solution\n"
    assert run(1, 1, 1, 1, "--language", "zh").stdout == "无解\n"


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_solve_follows_the_locale_on_a_terminal():
    screen, terminal = os.openpty()
    command = [sys.executable, "-X", "utf8", "-m", "make24", "3", "3", "8", "8"]
    done = subprocess.run(command, stdout=terminal, stderr=subprocess.PIPE, encoding="utf-8")
    os.close(screen)
    os.close(terminal)
    assert "挑战：要用到分数" in done.stderr


def test_errors_are_in_the_language_too(run):
    assert run("check", 3, "z", "--answer", 1).stderr == "make24：“z”既不是数，也不是牌\n"
    assert "不是运算符号" in run(*CHECK, "--ops", "?").stderr
    assert "找不到这个文件" in run("worksheet", "-o", "a.pdf", "--file", "none.txt").stderr
