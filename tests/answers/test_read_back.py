"""Whatever make24 prints or draws, it reads back."""

import pytest
import strategies
from hypothesis import assume, given
from hypothesis import strategies as st

from make24 import Rules, Undecided, check, grade, solve
from make24.model.expression import card
from make24.model.notation import pretty_rounds

NOTATIONS = ("infix", "pretty", "polish", "rpn", "latex")


@st.composite
def expressions(draw, hands, ops):
    table = [card(number) for number in draw(hands)]
    while len(table) > 1:
        at = draw(st.integers(0, len(table) - 2))
        try:
            table[at : at + 2] = [table[at].join(draw(st.sampled_from(ops)), table[at + 1])]
        except (ArithmeticError, Undecided):
            assume(False)
    return table[0]


@given(expressions(strategies.hands(6), Rules("+ - * / ^ ^^").ops), st.sampled_from(NOTATIONS))
def test_every_notation_gives_back_the_value_and_the_cards(expr, notation):
    text, hand = format(expr, notation), expr.cards()
    verdicts = [check(text, hand, 24, "advanced")]
    for reply in ("<answer>{}</answer>", "Answer: {}", "{}"):
        verdicts.append(grade(reply.format(text), hand, 24, "advanced"))
    for verdict in verdicts:
        assume(verdict.reason != "undecided")
        assert verdict.expr, verdict.message
        assert verdict.expr.same_value(expr)
        assert sorted(verdict.expr.cards()) == sorted(hand)


@given(expressions(strategies.hands(5), Rules().ops), st.sampled_from(["\n", "; ", ", then "]))
def test_rounds(expr, between):
    assume(expr.op)
    rounds = between.join(expr.rounds())
    for text in (rounds, f"{expr}\n{rounds}", f"{expr}  ({'; '.join(expr.rounds())})"):
        verdict = check(text, expr.cards(), expr.value)
        assert verdict, (text, verdict.message)
    assert grade(rounds, expr.cards(), expr.value)
    assert check(between.join(pretty_rounds(expr)), expr.cards(), expr.value)


@given(st.lists(st.integers(1, 9), min_size=3, max_size=4), st.integers(1, 60))
def test_rounds_with_powers_and_roots(hand, target):
    expr = solve(hand, target, Rules("- * ^ ^^"))
    assume(expr)
    for rounds in (expr.rounds(), pretty_rounds(expr)):
        assert check("\n".join(rounds), hand, target, "advanced")


@pytest.mark.parametrize(
    ("numbers", "target", "answer"),
    [
        ("2 2 2 6", 24, "6 ^^ 2 = 2.449…\n2 × 2.449… = 4.898…\n4.898… ^ 2 = 24"),
        ("2 2 2 6", 24, "√6 = √6; 2 × √6 = 2√6; (2√6)² = 24"),
        ("2 2 2 6", 24, "(2 × 6^^2)^2 = 24"),
        ("2 2 2 6", 24, "(2*sqrt(6))**2"),
        ("1 13 13 13", 1, "13 ^ 13 = 13^13; 13 ^ 302875106592253 = 13^(13^13); 1 ^ (13^(13^13))"),
        ("3 8 12", 24, "12 × ³√8"),
        ("3 8 12", 24, "12∛8"),
        ("1 1 8 9", 24, "8 × ¹⁺¹√9"),
        ("1 1 1 5", 24, "5¹⁺¹ − 1"),
        ("1 1 1 5", 24, "5⁽¹⁺¹⁾ − 1"),
        ("1 2 8 9", 24, "8 × 9^½"),
        ("2 2 12 16", 24, "12√√16"),
        ("-1 2 48", 24, "48 × 2⁻¹"),
        ("-1/2 -48", 24, r"-\frac{1}{2} \times (-48)"),
        ("1 1 1 9", 24, "no solution\nclosest: (1+1+1)*9 = 27"),
    ],
)
def test_as_it_is_drawn(numbers, target, answer):
    verdict = check(answer, numbers, target, "standard" if "closest" in answer else "advanced")
    assert verdict, verdict.message


def test_a_root_sign_needs_its_rule_and_its_degree():
    assert check("8*√9", "2 8 9").reason == "illegal_operation"
    assert check("8*√9", "8 9", rules="advanced").message == "There is no 2 to use."
