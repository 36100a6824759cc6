"""Step labels against a slow search, and the credit that rests on them."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import APPLY, reachable

import make24
from make24 import Rules, review
from make24.answers.working import MAX_LINES
from make24.grading import outlook
from make24.grading.rewards import Reward

RULES = st.sampled_from(
    [Rules(), Rules(whole=True), Rules(use_all=False), Rules(positive=True, use_all=False)]
)


def labels(*args, **options):
    return " ".join(step.label for step in review(*args, **options))


def written(value):
    return str(value) if value.denominator == 1 and value >= 0 else f"({value})"


@st.composite
def worked_answers(draw, *, with_slips):
    """A puzzle, some lines of working, and the label of each as the oracle has it."""
    rules = draw(RULES)
    hand = draw(st.lists(st.integers(1, 9), min_size=3, max_size=4))
    table = list(map(Fraction, hand))
    target = draw(st.sampled_from(sorted(reachable(hand, rules))))
    lines, wanted = [], []
    while len(table) > 1 and set(wanted) <= {"good", "dead_end"}:
        a, b, *rest = draw(st.permutations(table))
        op = draw(st.sampled_from("+-*/" if b else "+-*"))
        slip = draw(st.sampled_from([None] * 5 + ["card", "sum", "note"])) if with_slips else None
        a = Fraction(9973) if slip == "card" else a
        result = APPLY[op](a, b)
        table = [*rest, result]
        note = [*table, 7] if slip == "note" else table
        stated = result + 1 if slip == "sum" else result
        left = f" (left: {' '.join(map(str, note))})"
        lines.append(f"{written(a)} {op} {written(b)} = {stated}{left}")
        if slip == "card":
            wanted.append("wrong_numbers")
        elif rules.whole and (result.denominator > 1 or result < rules.positive):
            wanted.append("illegal_step")
        elif slip:
            wanted.append({"sum": "wrong_round", "note": "wrong_left"}[slip])
        else:
            wanted.append("good" if target in reachable(table, rules) else "dead_end")
    return (hand, target, rules), lines, wanted


@given(worked_answers(with_slips=True))
def test_each_label_is_the_oracles(worked):
    puzzle, lines, wanted = worked
    assert review("\n".join(["Steps:", *lines]), *puzzle) == list(zip(lines, wanted, strict=True))


@pytest.mark.parametrize("rules", ["standard", "krypto", "advanced"])
def test_every_round_of_a_solution_is_good(rules):
    for puzzle in make24.deal(25, seed=1, rules=rules, size=4, target="5-25"):
        rounds = puzzle.solution.rounds()
        text = "\n".join([*rounds, f"<answer>{puzzle.solution}</answer>"])
        assert labels(text, puzzle) == " ".join(["good"] * len(rounds)), text


@pytest.mark.parametrize(
    ("hand", "text", "wanted"),
    [
        ("4 4 5 8", "4x5=20+8=28-4=24", "good good good"),
        ("4 4 5 8", "4*5=20+8=29-4=25", "good wrong_round"),
        ("4 4 5 8", "<answer>4*5=20; 20+8=28; 28-4=24</answer>", "good good good"),
        ("4 6 1", "4*6=24*1=24", "good good"),
        ("4 6 1 1", "4*6*1 = 24*1 = 24\n24*1 = 24", "good good"),
        (
            "4 4 5 8",
            "First, 4 × 5 gives 20. Adding 8: 20 + 8 = 28, which is 4 too many.",
            "good good",
        ),
        ("4 4 5 8", "<think>4*5 = 20</think>\r\n\r\n1. **20 + 8 = 28**", "good good"),
        (
            "3 3 8 8",
            r"$\frac{8}{3} = \frac{8}{3}$, then $3 - \frac{8}{3} = \frac{1}{3}$",
            "good good",
        ),
        ("3 3 8 8", "8 / 3 = 2.67 (left: 2.67 3 8)", "wrong_round"),
        ("3 3 8 8", "8 / 3 = 2.66... (left: 2.66... 3 8)", "good"),
        ("3 3 8 8", "8 / 3 = 8/3 (left: 2.67 3 8)", "wrong_left"),
        ("1 5 5 5", "1 / 5 = 0.2 (left: 0.2, 5, 5)\n5 - 0.2 = 4.8\nLeft: 4.8 and 5", "good good"),
        ("1 5 5 5", "1 / 5 = 0.2\nleft: 5 5", "wrong_left"),
        ("1 5 5 5", "(left: 1 5 5 5)\n1 / 5 = 0.2 [Left: 5 5 1/5]", "good"),
        ("3 3 8 8", "8 / 3 = 2 2/3 (left: 2 2/3, 3, 8)", "good"),
        ("100 25 4", "100 * 25 = 2,500 (left: 2,500 4)", "dead_end"),
        ("2 2 4 6", "2 + 2 = 4 (left: 4 6)", "wrong_left"),
        ("2 2 4 6", "2 + 2 = 4 (left: 4 4 6)\n4 + 4 = 8 (left: 6 8)", "dead_end dead_end"),
        ("1 2 2 9", "2 * 2 = 4 (left: 1 4 9)\n2 * 2 = 4 (left: 1 4 9)", "dead_end wrong_numbers"),
        ("4 4 5 8", "4*5 = 20. With 4*5 = 20 in hand, 4*5+8 = 28", "good good"),
        ("A 2 K Q", "K - A = 12 (left: 2 12 Q)", "dead_end"),
        ("4 4 5 8", "4^4 = 256\n4*5 = 20", "illegal_operation"),
        ("4 4 5 8", "4-4 = 0\n8/0 = 0", "dead_end undefined"),
        ("4 4 5 8", "4*5 = 20\n\\frac{20}{", "good unreadable"),
        ("4 4 5 8", "I like 4-5 of these, but no sum.", ""),
        ("4 4 5 8", "", ""),
        # Words after a result neither hide it nor change it.
        ("4 4 5 8", "4*5 = 21 too big", "wrong_round"),
        ("4 4 5 8", "4*5 equals 99 more or less", "wrong_round"),
        ("4 4 5 8", "4/8 = 0.5 too small", "dead_end"),
        ("4 4 5 8", "4-8 = -4 too small", "good"),
        ("4 4 5 8", "4*5 = 20\nTo get 24, I need 4 more.\n8-4 = 4", "good good"),
        ("4 4 5 8", "4*5 = 20, so we get 4, 8, 20", "good"),
        ("4 4 5 8", "4*5+8 = 20+8, which gives 29", "wrong_round"),
        ("4 4 5 8", "If I multiply 4 by 5 = 20, subtract 8 from 20 = 13", "good wrong_round"),
        ("4 4 5 8", "Multiply 4 and 5 to get 20:\n4*5 = 20 (left: 4 8 20)", "good"),
        # Whatever else is said of a result must be true.
        ("4 4 5 8", "4*5 ≠ 20", "wrong_round"),
        ("4 4 5 8", "So 4*5 != 20 and we go on.", "wrong_round"),
        ("4 4 5 8", "4*5 = 20 < 24\n20+8 = 28 \\leq 24", "good wrong_round"),
        ("4 4 5 8", "4*5 = 20 <= 20 < 4*6 = 25", "wrong_round"),
        ("4 4 5 8", "4*5=20+8=28 > 30", "good wrong_round"),
        ("4 4 5 8", "4*5 = 20\n24 > 20\n20 > 24", "good wrong_round"),
        ("4 4 5 8", "Is 4*5 > 24? We need b - 4 > 20.", ""),
        ("4 4 5 8", "4*5 does not equal 20", "wrong_round"),
        ("4 4 5 8", "4*5=20, which is 21", "wrong_round"),
        ("4 4 5 8", "4*5=20, which is 24-4\n20+8=28. That is 4*6", "good wrong_round"),
        ("4 4 5 8", "4*5=20, not 24\n20+8=28, which is less than 24", "good wrong_round"),
        (
            "4 4 5 8",
            "4*5=20 (4 less than 24)\n20+8=28, which is 5 more than 24",
            "good wrong_round",
        ),
        ("4 4 5 8", "4*5=20, which gives 20+8=28, which gives 24 if I take 4 away", "good good"),
        ("4 4 5 8", "4*5 = 20. Is 20+4 possible? 8-4 = 4, so we get 24.", "good good"),
        ("4 4 5 8", "4*5 = 20 ≠ 24, so it is not 24.", "good"),
        ("4 4 5 8", "4*5=20 (< 24)\n20+8=28 (28 > 24)\n28-4=24 (≠ 24)", "good good wrong_round"),
        ("4 4 5 8", "4*5 <> 24\n20+8=28，也就是29", "good wrong_round"),
        # A letter may name a result.
        ("4 4 5 8", "a=4*5=20; b=a+8=28; c=b-4=24", "good good good"),
        ("4 4 5 8", "A = 4*5\nx_1 = A + 8 = 29", "good wrong_round"),
        ("1 4 5 5", "Let t = 5, r1 = 4 x t = 20", "good"),
        ("4 4 5 8", "K = 4*5", "wrong_round"),
        ("A 4 5 5", "4 + a = 6", "wrong_round"),
        # The layout changes nothing.
        (
            "4 4 5 8",
            "| Step | Sum |\n|---|---|\n| 1 | 4*5 = 20 |\n| 2 | 20+8 = 29 |",
            "good wrong_round",
        ),
        ("4 4 5 8", "(1) 4*5 = 20\n(2) 20+8 = 28", "good good"),
        ("4 4 5 8", "Step 1 4*5 = 20\n**Step 2** 20+8 = 28", "good good"),
        ("4 4 5 8", "4*5 = 20 (4, 8, 20)\n20+8 = 28 [4, 28]", "good good"),
        ("4 4 5 8", "4*5 = 20 (left: {4, 8, 20})\n20+8 = 28 (left: [4, 28])", "good good"),
        ("4 4 5 8", "4*5 = 20 (left: [4, 8, 21])", "wrong_left"),
        ("4 4 5 8", "4*5 = 20 (remaining: 4 8 21)", "wrong_left"),
        ("4 4 5 8", "4*5 = 20 (**left**: 4 8 21)", "wrong_left"),
        ("4 4 5 8", "4*5 = 20 (**Left:** 4 8 20)", "good"),
        ("4 4 5 8", "4*5 = 20 (numbers left: 4 8 21)", "wrong_left"),
        ("4 4 5 8", r"4*5 = 20 \quad (\text{left: } 4, 8, 21)", "wrong_left"),
        ("4 4 5 8", r"4*5 = 20 \quad (\text{left: } 4, 8, 20)", "good"),
        ("4 4 5 8", "4*5 = 20 (left: 4 8 20", "good"),
        ("3 3 8 8", "8/3 ≈ 2.67 (left: 2.67 3 8)", "good"),
        ("3 3 8 8", "8/3 ≈ 2.67 (left: 2.6 3 8)", "wrong_left"),
        # A card is used again only by a writer who says that this is another try.
        ("4 4 5 8", "Let me try 8+5 = 13\n4*5 = 20", "dead_end wrong_numbers"),
        ("4 4 5 8", "8+5 = 13, too small. Instead 4*5 = 20\n20+8 = 28", "dead_end good good"),
        ("4 4 5 8", "Try different steps:\n- 8+5 = 13\n- 4*5 = 20", "dead_end good"),
        ("4 4 5 8", "4*5 = 20\n20*8 = 160. No, 20+8 = 28", "good dead_end good"),
        ("4 4 5 8", "8+5 = 13. Wait, 4*5 = 21", "dead_end wrong_round"),
        ("4 4 5 8", "8+5 = 13. Wait, 3*8 = 24", "dead_end wrong_numbers"),
        ("4 4 5 8", "8+5 = 13\n4*5+8-4 = 24", "dead_end good"),
        ("4 4 5 8", "8+5 = 13\n4*5+8-4 = 25", "dead_end wrong_round"),
        ("4 4 5 8", "4+4+5+8 = 21 ≠ 24\n4*5 = 20", "dead_end good"),
        # The final answer is listed where the working does not show it.
        ("4 6", "4*6 = 24 (left: 24)\nAnswer: 4*6 = 24", "good"),
        ("4 4 5 8", "4*5=20\n20+8=28\n28-4=24\nCheck: 4*5=20, 20+8=28", "good good good"),
        ("4 6", "4*6 = \\boxed{24}", "good"),
        ("4 6", "4*6 = 24 (left: 24)\nAnswer: 4+6 = 24", "good wrong_value"),
        ("4 4 5 8", "4*5 = 20\nAnswer: 4*5+8-4", "good good"),
        ("4 4 5 8", "8+5 = 13\nAnswer: 8+5+4+4", "dead_end"),
        ("4 4 5 8", "Answer: 4*5+4", "wrong_numbers"),
        ("4 4 5 8", "4*5 = 20\nAnswer: no solution", "good"),
        ("1 1 1 1", "1+1 = 2\n<answer>no solution</answer>", "dead_end"),
    ],
)
def test_working_as_it_is_written(hand, text, wanted):
    assert labels(text, hand) == wanted


def test_each_round_of_a_chain_is_a_step_and_the_note_goes_with_the_last():
    texts = [step.text for step in review("4×5=20+8=28 (left: 4 28)", "4 4 5 8")]
    assert texts == ["4*5 = 20", "20+8 = 28 (left: 4 28)"]


@pytest.mark.parametrize(
    ("text", "hand", "reason"),
    [
        ("a = 4*6; a*1 = 24", "4 6 1", "correct"),
        ("a = 4*6; a*24", "4 6 1", "wrong_numbers"),  # that a is no ace
        ("4*6*A = 24, where A = 11", "4 6 1", "wrong_numbers"),
        ("a = 4*6" + "; a = a*a" * 40, "4 6", "too_long"),
        ("a = 4*6; (a)*24", "4 6 1", "wrong_numbers"),
        ("4*6 = 24, ≠ 24", "4 6", "unreadable"),
        ("4*6 = 24, i.e. 25", "4 6", "wrong_round"),
        ("4*6 = 24，即24点", "4 6", "correct"),
        ("4*6, x2 = 48", "4 6", "unreadable"),
        ("No solution, since 1+1+1+1 < 24", "1 1 1 1", "correct"),
        ("No solution, since 1+1+1+1 > 24", "1 1 1 1", "wrong_round"),
    ],
)
def test_the_checker_reads_names_and_comparisons_too(text, hand, reason):
    assert make24.check(text, hand).reason == reason


def test_a_long_reply_is_read_like_a_short_one():
    for length in range(1980, 2005):
        text = f"{'h' * length}.\n4*5\n= 20\n(left: 4 20)"
        assert review(text, "4 4 5 8") == [("4*5 = 20 (left: 4 20)", "wrong_left")]


def test_cards_may_stay_unused():
    assert labels("4*6 = 24 (left: 9 24)", "4 6 9", rules="countdown") == "good"
    assert labels("4*6 = 24 (left: 9 24)", "4 6 9") == "dead_end"


@pytest.mark.parametrize(
    ("rules", "hand", "target", "text", "wanted"),
    [
        (
            Rules("+ - * !"),
            "4 1 1",
            24,
            "4! = 24 (left: 1 1 24)\n1-1 = 0\n24+0 = 24",
            "good good good",
        ),
        (Rules("- * !"), "3 7 10", 36, "10-7 = 3\n3! = 6\n3! = 6\n6*6 = 36", "good good good good"),
        (Rules("+ !"), "3 2", 8, "2! = 2\n3+2 = 5", "good dead_end"),
        (Rules("+ - * /"), "4 1 1", 24, "4! = 24", "illegal_operation"),
        (Rules("+ * sqrt"), "9 8", 24, "sqrt(9) = 3\n3*8 = 24", "good good"),
        (Rules("+ * sqrt"), "9 8", 24, "√8 = 2.83", "undefined"),
        (Rules("+ neg"), "3 5", -8, "3+5 = 8\n-(8) = -8", "good good"),
        (Rules("+ join"), "1 2 3", 15, "12+3 = 15", "good"),
        (Rules("+ join"), "1 2 3 4", 37, "1+2 = 3\n34+3 = 37", "good good"),
        (Rules("+ join"), "1 2 4", 34, "1+2 = 3", "dead_end"),  # a result is no digit
        (Rules("/ point"), "4 2", 20, "4/.2 = 20", "good"),
        # Either pair of 2s may be meant, and the next step shows which.
        (Rules(ordered=True), "2 2 2 3", 9, "2+2 = 4\n2+4 = 6\n6+3 = 9", "good good good"),
        (Rules(ordered=True), "2 2 2 3", 9, "2+2 = 4\n4+2 = 6\n6+3 = 9", "good good good"),
        (Rules("+ *", ordered=True), "2 2 2 3", 14, "2+2 = 4 (left: 2 4 3)\n4*3 = 12", "good good"),
        (Rules(ordered=True), "2 5 3", 11, "2*3 = 6", "wrong_numbers"),
    ],
)
def test_other_operations_and_a_fixed_order(rules, hand, target, text, wanted):
    assert labels(text, hand, target, rules) == wanted


def test_steps_on_one_value_are_no_way_to_pad():
    padding = "1! = 1\nsqrt(1) = 1\n-(4) = -4\n-(-4) = 4"
    rules = Rules("+ * ! sqrt neg")
    assert set(labels(padding, "1 4 6", rules=rules).split()) == {"good"}
    assert credit(padding, [1, 4, 6], rules=rules) == 0


def test_a_search_that_gives_up_is_no_dead_end(monkeypatch):
    def give_up(*_):
        raise make24.Undecided("search.timed_out", seconds=1)

    monkeypatch.setattr(outlook, "trees_from", give_up)
    assert labels("4*5=20\n20+8=28\n28-4=25", "4 4 5 8") == "undecided undecided wrong_round"
    assert Reward(step_credit=0.5)(completions=["4*5=20"], nums=[[4, 4, 5, 8]]) == [0]


def test_endless_working_is_cut_off():
    steps = review("Try again: 4*4 = 16\nTry again: 5*8 = 40\n" * 1000, "4 4 5 8")
    assert len(steps) <= MAX_LINES + 1 and steps[-1].label == "too_long"


def credit(text, hand, target=24, rules="standard"):
    reward = Reward(rules, format_credit=0.1, step_credit=0.6, strict=True)
    return reward(completions=[text], nums=[hand], target=[target])[0]


def test_credit_is_the_share_of_the_way_that_good_steps_cover():
    lines = ["4*5 = 20", "20+8 = 28", "28-4 = 24"]
    paid = [credit("\n".join(lines[:count]), [4, 4, 5, 8]) for count in range(4)]
    assert paid == pytest.approx([0, 0.2, 0.4, 0.6])
    assert credit("\n".join([*lines, "<answer>4+4+5+8</answer>"]), [4, 4, 5, 8]) == 0.7
    assert credit("8+5 = 13\nNo, 4*5 = 20", [4, 4, 5, 8]) == 0


@pytest.mark.parametrize("words", ["more", "less", "too big", "away", "short", "off"])
def test_words_after_a_false_result_earn_nothing(words):
    assert credit(f"4*5 = 99 {words}\n20+8 = 0 {words}", [4, 4, 5, 8]) == 0


def test_a_step_in_words_and_then_in_signs_is_no_repeat():
    text = "Multiply 4 by 5 to get 20:\n4*5 = 20\nAdd 8 to 20 to get 28:\n20+8 = 28"
    assert credit(text, [4, 4, 5, 8]) == pytest.approx(0.4)


def test_a_wrong_final_number_takes_nothing_from_the_step_before_it():
    assert credit("4*5 = 20\n20+8 = 28\nAnswer: 1", [4, 4, 5, 8]) == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("4*5 = 20\nTo get 4: 8-4 = 4\n20+4 = 24", "correct"),
        ("4*5 = 20. To make 24 we need 8-4 = 4. 20+4 = 24", "correct"),
        ("4*5+8-4\nto get 25.", "wrong_round"),
        ("4*5+8-4 to get 25 points", "wrong_round"),
    ],
)
def test_an_aim_that_opens_a_sentence_is_no_result(text, reason):
    assert make24.grade(f"<answer>{text}</answer>", [4, 4, 5, 8]).reason == reason


def test_steps_on_spare_cards_earn_nothing():
    hand = [4, 6, 1, 1, 1, 1]
    assert labels("1*1 = 1\n1+1 = 2", hand, rules="countdown") == "good good"
    assert credit("1*1 = 1\n1+1 = 2", hand, rules="countdown") == 0


PADDING = st.sampled_from(["Let me think.", "Good step!", "(left: 24)", "9973 * 1 = 9973", ""])


@given(worked_answers(with_slips=False), st.data())
def test_credit_cannot_be_raised_by_writing_more(worked, data):
    puzzle, lines, wanted = worked
    lines = lines[: data.draw(st.integers(1, len(lines)))]
    honest = credit("\n".join(lines), *puzzle)
    assert 0 <= honest <= 0.6 and (honest == 0 or wanted[0] == "good")
    padded = []
    for count, line in enumerate(lines, 1):
        padded += [line, *data.draw(st.lists(PADDING | st.sampled_from(lines[:count]), max_size=3))]
    a, b, *_ = puzzle[0]
    guesses = [f"Or {a} {op} {b} = {APPLY[op](Fraction(a), b)}" for op in "+-*/"]
    for text in (padded, lines * 3, lines + guesses):
        assert credit("\n".join(text), *puzzle) <= honest
    tries = data.draw(st.permutations(guesses))
    assert credit("\n".join(tries), *puzzle) == credit(tries[0], *puzzle)
