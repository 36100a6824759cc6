"""What deal writes for a trainer: its prompts, its columns, and the rules that its rows carry."""

import json
from io import BytesIO
from itertools import product

import pytest
from arro3.io import read_parquet

import make24
from make24 import Puzzle, Rules
from make24.cli.deal import deal
from make24.files.parquet import parquet_table
from make24.files.rule_names import named_rules, rules_name
from make24.game.prompts import Template
from make24.grading.rewards import compute_score, reward
from make24.model.operators import OPERATORS
from make24.model.rules import PRESETS

DEALS = [
    "--unsolvable 0.5 --size 2-3",
    "--cards 1/2,2,3,-4 --target 1/2,6",
    f"--cards 1,2,3,{2**63} --size 2 --target 1-6",
    "--faces ten --cards 9-10 --size 2 --target 0-100",
    "--ops +* --rules countdown --size 2 --target 10-12",
    "--ops +*! --ordered --subset --size 3",
    "--ops +,sqrt,neg,join,point --size 2 --target 5",
]
FLAGS = ("whole", "positive", "use_all", "ordered")


def dealt(folder, options, name="set.jsonl"):
    done = folder.run("deal", "-n", 4, "--seed", 1, *options, "-o", name)
    assert done.exit_code == 0, done.stderr
    content = (folder.path / name).read_bytes()
    if name.endswith(".parquet"):
        return [row.fields for row in parquet_table(BytesIO(content)).rows]
    return list(map(json.loads, content.splitlines()))


def as_columns(rows):
    return {name: [row[name] for row in rows] for name in rows[0] if name != "prompt"}


@pytest.mark.parametrize("options", [options.split() for options in DEALS], ids=DEALS)
def test_every_layout_holds_the_same_rows_and_rewards_their_solutions(folder, options):
    rows = dealt(folder, [*options, "--prompt"])
    assert dealt(folder, [*options, "--prompt"], "set.parquet") == rows
    assert len({type(card) for row in rows for card in row["numbers"]}) == 1
    assert len({type(row["target"]) for row in rows}) == 1
    answers = [row["solution"] or "no solution" for row in rows]
    assert reward(completions=answers, **as_columns(rows)) == [1] * 4
    verl = dealt(folder, [*options, "--format", "verl"], "verl.parquet")
    assert [row["prompt"] for row in verl] == [row["prompt"] for row in rows]
    assert reward(completions=answers, **as_columns(verl)) == [1] * 4
    for row, answer in zip(verl, answers, strict=True):
        assert (
            compute_score("", answer, row["reward_model"]["ground_truth"], row["extra_info"]) == 1
        )
    assert folder.puzzles("verl.parquet") == folder.puzzles("set.jsonl")
    for layout in (rows, verl):
        replies = [row | {"response": answer} for row, answer in zip(layout, answers, strict=True)]
        assert "(4 of 4 rows)" in folder.run("grade", folder.write(replies)).stdout


@pytest.mark.heavy
def test_types_do_not_depend_on_what_was_dealt(folder):
    schemas = []
    for options in (["--unsolvable", 1], ["--size", 6], ["-n", 0]):
        dealt(folder, [*options, "--prompt"], "set.parquet")
        schemas.append(read_parquet(folder.path / "set.parquet").schema)
    assert schemas[0] == schemas[1] == schemas[2]


def test_rows_are_judged_by_their_own_rules_and_faces(folder):
    row = {"numbers": [1, 5, 5, 5], "rules": "custom: + - * / whole", "response": "(5-1/5)*5"}
    assert "illegal_step" in folder.run("grade", folder.write([row])).stdout
    assert compute_score("", row.pop("response"), row) == 0
    row = {"numbers": [10, 10, 4], "cards": ["K", "Q", "4"], "faces": "ten", "response": "K+Q+4"}
    assert "(1 of 1 rows)" in folder.run("grade", folder.write([row])).stdout
    assert compute_score("", row.pop("response"), row) == 1
    with pytest.raises(ValueError, match="wholly"):
        compute_score("", "4*6", {"numbers": [4, 6], "rules": "custom: + wholly"})


def test_any_rules_have_a_name_and_a_prompt_of_their_own():
    varied = {Rules(**dict(zip(FLAGS, on, strict=True))) for on in product((0, 1), repeat=4)}
    varied |= {Rules(["+", op]) for op in OPERATORS}
    games = {*PRESETS.values(), PRESETS["countdown"].but("+*")}
    assert all(named_rules(rules_name(rules)) == rules for rules in varied | games)
    prompts = {Template().chat(Puzzle((4, 6), 24, rules))[0]["content"] for rules in varied}
    assert len(prompts) == len(varied)


@pytest.mark.heavy
def test_rows_have_what_a_curriculum_needs(folder):
    for row in dealt(folder, ["--size", "3-4", "--unsolvable", 0.25]):
        distinct = list(make24.solutions(row["numbers"]))
        assert (row["size"], row["solution_count"]) == (len(row["numbers"]), len(distinct))


def test_a_prompt_does_not_give_a_decoy_away(folder):
    rows = dealt(folder, ["--prompt", "--unsolvable", 1]) + dealt(folder, ["--prompt"])
    prompts = [row["prompt"][0]["content"] for row in rows]
    hands = [", ".join(map(str, row["numbers"])) for row in rows]
    assert len({prompt.replace(hand, "") for prompt, hand in zip(prompts, hands, strict=True)}) == 1
    assert reward(completions=prompts, **as_columns(rows)) == [0] * 8  # nor does echoing it pay


def test_a_template_is_text_a_file_or_a_chat(folder):
    template, only = r"Make {target} of {size}: {numbers}. \boxed{{}}", ["-n", 1, "--cards", 6]
    asked = {"role": "user", "content": r"Make 24 of 4: 6, 6, 6, 6. \boxed{}"}
    for given in (template, folder.write(f"\ufeff{template}\r\n")):
        assert dealt(folder, [*only, "--prompt", given])[0]["prompt"] == [asked]
    system = {"role": "system", "content": "Be brief."}
    chat = json.dumps([system, {"role": "user", "content": template}])
    assert dealt(folder, [*only, "--prompt", chat])[0]["prompt"] == [system, asked]


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{numbers} {solution}", "'{solution}', but the placeholders are {numbers}"),
        ("{numbers.__class__}", "'{numbers.__class__}'"),
        ("{numbers:>99999999999}", "'{numbers:>99999999999}'"),
        (r"{numbers} \boxed{}", "write a brace twice"),
        ("{numbers", "no partner"),
        ("Make {target}", "needs {numbers}"),
        ("Make 24 of {numbers}", "needs {target}"),
        ("prompt.txt", "cannot be read as a file"),
        ("Solve it. " * 99, "has no {numbers}"),
        ('[{"role": "user"}]', "needs a role and a content"),
        ('[{"role": ', "JSON list"),
    ],
)
def test_a_faulty_template_is_refused(folder, template, cause):
    assert cause in folder.refusal("deal", "--target", 10, "--prompt", template, "-o", "a.jsonl")
    assert not list(folder.path.iterdir())


def test_neither_set_is_replaced_unless_both_can_be(folder):
    folder.write("old", "a.train.parquet")
    (folder.path / "a.test.parquet").mkdir()
    with pytest.raises(OSError, match="cannot write"):
        deal.main(["-n", "4", "--split", "0.5", "-o", "a.parquet"], standalone_mode=False)
    assert (folder.path / "a.train.parquet").read_text() == "old"
    assert len(list(folder.path.iterdir())) == 2
