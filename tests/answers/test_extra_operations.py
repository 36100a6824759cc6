"""Answers with factorials, square roots, a leading minus, numerals or a fixed order."""

import pytest

import make24
from make24 import Rules
from make24.grading.rewards import Reward


def rules_with(extras):
    words = extras.split()
    switches = {"ordered": "ordered" in words, "whole": "whole" in words}
    ops = [word for word in words if word not in (*switches, "subset")]
    return Rules([*"+-*/", *ops], use_all="subset" not in words, **switches)


@pytest.mark.parametrize(
    ("extras", "hand", "target", "answer", "reason"),
    [
        ("!", "1 1 1 1", 24, "(1+1+1+1)!", "correct"),
        ("!", "1 1 1 1", 24, "(1+1+1+1)!=24", "correct"),
        ("!", "1 1 1 1", 24, "(1+1+1+1)! = 4! = 24!", "correct"),
        ("!", "1 1 1 1", 24, "1+1=2, 2+1=3, 3+1=4, 24 = 4!", "correct"),
        ("!", "1 3", 24, "1+3=4!=24", "correct"),
        # After a number that has a factorial, "!" is one, whatever the target.
        ("!", "5 5", 10, "5+5 = 10!", "wrong_round"),
        ("!", "3 2", 720, "3*2 = 6!", "wrong_value"),
        ("!", "3 2", 720, "3*2 = 6! = 720", "correct"),
        ("!", "3 2", 6, "3*2 = 18/3!", "wrong_round"),
        ("!", "3 2", 6, "3*2, which is 6!", "wrong_round"),
        ("!", "4 6", 24, "4*6, which is 4!", "correct"),
        ("!", "3 7", 21, "3*7 = 21!", "correct"),
        ("!", "1 4", 24, "4! times 1", "correct"),
        ("!", "1 4", 24, "4!(1)", "correct"),
        ("!", "3", 720, "(3!)!", "correct"),
        ("!", "3", 720, "3!!", "illegal_operation"),
        ("!", "21", 1, "21!", "undefined"),
        ("!", "1 2", 1, "(1/2)!", "undefined"),
        ("!", "-3", -6, "-3!", "illegal_operation"),
        ("!", "1", 1, "(((1!)!)!)!", "illegal_step"),
        ("! neg", "1", 1, "(-(-((1!)!)!))!", "illegal_step"),
        ("!", "4 9", 12, "4*√9", "illegal_operation"),
        ("sqrt", "4 1", 24, "4!*1", "illegal_operation"),
        ("sqrt", "8 9", 24, "8√9", "correct"),
        ("sqrt", "8 9", 24, "sqrt(9) * 8", "correct"),
        ("sqrt", "8 9", 24, r"$\sqrt{9} \times 8$", "correct"),
        ("sqrt", "16", 2, "√√16", "correct"),
        ("sqrt", "2 2", 2, "√2*√2", "undefined"),
        ("sqrt ^^", "2 8 9", 24, "8*²√9", "correct"),
        ("sqrt ^^", "2 8 9", 24, "8*√9", "wrong_numbers"),
        ("^^", "2 8 9", 24, "8*√9", "correct"),
        ("sqrt ! ^", "4 4", 64, "√√√(4^4!)", "correct"),
        ("sqrt ^", "9 99999", 1, "sqrt(9^99999)", "wrong_value"),
        ("sqrt ^", "7 99999", 1, "sqrt(7^99999)", "undefined"),
        ("neg", "3 8", 24, "-3*-8", "correct"),
        ("neg", "3 8", 5, "-(3-8)", "correct"),
        ("neg ^", "3 2", -9, "-3^2", "correct"),
        ("neg ^", "3 2", 9, "-3^2", "wrong_value"),
        ("neg ^", "2 3 8", 1, "2^-3*8", "correct"),
        ("neg", "1 4 6", -18, "1-4=-3; -3*6=-18", "correct"),
        ("neg", "-3 3", -6, "-3+(-3)", "correct"),
        ("neg whole", "3 8", 5, "-3+8", "illegal_step"),
        ("!", "3 8", 5, "-3+8", "illegal_operation"),
        ("join", "1 2 2", 24, "12*2", "correct"),
        ("join", "1 2 2", 24, "Q*2", "wrong_numbers"),
        ("join", "1 1 11", 122, "11+111", "wrong_numbers"),
        ("join", "1 1 11", 22, "11+11", "correct"),
        ("join", "1 1 4", 24, "1+1=2; 24", "wrong_numbers"),
        ("join", "2 2 4 1", 45, "2+2=4; 41+4=45", "correct"),
        ("join", "0 5 1", 6, "05+1", "wrong_numbers"),
        ("join", "4 4", 10, "4/.4", "illegal_operation"),
        ("point", "4 4", 10, "4/.4", "correct"),
        ("point", "4 4", 10, "4/0.4", "wrong_numbers"),
        ("point", "4", 4, ".4", "wrong_value"),
        ("point", "4 4 4", 11, "44/4", "illegal_operation"),
        ("point whole", "4 4", 10, "4/.4", "illegal_step"),
        ("join point", "0 5 4", 8, "4/0.5", "correct"),
        ("join point", "4 4 4 4", 100, "44/.44", "correct"),
        ("ordered", "1 2 3 4", 10, "1+2+3+4", "correct"),
        ("ordered", "1 2 3 4", 10, "1+2+4+3", "wrong_numbers"),
        ("ordered", "1 2 3 4", 10, "1+3=4; 4+2=6; 6+4=10", "wrong_numbers"),
        ("ordered", "1 2 1 2", 5, "1+2=3; 2*3=6; 1-6=-5", "wrong_value"),
        ("ordered", "1 2 1 2", 7, "1+2=3; 2*3=6; 1+6=7", "correct"),
        ("ordered", "1 2 3 4", 10, "3+4=7; 1+2=3", "wrong_numbers"),
        ("ordered join", "1 2 2", 42, "21*2", "wrong_numbers"),
        ("ordered subset", "4 9 6", 24, "4*6", "correct"),
        ("ordered subset", "4 9 6", 33, "4*6=24; 24+9=33", "wrong_numbers"),
        ("!", "1 1 1 1", 24, "no solution", "solvable"),
        ("ordered", "1 2", 2, "no solution", "solvable"),
        ("ordered", "1 3", 2, "no solution", "correct"),
    ],
)
def test_verdicts(extras, hand, target, answer, reason):
    hand = hand.split()
    assert make24.check(answer, hand, target, rules_with(extras)).reason == reason


def test_what_is_not_allowed_is_named():
    assert "Joining cards" in make24.check("44/4", "4 4 4", 11, rules_with("point")).message
    assert "1, 2, 3" in make24.check("3+2+1", "1 2 3", 6, rules_with("ordered")).message


@pytest.mark.parametrize(
    "reply",
    [
        "Got it! The answer is 4! × 1 × √1 × 1 = 24!",
        r"So \boxed{4! \times 1 \times \sqrt{1} \times 1}",
        "First 4! = 24.\nThen <answer>4! * (1 + 1 - 1)</answer>",
        "Answer: (4 * 1 * 1 * 1)!",
    ],
)
def test_an_answer_is_found_in_a_reply(reply):
    assert make24.grade(reply, "1 1 1 4", rules="fours")
    assert not make24.grade(reply, "1 1 1 4")


def test_a_row_names_its_rules():
    scores = Reward()(
        completions=["<answer>-1+5*5</answer>"] * 4,
        numbers=[[1, 5, 5], [1, 5, 5], [5, 5, 1], [5, 5, 1]],
        rules=["standard", "custom: + * neg ordered", "custom: + * neg ordered", "fours"],
    )
    assert scores == [0, 1, 0, 1]


def test_steps_are_reviewed():
    steps = make24.review("1+3=4\n4!=24\n24*1=24", "1 1 3", rules=rules_with("!"))
    assert [step.label for step in steps] == ["good"] * 3


def test_a_zero_before_the_point_is_named_as_the_fault():
    verdict = make24.check("44/0.44", "4 4 4 4", 100, "fours")
    assert verdict.message == "0.44 uses a 0, and there is none to use. Write .44 in its place."
    assert "uses a 0" not in make24.check("44/0.55", "4 4 4 4", 80, "fours").message
