import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from make24 import grade
from make24.answers.verdict import REASONS
from make24.grading.rewards import Reward, compute_score, reward

HAND, RIGHT, WRONG = [2, 4, 6, 9], "(9-6)*4*2", "9+6+4+2"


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
def test_finds_the_final_answer(template):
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


def test_grading_imports_nothing_heavy():
    code = (
        "import sys, make24, make24.grading.rewards; make24.grade('1+2', [1, 2]);"
        "print({'numpy', 'mpmath', 'click', 'rich', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_rewards_as_trl_calls_them():
    chat = [{"role": "assistant", "content": f"<answer>{RIGHT}</answer>"}]
    completions = [RIGHT, chat, f"<answer>{WRONG}</answer>", "<answer>hello</answer>", WRONG]
    call = {
        "prompts": ["?"] * 5,
        "completions": completions,
        "completion_ids": [[0]] * 5,
        "trainer_state": None,
    }
    assert reward(**call, nums=[HAND] * 5, target=[24] * 5) == [1, 1, 0, 0, 0]
    generous = pickle.loads(pickle.dumps(Reward(format_credit=0.1, strict=True)))
    assert generous(**call, numbers=[HAND] * 5) == [0, 1, 0.1, 0, 0]
    assert generous.__name__ == "make24_reward"


def test_rewards_as_verl_calls_them():
    score = pickle.loads(pickle.dumps(compute_score))
    call = {
        "data_source": "countdown",
        "solution_str": f"<answer>{WRONG}</answer>",
        "extra_info": {},
    }
    assert score(**call, ground_truth={"numbers": np.array(HAND), "target": np.int64(21)}) == 1
    assert score(**call, ground_truth=json.dumps({"nums": HAND}), format_credit=0.2) == 0.2
    with pytest.raises(ValueError, match="numbers"):
        score(**call, ground_truth="24")
