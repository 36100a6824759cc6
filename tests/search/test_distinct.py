import random
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, islice

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st
from oracle import reachable, trees
from rewrites import random_tree, rewritten
from sameness import ADVANCED, class_of, has_spare, unsigned, worth

from make24 import Rules, canonical, check, solutions, solve
from make24.model.expression import card
from make24.model.rules import PRESETS

SEEDED = st.integers().map(random.Random)
SPARES = [
    ("*", "1", "1"),
    ("+", "0", "0"),
    ("-", "7 7", "7-7"),
    ("/", "8 9", "9-8"),
    ("*", "3 4 12", "12/(3*4)"),
    ("+", "20 30 50", "50-20-30"),
    ("+", "5 5 6", "(5-5)*6"),
]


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
        ("2 2 3 3", ["2*3-2*3", "3/3-2/2", "(2-2)*3*3", "3+2-3-2"]),
        ("7 7 7 8", ["8-7+7-7", "(8-7)*7/7", "7/7/(8-7)"]),
        ("7 7 7 8", ["(8-7/7)/7", "7/(8-7/7)"]),
        ("7 7 7 8", ["(7-7)*(8-7)", "(7-7)/(8+7)"]),
        ("0 0 4 6", ["4*6+0+0", "4*6-0*0", "(4+0)*(6-0)"]),
        ("2 3 4 5 5", ["4*5+2+3-5", "4*(2+3)*5/5"]),
        ("1 2 3 4 5", ["(5+1)*4*(3-2)", "(5+3-2)*4*1"]),
        ("1 3 4 4 5", ["(5+(4-1)/3)*4", "(5+3/(4-1))*4"]),
        ("3 -3 4 6", ["4*6+3+(-3)", "(4-3-(-3))*6"]),
        ("-1 3 4 5", ["(5-3*(-1))*4", "(3-5/(-1))*4"]),
        ("1 1 4 6", ["4*6*1^1", "4*6*1*1"]),
        ("1 2 2 7", ["(7-2)^2-1", "(2-7)^2-1"]),
        ("0 3 7 25", ["25-(3+7)^0", "25-(3/7)^0", "25-3^(0*7)"]),
    ],
)
def test_the_same_solution(numbers, answers):
    assert len({form(answer, numbers) for answer in answers}) == 1


@pytest.mark.parametrize("use_all", [True, False])
@pytest.mark.parametrize(
    ("numbers", "one", "other"),
    [
        ("1/2 2 1/4 -2", "(2*(-2)*(1/4))^^(1/2)", "((1/4)*(-2)*2)^^(1/2)"),
        ("3 1/2 -3/2 2/3", "((-3/2)*(2/3))^(3/(1/2))", "((2/3)*(-3/2))^(3/(1/2))"),
        ("3 -2 -2 2", "((-2)+3)^(2/(-2))", "(3+(-2))^(2/(-2))"),
    ],
)
def test_order_does_not_matter_where_a_power_cannot_be_regrouped(numbers, one, other, use_all):
    rules = Rules("+ - * / ^ ^^", use_all=use_all)
    first, second = (check(answer, numbers, 1, rules).expr for answer in (one, other))
    assert canonical(first, rules) == canonical(second, rules)


def test_different_solutions():
    assert form("(2+2)*6*1", "1 2 2 6") != form("2*2*6*1", "1 2 2 6")
    assert form("24*(2+3-4)", "2 3 4 24") != form("24*(3-4/2)", "2 3 4 24")
    assert form("(2+3-5)*7", "2 3 5 7") != form("(7-5-2)*3", "2 3 5 7")
    assert form("2*3-6", "2 3 6") != form("6/2-3", "2 3 6")


@pytest.mark.parametrize(
    ("numbers", "target", "count"),
    [("2 2 3 3", 0, 1), ("7 7 7 8", 1, 3), ("1 1 1 1", -1, 1), ("0 0 4 6", 24, 1)],
)
def test_small_targets_and_zero_cards(numbers, target, count):
    assert len(list(solutions(numbers, target))) == count


def assert_as_the_oracle(hand, target, rules, every):
    """Each class is listed once, and has a form of its own that is one of its members."""
    every = [tree for tree in every if tree.value == target]
    classes = {tree: class_of(unsigned(tree)) for tree in every}
    forms = {tree: canonical(tree) for tree in every}
    pairs = {(classes[tree], forms[tree]) for tree in every}
    assert len(pairs) == len(set(classes.values())) == len(set(forms.values()))
    for group, shared in pairs:
        assert (shared.value, sorted(shared.cards())) == (target, sorted(hand))
        assert class_of(unsigned(shared)) == group
        assert canonical(shared) == shared
    listed = list(solutions(hand, target, rules))
    assert all(expr.obeys(rules) and expr.value == target for expr in listed)
    assert {class_of(unsigned(expr)) for expr in listed} == set(classes.values())
    assert len(listed) == len(pairs)


@given(strategies.hands(), strategies.rules, st.data())
def test_every_tree_has_its_solution_listed_once(hand, rules, data):
    rules = Rules(rules.ops, rules.whole, rules.positive)
    target = data.draw(st.sampled_from([0, 1, -1]) | st.sampled_from([2, *reachable(hand, rules)]))
    assert_as_the_oracle(hand, target, rules, trees([card(number) for number in hand], rules))


@pytest.mark.parametrize(
    "hand",
    [
        (2, 2, 3, 3),
        (4, 4, 5, 5),
        (0, 1, 2, 3),
        (-1, 2, 3, 3),
        (-3, -3, 3, 6),
        (Fraction(1, 2), 1, 2, 2),
        pytest.param((0, 2, 3, 5, 5), marks=pytest.mark.heavy),
        pytest.param((1, 1, 2, 2, 3), marks=pytest.mark.heavy),
        pytest.param((1, 2, 2, 3, 3), marks=pytest.mark.heavy),
    ],
)
def test_hands_whose_cards_cancel_in_many_ways(hand):
    every = list(trees([card(number) for number in hand]))
    for target in (-3, -1, 0, Fraction(1, 2), 1, 2, 5):
        assert_as_the_oracle(hand, target, Rules(), every)


@pytest.mark.parametrize("hand", [(0, 2, 5), (1, 1, 2), (-1, 2, 3), (2, 3, 3), (1, 1, 4, 6)])
def test_powers_are_listed_once(hand):
    rules = Rules("+ - * / ^")
    every = [tree for tree in trees([card(number) for number in hand], rules) if tree.den == 1]
    for target in (24,) if len(hand) == 4 else range(-3, 10):
        worthy = [unsigned(tree) for tree in every if tree.value == target]
        classes = {class_of(tree, ADVANCED) for tree in worthy if worth(tree) is not None}
        listed = [unsigned(expr) for expr in solutions(hand, target, rules)]
        listed = [class_of(tree, ADVANCED) for tree in listed if worth(tree) is not None]
        assert len(listed) == len(classes)
        assert set(listed) == classes


@pytest.mark.parametrize("hand", [(1, 2, 3, 5), (2, 2, 3, 3), (1, 3, 4, 4), (1, 1, 2, 6)])
def test_countdown_lists_each_solution_that_has_no_spare_part(hand):
    rules = PRESETS["countdown"]
    parts = {part for size in (1, 2, 3, 4) for part in combinations(hand, size)}
    every = [tree for part in parts for tree in trees([card(number) for number in part], rules)]
    for target in range(1, 13):
        bare = [tree for tree in every if tree.value == target and not has_spare(unsigned(tree))]
        listed = [class_of(unsigned(expr)) for expr in solutions(hand, target, rules)]
        assert len(set(listed)) == len(listed)
        assert set(listed) == {class_of(unsigned(tree)) for tree in bare}


def assert_rewrites_keep_the_form(tree, draw):
    shared = canonical(tree)
    assert (shared.value, sorted(shared.cards())) == (tree.value, sorted(tree.cards()))
    assert canonical(shared) == shared
    for _ in range(20):
        before, tree = tree, rewritten(tree, draw)
        assert canonical(tree) == shared, f"{before} became {tree}"


@given(SEEDED)
def test_rewrites_keep_the_form_of_five_small_cards(draw):
    numbers = draw.choices([-2, -1, 0, Fraction(1, 2), 1, 1, 2, 2, 3, 3, 4, 5, 6], k=5)
    assert_rewrites_keep_the_form(random_tree(map(card, numbers), draw), draw)


@given(SEEDED)
def test_rewrites_keep_the_form_of_a_large_tree(draw):
    """The cards of the core are too unlike to cancel, so each spare is plainly one."""
    tree = random_tree(map(card, draw.sample(range(-(10**6), 10**6), 4)), draw)
    for op, numbers, answer in draw.sample(SPARES, 2):
        tree = tree.join(op, check(answer, numbers).expr)
    assert_rewrites_keep_the_form(tree, draw)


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


def test_a_spare_stays_where_only_it_gives_the_sign():
    listed = solutions("9 9 50", -50, Rules(use_all=False))
    assert [str(expr) for expr in listed] == ["9-9-50"]


def test_a_fraction_card_is_not_two_cards():
    one, two, half = card(1), card(2), card(Fraction(1, 2))
    for base in (half, one.join("/", two)):
        assert canonical(base.join("^", two)).cards() == [*base.cards(), 2]
