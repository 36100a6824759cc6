import re

import httpx
import pytest

from make24 import Rules, deal
from make24.model.puzzle import typed_puzzle

DEALING = [
    ["--seed", "1"],
    ["--level", "easy"],
    ["--cards", "1-5"],
    ["--size", "4"],
    ["--count", "3"],
    ["--unique"],
    ["--unsolvable", "0"],
]
OF_A_HAND = [
    ["--rules", "advanced"],
    ["--ops", "+ -"],
    ["--whole"],
    ["--target", "10"],
    ["--faces", "ten"],
]
TENS = [
    ("KS QH 4", "K Q 4"),
    ("ks qh 4d", "K Q 4"),
    ("K♠ ♥q 4♦️", "K Q 4"),
    ("ＫＳ　ｑ　４", "K Q 4"),
    ("T ts 4", "10 10 4"),
    ("10S JD 4", "10 J 4"),
    ("10 10 4", "10 10 4"),
]


@pytest.mark.parametrize("option", DEALING + OF_A_HAND)
def test_the_daily_puzzle_refuses_what_would_change_it(run, option):
    done = run("play", "--daily", *option)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"so {option[0]} cannot be used" in done.stderr


def test_a_refusal_names_everything_that_does_not_apply(run):
    done = run("play", "--daily", "--timed", "9", "-n", 2, "--whole", 3, 3, 8, 8)
    assert "so --count, --whole and a hand of your own cannot be used" in done.stderr
    assert "No such option" in run("play", "--daily", "--tagret", 5).stderr


@pytest.mark.parametrize("option", DEALING)
def test_a_typed_hand_refuses_the_options_for_dealing(run, option):
    done = run("play", 3, 3, 8, 8, *option)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"so {option[0]} cannot be used" in done.stderr


def test_a_typed_hand_honours_the_other_options(run):
    options = ["--target", 0, "--ops", "+ -", "--whole", "--faces", "ten", "--timed", 999]
    done = run("play", "K", 4, 6, *options, stdin="K-4-6")
    assert "make 0  (+ −, whole steps)" in done.stdout
    assert " s > " in done.stdout
    assert "Solved 1" in done.stdout
    assert run("play", 4, 6, "--target", "").returncode == 2


@pytest.mark.parametrize(("hand", "shown"), TENS)
def test_court_cards_are_ten_however_the_hand_is_typed(run, server, hand, shown):
    assert "Solved 1" in run("play", hand, "--faces", "ten", stdin="K+4\n14+q").stdout
    puzzle = {"numbers": hand, "faces": "ten"}
    view = httpx.post(f"{server}/api/round", json={"puzzle": puzzle}).json()
    assert [slot["face"] for slot in view["slots"]] == shown.split()
    move = {"puzzle": view["puzzle"], "action": "move", "move": "K+Q+4"}
    assert httpx.post(f"{server}/api/round", json=move).json()["reply"] == "won"


def test_court_cards_are_ten_in_a_dealt_hand_that_shows_none(run):
    dealing = {"cards": 10, "size": 2, "target": 20, "faces": "ten"}
    seed = next(n for n in range(500) if deal(seed=n, **dealing)[0].labels == ("10", "10"))
    words = [f"--{name}={value}" for name, value in dealing.items()]
    assert "Solved 1" in run("play", "--seed", seed, *words, stdin="K+Q").stdout


def test_by_rank_a_king_is_no_ten(run):
    assert "Solved 0" in run("play", 10, 10, 4, stdin="K+Q+4").stdout
    assert typed_puzzle(["AS", "kd", "1e1", 11], 24, Rules(), "rank").labels == (
        "A",
        "K",
        "10",
        "11",
    )


def test_play_when_piped(run):
    first, second = deal(2, seed=5)
    typed = ["1+", "hint", "none", str(first.solution), "show", "skip", "quit"]
    done = run("play", "--seed", 5, stdin="\n".join(typed))
    for words in (
        "a number is missing",
        "Can ",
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


def test_the_terminal_game_ends_with_a_score(run):
    hand = ["7", "8", "9", "11", "12", "13", "--target", 5765056, "--rules", "advanced"]
    done = run("play", *hand, stdin="7^8+9*11+12*13")
    assert (done.returncode, "Score: 50." in done.stdout) == (0, True)


def test_a_timed_daily_shows_picture_cards_by_letter(run):
    untimed, timed = (
        run("play", "--daily", *more, stdin="skip\n" * 3) for more in ([], ["--timed"])
    )
    corners = [re.findall(r"│(\w+)[♠♥♣♦]", done.stdout) for done in (untimed, timed)]
    assert corners[0] == corners[1] != []
