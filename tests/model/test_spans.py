"""A span never loses its value, however vast or minute."""

import random

import mpmath
import pytest

from make24.model.operators import OPERATORS
from make24.model.reals.spans import Span

CARDS = [0, 1, -1, 2, -2, 3, 7, 24, 583, 822, -868, 10**15]
OPS = ["+", "-", "*", "/", "^", "^", "^^"]
EXACT = mpmath.mp.clone()
EXACT.prec = 400


def value_of(op, a, b):
    """None where it is undefined, or too vast even for mpmath. A negative base counts as odd."""
    if op in "+-*":
        return {"+": a + b, "-": a - b, "*": a * b}[op]
    if op == "/":
        return a / b if b else None
    if not a or (op == "^^" and not b):
        return a if b > 0 else None
    power = (b if op == "^" else 1 / b) * EXACT.log(abs(a))
    return EXACT.sign(a) * EXACT.exp(power) if abs(power) < 1e60 else None


def holds(span, value):
    if not span.low <= value <= span.high:
        return False
    return span.logs is None or holds(span.logs, EXACT.log(abs(value)))


def tree(draw, size):
    """The value of a random expression and a span that holds it, checking each step on the way."""
    if size == 1:
        card = draw.choice(CARDS)
        return EXACT.mpf(card), Span(card, card)
    cut = draw.randrange(1, size)
    (a, left), (b, right) = tree(draw, cut), tree(draw, size - cut)
    operator = OPERATORS[draw.choice(OPS)]
    value = value_of(operator.symbol, a, b)
    if value is None:
        return a, left
    [span, *_] = [span for span in operator.bounds(left, right) if holds(span, value)]
    if operator.operand_bounds:
        assert any(holds(need, a) for need in operator.operand_bounds(span, right, False))
        assert any(holds(need, b) for need in operator.operand_bounds(span, left, True))
    elif b:
        needs = OPERATORS[operator.inverse].bounds(span, right)
        assert any(holds(need, a) and need.meets(left) for need in needs)
    return value, span


@pytest.mark.parametrize("size", [2, 3, 4, 6])
def test_forwards_and_backwards(size):
    draw = random.Random(size)
    spans = [tree(draw, size)[1] for _ in range(1500)]
    assert sum(span.logs is not None for span in spans) > 30


def test_the_root_of_a_vast_power_is_narrow():
    [vast] = OPERATORS["^"].bounds(Span(583, 583), Span(822, 822))
    [root] = OPERATORS["^^"].bounds(vast, Span(868, 868))
    assert root.high - root.low < 1e-9
    assert root.low < 583 ** (822 / 868) < root.high
