"""From pasted text to a teacher's table."""

import csv
from dataclasses import replace
from io import StringIO
from textwrap import wrap
from urllib.parse import parse_qsl, quote

import pytest
from pupils import ANSWERS, THREE, result_link

from make24.game.challenge.collecting import Collection
from make24.game.challenge.exports import results_csv, worksheet_query
from make24.game.challenge.table import table

ANN = result_link("Ann", ANSWERS[0], "next", "hint", ANSWERS[1], "next", "claim")
BO = result_link("Bo", (0, "+", 1), "undo", ANSWERS[0], "next", "claim", "skip")


def collected(*texts):
    collection = Collection(THREE)
    notes = collection.paste("\n".join(texts))
    return collection, [(note.kind, str(note.message)) for note in notes]


@pytest.mark.parametrize(
    "sent",
    [
        *(f"Here it is{start}{ANN}{end}" for start, end in [":.", " !", "()", "<>", "：。", "__"]),
        f"{ANN}Sent from my phone",
        f'<a href="{ANN}">my result</a>',
        f"https://filter.example.org/?url={quote(ANN, safe='')}&data=05",
        *("\r\n> > ".join(wrap(ANN, width)) + "\r\n> > Thanks" for width in range(9, 76, 3)),
    ],
)
def test_a_link_is_found_however_it_was_sent(sent):
    _, notes = collected("My result = 24, miss. 100%", sent, BO)
    assert notes == [("added", "Added Ann."), ("added", "Added Bo.")]


def test_each_link_that_does_not_belong_is_named():
    collection, notes = collected(
        *(ANN, ANN, ANN),
        result_link("ann", "skip"),
        result_link("Cy", "skip", challenge=replace(THREE, serial=1)),
        f"{BO[:-12]} and then a great many more words",
        BO[:-8] + "x" + BO[-7:],
        ANN.partition("=")[0] + "=10",
        ANN.replace("=1", "=2"),
    )
    expected = [
        ("added", "Ann"),
        ("repeated", "Ann"),
        ("same_name", "this one is ann (2)"),
        ("other_challenge", "Cy"),
        ("damaged", "from Bo, since this link is cut off"),
        ("damaged", "from Bo, since this link is damaged"),
        ("damaged", "'result=10', since this link is cut off"),
        ("damaged", "later version"),
    ]
    for (kind, said), (wanted, words) in zip(notes, expected, strict=True):
        assert (kind, words in said) == (wanted, True), said
    assert [entry.label for entry in collection.entries.values()] == ["Ann", "ann (2)"]


def test_text_with_no_result():
    assert "no result link" in collected("hello")[1][0][1]
    assert "link to a challenge" in collected(f"x/#class?play={THREE.token}")[1][0][1]


def test_a_table_by_pupil_by_puzzle_and_by_skill():
    collection, _ = collected(BO, ANN)
    found = table(THREE, collection.entries.values())

    def cells(rows, *names):
        return [tuple(row[name] for name in names) for row in found[rows]]

    assert cells("pupils", "name", "points", "solved", "helps") == [
        ("Ann", 77, 3, 1),
        ("Bo", 10, 1, 1),
    ]
    assert cells("puzzles", "reached", "solved", "unaided", "missed") == [
        (2, 2, 2, 0),
        (2, 1, 0, 1),
        (1, 1, 1, 0),
    ]
    assert cells("skills", "solved", "missed_by") == [(2, []), (1, ["Bo"]), (1, [])]


def test_the_median_of_two_times_lies_between_them():
    quick = result_link("Ann", ANSWERS[0])
    slow = result_link("Bo", *[(0, "+", 1), "undo"] * 3, ANSWERS[0])
    found = table(THREE, collected(quick, slow)[0].entries.values())
    assert [pupil["seconds"] for pupil in found["pupils"]] == [1, 7]
    assert found["puzzles"][0]["usual_seconds"] == 4


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("007", "3-12", "7/2", "1.10", "2E5", "202301011234")),
        *((name, name) for name in ("12", "7E", "7B 12")),
    ],
)
def test_a_spreadsheet_takes_nothing_typed_for_a_date_or_another_number(name, cell):
    collection, _ = collected(result_link(name, "7-5"))
    header, row = csv.reader(StringIO(results_csv(THREE, collection.entries.values())))
    assert row[:2] == [cell, "0"]
    assert row[header.index("Puzzle 1 steps")] == "'7-5"


def test_a_spreadsheet_keeps_what_pupils_typed_as_text():
    names = ["=1+1", "+A1", "-A1", "@A1", "＝A1", "x;=A1;", '李,"雷"']
    collection, _ = collected(BO, *(result_link(name, "-1+3+5+7") for name in names))
    written = results_csv(THREE, collection.entries.values()).encode()
    header, bo, *rows = csv.reader(StringIO(written.decode("utf-8-sig")))
    assert written.startswith(b"\xef\xbb\xbfName,")
    assert {row[0] for row in rows} == {*(f"'{name}" for name in names[:5]), "x;'=A1;", names[6]}
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert {len(row) for row in (bo, *rows)} == {len(header)}
    cells = dict(zip(header, bo, strict=True))
    assert cells["Puzzle 1 steps"] == "1 + 3 = 4 → undo → (5+7)*(3-1)"
    assert cells["Puzzle 3: 1 1 1 1 = 24"] == "not reached"


def test_a_worksheet_has_the_hands_and_their_rules():
    puzzle = THREE.puzzles[0]
    task = THREE.tasks[0]._replace(puzzle=puzzle._replace(rules=puzzle.rules.but("+ - *")))
    query = worksheet_query(replace(THREE, tasks=(task,)))
    assert dict(parse_qsl(query)) == {"ops": "+ - *", "hands": "1 3 5 7 = 24"}
