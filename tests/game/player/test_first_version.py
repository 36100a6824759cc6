"""What version 0.1 kept under make24.v1 opens whole."""

import json

import pytest
from players import NOON, Browser

from make24 import BadInput
from make24.game.player.state import Tally
from make24.model.rules import Rules

MILLISECONDS = NOON * 1000
RECORDS = {"streak": 3, "bestStreak": 7, "bestScore": 60, "bestSeconds": {"hard": 4.5}}
SETTINGS = {"level": "hard", "faces": "ten", "target": "10", "whole": True, "power": True}


def old_round(numbers, moves=(), outcome="playing", found=(), helps=0, **others):
    puzzle = {"rules": "standard", "ops": None, "whole": False, "target": 24, "faces": "rank"}
    progress = {"moves": moves, "outcome": outcome, "found": found, "stage": 0, "helps": helps}
    began = {"day": None, "began": MILLISECONDS - 5000}
    return {"puzzle": puzzle | {"numbers": numbers}, "progress": progress} | began | others


def opened(**parts):
    return Browser(json.loads(json.dumps(parts)))


def test_everything_is_kept():
    game = {"mode": "practice", "run": None, "recent": [[3, 3, 8, 8], ["K", 1, "A", 2]]}
    game["round"] = old_round([3, 3, 8, 8], ["8/3", [0, "-", 1]], helps=1)
    browser = opened(game=game, records=RECORDS | {"lastDaily": "2026-12-30"}, settings=SETTINGS)
    assert [slot["text"] for slot in browser.round["slots"] if slot] == ["1/3", "8"]
    records = browser.player.records
    assert records.tallies["practice"] == Tally(0, 3, 7)
    assert (records.best_run, records.best_seconds) == (60, {"hard": 4.5})
    assert (list(records.days), browser.player.recent) == (
        ["2026-12-30"],
        ["10 1 1 2", "3 3 8 8"],
    )
    assert browser.win()["result"]["points"] == 37
    assert browser.screen["tally"]["streak"] == 4
    assert browser.act("next")["level"] == "hard"
    puzzle = browser.puzzle
    assert (puzzle.target, puzzle.faces, puzzle.rules) == (10, "ten", Rules("+-*/^", whole=True))


@pytest.mark.parametrize("parts", [{}, {"records": RECORDS}, {"settings": {"target": "1/2"}}])
def test_any_part_may_be_missing(parts):
    assert opened(**parts).round["slots"]


def test_a_won_round_does_not_score_again():
    won = old_round([4, 6], [[0, "*", 1]], "won", ["4*6"], counted=True, link="?cards=4+6")
    browser = opened(game={"round": won}, records=RECORDS)
    assert browser.round["is_over"]
    browser.act("next")
    assert browser.act("link", link="cards=4+6")["is_replay"]
    assert browser.player.records.history == []


@pytest.mark.parametrize(("left", "state"), [(60_000, "live"), (-1, "over"), (None, "over")])
def test_a_run_goes_on_or_keeps_its_result(left, state):
    run = {"ends": 0 if left is None else MILLISECONDS + left, "score": 70, "solved": 3}
    game = {"mode": "timed", "run": run, "round": None if left is None else old_round([4, 6])}
    browser = opened(game=game, records=RECORDS | {"bestScore": 70 if left is None else 60})
    shown = browser.screen["run"]
    assert (shown["state"], shown["points"], shown["solved"]) == (state, 70, 3)
    assert (shown["best"], bool(browser.round)) == ((60, True) if state == "live" else (70, False))


def test_a_round_of_the_daily_is_the_first_of_its_day():
    game = {"mode": "daily", "round": old_round([1, 2, 3, 4], ["1*2"], day="2027-01-02")}
    browser = opened(game=game)
    assert (browser.puzzle.numbers, len(browser.round["rounds"])) == ((1, 2, 3, 4), 1)
    browser.win()
    browser.act("next")
    assert browser.screen["daily"]["number"] == 2


def test_what_is_damaged_or_newer_is_refused_and_not_replaced():
    with pytest.raises(BadInput, match="'many' is not the right kind"):
        opened(records={"streak": "many"})
    with pytest.raises(BadInput, match="another version"):
        opened(version=3)
