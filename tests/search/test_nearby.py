"""The second look never rules out a candidate's own value, and sees what doubles cannot."""

import random
from fractions import Fraction

import pytest

from make24 import Rules, Undecided, check, reach, solve
from make24.model.errors import Undefined
from make24.model.expression import card
from make24.model.operators import UNARY
from make24.search.exact.nearby import may_be_worth, may_lie_in
from make24.search.exact.parts import PartValues, span_of

CARDS = [0, 1, 1, -1, 2, 2, -2, 3, 4, 9, 24, 38, 97, 583, Fraction(1, 2), Fraction(-1, 3), 10**20]
OPS = ["+", "-", "*", "/", "^", "^", "^^", "^^", "!", "sqrt", "neg"]
INVERSES = {"+": "-", "-": "+", "*": "/", "/": "*", "^": "^^", "^^": "^"}


def candidate_of(tree):
    if not tree.op:
        values = PartValues()
        values.add(tree)
        return values.candidates[0]
    left = candidate_of(tree.left)
    return left.apply(tree.op) if tree.op in UNARY else left.join(tree.op, candidate_of(tree.right))


def random_tree(draw, depth):
    """Half the steps are undone, so that irrational and vast values lead back to fractions."""
    if not depth or draw.random() < 0.2:
        return card(draw.choice(CARDS))
    op, left = draw.choice(OPS), random_tree(draw, depth - 1)
    if op in UNARY:
        return left.apply(op)
    right = random_tree(draw, depth - 1)
    step = left.join(op, right)
    if draw.random() < 0.5:
        return step
    return step.join(INVERSES[op], right) if draw.random() < 0.7 else step.join("/", step)


@pytest.mark.parametrize("seed", range(4))
def test_no_candidate_is_ruled_out_for_its_own_value(seed):
    draw, through_irrationals = random.Random(seed), 0
    for _ in range(400):
        try:
            tree = random_tree(draw, 3)
        except (Undefined, Undecided):
            continue
        assert may_lie_in(candidate_of(tree), span_of(tree)), tree
        if tree.den:
            assert may_be_worth(candidate_of(tree), card(tree.rational)), tree
            through_irrationals += not all(step.den for step in tree.steps())
    assert through_irrationals > 20


@pytest.mark.parametrize(
    ("answer", "cards", "near"),
    [
        ("24*82^^(97^38)", [24, 82, 97, 38], 24),
        ("24+(32/97)^(583^822)", [24, 32, 97, 583, 822], 24),
        ("24^(2^^(97^38))", [24, 2, 97, 38], 24),
        ("48/(1+2^^(97^38))", [48, 1, 2, 97, 38], 24),
        ("(130^^(864^515))^(491^527)", [130, 864, 515, 491, 527], 1),
    ],
)
def test_a_value_that_doubles_take_for_the_target(answer, cards, near):
    tree = check(answer, cards, near, "advanced").expr
    assert not may_be_worth(candidate_of(tree), card(near))


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("hand", "target"),
    [((82, 32, 97, 24, 38), 24), ((731, 545, 524, 485, 467), 1), ((1, 2, 0, 5, 0, 1), 2027)],
)
def test_hands_full_of_such_values_are_decided(hand, target):
    assert solve(hand, target, "advanced") is None


def test_roots_that_are_all_but_whole_are_kept_apart():
    degree = 2**25
    hand = [Fraction(degree + 1, degree), degree, degree, degree]
    assert degree + 1 in reach(hand, range(degree - 10, degree + 10), Rules("* ^ ^^"))
