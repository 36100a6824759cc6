"""No card is dropped, no other number becomes a card, and no stated target gives way to 24."""

import json
import shlex

import pytest

TEN = ["1 2 3 4 = 10"]
NUMBERED = "1 3 3 8 8\n2 1 2 3 4\n3 4 7 8 8"
CHAT = [
    {"role": "user", "content": "Use 4 and 6 to make 10."},
    {"role": "assistant", "content": "4+6"},
]


@pytest.mark.parametrize(
    "line",
    [
        "3, 3, 8, 8 - 24",
        "3,3,8,8 – 24",
        "3 3 8 8 — 24",
        "3;3;8;8 - 24",
        "3 3 8 8 (24)",
        "[3, 3, 8, 8] 24",
        "3,3,8,8,8/(3-8/3)",
        "3,3,8,8,8-3+8*3",
        "3 3 8 8,3*8",
        "3,3,8,8;8-3",
        "3 3 8 8\teasy\tmake 24",
    ],
)
def test_every_card_is_kept(folder, line):
    assert folder.puzzles(folder.write(line)) == ["3 3 8 8 = 24"]


@pytest.mark.parametrize(
    "content",
    [
        "3, 3, 8, 8-24",
        "3, 3, 8, 8 / 24",
        "3, 3, 8, 8 x 24",
        "3\t3\t8\t8 - 10",
        "3, 3, 8, 8 - 8/(3-8/3)",
        "4, 6, 6 - 4",
        "3 3\t8 8",
        "A J Q X make 36",
        "3 3 8\tK",
        "3 - 3 - 8 - 8",
        "1 2 3 4 = 10 - 2 points",
        "1 2 3 4 = 10 - 1+2+3+4",
        "1 2 3 4 (10) = 24",
        "numbers\n1 2 3 4 (10)",
        'numbers,note\n"1,2,3,4|10",x',
        {"nums": "([1, 2, 3, 4], 10)"},
    ],
)
def test_a_row_with_two_readings_is_not_answered(folder, content):
    folder.refusal("solve", "--file", folder.write(content))


def test_a_bad_hand_of_letters_is_no_heading(folder):
    done = folder.run("solve", "--file", folder.write("4 6\nA J Q X = 36"))
    assert (done.exit_code, "line 2: 'X' is not" in done.stderr) == (2, True)


def test_a_first_hand_with_a_remark_is_no_title(folder):
    done = folder.run("solve", "--file", folder.write("3 3 8 8 is the hard one\n4 6"))
    assert (done.exit_code, "line 1: 'is' is not" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "line",
    [
        "Reach 10: 1 2 3 4",
        "Total 10: 1, 2, 3, 4",
        "1 2 3 4\tTarget 10",
        "1 2 3 4\t= 10",
        '"1 2 3 4 = 10"\t"1+2+3+4"',
    ],
)
def test_a_marked_target_is_read(folder, line):
    assert folder.puzzles(folder.write(line)) == TEN


@pytest.mark.parametrize(
    ("content", "remedy", "puzzles"),
    [
        ("1, 2, 3, 4 - 10", "--target-column 2", TEN),
        ("1 2 3 4 (10)", "--target-column 2", TEN),
        ("1 2 3 4 [10]", "--target-column 2", TEN),
        ("1 2 3 4    10", "--target-column 2", TEN),
        ("(1, 2, 3, 4) 10", "--target-column 2", TEN),
        ("10 - 1 2 3 4", "--target-column 1", TEN),
        ("10 [1, 2, 3, 4]", "--target-column 1", TEN),
        (NUMBERED, "--column 2,3,4,5", ["3 3 8 8 = 24", "1 2 3 4 = 24", "4 7 8 8 = 24"]),
        ("Puzzles\n1 3 3 8 8\n2 1 2 3 4", "--column 2,3,4,5", ["3 3 8 8 = 24", "1 2 3 4 = 24"]),
        ("01 3 3 8 8\n02 4 7 8 8", "--column 2,3,4,5", ["3 3 8 8 = 24", "4 7 8 8 = 24"]),
        ("24 3 3 8 8\n10 1 2 3 4", "--target-column 1", ["3 3 8 8 = 24", *TEN]),
        ("901 4 5 6 10\n902 1 2 4 7", "--column 2,3,4,5", ["4 5 6 10 = 24", "1 2 4 7 = 24"]),
        ("3 3 8 8 24\n1 2 3 4 10", "--target-column 5", ["3 3 8 8 = 24", *TEN]),
        (
            "75 50 2 3 8 812\n9 4 100 1 25 317",
            "--target-column 6",
            ["75 50 2 3 8 = 812", "9 4 100 1 25 = 317"],
        ),
    ],
)
def test_a_number_beside_a_hand_is_asked_about(folder, content, remedy, puzzles):
    name = folder.write(content)
    assert remedy in folder.refusal("solve", "--file", name)
    assert folder.puzzles(name, *shlex.split(remedy)) == puzzles


def test_numbered_lines_from_a_pipe_do_not_pass(run):
    done = run("solve", "--file", "-", stdin=NUMBERED)
    assert (done.returncode, "the number of its row" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "hands",
    [
        ["1 2 3 4 5", "2 3 4 5 6", "3 4 5 6 7", "4 5 6 7 8", "5 6 7 8 9"],
        ["1 5 5 5", "2 7 7 10", "3 8 3 8", "4 4 7 7"],
        ["1 9 3 8 8", "2 1 2 3 4", "2 4 7 8 8", "7 1 1 2 9"],
        ["100 3 6 2 1", "25 4 9 2 2"],
        ["3 6 2 1 100", "9 4 2 2 25"],
        ["1 1 1 2 100", "1 1 2 2 100"],
    ],
)
def test_real_hands_are_not_asked_about(folder, hands):
    assert folder.puzzles(folder.write("\n".join(hands))) == [f"{hand} = 24" for hand in hands]


def test_brackets_round_single_cards(folder):
    name = folder.write("(-3) 4 (1/2)\n(1) (2) (3)\n4 6 (-1)\n['4', '6', 'A']")
    assert folder.puzzles(name) == ["-3 4 1/2 = 24", "1 2 3 = 24", "4 6 -1 = 24", "4 6 1 = 24"]


@pytest.mark.parametrize(
    "content",
    [
        {"nums": [4, 6], "messages": CHAT},
        {"nums": [4, 6], "request": {"body": {"messages": CHAT}}},
        {"nums": [4, 6], "conversations": [{"from": "human", "value": "Get 10 from 4 6"}]},
        {"nums": [4, 6], "task": "Write a sum that evaluates to $10$"},
        {"nums": [24, 14], "prompt": "Use 24 and 14 to make 10"},
        {"title": "Make 10", "results": [{"nums": [4, 6], "response": "4+6"}]},
        {"config": {"prompt": "Reach 10"}, "data": {"rows": [{"nums": [4, 6]}]}},
        {"data": {"name": "The 10 game", "rows": [{"nums": [4, 6]}]}},
        {"title": "Make 10", "nums": [[4, 6], [5, 5]]},
        {"make_10": [[4, 6], [5, 5]]},
        "# Make 24\n4 6\n# Make 10\n4 6",
        "4 6\n\n## Target: 10\n# easy\n4 6",
        "4 6\n**Make 10**\n4 6",
        "numbers,level\n4 6,easy\nMake 10,\n4 6,easy",
        '{"nums": [4, 6]}\n# make 10\n{"nums": [4, 6]}',
        'Make 10\n{"nums": [4, 6]}',
        "numbers,Can you make 10?\n4 6,yes",
        "The 10 game\n4 6",
        "10 Game, week 3\n4 6",
        "Make ten\n4 6",
        "Today's number is 10\n4 6",
        "4 6\nWeek 2: make 10\n4 6",
        "Game of 10\n4 6",
        "算10点\n4 6",
        "The 24 game, but make 10\n4 6",
        "Make 10 (24 March)\n4 6",
    ],
)
def test_a_stated_target_is_not_taken_for_24(folder, content):
    name = folder.write(content)
    assert "--target" in folder.refusal("solve", "--file", name)
    assert {puzzle[-4:] for puzzle in folder.puzzles(name, "--target", 10)} == {"= 10"}


def test_a_target_that_a_late_row_states(folder):
    rows = [{"nums": [4, 6], "prompt": f"Make {n}", "response": "4*6"} for n in [24] * 150 + [10]]
    assert "speaks of the target 10" in folder.refusal("grade", folder.write(rows))


def test_a_chat_that_states_a_target_is_not_graded_for_24(folder):
    row = {"nums": [4, 6], "messages": CHAT}
    assert "speaks of the target 10" in folder.refusal("grade", folder.write(row))
    table = 'nums,messages\n4 6,"' + json.dumps(CHAT).replace('"', '""') + '"'
    assert "speaks of the target 10" in folder.refusal("grade", folder.write(table))


@pytest.mark.parametrize(
    "content",
    [
        "The 24 Game\n4 6",
        "Make twenty-four\n4 6",
        "Year 5 game: make 3 steps\n4 6",
        "Make 24, not make 10\n4 6",
        "# Make 10\n4 6 = 10\n# Make 24\n4 6",
        "3 8\nMake 24\n4 6\n# next week: make 36",
        {"nums": [4, 6], "response": "I can make 10"},
        {"nums": [4, 6], "messages": [CHAT[1] | {"content": "That makes 10"}]},
        {"nums": [4, 6], "system": "Make 24", "prompt": "Say, 2 and 5 make 10. Now: 4 6"},
    ],
)
def test_words_that_leave_24_in_no_doubt(folder, content):
    assert folder.puzzles(folder.write(content))[-1] == "4 6 = 24"
