"""make24 reads every file that it writes."""

import csv
import json
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import make24
from make24.files.writing import csv_line, whole_file

CARDS = st.sampled_from(["1-10", "-4-4", "-1/2,1/3,2,5/2,-3", "1111,3388,2,24", "0,1,2"])
TARGETS = st.sampled_from(["24", "-1/2", "0", "1,2,3", "1125/1000", "-3-30", "3388"])


def text(hand, target):
    return f"{' '.join(map(str, hand))} = {target}"


@given(
    cards=CARDS,
    target=TARGETS,
    size=st.sampled_from(["1", "2", "4", "1-5"]),
    faces=st.sampled_from([None, "ten", "rank"]),
    suffix=st.sampled_from([".txt", ".csv", ".json", ".jsonl", ".parquet"]),
    split=st.booleans(),
    to_file=st.booleans(),
    seed=st.integers(0, 99),
)
def test_deal(folder, cards, target, size, faces, suffix, split, to_file, seed):
    wishes = {"cards": cards, "target": target, "size": size, "seed": seed, "faces": faces}
    try:
        share, dealt = 0, make24.deal(4, **wishes)
    except make24.BadInput:
        share, dealt = 1, make24.deal(2, **wishes, unsolvable=1)
    options = [
        part for name, wish in wishes.items() if wish is not None for part in (f"--{name}", wish)
    ]
    options += ["-n", len(dealt), "--unsolvable", share, *(["--split", 0.5] if split else [])]
    if to_file or suffix == ".parquet":
        folder.run("deal", *options, "-o", f"set{suffix}")
        names = [f"set.train{suffix}", f"set.test{suffix}"] if split else [f"set{suffix}"]
    else:
        style = "text" if suffix == ".txt" else suffix[1:]
        names = [folder.write(folder.run("deal", *options, "--format", style).stdout)]
    read = [puzzle for name in names for puzzle in folder.puzzles(name, "--faces", faces or "rank")]
    assert read == [text(puzzle.numbers, puzzle.target) for puzzle in dealt]


NUMBERS = st.one_of(
    st.integers(-3, 9), st.sampled_from([24, 3388, Fraction(-1, 2), Fraction(9, 8)])
)


@given(
    puzzles=st.lists(
        st.tuples(st.lists(NUMBERS, min_size=1, max_size=4), st.none() | NUMBERS),
        min_size=1,
        max_size=4,
    ),
    usual=st.sampled_from([24, 3]),
    flags=st.sets(st.sampled_from(["--json", "--all", "--steps", "--closest"])),
    notation=st.sampled_from(["infix", "polish", "rpn", "latex"]),
    rules=st.sampled_from(["standard", "countdown"]),
)
def test_solve(folder, puzzles, usual, flags, notation, rules):
    rows = [
        {"numbers": list(map(str, hand)), "target": None if target is None else str(target)}
        for hand, target in puzzles
    ]
    options = ["--target", usual, "--notation", notation, "--rules", rules, *sorted(flags)]
    output = folder.run("solve", "--file", folder.write(rows), *options).stdout
    wanted = [text(hand, usual if target is None else target) for hand, target in puzzles]
    assert folder.puzzles(folder.write(output)) == wanted


@settings(max_examples=40)
@given(
    cards=st.sampled_from([["-3", "-1/2", "2"], ["1", "2", "3"], ["5", "3388"]]),
    size=st.integers(1, 3),
    target=st.sampled_from(["24", "-1/2", "7"]),
    style=st.sampled_from(["table", "csv", "json", "markdown"]),
)
def test_study(folder, cards, size, target, style):
    options = ["--cards", ", ".join(cards), "--size", size, "--unsolvable", target]
    name = folder.write(folder.run("study", *options, "--format", style).stdout)
    hands = combinations_with_replacement(cards, size)
    assert folder.puzzles(name) == [text(h, target) for h in hands if not make24.solve(h, target)]


def test_files_of_the_first_release(folder):
    table = "numbers,target,solution,rounds,level,split\n[-3 1/2],-3/2,(-3)*(1/2),x,easy,test\n"
    assert folder.puzzles(folder.write(table)) == ["-3 1/2 = -3/2"]
    row = {"numbers": [10, 10, 4], "target": 24, "rounds": [], "cards": ["K", "Q", "4"]}
    name = folder.write(f"{json.dumps(row)}\n" * 2, "set.json")
    assert folder.puzzles(name) == ["10 10 4 = 24"] * 2


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_json_file_is_one_document(folder, count):
    folder.run("deal", "-n", count, "-o", "set.json")
    assert len(json.loads((folder.path / "set.json").read_text())) == count
    assert len(folder.puzzles("set.json")) == count


@pytest.mark.parametrize(
    "command",
    [
        "deal -o set.parquet --json",
        "deal -o set.csv --prompt",
        "deal -o set.csv --format verl",
        "deal -o set.txt --format text --prompt",
        "worksheet -o sheet.pdf --save set.parquet",
        "deal -o set.xlsx --format csv",
        "deal -o set.csv --json",
        "deal -o set.json --format jsonl",
        "deal -o set.jsonl --format text",
        "deal -o set.txt --format csv --json",
        "study --report study.pdf",
    ],
)
def test_no_file_is_written_under_a_misleading_name(folder, command):
    folder.refusal(*command.split())
    assert not list(folder.path.iterdir())


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "sheet.pdf"
    path.write_text("old")
    with pytest.raises(OSError, match=r"cannot write .*sheet\.pdf"), whole_file(path) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize(("cards", "count"), [("1-3", 2), ("1-9,24,30", 2), ("1-6", 4)])
def test_dealt_cards_that_look_like_row_numbers_or_targets(folder, cards, count):
    bracketed = 0
    for seed in range(40):
        dealt = folder.run(
            "deal", "--cards", cards, "--size", 5, "-n", count, "--seed", seed
        ).stdout
        bracketed += "[" in dealt
        wanted = [text(p.numbers, 24) for p in make24.deal(count, cards=cards, size=5, seed=seed)]
        assert folder.puzzles(folder.write(dealt)) == wanted
        solved = folder.run("solve", "--file", "file").stdout
        assert folder.puzzles(folder.write(solved)) == wanted
    assert bracketed < 20 and (bracketed or cards != "1-3")


def test_formulas_are_guarded(folder):
    cells = ["=1", "+1", "-1/2", "@a", "\t1", "\r1", "-3 -8", -3, "-2.5", "a\nb"]
    assert next(csv.reader([csv_line(cells)])) == [f"'{c}" for c in cells[:7]] + ["-3", *cells[8:]]
    pool = ["--cards", "-1", "--size", 2, "--format", "csv"]
    assert folder.run("study", *pool, "--unsolvable", 24).stdout == "numbers\n'-1 -1\n"
    assert folder.run("study", *pool, "--targets", "-1/2").stdout.endswith("\n'-1/2,0,1\n")


def test_a_lone_card_in_the_first_versions_csv_stays_one_card(run, tmp_path):
    rows = "numbers,target,solution,rounds,level\n1024,1024,1024,,easy\n1234,1234,1234,,easy\n"
    (tmp_path / "old.csv").write_text(rows)
    assert run("solve", "--file", "old.csv").stdout == "[1024] = 1024\t1024\n[1234] = 1234\t1234\n"
