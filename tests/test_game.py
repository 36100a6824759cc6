import math
import re
from datetime import date

import pytest
from pypdf import PdfReader

import make24
from make24 import Rules, check, deal, difficulty
from make24.game.dealing import daily
from make24.game.difficulty import rating
from make24.game.round import Round
from make24.model.puzzle import Puzzle


def test_difficulty_has_a_sensible_order():
    hands = ["1 1 4 6", "2 4 8 10", "3 3 8 8", "1 1 1 1"]
    seconds = [difficulty(hand) for hand in hands]
    assert seconds == sorted(seconds)
    assert seconds[-1] == math.inf
    assert difficulty("4 6") < difficulty("2 3 4") < difficulty("2 5 7 9 11")
    tiles = "25 50 75 100 3 6"
    assert difficulty(tiles, 106, "countdown") < difficulty(tiles, 952, "countdown")
    assert (
        difficulty("1 1 2 5", rules="advanced") < difficulty("2 2 2 6", rules="advanced") < math.inf
    )
    rated = rating(Puzzle((3, 3, 8, 8)))
    assert (rated.level, rated.reason) == ("expert", "needs a fraction")
    assert rating(Puzzle((6, 9, 9, 10))).reason != "needs a fraction"  # 9*10/6+9 needs none


def test_a_seed_deals_the_same_everywhere():
    assert [puzzle.numbers for puzzle in deal(2, seed=1)] == [(5, 5, 6, 8), (3, 3, 3, 3)]
    assert deal(5, seed=7) == deal(5, seed="7") == deal(9, seed=7)[:5]
    assert daily(date(2027, 1, 1)).numbers == (2, 1, 4, 8)


def test_neighbouring_seeds_are_unrelated():
    first, second = (
        {puzzle[:2] for puzzle in deal(100, seed=seed, cards="1-99", target="10-100")}
        for seed in (1, 2)
    )
    assert not first & second


def test_every_solvable_hand_comes_once():
    assert len({tuple(sorted(puzzle.numbers)) for puzzle in deal(566, seed=3)}) == 566
    with pytest.raises(ValueError, match="only 566 solvable"):
        deal(567)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_levels(level):
    puzzles = deal(10, seed=1, level=level, unique=True, rules=Rules(whole=True))
    assert {(puzzle.level, len(set(puzzle.numbers))) for puzzle in puzzles} == {(level, 4)}


def test_what_is_dealt():
    assert sum(puzzle.solution is None for puzzle in deal(20, seed=1, unsolvable=0.25)) == 5
    assert {len(puzzle.numbers) for puzzle in deal(30, seed=1, size="3-5")} == {3, 4, 5}
    tens = deal(100, seed=1, faces="ten")
    assert max(max(puzzle.numbers) for puzzle in tens) == 10
    assert {"J", "Q", "K", "10"} <= {face for puzzle in tens for face in puzzle.labels}
    [tiles] = deal(seed=1, rules="countdown")
    assert (len(tiles.numbers), 100 <= tiles.target <= 999) == (6, True)
    assert deal(3, seed=1, cards="1-100000", size=3, target="1-10", unsolvable=1)[0].level is None
    first = deal(300, seed=1)
    rest = deal(266, seed=2, exclude=first)
    assert len({tuple(sorted(puzzle.numbers)) for puzzle in first + rest}) == 566


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cards": "1"}, "is no solvable puzzle"),
        ({"cards": "1-99", "target": 10**9}, "is no solvable puzzle"),
        ({"count": 5_000_000, "cards": "1-99"}, "only 4,249,575"),
        ({"level": "tricky"}, "not a level"),
        ({"unsolvable": 2}, "from 0 to 1"),
        ({"count": -1}, "whole number"),
        pytest.param(
            {"cards": "1-99", "target": 99999989}, "60,000 draws", marks=pytest.mark.heavy
        ),
    ],
)
def test_deals_that_cannot_be_made(options, cause):
    with pytest.raises(ValueError, match=cause):
        deal(**options)


def test_a_round_by_joining_and_undoing():
    game = Round(Puzzle((3, 3, 8, 8)))
    assert game.move((2, "/", 1)) == ("moved", "8 ÷ 3 = 8/3")
    assert game.move((2, "+", 0)).kind == "wrong"  # that slot is empty now
    game.move((0, "+", 1))
    assert game.move((3, "/", 1)) == ("wrong", "That makes 24/17, not 24. Undo and try again.")
    game.undo()
    game.undo()
    game = Round(game.puzzle, game.progress)  # as the server takes it up again
    assert game.move("3 - 8/3").kind == "moved"
    assert game.move("8 / (1/3) = 24").kind == "won"
    assert (game.over, game.points) == (True, 50)


def test_a_round_keeps_to_its_rules():
    game = Round(Puzzle((3, 3, 8, 8), rules=Rules(whole=True)))
    assert "whole number" in game.move((2, "/", 1)).message
    assert "not allowed" in game.move((2, "^", 1)).message
    assert "not 24" in game.move("3+3+8+8").message
    assert "two numbers" in game.move("8").message
    assert not game.progress.moves
    assert game.claim().kind == "won"
    assert (
        Round(Puzzle((4, 6, 9), rules=make24.model.rules.PRESETS["countdown"]))
        .move((0, "*", 1))
        .kind
        == "won"
    )


def test_hints_come_in_stages_from_where_the_player_is():
    game = Round(Puzzle((3, 3, 8, 8)))
    said = [game.hint().message for _ in range(4)]
    assert said[:3] == [
        "Yes, 24 can be made from here.",
        "Aim to finish with 8 ÷ (1/3).",
        "Try 8 ÷ 3 to make 8/3.",
    ]
    assert said[3].endswith("8 ÷ (1/3) = 24.")
    game.move((0, "+", 1))
    game.move((2, "+", 3))
    assert game.hint().message == "This is a dead end. Undo 2 moves."
    assert game.move("8/(3-8/3)").kind == "won"
    assert game.points == 0
    assert "no solution" in Round(Puzzle((1, 1, 1, 1))).hint().message


def test_a_hint_from_an_irrational_value():
    game = Round(Puzzle((2, 2, 2, 6), rules=Rules("+ - * / ^ ^^")))
    game.move((3, "^^", 0))
    assert [game.hint().message for _ in range(4)][-1].endswith("4.898… ^ 2 = 24.")


def test_another_way_must_really_be_new():
    game = Round(Puzzle((1, 3, 5, 7)))
    assert game.move("none").kind == "wrong"
    assert game.move("(3-1)*(7+5)").kind == "won"
    game.again()
    assert "found already" in game.move("(5+7)*(3-1)").message
    assert game.move("(1-5*1)").kind == "wrong"
    assert game.move("(7-3)*(1+5)").message.startswith("A new way")
    assert game.again().message == "You have found every way."


def test_play_when_piped(run):
    first, second = deal(2, seed=5)
    typed = ["1+", "hint", "none", str(first.solution), "show", "skip", "quit"]
    done = run("play", "--seed", 5, stdin="\n".join(typed))
    for words in (
        "a number is missing",
        "can be made",
        "Keep looking",
        "Correct!",
        "✓",
        "One way is",
    ):
        assert words in done.stdout
    assert "Solved 1, skipped 1" in done.stdout
    assert done.stdout.count(f"│{second.numbers[0]}♠") >= 1
    assert "Solved 1" in run("play", "K", "Q", "4", "--faces", "ten", stdin="k+q+4").stdout
    assert "Solved 0" in run("play", "--timed", "--daily").stdout


def pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_a_worksheet_and_its_key(run, tmp_path):
    options = [
        "--count",
        12,
        "--versions",
        2,
        "--seed",
        "abc",
        "--title",
        "Класс <4> & (5)",
        "--paper",
        "letter",
    ]
    for name in ("a.pdf", "b.pdf"):
        assert run("worksheet", "-o", name, *options).returncode == 0
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    *sheets, key, other_key = pages(tmp_path / "a.pdf")
    assert all(
        "Класс <4> & (5)" in page and "seed abc" in page and "Name" in page for page in sheets
    )
    assert "Answer key" in key
    answers = re.findall(r"^\d+\. ((?:\d+  ){3}\d+) (.*)$", key, re.MULTILINE)
    assert len(answers) == 12
    assert all(check(answer, hand, rules=Rules(whole=True)) for hand, answer in answers)
    seconds = [difficulty(hand, rules=Rules(whole=True)) for hand, _ in answers]
    assert seconds == pytest.approx(sorted(seconds))
    assert answers[0][1] not in other_key or answers[1][1] not in other_key


def test_rules_that_deal_differently_are_not_equal():
    krypto = make24.model.rules.PRESETS["krypto"]
    assert len(deal(seed=1, rules=krypto)[0].numbers) == 5
    assert len(deal(seed=1, rules=Rules(whole=True))[0].numbers) == 4
    assert krypto != Rules(whole=True)
    assert make24.model.rules.PRESETS["advanced"] == Rules("+ - * / ^ ^^")
