import random
from itertools import combinations_with_replacement, islice

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st
from oracle import reachable, trees

from make24 import Rules, canonical, check, solutions, solve
from make24.expr import card


def form(answer, numbers):
    return canonical(check(answer, numbers, rules="advanced").expr)


def test_published_counts():
    hands = combinations_with_replacement(range(1, 14), 4)
    found = {hand: list(solutions(hand)) for hand in hands}
    assert sum(map(len, found.values())) == 3017
    assert sum(len(exprs) for hand, exprs in found.items() if max(hand) <= 10) == 1343
    assert len(found[2, 4, 8, 10]) == 11
    assert all(check(str(expr), hand) for hand, exprs in found.items() for expr in exprs)


@pytest.mark.parametrize(
    ("numbers", "answers"),
    [
        ("2 4 8 10", ["2+4+8+10", "(10+4)+(8+2)"]),
        ("2 4 8 10", ["4*8-(10-2)", "2-10+8*4"]),
        ("2 4 8 10", ["(10-4)/(2/8)", "8/2*(10-4)"]),
        ("3 5 7 11", ["(3-7)*(5-11)", "(11-5)*(7-3)"]),
        ("1 3 6 7", ["(7*1-3)*6", "(7-3/1)*6", "(7-3)*6^1", "(7^^1-3)*6"]),
        ("2 3 4 6", ["4*6/(3-2)", "(3-2)*4*6"]),
        ("4 6 9 9", ["4*6+9-9", "(4+9-9)*6", "4*9*6/9"]),
        ("1 1 4 6", ["4*6*1*1", "4*6+1-1", "4/1*6/1"]),
        ("2 3 4 5 6", ["4*6+2+3-5", "(4+5-3-2)*6"]),
        ("3 3 5 7 24", ["24+(3-3)*(5+7)", "24-(3-3)/5*7"]),
        ("1 4 5 5 6", ["4*6+(5-5)*1", "4*6*1+5-5"]),
        ("2 3 5 5 24", ["24+(5-5)/(3-2)", "24*(3-2)+5-5"]),
        ("3 3 5 5 24", ["24+(5-5)*3/3", "24*3/3+5-5"]),
        ("1 5 7 25", ["25-1^(5+7)", "25-1^^(7/5)"]),
    ],
)
def test_the_same_solution(numbers, answers):
    assert len({form(answer, numbers) for answer in answers}) == 1


def test_different_solutions():
    assert form("(2+2)*6*1", "1 2 2 6") != form("2*2*6*1", "1 2 2 6")
    assert form("24*(2+3-4)", "2 3 4 24") != form("24*(3-4/2)", "2 3 4 24")


@given(strategies.hands(), strategies.rules, st.data())
def test_every_tree_has_its_solution_listed_once(hand, rules, data):
    rules = Rules(rules.ops, rules.whole, rules.positive)
    target = data.draw(st.sampled_from([0, 1, *sorted(reachable(hand, rules))]))
    every = [
        tree for tree in trees([card(number) for number in hand], rules) if tree.value == target
    ]
    listed = list(solutions(hand, target, rules))
    assert all(check(str(expr), hand, target, rules) for expr in listed)
    assert bool(listed) == bool(every)
    if min(hand) > 0 and target > 0:
        assert len(listed) == len({canonical(tree) for tree in every})


@pytest.mark.parametrize("rules", ["standard", "advanced", "countdown", "krypto"])
def test_a_hand_has_a_distinct_solution_just_when_it_has_a_solution(rules):
    draw = random.Random(5)
    hands = [[draw.choice([1, 1, 2, 7, 11, 13]) for _ in range(5 + n % 2)] for n in range(30)]
    for hand in [[1, 1, 1, 11, 13], *(hand[:5] if rules == "advanced" else hand for hand in hands)]:
        listed = list(islice(solutions(hand, rules=rules), 20))
        assert bool(listed) == (solve(hand, rules=rules) is not None)
        assert len(set(listed)) == len(listed)
        assert all(check(str(expr), hand, rules=rules) for expr in listed)


def test_solutions_come_lazily():
    assert len(set(islice(solutions(range(1, 11)), 50))) == 50


def test_countdown_leaves_spare_tiles_out():
    assert [str(expr) for expr in solutions("1 4 6", rules="countdown")] == ["4*6"]
