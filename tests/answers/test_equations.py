"""Everything stated must be true, and text means what it says."""

from fractions import Fraction

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st
from oracle import APPLY

from make24 import Rules, check, grade


@pytest.mark.parametrize(
    ("numbers", "answer"),
    [
        ("2 4 6 9", "3*8 = (9-6)*4*2"),
        ("2 4 6 9", "(9-6)*4*2 = 8+8+8 = 2^3*3 = 24.0"),
        ("1 1 4 6", "4*6*1*1 = 24*1*1 = 24"),
        ("2 4 6 9", "9-6=3; 4*2=8; (9-6)*(2*4)=24"),
        ("2 4 6 9", "9-6=3; (9-6)*4=12; (9-6)*4*2=24"),
        ("2 4 6 9", "9-6=3; 3*4=12; 12*2=24; 2*4*(9-6)=24"),
        ("2 4 6 9", "(9-6)*4*2 = 24, since 3*4 = 12 and 12*2 = 24"),
        ("2 4 6 9", "(9-6)*4*2\n4*2=8\n9-6=3\n3*8=24"),
        ("2 4 6 9", "(9-6)*4*2\n4/2*9+6"),
        ("2 4 6 9", "9-6 → 3*4 → 12*2 → 24"),
        ("2 4 6 9", "(9-6)*4*2 = 24!"),
        ("2 4 6 9", "(9-6)*4*2 (= 24)"),
        ("3 3 8 8", "8/3 = 2⅔; 3 - 2 2/3 = ⅓; 8 ÷ ⅓ = 24"),
        ("3 3 8 8", r"\frac{8}{3} = 2\frac{2}{3}; 3 - 2\frac{2}{3} = \frac13; 8 \div \frac13 = 24"),
        ("3 3 8 8", "8/3 = 2.666...; 3 - 2.666... = 0.333...; 8/0.333... = 24"),
        ("1 5 5 5", "1/5=1/5, 5-1/5=4 4/5, 4 4/5 x 5=24"),
        ("1 5 5 5", "1÷5=0,2; 5-0,2=4,8; 4,8*5=24"),
        ("2 4 6 9", "1) 9-6=3 2) 4x2=8 3) 3x8=24"),
        ("2 4 6 9", "a) 9-6=3\nb) 4x2=8\nc) 3x8=24"),
        ("2 4 6 9", "Q3: i did 9-6=3 and 4x2=8 and then 3x8=24"),
        ("2 3 5 9", "9x3=27, -5=22, +2=24"),
        ("3 3 8 8", "8/(3-8/3) = 24\n8/3 ≈ 2.667\n3 - 2.667 ≈ 0.333\n8 / 0.333 ≈ 24"),
        ("2 4 6 9", "(9-6)x4x2=24 easy peasy"),
        ("1 3 4 6", "3/4=3/4; 1-3/4=1/4; 6/(1/4)=24"),
        ("1 5 5 5", "1/5=1/5; 5-1/5=24/5; 5*24/5=24"),
        ("4 25 76", "4*25=100,100-76=24"),
        ("40 50 1976", "40*50 = 2,000, 2,000 - 1,976 = 24"),
        ("1/2 2 4 24", "24*(2/4)/(1/2)"),
    ],
)
def test_true_statements(numbers, answer):
    verdict = check(answer, numbers)
    assert verdict, verdict.message
    assert grade(f"<answer>{answer}</answer>", numbers)


@pytest.mark.parametrize(
    ("numbers", "answer", "reason", "says"),
    [
        ("4 6", "4*6 = 25", "wrong_round", "4*6 is 24, not 25."),
        ("4 6", "42 = 4*6", "wrong_round", "4*6 is 24, not 42."),
        ("4 6", "4*6 = 4+6 = 24", "wrong_round", "4*6 is 24, but 4+6 is 10."),
        ("4 6", "4*6 = 24 = 23", "wrong_round", "not 23"),
        ("4 6", "4*6 = -24", "wrong_round", "not -24"),
        ("4 6", "4*6\n= 26", "wrong_round", "not 26"),
        ("4 6", "4*6, which is 26", "wrong_round", "not 26"),
        ("4 6", "4*6 → 26", "wrong_round", "not 26"),
        ("4 6", "4*6 = 24 + 1", "wrong_numbers", "no 1"),
        ("4 6", "4*6 = 24/0", "undefined", "divides by zero"),
        ("4 6", "4*6 = 24; 4+6 = 24", "wrong_value", "makes 10"),
        ("4 6", "4*6 = 24; 3*8 = 24", "wrong_numbers", "no 3"),
        ("4 6", "4*6 ≠ 24", "unreadable", "cannot read"),
        ("4 6", "4*6 != 24", "unreadable", "cannot read"),
        ("2 4 6 9", "9+6=16; (9-6)*4*2=24", "wrong_round", "9+6 is 15, not 16."),
        ("2 4 6 9", "9-6=3; 4*2=8; (1+2)*8=24", "wrong_numbers", "no 1"),
        ("2 2 4 6", "4*6=24; (2+2)*6=24", "wrong_numbers", "no 6"),
        ("3 3 8 8", "8/3=2.67; 3-2.67=0.33; 8/0.33=24", "wrong_round", "2.67 is not exact"),
        ("3 3 8 8", "8/3=2.5…; 3-8/3=1/3; 8/(1/3)=24", "wrong_round", "not 2.5…"),
        ("3 3 8 8", "8/3=8/3; 3-2.67; 8/0.33", "wrong_numbers", "2.67 is not exact: use 8/3"),
        ("1/2 12", "12/1/2", "wrong_numbers", "write (1/2)"),
        ("1/2 12", "12 / 1/2", "wrong_numbers", "write (1/2)"),
        ("3 3 8 8", "8/3=8/3; 3-8/3=1/3; 8/1/3=24", "wrong_numbers", "write (1/3)"),
        ("1/2 48", "48*1/2*5", "wrong_numbers", "no 5"),
    ],
)
def test_false_statements(numbers, answer, reason, says):
    verdict = check(answer, numbers)
    assert (verdict.reason, says in verdict.message) == (reason, True), verdict.message
    assert not grade(f"<answer>{answer}</answer>", numbers)


def test_a_power_comes_before_a_minus_sign_or_a_fraction():
    for target in (25, -25):
        verdict = check("-5^2", [-5, 2], target, "advanced")
        assert (verdict.reason, "write (-5)" in verdict.message) == ("illegal_operation", True)
    assert check("(-5)^2", [-5, 2], 25, "advanced")
    assert not check("9^1/2", [9, "1/2"], 3, "advanced")
    assert not check("1/2^2", ["1/2", 2], "1/4", "advanced")
    assert check("1/2+1/2", ["1/2", "1/2"], 1, Rules("+"))


@pytest.mark.parametrize(
    ("numbers", "chain", "proper"),
    [
        ("2 3 7 10", "7x2=14+10=24", None),
        ("1 3 7 10", "7x3=21+10=31-7=24", None),
        ("2 3 5 9", "9x3=27-5=22+2=24", "9 × 3 = 27; 27 − 5 = 22; 22 + 2 = 24"),
        ("2 3 5 9", "9x3=27-5=22+2", "9 × 3 = 27; 27 − 5 = 22; 22 + 2 = 24"),
        ("2 4 6 9", "9-6=3x(4x2)=24", "9 − 6 = 3; 4 × 2 = 8; 3 × 8 = 24"),
        ("2 4 6 9", "4x2=8; 9-6=3x8=24", "9 − 6 = 3; 4 × 2 = 8; 3 × 8 = 24"),
        ("1 1 4 6", "4x6=24x1=24/1=24", "4 × 6 = 24; 24 × 1 = 24; 24 ÷ 1 = 24"),
        ("3 8 9", "8/3=8/3*9=24", "8 ÷ 3 = 8/3; (8/3) × 9 = 24"),
    ],
)
def test_a_running_chain_is_shown_as_it_should_be_written(numbers, chain, proper):
    verdict = check(chain, numbers)
    if proper is None:
        assert verdict.reason == "wrong_numbers"
    else:
        assert (verdict.reason, proper in verdict.message) == ("correct", True), verdict.message
        assert check(proper, numbers).message == "Correct: that makes 24."


@pytest.mark.parametrize(
    ("chain", "message"),
    [
        ("9x3=28-5=23+2=25", "9x3 is 27, not 28."),
        ("9x3=27-5=21+2=24", "27-5 is 22, not 21."),
        ("9x3=27-5=22+2=25", "22+2 is 24, not 25."),
        ("9x3=27+5=32+2=34", "That makes 34, not 24."),
        ("9x3=27-3=24", "There is no 3 to use."),
        ("9x3=27-5=22", "You still have to use 2."),
    ],
)
def test_a_wrong_chain_gets_a_true_message(chain, message):
    assert check(chain, "2 3 5 9").message == message


@given(st.lists(st.integers(1, 13), min_size=3, max_size=6), st.data())
def test_a_chain_is_right_until_any_result_is_changed(hand, data):
    value, links, results = Fraction(hand[0]), [], []
    for card in hand[1:]:
        op = data.draw(st.sampled_from("+-*"))
        value = APPLY[op](value, card)
        links.append(f"{op}{card}")
        results.append(value)

    def chain(results):
        return f"{hand[0]}" + "".join(map("{}={}".format, links, results))

    assert check(chain(results), hand, value)
    results[data.draw(st.integers(0, len(results) - 1))] += 1
    assert not check(chain(results), hand, value)


def as_written(numbers, ops):
    """The value of a text with no brackets, by the rules of school."""
    terms = [Fraction(numbers[0])]
    for op, number in zip(ops, numbers[1:], strict=True):
        if op in "*/":
            terms[-1] = APPLY[op](terms[-1], number)
        else:
            terms.append(APPLY[op](Fraction(0), number))
    return sum(terms)


@given(st.lists(strategies.fractions.filter(bool), min_size=2, max_size=4), st.data())
def test_the_hand_never_changes_a_value(hand, data):
    text, numbers, ops = "", [], []
    for card in hand:
        op = data.draw(st.sampled_from("+-*/")) if text else ""
        text += f"{op}{card}"
        numbers += [card.numerator, card.denominator][: 1 + (card.denominator > 1)]
        ops += op + ("/" if card.denominator > 1 else "")
    verdict = check(text, hand, as_written(numbers, ops))
    assert verdict.reason in ("correct", "wrong_numbers", "illegal_operation")
    assert verdict or "/" in [op for at, op in enumerate(ops) if ops[at + 1 : at + 2] == ["/"]]


@pytest.mark.parametrize("rules", [Rules("*", use_all=False), Rules(whole=True, use_all=False)])
def test_a_lone_fraction_is_the_card_where_it_could_not_be_a_step(rules):
    assert check("1/2", [1, 2, "1/2"], "1/2", rules)
    assert not check("1/2", [1, 2, 3], "1/2", rules)
