"""Each row of the operator table says the truth, and a new row needs no other code."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction
from itertools import combinations_with_replacement, permutations
from pathlib import Path

import pytest
import strategies
from hypothesis import given
from oracle import APPLY

import make24
from make24.model.expression import card
from make24.model.operators import ARITHMETIC, BINARY, OPERATORS, read_operator
from make24.search.exact.parts import span_of

rows = pytest.mark.parametrize("row", BINARY.values(), ids=lambda row: row.name)
modest = strategies.small | strategies.fractions


def joined(a, op, b):
    """The step, or None if it has no value."""
    try:
        return a.join(op, b)
    except ArithmeticError:
        return None


@pytest.mark.parametrize("op", ARITHMETIC)
@given(strategies.numbers, strategies.numbers)
def test_arithmetic_agrees_with_fractions_on_either_side_of_the_short_cut(op, a, b):
    step = joined(card(a), op, card(b))
    if (op, b) == ("/", 0):
        assert step is None
        return
    value = APPLY[op](Fraction(a), Fraction(b))
    assert (step.num, step.den, step.near) == (value.numerator, value.denominator, float(value))
    assert OPERATORS[op].value(a, b) == value
    assert step.same_value(card(value)) and not step.same_value(card(value + 1))


@pytest.mark.parametrize("base", [-1, 1, 2, -7, Fraction(-2, 3), Fraction(9, 4), 2**26 - 1, 2**26])
def test_whole_powers_agree_with_fractions_on_either_side_of_the_short_cut(base):
    for exponent in range(-66, 67):
        step, value = card(base).join("^", card(exponent)), Fraction(base) ** exponent
        assert (step.num, step.den) == (value.numerator, value.denominator)
        assert step.same_value(card(value))


@rows
def test_a_row_commutes_just_when_it_says(row):
    swapped = card(2).join(row.symbol, card(3)).same_value(card(3).join(row.symbol, card(2)))
    assert swapped == row.commutes


@rows
def test_a_row_regroups_just_when_it_says(row):
    def regroups(a, b, c):
        inner = row.inverse if row.inverts else row.symbol
        regrouped = a.join(row.symbol, b.join(inner, c))
        return a.join(row.symbol, b).join(row.symbol, c).same_value(regrouped)

    triples = [(64, 2, 3), (11, 7, 4)]
    assert all(regroups(*map(card, triple)) for triple in triples) == row.regroups


@pytest.mark.parametrize("row", [row for row in OPERATORS.values() if row.inverse])
@given(modest.filter(lambda a: a > 0), modest.filter(bool))
def test_the_inverse_undoes_a_step(row, a, b):
    assert card(a).join(row.symbol, card(b)).join(row.inverse, card(b)).same_value(card(a))


@rows
@given(modest, modest)
def test_the_bounds_hold_the_value(row, a, b):
    step = joined(card(a), row.symbol, card(b))
    spans = row.bounds(span_of(card(a)), span_of(card(b)))
    assert step is None or any(span.low <= float(step.value) <= span.high for span in spans)


@rows
def test_every_spelling_is_read(row):
    for spelling in (row.symbol, row.sign, row.name.upper(), *row.spellings):
        assert read_operator(spelling) == row.symbol
    value = card(8).join(row.symbol, card(3)).value
    for spelling in (row.symbol, row.sign, *row.spellings):
        assert make24.check(f"8 {spelling} 3", [3, 8], value, make24.Rules([row.symbol])), spelling


REMAINDER = r'Operator("%", "remainder", "%", (), r"{0} \bmod {1}", PRODUCT, lambda a, b: a % b),'
WITH_REMAINDER = """
import json, make24
rules = make24.Rules("+ - %")
study = make24.study("1-5", 3, range(-3, 9), rules=rules, workers=1)
solved = {
    (hand, target): make24.solve(hand, target, rules)
    for hand in study.hand_list() for target in study.targets
}
print(json.dumps({
    "study": study.matrix.ravel().tolist(),
    "solve": [expr is not None for expr in solved.values()],
    "check": all(
        make24.check(f"{expr:{notation}}", *puzzle, rules)
        for puzzle, expr in solved.items() if expr for notation in ("infix", "rpn", "latex")
    ),
    "distinct": list(map(str, make24.solutions("7 25 100 200", 304, make24.Rules("+ %")))),
    "refused": [
        make24.check("7%3", "7 3", 1, "advanced").reason,
        make24.check("7%(3-3)", "7 3 3", 1, rules).reason,
    ],
}))
"""


def test_a_new_operation_takes_one_row(tmp_path):
    source = Path(make24.__file__).parent
    shutil.copytree(source, tmp_path / "make24", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    table = tmp_path / "make24" / "model" / "operators.py"
    text = table.read_text("utf-8").replace("_TABLE = (", f"_TABLE = ({REMAINDER}")
    table.write_text(text, "utf-8")
    found = json.loads(
        subprocess.check_output([sys.executable, "-c", WITH_REMAINDER], cwd=tmp_path)
    )

    def results(a, b):
        return {a + b, a - b, *([a % b] if b else [])}

    def values(hand):
        parts = [(part, c) for a, b, c in permutations(hand) for part in results(a, b)]
        return {value for part, c in parts for value in results(part, c) | results(c, part)}

    hands = combinations_with_replacement(range(1, 6), 3)
    reached = [target in values(hand) for hand in hands for target in range(-3, 9)]
    assert found["study"] == found["solve"] == reached
    assert found["check"]
    assert found["distinct"] == ["200+100+25%7"]
    assert found["refused"] == ["illegal_operation", "undefined"]
