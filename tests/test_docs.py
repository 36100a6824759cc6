"""Every `console` and `pycon` example in the README and the docs gives what it shows."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from make24.answers.verdict import REASONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, kind):
    return "".join(re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S))


@pages
@pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs bash")
def test_commands(page, tmp_path):
    for command, shown in re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", blocks(page, "console"), re.M
    ):
        script = f'make24() {{ "{sys.executable}" -m make24 "$@"; }}; {command}'
        done = subprocess.run(
            ["bash", "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert (done.stdout, done.returncode < 2) == (shown, True), command


@pages
def test_python(page, server):
    test = doctest.DocTestParser().get_doctest(
        blocks(page, "pycon"), {"SERVER": server}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(test).failed == 0


@pages
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8")):
        assert (page.parent / link).exists(), link


def test_every_reason_is_documented():
    rules = (ROOT / "docs" / "rules.md").read_text("utf-8")
    assert re.findall(r"^\| `([a-z_]+)` \|", rules, re.M) == list(REASONS)
