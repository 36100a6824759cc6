from itertools import count, islice

import pytest

import make24
from make24 import Puzzle, Rules, Undecided
from make24.game import ordering
from make24.game import report as reporting
from make24.game.looser import looser_rules
from make24.game.report import Query, Report
from make24.model.rules import PRESETS
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.listing import every_tree

MANY = Puzzle((2, 4, 8, 10))
SLOW = Puzzle((7, 8, 9, 11, 12, 13), 5765056, PRESETS["advanced"])


def stopped():
    deadline = Deadline()
    deadline.stop()
    return deadline


@pytest.mark.parametrize("listing", ["every", "sample"])
def test_a_listing_says_whether_there_are_more(listing):
    full, short = (Report(MANY, Query(listing, limit), NO_DEADLINE) for limit in (99, 3))
    every = list(full.solutions())
    assert (set(map(make24.canonical, every)), full.more) == (set(make24.solutions(MANY)), False)
    assert (list(short.solutions()), short.more) == (every[:3], True)


def test_a_solvable_hand_has_a_rating_and_needs_no_advice():
    report = Report(Puzzle((3, 3, 8, 8)), Query(closest=True), NO_DEADLINE)
    assert list(map(str, report.solutions())) == ["8/(3-8/3)"]
    assert (report.solvable, report.rating(NO_DEADLINE).level) == (True, "expert")
    assert (report.closest, report.looser_rules(), report.undecided) == (None, None, None)


@pytest.mark.parametrize("listing", ["first", "every", "sample"])
def test_an_unsolvable_hand(listing):
    report = Report(Puzzle((1, 1, 1, 5)), Query(listing, closest=True), NO_DEADLINE)
    assert (report.solvable, list(report.solutions()), report.more) == (False, [], False)
    assert (report.closest.value, report.rating(NO_DEADLINE)) == (15, None)
    assert report.looser_rules().change == "advanced"


@pytest.mark.parametrize("listing", ["first", "every", "sample"])
def test_undecided_is_not_unsolvable(listing):
    report = Report(SLOW, Query(listing, closest=True), stopped())
    assert (report.solvable, list(report.solutions()), report.more) == (None, [], True)
    assert "stopped" in str(report.undecided)
    assert report.looser_rules() is None


def test_what_was_found_stands_when_the_search_is_cut_short(monkeypatch):
    def cut_short(puzzle, deadline):
        yield from every_tree(puzzle)
        raise Undecided("game.budget")

    every = list(Report(MANY, Query("every"), NO_DEADLINE).solutions())
    monkeypatch.setattr(ordering, "every_tree", cut_short)
    report = Report(MANY, Query("every"), NO_DEADLINE)
    assert (list(report.solutions()), report.solvable) == (every, True)
    assert (report.undecided.code, report.more) == ("game.budget", True)


def test_every_solution_is_streamed(monkeypatch):
    asked = count()

    def counted(puzzle, deadline):
        return ((tree, 1) for tree in make24.solutions(puzzle) if next(asked) >= 0)

    monkeypatch.setattr(ordering, "solutions_with_work", counted)
    report = Report(Puzzle(tuple(range(1, 11))), Query("every"), NO_DEADLINE)
    assert len(list(islice(report.solutions(), 5))) == 5
    assert 0 < next(asked) < 1000


def test_a_rating_that_takes_too_long_goes_by_the_first_solution(monkeypatch):
    monkeypatch.setattr(reporting, "rating", lambda puzzle, deadline: deadline.tick())
    report = Report(MANY, Query(), NO_DEADLINE)
    rated = report.rating(stopped())
    assert (rated.searched, rated.paths) == (False, list(report.solutions()))


@pytest.mark.parametrize(
    ("puzzle", "change"),
    [
        (Puzzle((3, 3, 8, 8), rules=Rules(whole=True)), "fractions"),
        (Puzzle((1, 2), -1, Rules(whole=True)), "any_steps"),
        (Puzzle((4, 6), rules=Rules("+ -")), "operations"),
        (Puzzle((8, 3, 3, 8), rules=Rules(ordered=True)), "any_order"),
        (Puzzle((3, 3, 8, 8), rules=Rules("+ -", whole=True)), "standard"),
        (Puzzle((1, 1, 2, 5)), "advanced"),
    ],
)
def test_looser_rules_are_the_least_that_work(puzzle, change):
    looser = looser_rules(puzzle)
    assert (looser.change, make24.solve(puzzle)) == (change, None)
    assert make24.solve(puzzle._replace(rules=looser.rules))
    assert "--" not in str(looser.message)


def test_no_rules_help_some_hands():
    assert looser_rules(Puzzle((1, 1, 1, 1))) is None
