"""The packed core is a copy of the general one, and is held to it here."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest

from make24 import Rules
from make24.model.canonical.cores import tidied
from make24.model.canonical.form import canonical
from make24.model.expression import card
from make24.search.deadline import NO_DEADLINE
from make24.search.engines import start_search
from make24.search.kernel.modes import EVERY_TREE


def compared(hand, target, rules=None, most=300):
    """How many trees were a form, a key or given up. Each agrees with the general code."""
    cards = [card(number) for number in sorted(hand)]
    search = start_search(cards, card(target), rules or Rules(), NO_DEADLINE, EVERY_TREE)
    kinds, forms = Counter(), {}
    while kinds.total() < most and search.advance():
        tree, packed = search.solution(), search.packed_solution()
        kinds["given up" if packed is None else "form" if packed.is_form else "key"] += 1
        if packed is None:
            continue
        general = canonical(tree), canonical(tree, False)
        assert forms.setdefault(packed.text, general) == general, tree
        if packed.is_form:
            form = packed.form()
            assert packed.text == str(general[0]) == str(general[1]) == str(tidied(tree, True))
            assert f"{form:rpn}" == f"{general[0]:rpn}"
    search.close()
    return kinds


def test_small_hands():
    kinds = Counter()
    for hand in combinations_with_replacement((1, 2, 3, 6), 4):
        kinds += compared(hand, 6, most=20)
    assert set(kinds) == {"form", "key", "given up"}


@pytest.mark.heavy
@pytest.mark.parametrize("target", [0, 1, 2, 3, 6, 10, 24, 36, 100, -4, Fraction(1, 2)])
def test_every_hand_of_four(target):
    kinds = Counter()
    for hand in combinations_with_replacement(range(1, 14), 4):
        kinds += compared(hand, target)
    assert set(kinds) == {"given up"} if target <= 0 else kinds["form"] > kinds["given up"] / 4


@pytest.mark.heavy
@pytest.mark.parametrize("rules", [Rules(), Rules(whole=True), Rules("- * /")])
@pytest.mark.parametrize("size", range(5, 11))
def test_larger_hands(size, rules):
    draw, kinds = random.Random(size), Counter()
    for _ in range(30):
        hand = draw.choices(range(1, draw.choice([5, 14, 30])), k=size)
        kinds += compared(hand, draw.randint(1, 60), rules, most=100)
    assert kinds["form"]
    assert kinds["key"]


@pytest.mark.parametrize(
    ("hand", "target"),
    [
        ((0, 4, 6), 24),
        ((-4, 4, 7), 15),
        ((Fraction(1, 2), 12), 24),
        ((2**20, 2**20 + 1, 2**20 + 3), 2**20 + 2),
        ((2**30, 2**30 + 24), 24),
    ],
)
def test_unusual_cards_are_left_to_the_general_code(hand, target):
    assert set(compared(hand, target)) == {"given up"}
