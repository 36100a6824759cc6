import pickle

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

from make24 import Rules, check
from make24.answers.verdict import REASONS


@pytest.mark.parametrize(
    ("numbers", "answer"),
    [
        ("2 4 6 9", "(9 - 6) × 4 × 2"),
        ("2 4 6 9", "（９－６）＊４＊２"),
        ("2 4 6 9", "(9–6)x4X2"),
        ("2 4 6 9", "2·4(9−6)"),
        ("2 4 6 9", "{[9-6]*4}2"),
        ("2 4 6 9", "(9 minus 6) times 4 times 2"),
        ("2 4 6 9", "24 = (9-6)*4*2"),
        ("2 4 6 9", "(9-6)*4*2 = 3*8 = 24 ✓"),
        ("2 4 6 9", "(9-6)*4*2\n= 3*8\n= 24"),
        ("2 4 6 9", "Answer: (9-6)*4*2 == 24."),
        ("2 4 6 9", "9-6=3, 4*2=8, 3*8=24"),
        ("2 4 6 9", "9-6=3 4*2=8 3*8=24"),
        ("2 4 6 9", "9-6=3. 4*2=8. 3*8=24."),
        ("2 4 6 9", "3=9-6; 3*4*2"),
        ("2 4 6 9", "1. 9-6 = 3\r\n2. 4×2 = 8\r\n3) 3×8 = 24"),
        ("2 4 6 9", "- 9 - 6 = 3 (left: 2 3 4)\n- 4 * 2 = 8\nStep 3: 3 * 8 = 24"),
        ("2 4 6 9", r"$\boxed{\left(9-6\right) \times 4 \cdot 2 = 24}$"),
        ("2 4 6 9", r"\(\dfrac42 \times 9+6\)"),
        ("3 3 8 8", "8/3=8/3; 3-8/3=1/3; 8/(1/3)=24"),
        ("3 3 8 8", "8 ÷ 3 = 8/3\n3 - 8/3 = 1/3\n8 ÷ 1/3 = 24"),
        ("1 5 5 5", "1/5=0.2; 5-0.2=4.8; 4.8*5=24"),
        ("1 2 4 5", "1-5=-4; 2-(-4)=6; 6*4=24"),
        ("A J Q K", "(k-j)xq x a"),
        ("KS AH 10D", "KS + AH + 10d"),
        ("-3 -8", "(-3)*(-8)"),
        ("-3 -8", "-3*-8"),
        ("0.5 48", "48*1/2"),
        ("0.5 48", "48*0.5"),
        ("0.5 12", r"12 \div \frac{1}{2}"),
        ("1 2 0.5 24", "24*(1/2)/(1/2)"),
        ("1000 976", "1,000 - 976"),
        ("48 2", "48:2 = 24"),
        ("24", "24"),
        ("1 1 1 1", "No solution."),
        ("1 1 1 1", "It is not possible to make 24 with these numbers"),
        ("1 1 1 1", "There is no expression with + - * / that equals 24"),
        ("2 4 6 9", "9-6 is 3, then 4 times 2 makes 8, and then 3x8 gives 24"),
        ("1 1 1 1", "无解"),
    ],
)
def test_right_answers(numbers, answer):
    verdict = check(answer, numbers)
    assert verdict, verdict.message


@pytest.mark.parametrize(
    ("numbers", "answer", "reason", "says"),
    [
        ("2 4 6 9", " ", "no_answer", "no answer"),
        ("2 4 6 9", "4*6", "wrong_numbers", "still have to use 2 and 9"),
        ("2 4 6 9", "4*6*9/9", "wrong_numbers", "no other 9"),
        ("2 4 6 9", "24", "wrong_numbers", "no 24"),
        ("2 4 6 9", "9-6=3; 4*2=8", "wrong_numbers", "still have to use 3"),
        ("2 4 6 9", "9+6+4+2=24", "wrong_value", "makes 21, not 24"),
        ("2 4 6 9", "9-6=4; 4+2=6; 6*4=24", "wrong_round", "9-6 is 3, not 4"),
        ("3 3 8 8", "8/3=8/3; 3-8, 8/1", "wrong_numbers", "no 8"),  # from fuzzing
        ("2 4 6 9", "9/(6-4-2)", "undefined", "divides by zero"),
        ("2 4 6 9", "(9-6*4*2", "unreadable", "never closed"),
        ("2 4 6 9", "9-6)*4*2", "unreadable", "never opened"),
        ("2 4 6 9", "9 6+4*2", "unreadable", "operation is missing"),
        ("2 4 6 9", "9+*6", "unreadable", "number is missing"),
        ("2 4 6 9", "9+6 oops 4", "unreadable", "'oops 4' after '9+6'"),
        ("2 4 6 9", "__import__('os')", "unreadable", "cannot read"),
        ("2 4 6 9", "-2*4*(6-9)", "illegal_operation", "minus sign"),
        ("2 4 6 9", "9//2*6", "illegal_operation", "Floor division"),
        ("1 1 2 5", "5²-1*1", "illegal_operation", "Power"),
        ("2 4 6 9", "none", "solvable", "There is a way"),
        ("1 1 1 1", "no solution, or 1+1+1+1", "unreadable", "cannot read"),
        ("2 4 6 9", "(" * 40_000, "too_long", "100 deep"),
        ("2 4 6 9", "2+" * 30_000, "too_long", "50,000 characters"),
        ("2 4 6 9", "2" * 5000, "too_long", "digits"),
    ],
    ids=lambda value: value[:20],
)
def test_wrong_answers(numbers, answer, reason, says):
    verdict = check(answer, numbers)
    assert (bool(verdict), verdict.reason) == (False, reason)
    assert says in verdict.message
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_house_rules():
    assert check("8/(3-8/3)", "3 3 8 8", rules=Rules(whole=True)).reason == "illegal_step"
    assert check("(4-8+7)*8", "4 7 8 8", rules="krypto").reason == "illegal_step"
    assert check("4*6", "4 6", rules=Rules("+ -")).reason == "illegal_operation"
    assert check("4*6", "4 6 9 9", rules="countdown")
    assert check("4*6+(9-9)", "4 6 9 9", rules="countdown").reason == "illegal_step"
    assert check("-19/40 = (3/(5*6)-2)/4", "2 3 4 5 6", -0.475)


def test_a_claim_that_cannot_be_settled_is_undecided(monkeypatch):
    monkeypatch.setattr("make24.referee.CLAIM_SECONDS", 0.01)
    verdict = check("no solution", "2 3 5 7 11 13 17 19 23 29", 999999999989)
    assert (bool(verdict), verdict.reason) == (False, "undecided")


@given(
    st.lists(st.sampled_from([*"0123459+-*/^()=.,; \n{}[]xK²\\", "\\frac", "\\sqrt"])),
    strategies.hands(),
)
def test_any_text_gets_a_verdict(pieces, hand):
    assert check("".join(pieces), hand, rules="advanced").reason in REASONS
