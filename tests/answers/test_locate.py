"""Which part of a model's reply is its answer."""

import pytest

from make24 import grade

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
        ("Try X.\n\\boxed{24}", False),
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
