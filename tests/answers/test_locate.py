"""Which part of a model's reply is its answer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from make24 import grade
from make24.answers.verdict import REASONS

HAND, RIGHT, WRONG = [2, 4, 6, 9], "(9-6)*4*2", "9+6+4+2"


@pytest.mark.parametrize(
    "template",
    [
        "<answer>'X'</answer>",
        "<answer>X</answer> I put it in <answer></answer> tags.",
        "<answer>X</answer><think>Or <answer>1+1</answer>?</think>",
        "<think>Use <think> </think> and <answer>1+1</answer>.</think>\nX",
        "so <answer>1+1</answer> no.</think>\nAnswer: X",
        "<THINKING>1+1</THINKING>X</s>",
        "[THINK]Answer: 1+1[/THINK]X",
        "Answer: X\n<think>Or 1+1",
        "X<|eot_id|><|end_of_text|>",
        "Answer: X<｜end▁of▁sentence｜><pad><pad>",
        "Answer:\n'''\nX\n'''",
        "Answer: Here is one way.\n\nX",
        "Answer: X\n\nMy first try, 1+1, was wrong.",
        "Answer: 1+1\nNo, that is wrong. It should be X",
        "<final_answer>X</final_answer>\nThat took 2+2 minutes.",
        "<solution>Try 1+1.</solution>\nAnswer: X",
        "#### X",
        '{"reasoning": "try 1+1, then \\"2+2\\"", "expression": "X", "note": "3+3"}',
        "{'equation': 'X'}",
        '{"data": {"anything": "X"}}',
        'Sure!\n```json\n{"Final Answer": "X"}\n```\nEnjoy.',
        '<answer>{"answer": "X"}</answer>',
        "Try 1+1 = 2. Then I found X.\n\nHope that helps! Anything else?",
        "Options:\n- 1+1\n- X",
        r"Since 1+1 is too small, the answer is $\boxed{X}$.",
        "\\[\n\\begin{aligned}\nX\n\\end{aligned}\n\\]",
    ],
)
def test_finds_the_answer(template):
    verdict = grade(template.replace("X", RIGHT), HAND)
    assert (verdict.reason, verdict.answer) == ("correct", RIGHT)
    verdict = grade(template.replace("X", WRONG), HAND)
    assert (verdict.reason, verdict.answer) == ("wrong_value", WRONG)


@pytest.mark.parametrize(
    ("template", "right"),
    [
        (r"$X = \boxed{24}$", True),
        (r"X = 24, so the answer is \boxed{24}.", True),
        (r"$X = \boxed{25}$", False),
        (r"\boxed{X} = 25", False),
        (r"It is not \boxed{X}", False),
        (r"half of \boxed{X}", False),
        (r"\boxed{X}. No, that is wrong.", False),
        ("X = 24. Thus the answer is $\\boxed{24}$.", True),
        ("X\n\n**Final Answer**\n\\[\n\\boxed{25}\n\\]", False),
        ("9-6 = 3\n4*2 = 8\n3*8 = 24\nThe answer is 24.", True),
        ("X\n<answer>24</answer>", False),
        ("6-9 = -3\n4*2 = 8\n-3*8 = -24", False),
        ("X = 24\n\nHere 9-6 gives 3, and multiplying by 4 and by 2 gives 24.", True),
        ("X\nResult: 28", False),
        ("X = 24\n\nAnswer: 24", True),
        (r"$\boxed{X}$ (no fractions needed)", True),
        ("X = 24\n\nAll the numbers are in the range 1-13.", True),
        ("Answer: X\n\nCorrection: 9+6+4+2 = 24", False),
        ("Answer: X\n+ 1", False),
        ("Answer: X\n\nSorry, I meant 9+6+4+2.", False),
        ("The following does not work:\n\nX", False),
        ('{"solution": "X", "check": {"expression": "6*4", "value": 24}}', True),
        ('{"answer": "X", "solvable": false}', False),
        ('{"is_correct": false, "expression": "X"}', False),
        ('{"tries": [{"expression": "X"}], "answer": null}', False),
        ("<|channel|>analysis<|message|>X<|end|><|channel|>final<|message|>Sorry.", False),
        ("<|channel|>analysis<|message|>1+1<|end|><|channel|>final<|message|>X<|return|>", True),
        ("<|begin_of_thought|>X = 24.<|end_of_thought|>", False),
        ("X\n= 3*8\n= 24", True),
        ("X\n= 3*8\n= 25", False),
        ("Answer: X\n= 25", False),
        ('{"expression": "X", "result": 24}', True),
        ('{"expression": "X", "result": 25}', False),
        ("I doubt that the answer is not X", False),
        ("The wrong answer is X", False),
        ("X = 24\nCheck: 3*4 = 12, 12*2 = 24", True),
        ("9+6 = 15, too big.\n9-6 = 3\n4*2 = 8\n3*8 = 24\nDone!", True),
        ("9-6 = 4\n4*2 = 8\n3*8 = 24", False),
        ("Answer:\n1. 9-6 = 3\n2. 4*2 = 8\n3. 3*8 = 24\n\nEnjoy!", True),
        ("<think><answer>X</answer></think>", False),
        ("<reasoning>Answer: X</reasoning> I am stuck.", False),
        ("<think>1+1</think><think>Answer: X", False),
        (r"<think>\boxed{X}", False),
        ("<think>hm <answer>X</answer> and yet", True),
        ("X\nI give up.", False),
    ],
)
def test_what_is_around_it_counts(template, right):
    verdict = grade(template.replace("X", RIGHT), HAND)
    assert bool(verdict) == right, verdict.message


def test_strict_takes_no_tag_from_closed_thinking():
    assert (
        grade(f"<think><answer>{RIGHT}</answer></think>", HAND, strict=True).reason == "no_answer"
    )
    assert grade(f"<solution>{RIGHT}</solution>", HAND, strict=True).reason == "no_answer"


def test_a_chat_is_read_without_its_thinking():
    parts = [{"type": "reasoning", "text": f"<answer>{RIGHT}</answer>"}, {"text": WRONG}]
    assert grade([{"role": "assistant", "content": parts}], HAND).answer == WRONG


@pytest.mark.parametrize(
    "template",
    [
        "<answer>{}</answer>",
        "<think>maybe <answer>1+1</answer></think>\n<ANSWER>\n{} = 24\n</ANSWER> Done.",
        "<answer>{}</answer></answer></answer>",
        "Put it in <answer> tags: <answer>{}</answer> <answer>",
        "**<answer>`{}`</answer>**",
        r"<answer>\boxed{{{}}}</answer>",
        r"First \boxed{{7}}, so $\boxed{{{} = 24}}$. I hope it helps!",
        "Answer: 1+1\nNo, wait.\n**FINAL ANSWER:** {}\nHope that helps.",
        "**Answer**: `{}`.",
        "The final answer is **{} = 24**.",
        "### Final Answer\n\n```python\n{}\n```",
        "Answer:\n\\[\n{}\n\\]",
        "9 - 6 = 3\n\n{} = 24\n\n",
        "So the expression is {}.",
        "Answer: {}\nI am sure that this answer is right.",
        "One way to make 24 is this: **{}**",
        "<think>Answer: 1+1</think>{}",
    ],
)
def test_finds_the_answer_among_markup(template):
    assert grade(template.format(RIGHT), HAND)
    verdict = grade(template.format(WRONG), HAND)
    assert (verdict.reason, verdict.answer.removesuffix(" = 24")) == ("wrong_value", WRONG)


@pytest.mark.parametrize(
    "response",
    [
        f"<answer>{RIGHT}</answer><answer>{WRONG}</answer>",
        f"<answer>{WRONG} or {RIGHT}</answer>",
        f"<answer>{WRONG}\n{RIGHT}</answer>",
        f"<answer>{WRONG} = {RIGHT}</answer>",
        f"<answer>{RIGHT}, {WRONG}</answer>",
        f"Answer: {RIGHT}\nAnswer: {WRONG}",
        f"Answer: sqrt({RIGHT})",
        f"So it is -{RIGHT}",
    ],
)
def test_many_guesses_earn_nothing(response):
    assert not grade(response, HAND)


def test_reasons():
    assert grade("", HAND).reason == grade(None, HAND).reason == "no_answer"
    assert grade(f"Answer: {RIGHT}", HAND, strict=True).reason == "no_answer"
    assert grade("I give up", HAND).reason == "unreadable"
    assert grade("<answer>4*6</answer>", HAND).reason == "wrong_numbers"
    assert grade("<answer>5**2-1*1</answer>", [1, 1, 2, 5]).reason == "illegal_operation"
    assert grade("Answer: There is no solution for this input.", [1, 1, 1, 1])
    assert grade("No solution exists with +, -, * and / for 1, 1, 1, 1.", [1, 1, 1, 1])


@pytest.mark.parametrize(
    "piece",
    [
        "</answer>",
        "<answer>",
        r"\boxed{",
        "answer is ",
        "*",
        " ",
        "\n",
        "(",
        "1,",
        "= 1 ",
        "ab ",
        "no ",
    ],
)
def test_endless_repetition(piece):
    for text in (piece * 200_000, piece * (45_000 // len(piece)) + "!"):
        assert not grade(text, HAND)
        assert not grade(f"<answer>{text}</answer>", HAND)


@given(
    st.lists(
        st.text(max_size=3)
        | st.sampled_from(["<answer>", "</answer>", r"\boxed{", "}", "Answer:", "\n", "4"])
    )
)
def test_any_text_gets_a_verdict(pieces):
    assert grade("".join(pieces), HAND).reason in REASONS
