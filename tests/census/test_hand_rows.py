from collections import Counter

import pytest
from oracle import reachable

import make24
from make24 import Rules, study
from make24.census.hand_rows import Choice, puzzle_rows
from make24.census.tables import Table
from make24.search.deadline import Deadline


def test_how_far_each_hand_reaches():
    targets = range(1, 12)
    for row in study("1-5", 4, targets).reach_rows():
        gaps = [target for target in targets if target not in reachable(row.numbers)]
        assert row[1:] == (len(targets) - len(gaps), gaps[0] if gaps else None, 0)


def test_published_solutions_and_skills():
    rows = list(study("1-10", targets=24).puzzle_rows())
    assert sum(row.solutions for row in rows) == 1343
    skills = {"add": 41, "subtract": 16, "multiply": 185, "brackets": 263, "divide": 51}
    assert Counter(row.skill for row in rows) == skills | {"fractions": 10, None: 715 - 566}


@pytest.mark.parametrize("ordered", [False, True])
def test_levels_are_those_of_a_deal(ordered):
    rules = Rules(ordered=ordered)
    levels = {row.numbers: row.level for row in study("2-7", 3, 10, rules=rules).puzzle_rows(10)}
    for puzzle in make24.deal(15, seed=1, cards="2-7", size=3, target=10, rules=rules):
        assert levels[puzzle.numbers if ordered else tuple(sorted(puzzle.numbers))] == puzzle.level


def test_an_undecided_target_is_no_gap_and_may_suit_any_choice(monkeypatch):
    monkeypatch.setattr("make24.search.exact.search.BUDGET", 0)
    result = study([2, 5], 2, [7, 8], rules="advanced")
    assert list(result.reach_rows())[1] == ((2, 5), 1, None, 1)
    asked = result.pool, 8, result.rules, result.verdicts(8)
    rows = list(puzzle_rows(*asked, Choice(solutions=[0]), Deadline()))
    assert [(row.solutions, row.undecided) for row in rows] == [(None, True)] * 3


@pytest.mark.heavy
@pytest.mark.parametrize(("ops", "solvable"), [("+ - * /", 5878), ("+ - * / neg", 6891)])
def test_the_tickets(ops, solvable):
    result = study("0-9", targets=10, rules=Rules(ops, ordered=True))
    assert (result.counts[10], result.hands) == (solvable, 10_000)


def test_rows_in_order():
    result = study("1,2,2,4", 2, [2], rules=Rules("- /", ordered=True), deck=True)
    assert result.hand_list() == [(1, 2), (1, 4), (2, 1), (2, 2), (2, 4), (4, 1), (4, 2)]
    assert study("1-3", 3, "all", rules=Rules(ordered=True)).targets == range(28)
    assert (result.hands, result.counts[2]) == (4 * 3, 4)  # 2/1 and 4/2, with either 2


@pytest.mark.heavy
def test_a_hand_of_eight_takes_one_search(monkeypatch):
    monkeypatch.setattr("make24.census.job.EachTarget", None)
    assert study("1-8", 8, range(1, 3001), True).perfect == list(range(1, 3001))
    result = study("1-8", 8, range(1, 7201), True, Rules(use_all=False))
    assert next(result.reach_rows()).first_gap == 7187


@pytest.mark.heavy
@pytest.mark.parametrize(("extra", "solvable"), [("neg", 566), ("join", 610), ("sqrt", 659)])
def test_extra_operations(extra, solvable):
    assert study("1-10", targets=24, rules=Rules(f"+ - * / {extra}")).counts[24] == solvable


def test_an_undecided_row_is_marked_in_a_word():
    table = Table(["target", "undecided"], [(7, True), (8, False)])
    assert list(table.markdown())[2:] == ["| 7 | yes |", "| 8 |  |"]
