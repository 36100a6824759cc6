import json
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

from make24 import Rules
from make24.grading.rewards import (
    Reward,
    compute_score,
    compute_score_and_accuracy,
    compute_score_batch,
    reward,
)

HAND, RIGHT, WRONG = [2, 4, 6, 9], "(9-6)*4*2", "9+6+4+2"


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
    assert generous.__name__ == "make24_reward-format_credit_0.1-strict_on"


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


RIGHT_FOR_21 = f"<answer>{WRONG}</answer>"


@pytest.mark.parametrize(
    "row",
    [
        {"nums": HAND, "goal": 21},
        {"Cards": "2 4 6 9", "Target Number": "21", "puzzle": 7},
        {"task": {"numbers": np.array(HAND), "target": np.int64(21)}},
        {"n1": 2, "n2": 4, "n3": 6, "n4": 9, "target_value": 21.0},
    ],
)
def test_the_puzzle_is_found_under_the_names_that_grade_knows(row):
    columns = {name: [cell, cell] for name, cell in row.items()}
    assert reward(completions=[RIGHT_FOR_21, RIGHT], log_metric=print, **columns) == [1, 0]
    assert [compute_score("", text, row) for text in (RIGHT_FOR_21, RIGHT)] == [1, 0]


def test_a_target_is_never_quietly_taken_for_24():
    call = {"completions": [RIGHT_FOR_21], "nums": [HAND], "wanted": [21]}
    with pytest.raises(ValueError, match=r"'wanted' may hold the targets.*`target_column`"):
        reward(**call)
    assert Reward(target_column="wanted")(**call) == Reward(target=21)(**call) == [1]
    with pytest.raises(ValueError, match="no target"):
        reward(completions=[RIGHT, RIGHT], nums=[HAND, HAND], target=[21, None])
    assert compute_score("", RIGHT_FOR_21, {"nums": HAND}, {"index": 5, "target": 21}) == 1
    assert compute_score("", RIGHT, {"nums": HAND, "target": 24}, {"target": 24}) == 1


def test_an_unknown_option_is_refused_but_not_what_verl_adds():
    with pytest.raises(ValueError, match=r"'format_score' is not an option.*format_credit"):
        compute_score("", RIGHT, {"nums": HAND}, format_score=0.1)
    added = {"reward_router_address": "x", "reward_model_tokenizer": None}
    assert compute_score("", RIGHT, {"nums": HAND}, **added) == 1


def test_a_tag_in_closed_thinking_earns_no_format_credit():
    reply = f"<think><answer>{RIGHT}</answer></think>{WRONG}"
    assert compute_score("", reply, {"nums": HAND}, format_credit=0.1) == 0


def asked(*turns):
    roles = ["user", "assistant"] * len(turns)
    return [{"role": role, "content": turn} for role, turn in zip(roles, turns, strict=False)]


@pytest.mark.parametrize(
    "prompt",
    [
        "Using 4, 6 make 10",
        asked("Create an equation that equals 10."),
        asked([{"type": "text", "text": "Your target is **10**"}]),
    ],
)
def test_a_target_in_the_prompt_is_not_taken_for_24(prompt):
    call = {"prompts": ["Make 24", prompt], "completions": ["4*6", "4+6"], "nums": [[4, 6]] * 2}
    with pytest.raises(ValueError, match=r"speaks of the target 10.*`target`"):
        reward(**call)
    assert reward(**call, target=[24, 10]) == [1, 1]
    assert Reward(target=10)(**call) == [0, 1]
    with pytest.raises(ValueError, match="speaks of the target 10"):
        compute_score("", "4+6", {"nums": [4, 6]}, {"index": 3, "question": prompt})


@pytest.mark.parametrize(
    "prompt",
    [
        "Example: with 2 and 5, make 10: 2*5. Now make 24 with 4 and 6.",
        "Play the 24 game. For instance 2 and 5 make 10. Numbers: 4 6",
        asked("Make 10 from 2 5", "2*5", "Make 24 from 4 6"),
        asked("Numbers: 2 5", "They make 10", "Numbers: 4 6"),
        "Use 4 and 6. Make 1 step on each line.",
        [101, 2023],
    ],
)
def test_other_targets_in_worked_examples_stop_nothing(prompt):
    assert reward(prompts=[prompt], completions=["4*6"], nums=[[4, 6]]) == [1]


def test_one_row_is_read_as_many_are():
    assert compute_score("", "4+6", {"cards": "4 6", "goal": "10"}) == 1
    assert compute_score("", "4*6", {"nums": [4, 6], "target": "6*4"}) == 1
    with pytest.raises(ValueError, match="'wanted' may hold"):
        compute_score("", "4*6", {"nums": [4, 6], "wanted": 10})
    with pytest.raises(ValueError, match="differ"):
        compute_score("", "4*6", {"nums": [4, 6], "target": 24, "goal": 10})


def test_a_row_keeps_its_rules_unless_the_reward_has_some():
    call = {"completions": ["4*6"] * 2, "nums": [[4, 6, 9]] * 2, "rules": ["countdown", "krypto"]}
    assert (reward(**call), Reward("standard")(**call)) == ([1, 0], [0, 0])


def test_rewards_that_differ_have_names_that_differ():
    options = [{}, {"strict": True}, {"claims": False}, {"faces": "ten"}, {"task": "a"}]
    options += [{name: value} for name in ("format_credit", "step_credit") for value in (0.1, 0.2)]
    options += [{"target": target} for target in (0, 24, "1/2")]
    options += [{name: value} for name in ("column", "target_column") for value in ("a b", "a_b")]
    options += [{"rules": r} for r in ("standard", "krypto", Rules(whole=True), Rules("+*"))]
    names = {Reward(**chosen).__name__ for chosen in options}
    assert len(names) == len(options) and all(re.fullmatch(r"[\w.-]+", name) for name in names)
    assert reward.__name__ == "make24_reward"


@pytest.mark.parametrize("empty", [None, [], "", float("nan")])
def test_rows_of_another_task_get_none(empty):
    call = {"completions": ["Paris", "4+6", "4*6"], "target": ["Paris", 10, 10]}
    assert reward(**call, numbers=[empty, [4, 6], [4, 6]]) == [None, 1, 0]
    assert reward(**call, numbers=[empty] * 3) == [None] * 3


def test_another_task_among_nested_or_labelled_rows():
    two = {"completions": ["4*6"] * 2}
    assert reward(**two, problem=[None, {"nums": [4, 6]}]) == [None, 1]
    assert reward(**two, problem=[None, None]) == [None, None]
    assert Reward(column="q")(**two, q=[None, "4 6"]) == [None, 1]
    assert Reward(task="24")(**two, nums=[[4, 6]] * 2, task=["sort", "24"]) == [None, 1]
    with pytest.raises(ValueError, match="no column task"):
        Reward(task="24")(**two, nums=[[4, 6]] * 2)


@pytest.mark.parametrize("columns", [{"answer": ["7"]}, {"q": ["4 6"], "note": [None]}])
def test_a_data_set_with_no_column_of_hands_is_still_refused(columns):
    with pytest.raises(ValueError, match="needs the puzzle's"):
        reward(completions=["4*6"], **columns)


def test_claims_can_be_turned_off():
    call = {"completions": ["<answer>no solution</answer>"] * 2, "nums": [[1, 1], [4, 6]]}
    assert Reward(format_credit=0.1)(**call) == [1, 0.1]
    assert Reward(format_credit=0.1, claims=False)(**call) == [0, 0]


@pytest.mark.parametrize("credits", [(0.5, 0.5), (0, 1), (0, -0.1), (0, float("nan"))])
def test_credit_never_adds_up_to_a_right_answer(credits):
    with pytest.raises(ValueError, match="together less than 1"):
        Reward(format_credit=credits[0], step_credit=credits[1])


@pytest.mark.parametrize("option", ["claims", "strict", "format_credit", "step_credit"])
def test_an_option_given_as_text_is_refused(option):
    with pytest.raises(ValueError, match=option):
        Reward(**{option: "false"})


def test_verl_gets_accuracy_apart_from_credit():
    replies, truths = [RIGHT, RIGHT_FOR_21], [{"nums": HAND}] * 2
    wanted = [{"score": 1, "acc": 1}, {"score": 0.1, "acc": 0}]
    singly = [compute_score_and_accuracy("", r, truths[0], format_credit=0.1) for r in replies]
    batch = {"data_sources": np.array(["a", "a"]), "extra_infos": np.array([{}, {}])}
    at_once = compute_score_batch(
        **batch, solution_strs=replies, ground_truths=truths, format_credit=0.1
    )
    assert singly == at_once == wanted
    assert type(compute_score("", RIGHT_FOR_21, truths[0], step_credit=0.5)) is float
