"""There is one easiest solution, and everything that a person reads follows it."""

from fractions import Fraction
from itertools import combinations_with_replacement, islice
from math import inf

import pytest

import make24
from make24 import Puzzle, Rules, Undecided
from make24.game.difficulty import rating
from make24.game.effort import arranged, easiest_key
from make24.game.ordering import easiest_first, easiest_solution, simplest_solutions
from make24.game.regrouping import regrouped
from make24.game.report import Query, Report
from make24.game.round import Round
from make24.model.notation import pretty_rounds
from make24.model.rules import PRESETS
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.listing import every_tree

KINDS = ["krypto", "countdown", "advanced", "five cards", "powers needed", "eight cards"]


def puzzles(kind):
    if kind == "default":
        hands = map(Puzzle, combinations_with_replacement(range(1, 11), 4))
        solvable = list(filter(make24.solve, hands))
        assert len(solvable) == 566
        return solvable
    if kind == "powers needed":
        dealt = make24.deal(100, seed=1, rules="advanced")
        return [puzzle for puzzle in dealt if not make24.solve(puzzle.numbers)]
    sizes = {"five cards": 5, "eight cards": 8}
    options = {"size": sizes[kind]} if kind in sizes else {"rules": kind}
    return make24.deal(3 if kind == "eight cards" else 12, seed=1, **options)


@pytest.mark.parametrize(
    ("hand", "target", "rules", "shown"),
    [
        ("7 7 12 13", 24, "standard", "13+12-7/7"),
        ("22 40 20", 44, "krypto", "40/20*22"),
        ("6 9 9 10", 24, "standard", "10*9/6+9"),
        ("5 8 8 8", 24, "standard", "8*5-8-8"),
        ("4 7 8 9", 24, "standard", "(8+7-9)*4"),
        ("1 1 3 8", 24, "advanced", "8*3*1*1"),
        ("2 2 2 6", 24, "advanced", "(2*6^^2)^2"),
        ("100 50 25 3 2 1", 150, "countdown", "100+50"),
        ("24 1", 24, "countdown", "24"),
        ("1 1 1 1", 24, "advanced", "None"),
    ],
)
def test_as_a_person_would_find_it(hand, target, rules, shown):
    assert str(make24.solve(hand, target, rules, easiest=True)) == shown


@pytest.mark.parametrize("kind", ["default", *KINDS])
def test_everything_shows_the_same_solution(kind, monkeypatch):
    for limit in ("MAX_SECONDS", "MAX_TICKS"):  # the uncompiled build gets less far within them
        monkeypatch.setattr(f"make24.game.recap.{limit}", inf)
    assert puzzles(kind)
    for puzzle in puzzles(kind):
        easiest = make24.solve(puzzle, easiest=True)
        assert make24.check(str(easiest), puzzle)
        assert easiest_solution(puzzle, paths=rating(puzzle).paths) == easiest
        assert easiest_solution(puzzle._replace(numbers=puzzle.numbers[::-1])) == easiest
        for query in (Query("easiest"), Query("every"), Query("sample", 1), Query("sample")):
            assert next(Report(puzzle, query, NO_DEADLINE).solutions()) == easiest
        game = Round(puzzle)
        *_, rest = (str(game.hint().message) for _ in range(4))
        if easiest.size > 2:
            assert rest == f"The rest: {', then '.join(pretty_rounds(easiest))}."
        assert str(game.skip().message) == f"One way is {easiest:pretty}."


@pytest.mark.parametrize("kind", ["default", *KINDS[:-1]])
def test_each_distinct_solution_comes_once_in_its_easiest_grouping(kind):
    for puzzle in puzzles(kind):
        best = {}
        for tree in sorted(
            (arranged(t, puzzle.rules) for t in every_tree(puzzle)), key=easiest_key
        ):
            best.setdefault(make24.canonical(tree, puzzle.rules), tree)
        assert list(easiest_first(puzzle, NO_DEADLINE)) == list(best.values())
        assert len(best) == len(list(make24.solutions(puzzle)))


@pytest.mark.parametrize("rules", [Rules(), Rules("- /"), PRESETS["krypto"], PRESETS["advanced"]])
def test_regrouping_keeps_the_solution_and_the_rules(rules):
    eased = 0
    for hand in [(2, 3, 4, 6, 12), (0, -2, Fraction(1, 2), 6, 12), (1, 2, 4, 8, 40)]:
        puzzle = Puzzle(hand, 24, rules)
        for tree in islice(every_tree(puzzle), 300):
            other = regrouped(tree, rules)
            assert make24.check(str(other), puzzle)
            assert make24.canonical(other) == make24.canonical(tree)
            assert easiest_key(other) <= easiest_key(arranged(tree, puzzle.rules))
            eased += other != arranged(tree, puzzle.rules)
    assert eased or rules == Rules("- /")


def test_a_large_hand_is_eased_and_listed_alike_however_many_are_wanted():
    puzzle = Puzzle(tuple(range(1, 11)), 9973)
    few, many = (simplest_solutions(puzzle, NO_DEADLINE, most)[0] for most in (3, 300))
    assert few == many[:3]
    assert len(set(map(make24.canonical, many))) == 300
    assert easiest_key(few[0]) < easiest_key(arranged(make24.solve(puzzle), puzzle.rules))


class Counting(Deadline):
    """It gives up after so many ticks of the search."""

    def __init__(self, most):
        super().__init__()
        self.left = most

    def tick(self):
        self.left -= 1
        if self.left < 0:
            raise Undecided("search.timed_out", seconds="0")


@pytest.mark.heavy
@pytest.mark.parametrize("hand", [(0, 1, 2, 3, 4, 5, 6, 24), (1,) * 9 + (24,)])
def test_a_few_solutions_take_little_search_where_most_trees_are_repeats(hand):
    assert len(list(islice(easiest_first(Puzzle(hand), Counting(40)), 3))) == 3


def test_no_long_search_is_started_only_to_learn_whether_there_are_more():
    deadline = Counting(10**6)
    found, more = simplest_solutions(Puzzle((0,) * 8 + (24,)), deadline, 1)
    assert (len(found), more) == (1, True)
    assert deadline.left > 10**6 - 200
    assert simplest_solutions(Puzzle((3, 3, 8, 8)), NO_DEADLINE, 1)[1] is False


def test_a_listing_past_the_limit_stops_as_undecided_after_what_it_found(monkeypatch):
    puzzle = Puzzle((2, 4, 8, 10))
    for listing in (make24.solutions, lambda puzzle: easiest_first(puzzle, NO_DEADLINE)):
        monkeypatch.setattr("make24.search.seen.MAX_SOLUTIONS", 11)
        every, found = list(listing(puzzle)), []
        monkeypatch.setattr("make24.search.seen.MAX_SOLUTIONS", 10)
        with pytest.raises(Undecided, match="more than 10 distinct"):
            found.extend(listing(puzzle))
        assert found == every[:10]
