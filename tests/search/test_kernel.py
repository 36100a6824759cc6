"""The kernel has its own copy of + - * /. These tests hold it to the operator table."""

import re
from fractions import Fraction
from itertools import combinations_with_replacement, product
from pathlib import Path

import pytest
from oracle import reachable, trees

from make24 import Rules, check, solve
from make24.model.expression import card
from make24.model.operators import ARITHMETIC, OPERATORS
from make24.search.deadline import NO_DEADLINE
from make24.search.kernel import joins
from make24.search.kernel.modes import ANY_TREE
from make24.search.kernel.rebuild import KernelSearch
from make24.search.kernel.value_sets import WORD

NUMBERS = [-3, Fraction(-1, 2), 0, 1, Fraction(3, 2), 2, 6]
# A pair of the large ones is not joined in words.
WIDE = [-(2**27) - 1, Fraction(1, 2), 2**27 + 1, 2**28 + 2]
STEPS = [{}, {"whole": True}, {"positive": True}]


def by_the_table(join, a, b):
    first, second = (b, a) if join & joins.B_FIRST else (a, b)
    return OPERATORS[joins.OPERATION[join]].value(first, second)


def fits_a_word(value):
    return max(abs(value.numerator), value.denominator) < WORD


def test_the_joins_are_each_operation_in_each_order_that_matters():
    wanted = [(op, False) for op in ARITHMETIC]
    wanted += [(op, True) for op in ARITHMETIC if not OPERATORS[op].commutes]
    found = [(op, bool(join & joins.B_FIRST)) for join, op in joins.OPERATION.items()]
    assert sorted(found) == sorted(wanted)
    assert joins.of_values(ARITHMETIC) == joins.of_needs(ARITHMETIC) == joins.ALL


@pytest.mark.parametrize("join", joins.OPERATION)
def test_an_undoing_makes_the_need_again(join):
    for need, part in product(filter(None, NUMBERS), repeat=2):
        assert by_the_table(joins.UNDOING[join], by_the_table(join, need, part), part) == need


def test_the_c_enum_has_the_same_numbers():
    declared = {}
    source = Path(__file__).parents[2] / "src/make24/search/kernel/joins.pxd"
    for name, terms in re.findall(r"(\w+) = (.+)", source.read_text(encoding="utf-8")):
        declared[name] = sum(declared.get(term) or int(term) for term in terms.split(" | "))
    assert declared == {name: value for name, value in vars(joins).items() if type(value) is int}


@pytest.mark.parametrize("steps", STEPS)
@pytest.mark.parametrize("op", ARITHMETIC)
@pytest.mark.parametrize(
    ("numbers", "size"), [(NUMBERS, 2), (NUMBERS, 3), (WIDE, 2), (WIDE, 3), (NUMBERS[::2], 4)]
)
def test_the_kernel_finds_just_the_values_that_the_table_gives(numbers, size, op, steps):
    """Three and four cards make the kernel join values to values, and to needs."""
    rules, search = Rules(op, **steps), KernelSearch()
    for hand in combinations_with_replacement(numbers, size):
        cards = list(map(card, hand))
        values = {tree.value for tree in trees(cards, rules)}
        others = {tree.value for tree in trees(cards)} if size < 4 else set(numbers)
        for target in filter(fits_a_word, values | others):
            search.start(cards, card(target), rules, NO_DEADLINE, ANY_TREE)
            tree = search.solution() if search.advance() else None
            assert (tree is not None) == (target in values), (hand, target)
            assert tree is None or (tree.value == target and tree.obeys(rules))


@pytest.mark.parametrize(
    "hand",
    [
        (3, 3, 8, 8),
        (1, 1, 49, 49),  # 1/49*49 is not 1 in doubles
        (-7, -3, 3, 7),
        (3, 7, 3 * 10**6 + 1, 21),
        (1, 99_991, 99_991, 99_992),  # 99992/99991-1 loses five digits
        (49, 49, 2**52 - 2, 2**52 - 1),
        (1, 3, 2**53, 2**53 + 1),
    ],
)
def test_the_screen_lets_through_every_integer_that_four_cards_make(hand):
    for target in reachable(hand):
        if target.denominator == 1:
            assert check(solve(hand, target), hand, target), target


@pytest.mark.parametrize("op", ARITHMETIC)
def test_wide_values_are_stored_as_the_table_gives_them(op):
    search = KernelSearch()
    for hand in combinations_with_replacement(WIDE, 2):
        cards = list(map(card, hand))
        for tree in trees(cards, Rules(op)):
            found = search.nearest(cards, tree.near, Rules(op), NO_DEADLINE)
            assert tree.value in [other.value for other in found]


@pytest.mark.heavy
def test_a_target_near_the_most_that_large_cards_make():
    hand = [103, 205, 307, 409, 511, 613, 702, 804]
    assert solve(hand, 987654321987) is None
    for answer in (
        "103*205*307*409*511+613*702-804",
        "(804*702*613*511-103)*(409-205)/307",
        "804*702*613*511*409*307/(205-103)",
        "103/(804*702*613*511*409+307/205)",
    ):
        target = check(answer, hand).expr.value
        assert check(solve(hand, target), hand, target)
