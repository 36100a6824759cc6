"""Factorial, square root, leading minus, numerals and a fixed order, against brute force."""

import pickle
from fractions import Fraction
from itertools import combinations_with_replacement, islice, product
from random import Random

import pytest
from extras_oracle import EXTRAS, fewest_extras

import make24
from make24 import BadInput, Rules, Undecided
from make24.model.expression import card
from make24.model.notation import NOTATIONS
from make24.search.deadline import NO_DEADLINE
from make24.search.exact.search import ExactSearch
from make24.search.reach import whole_numbers

CARDS = [0, 0, 1, 1, 2, 3, 4, 4, 5, 9, 10, 16, -4, Fraction(1, 4)]
ADDED = ["", *EXTRAS, "! sqrt", "! neg", "sqrt neg", "join point", " ".join(EXTRAS)]


def with_extras(extras, **switches):
    return Rules(f"+ - * / {extras}", **switches)


def drawn(draw, added, most_cards):
    basic = "+ - * /" if draw.random() < 0.6 else " ".join(draw.sample("+-*/", draw.randint(1, 3)))
    rules = Rules(
        f"{basic} {added}",
        whole=draw.random() < 0.2,
        positive=draw.random() < 0.1,
        use_all=draw.random() < 0.7,
        ordered=not added or draw.random() < 0.4,
    )
    return tuple(draw.choices(CARDS, k=draw.randint(1, most_cards))), rules


def agree_with_the_oracle(added, seed, most_cards):
    draw = Random(f"{added} {seed}")
    hand, rules = drawn(draw, added, most_cards)
    known = fewest_extras(hand, rules)
    targets = [*range(-3, 12), *draw.sample(sorted(known), min(6, len(known)))]
    found = make24.reach(hand, targets, rules)
    assert not found.undecided
    extras = {target: tree.extras() for target, tree in found.items()}
    assert extras == {t: known[t] for t in targets if t in known}, (hand, rules)
    whole = sorted(value for value in known if value.denominator == 1 and value >= 0)
    assert whole_numbers(hand, rules, NO_DEADLINE) == whole
    for target in targets[-8:]:
        for easiest in (False, True):
            tree = make24.solve(hand, target, rules, easiest=easiest)
            assert (tree and tree.extras()) == known.get(target), (hand, target, rules)
            if tree:
                assert make24.check(tree, hand, target, rules), (tree, hand, rules)
    aim = Fraction(draw.randint(-500, 500), 7)
    nearest = make24.closest(hand, aim, rules)
    wanted = min(known, key=lambda value: (abs(value - aim), value), default=None)
    assert (nearest and nearest.value) == wanted
    for target, tree in found.items():
        texts = [f"{tree:{style}}" for style in NOTATIONS] + ["; ".join(tree.rounds())]
        for text in filter(None, texts):
            verdict = make24.check(text, hand, target, rules)
            assert verdict, (text, hand, rules, verdict)


@pytest.mark.parametrize("added", ADDED)
@pytest.mark.parametrize("seed", range(8))
def test_three_cards_agree_with_the_oracle(added, seed):
    agree_with_the_oracle(added, seed, 3)


@pytest.mark.heavy
@pytest.mark.parametrize(("added", "cards"), [("", 6), *((added, 4) for added in EXTRAS)])
@pytest.mark.parametrize("seed", range(8, 12))
def test_more_cards_agree_with_the_oracle(added, cards, seed):
    agree_with_the_oracle(added, seed, cards)


@pytest.mark.parametrize("added", ADDED[:-1])
def test_the_exact_search_reaches_the_same(added):
    """It takes over where there are powers, so it must know the extras too."""
    draw = Random(added)
    for _ in range(4):
        hand, rules = drawn(draw, added, 3)
        rules = rules.but(use_all=True)
        search, known = (
            ExactSearch(list(map(card, hand)), rules, NO_DEADLINE),
            fewest_extras(hand, rules),
        )
        for target in [*range(-2, 7), *sorted(known)[-3:]]:
            tree = next(search.trees(card(target)), None)
            assert (tree is not None) == (target in known), (hand, target, rules)
            assert tree is None or make24.check(tree, hand, target, rules)


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("added", "count"), [("neg", 566), ("join", 610), ("sqrt", 659), ("!", 698)]
)
def test_hands_of_one_to_ten(added, count):
    hands, rules = combinations_with_replacement(range(1, 11), 4), with_extras(added)
    assert sum(make24.solve(hand, 24, rules) is not None for hand in hands) == count


@pytest.mark.heavy
@pytest.mark.parametrize(("added", "count"), [("", 5878), ("neg", 6891)])
def test_tickets(added, count):
    rows, rules = product(range(10), repeat=4), with_extras(added, ordered=True)
    assert sum(make24.solve(row, 10, rules) is not None for row in rows) == count


def gaps(hand, rules):
    found = make24.reach(hand, range(101), rules)
    assert not found.undecided
    return found.unreachable


def test_four_fours():
    for added, reached, first in (("join", 30, 11), ("! sqrt join", 76, 33)):
        missed = gaps((4, 4, 4, 4), with_extras(added))
        assert (101 - len(missed), missed[0]) == (reached, first)
    assert gaps((4, 4, 4, 4), with_extras("! sqrt join point")) == [73, 77, 81, 87, 93, 99]


@pytest.mark.heavy
@pytest.mark.parametrize(("ordered", "reached"), [(False, 87), (True, 62)])
def test_the_year_game(ordered, reached):
    rules = with_extras(" ".join(EXTRAS), ordered=ordered)
    assert 101 - len(gaps((2, 0, 2, 7), rules)) == reached


@pytest.mark.heavy
def test_with_every_operation_what_is_not_found_is_undecided():
    found = make24.reach((4, 4, 4, 4), range(101), "fours")
    assert found.undecided == [73, 77, 87]
    assert all(make24.check(tree, "4 4 4 4", target, "fours") for target, tree in found.items())
    assert len(found) == 98


def test_powers_beside_extras_may_be_irrational_and_still_prove():
    in_order = Rules("+ - * / ^ ^^", ordered=True)
    assert make24.solve("2 6 2 2", 24, in_order).cards() == [2, 6, 2, 2]
    assert make24.solve("1 1 1", 24, with_extras("^ !")) is None
    assert make24.solve("2 2", Fraction(1, 4), with_extras("^ neg")).extras() == 2
    assert make24.solve("4 4", 64, Rules("^ ! sqrt")).extras() == 5  # the eighth root of 4^24


@pytest.mark.heavy
def test_one_to_nine_in_order_make_a_hundred():
    listed = list(make24.solutions(range(1, 10), 100, Rules("+ - join", ordered=True)))
    assert len(listed) == 10  # of the eleven rows of signs, two differ only by 3+4-7 and -3-4+7
    assert str(listed[-1]) == "123-45-67+89"


def test_a_row_has_at_most_three_steps():
    assert str(make24.solve([256], 2, Rules("sqrt"))) == "sqrt(sqrt(sqrt(256)))"
    assert make24.solve([65536], 2, Rules("sqrt neg")) is None


def test_a_hand_that_is_too_large_is_refused_by_name():
    with pytest.raises(BadInput, match="with ! join, a hand may have at most 6"):
        make24.solutions(range(1, 8), 24, with_extras("join !"))


def test_a_search_that_is_stopped_is_undecided():
    with pytest.raises(Undecided):
        make24.solve("2 3 5 7 11 13", 10**15 + 37, with_extras("! sqrt"), timeout=0.05)


def form(text, hand):
    return make24.canonical(make24.check(text, hand, 0, "fours").expr)


@pytest.mark.parametrize(
    ("hand", "one", "other"),
    [
        ("1 3 4 5", "(1+3)!*(5-4)", "(3+1)!/(5-4)"),
        ("1 1 1 4", "(4*1)!*1*1", "4!+(1-1)*1"),
        ("2 3 4", "2!*3*4", "4*3*2"),
        ("3 7", "-3+7", "7-3"),
        ("3 8", "(-3)*(-8)", "8*3"),
        ("3 8", "-(3*8)", "3*(-8)"),
        ("3 8", "-3-8", "-(8+3)"),
        ("0 3 8", "-(3*8)+0", "0-3*8"),
        ("4 9 9", "4!+9!-9!", "4!*sqrt(9)/sqrt(9)"),
        ("0 4 5 7", "4!+0*57", "4!+0*(5!+.7)"),
        ("0 4", "4!*0!", "(4+0)!"),
        ("2 7 11", "sqrt(-(2-7-11))", "sqrt(11-2+7)"),
        ("1 2 4", "12+4!", "4!+12"),
    ],
)
def test_the_same_solution_has_one_form(hand, one, other):
    assert form(one, hand) == form(other, hand)


@pytest.mark.parametrize(
    ("hand", "one", "other"),
    [
        ("2 2", "(2+2)!", "(2*2)!"),
        ("1 2 3 4", "12+34", "14+32"),
        ("3 4", "3!*4", "3*4!"),
        ("4 4", "sqrt(4*4)", "sqrt(4)*sqrt(4)"),
        ("4 4", "sqrt(4)+sqrt(4)", "sqrt(4)*sqrt(4)"),
    ],
)
def test_different_solutions_keep_different_forms(hand, one, other):
    assert form(one, hand) != form(other, hand)


@pytest.mark.parametrize("added", ADDED)
def test_a_listing_is_right_distinct_and_starts_with_the_fewest_extras(added):
    draw = Random(added)
    for _ in range(4):
        hand, rules = drawn(draw, added, 3)
        for target, extras in islice(fewest_extras(hand, rules).items(), 0, 40, 10):
            listed = list(islice(make24.solutions(hand, target, rules), 30))
            forms = [make24.canonical(tree, rules) for tree in listed]
            assert listed[0].extras() == extras
            assert len(set(forms)) == len(forms), listed
            for tree, its_form in zip(listed, forms, strict=True):
                assert make24.check(tree, hand, target, rules)
                assert its_form.value == target
                assert pickle.loads(pickle.dumps(tree)).cards() == tree.cards()


@pytest.mark.heavy
def test_a_minus_alone_adds_no_way_to_make_24():
    for hand in ((1, 3, 5, 7), (2, 4, 8, 10), (1, 1, 4, 6), (3, 3, 8, 8), (4, 6, 9, 9)):
        plain = set(map(make24.canonical, make24.solutions(hand)))
        assert set(map(make24.canonical, make24.solutions(hand, 24, with_extras("neg")))) == plain
