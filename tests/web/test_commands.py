"""What is too large for the page is refused with a command, and that command does the same."""

import re
import shlex

import httpx
import pytest

from make24.web import shapes
from make24.web.commands import command_for
from make24.web.work.worksheets import worksheet


@pytest.mark.parametrize(
    ("route", "body", "command", "printed"),
    [
        (
            "solve",
            {"numbers": "-1 " + "1 " * 8, "target": -9},
            "-1 1 1 1 1 1 1 1 1 --target -9",
            "1",
        ),
        (
            "solve",
            {"numbers": [10**12, 1], "target": "1e12", "ops": "* /"},
            '1000000000000 1 --ops "* /" --target 1e12',
            "1000000000000",
        ),
        ("study", {"cards": "1-101", "size": 1}, "--cards 1-101 --size 1", "24"),
        ("study", {"size": 2, "targets": "all", "focus": 3}, "--size 2 --targets all", "81"),
    ],
)
def test_a_refusal_names_a_command_that_works(server, run, route, body, command, printed):
    reply = httpx.post(f"{server}/api/{route}", json=body, timeout=60, trust_env=False)
    assert re.search("“(.*)”", reply.json()["detail"])[1] == f"make24 {route} {command}"
    done = run(route, *shlex.split(command))
    assert (done.returncode, printed in done.stdout) == (0, True)


DEALT = {
    "count": 3,
    "versions": 2,
    "exclude": "1 2 3 4",
    "cards": "1-12",
    "size": "3-4",
    "unsolvable": 0.3,
    "skill": "multiply",
    "groups": [{"name": "Ann's $1", "skill": "subtract"}, {"level": "easy"}],
    "target": "10-12",
    "faces": "ten",
    "unique": True,
    "ops": "+ - *",
    "title": 'Class "4" `B`',
    "paper": "letter",
    "large_print": True,
    "example": True,
    "hide_levels": True,
    "seed": "week 1",
}
OTHERS = [
    {"hands": "3 3 8 8", "fractions": True, "cut_out": True},
    {"rules": "krypto", "whole": True, "level": "easy", "size": 3, "count": 2, "seed": 1},
    {"ops": "+ * ! join", "ordered": True, "subset": True, "count": 2, "seed": 1},
]


def test_every_field_of_a_worksheet_is_tried():
    assert set(shapes.WorksheetIn.model_fields) == set(DEALT).union(*OTHERS)


@pytest.mark.parametrize("fields", [DEALT, *OTHERS])
def test_the_command_prints_the_same_worksheet(run, tmp_path, fields):
    (tmp_path / "hands.txt").write_text(fields.get("hands", ""))
    (tmp_path / "exclude.txt").write_text(fields.get("exclude", ""))
    request = shapes.PreviewIn(**fields, page=1, save="csv")
    done = run(*shlex.split(command_for("preview", request))[1:])
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "sheet.pdf").read_bytes() == worksheet(request)
