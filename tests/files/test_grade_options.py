"""grade --by, --steps, --pattern, and the columns that --json keeps."""

import json
import re
import signal

import pytest

from make24.grading import patterns, tally


def log(folder, *rows):
    rows = ({"nums": [4, 6], "response": "4*6"} | row for row in rows)
    return folder.write("".join(f"{json.dumps(row)}\n" for row in rows))


def groups(done):
    """Each heading, with the counts of its accuracy."""
    assert done.exit_code == 0, done.stderr
    return re.findall(r"^== (.*)\naccuracy.*\((\d+ of \d+)", done.stdout, re.M)


def records(done):
    def refuse(constant):
        raise AssertionError(constant)

    return [json.loads(line, parse_constant=refuse) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("kept", [2, 1000])
def test_each_group_has_its_own_pass_at_k(folder, monkeypatch, kept):
    monkeypatch.setattr(tally, "_KEPT_IN_MEMORY", kept)
    wrong = {"response": "4+6"}
    name = log(folder, *[{"model": "b"}, {"model": "a"} | wrong] * 2, {"model": "b"} | wrong)
    done = folder.run("grade", name, "--by", "model")
    assert groups(done) == [
        ("model = a", "0 of 2"),
        ("model = b", "2 of 3"),
        ("all groups", "2 of 5"),
    ]
    assert re.findall(r"pass@(\d) +(\S+)", done.stdout) == [
        *[("1", "0.0%"), ("2", "0.0%")],
        *[("1", "66.7%"), ("2", "100.0%"), ("3", "100.0%")],
    ]
    assert "--by" not in done.stderr and "--by model" in folder.run("grade", name).stderr


@pytest.mark.parametrize("by", [["--by", "Step", "--by", "run.t"], ["--by", "Step,run.t"]])
def test_several_groups_in_order_with_missing_values(folder, by):
    rows = [{"step": 10, "run": {"t": 1}}, {"step": None}, {"step": 2, "run": {"t": 0.5}}]
    name = log(folder, *rows, {"step": "10", "run": {"t": 1.0}}, {"step": " "}, {})
    assert groups(folder.run("grade", name, *by))[:-1] == [
        ("Step = 2, run.t = 0.5", "1 of 1"),
        ("Step = 10, run.t = 1", "2 of 2"),
        ("Step = (missing), run.t = (missing)", "3 of 3"),
    ]


def test_a_group_may_be_a_trait_of_the_puzzle(folder):
    name = log(folder, *({"nums": hand} for hand in ("3 3 8 8", "6 6 6 6", "1 1 1")))
    for trait, values in {
        "level": ["medium", "expert", "unsolvable"],
        "skill": ["add", "fractions", "unsolvable"],
        "size": [3, 4],
    }.items():
        found = groups(folder.run("grade", name, "--by", trait))[:-1]
        assert [heading for heading, _ in found] == [f"{trait} = {value}" for value in values]


def test_a_column_comes_before_the_trait_of_its_name(folder):
    name = log(folder, {"size": "7B"})
    done = folder.run("grade", name, "--by", "size", "--by", "puzzle.size")
    assert groups(done)[0][0] == "size = 7B, puzzle.size = 2" and "puzzle.size" in done.stderr


def test_a_column_may_come_late_but_must_come(folder):
    name = log(folder, *[{}] * 150, {"model": "a"})
    assert groups(folder.run("grade", name, "--by", "model"))[0] == ("model = a", "1 of 1")
    assert "no column 'modle'" in folder.refusal("grade", name, "--by", "modle")
    assert "no column 'm'" in folder.refusal("grade", log(folder, {}), "--by", "m", "--json")


def test_samples_of_one_row_keep_their_own_fields(folder):
    samples = [{"text": "4*6", "model": "a"}, {"text": "4+6", "model": "b"}]
    name = folder.write([{"nums": [4, 6], "samples": samples}])
    options = ["grade", name, "--response-column", "samples.text"]
    assert groups(folder.run(*options, "--by", "samples.model"))[:2] == [
        ("samples.model = a", "1 of 1"),
        ("samples.model = b", "0 of 1"),
    ]
    kept = [record["samples"] for record in records(folder.run(*options, "--json"))]
    assert kept == [{"model": "a"}, {"model": "b"}]


def test_json_keeps_other_columns_beside_the_verdict(folder):
    others = {"id": 7, "t": 0.7, "trace": [{"line": 1}, {"line": 2}], "row_reason": "mine"}
    clashing = {"correct": False, "reason": "length", "line": "x", "loss": float("nan")}
    first, second = records(folder.run("grade", log(folder, others | clashing, {}), "--json"))
    assert first.items() >= others.items()
    assert (first["correct"], first["reason"], first["line"]) == (True, "correct", 1)
    assert first.keys() - second.keys() - others.keys() == {
        *("row_correct", "row_row_reason", "row_line", "loss", "disagrees")
    }
    assert (first["row_correct"], first["row_row_reason"], first["loss"]) == (False, "length", None)


def test_steps_are_listed_and_summed_up(folder):
    replies = ["8+5=13", "4*5=20\n20*8=160", "4*5=20\n20+8=29", "4*5=20", "Hm.", "4*5+8-4"]
    name = log(folder, *({"nums": [4, 4, 5, 8], "response": reply} for reply in replies))
    assert records(folder.run("grade", name, "--steps", "--json"))[1]["steps"] == [
        {"text": "4*5 = 20", "label": "good"},
        {"text": "20*8 = 160", "label": "dead_end"},
    ]
    summed = folder.run("grade", name, "--steps").stdout.split("go wrong:\n")[1]
    assert [" ".join(line.split()) for line in summed.splitlines()] == [
        *("step 1: dead_end 1", "step 2: dead_end 1", "step 2: wrong_round 1"),
        *("no steps shown 1", "after good steps 1"),
    ]


@pytest.mark.parametrize(
    ("pattern", "reply", "reason"),
    [
        (r"^RESULT (.*)$", "RESULT 4+6\nRESULT 4*6\nBut 4+6 is nice", "correct"),
        (r"\[\[(.*?)\]\]", "[[4*6]] then [[4+6]] and [[ ]]", "wrong_value"),
        (r"\[\[(.*?)\]\]", "<answer>4*6</answer>", "no_answer"),
        (r"\[\[(.*?)\]\]", "<think>[[4*6]]</think> Hm.", "no_answer"),
        (r"\[\[(.*?)\]\]", "[[4*6]] <think>[[4+6]]", "correct"),
        (r"</think>(.*)", "<think>4+6</think>4*6", "correct"),
        (r"<\|sol\|>(.*)<\|end\|>", "<|sol|>4*6<|end|>", "correct"),
        (r"(A|B)=(?P<answer>\S+)", "B=4*6", "correct"),
        (r"A=(\S+)|B=(\S+)", "B=4*6", "correct"),
        (r"\d\*\d", "half of 4*6", "correct"),
        (r"=> (.*)", "=> no solution", "solvable"),
    ],
)
def test_a_pattern_says_where_the_answer_is(folder, pattern, reply, reason):
    done = folder.run("grade", log(folder, {"response": reply}), "--pattern", pattern, "--json")
    assert records(done)[0]["reason"] == reason


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["("], "not a regular expression"),
        (["a{99999999999}"], "not a regular expression"),
        ([""], "empty"),
        ([r"(\d)\*(\d)"], "several groups"),
        (["x", "--strict"], "give one of them"),
    ],
)
def test_a_bad_pattern_is_refused(folder, options, cause):
    assert cause in folder.refusal("grade", log(folder, {}), "--pattern", *options)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer")
def test_a_pattern_that_never_ends_is_stopped(folder, monkeypatch):
    monkeypatch.setattr(patterns, "MATCH_SECONDS", 0.05)
    name = log(folder, {}, {"response": "a" * 80})
    assert "line 2: the pattern took over" in folder.refusal("grade", name, "--pattern", "(a+)+b")
