"""Files of responses."""

import csv
import json

import pytest

from make24 import check

HAND, RIGHT, WRONG = [2, 4, 6, 9], "(9-6)*4*2", "9+6+4+2"
ROWS = [
    {"nums": HAND, "target": 24, "completion": f'Let me see,\n"this":\n{RIGHT}', "score": 1},
    {"nums": HAND[::-1], "target": 24, "completion": "4*6", "score": 1.0},
    {"nums": HAND, "target": 24, "completion": "", "score": 0},
    {"nums": [1, 2], "target": 3, "completion": "1+2", "score": 0.05},
]


@pytest.mark.parametrize("kind", ["jsonl", "csv"])
def test_grading_a_file(run, tmp_path, kind):
    with (tmp_path / "log").open("w", newline="") as file:
        if kind == "csv":
            writer = csv.DictWriter(file, list(ROWS[0]))
            writer.writeheader()
            writer.writerows(ROWS)
        else:
            file.writelines(json.dumps(row) + "\n" for row in ROWS)
    done = run("grade", "log")
    assert done.returncode == 0
    for words in (
        "50.0%  (2 of 4 rows)",
        "pass@1     66.7%",
        "pass@2     66.7%",
        "pass@3    100.0%",
        "2 of 4 rows disagree",
    ):
        assert words in done.stdout
    assert f"line {2 if kind == 'jsonl' else 5}: logged 1.0" in done.stdout
    verdicts = [json.loads(line) for line in run("grade", "log", "--json").stdout.splitlines()]
    assert [row["reason"] for row in verdicts] == [
        "correct",
        "wrong_numbers",
        "no_answer",
        "correct",
    ]


def test_a_response_that_looks_like_a_comment_is_graded(run):
    assert (
        "(1 of 1 rows)" in run("grade", "-", stdin='response,numbers\n"# Answer\n4*6",4 6\n').stdout
    )


def test_other_column_names(run):
    row = json.dumps({"q": "1 2", "want": 3, "text": "1+2"})
    assert "--response-column" in run("grade", "-", "--column", "q", stdin=row).stderr
    named = ["--column", "q", "--target-column", "want", "--response-column", "text"]
    assert "100.0%" in run("grade", "-", *named, stdin=row).stdout


def test_puzzle_sets(run, tmp_path):
    options = ["--cards", "1-6", "--size", "3-4", "--target", "10-12", "--seed", 1]
    run("deal", "--count", 40, *options, "-o", "bench.csv")
    run(
        "deal",
        "--count",
        100,
        *options,
        "--split",
        0.2,
        "--exclude",
        "bench.csv",
        "-o",
        "set.jsonl",
    )
    sets = [
        [json.loads(line) for line in text.splitlines()]
        for text in (
            (tmp_path / "set.train.jsonl").read_text(),
            (tmp_path / "set.test.jsonl").read_text(),
            run("solve", "--file", "bench.csv", "--json").stdout,
        )
    ]
    assert list(map(len, sets)) == [80, 20, 40]
    assert len({(*sorted(row["numbers"]), row["target"]) for rows in sets for row in rows}) == 140
    for row in sets[0]:
        assert check(row["solution"], row["numbers"], row["target"])
        assert check("\n".join(row["rounds"]), row["numbers"], row["target"])


def said(text):
    return {"role": "assistant", "content": text}


ASKED = {"role": "user", "content": f"Make 24, as in {RIGHT}"}


def verdicts(folder, content, *options):
    done = folder.run("grade", folder.write(content), "--json", *options)
    assert done.exit_code == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("fields", "correct"),
    [
        ({"answer": RIGHT}, [True]),
        ({"answer": RIGHT, "prediction": WRONG}, [False]),
        ({"answer": RIGHT, "model_answer": WRONG}, [False]),
        ({"answer": RIGHT, "output": WRONG}, None),
        ({"output": RIGHT, "predict": WRONG}, None),
        ({"answer": RIGHT, "small_model": WRONG}, None),
        ({"response": RIGHT, "completion": WRONG}, None),
        ({"solution": RIGHT, "expected_output": RIGHT}, None),
        ({"gold_response": RIGHT, "llm_response": WRONG, "completion_tokens": 9}, [False]),
        ({"samples": "5", "response": WRONG}, [False]),
        ({"answer": RIGHT, "date": "3-8-2024"}, [True]),
        ({"response": None, "answer": RIGHT}, [False]),
        ({"samples": [RIGHT, WRONG]}, [True, False]),
        ({"samples": json.dumps([RIGHT, WRONG])}, [True, False]),
        ({"samples": str([RIGHT, WRONG])}, [True, False]),
        ({"messages": [ASKED, said(WRONG), ASKED, said(RIGHT)]}, [True]),
        ({"messages": [ASKED], "completion": [said(WRONG)]}, [False]),
        ({"completions": [[ASKED, said(RIGHT)], [said(WRONG)]]}, [True, False]),
        ({"response": [{"type": "text", "text": t} for t in ("So:\n", RIGHT)]}, [True]),
        ({"outputs": [{"text": RIGHT}, {"text": WRONG}]}, [True, False]),
        ({"choices": [{"index": 0, "message": said(t)} for t in (RIGHT, WRONG)]}, [True, False]),
        ({"response": {"body": {"choices": [{"message": said(RIGHT)}]}}}, [True]),
        ({"resps": [[WRONG, RIGHT]], "filtered_resps": [RIGHT], "target": RIGHT}, [False, True]),
    ],
)
def test_which_responses_are_graded(folder, fields, correct):
    row = {"nums": HAND} | fields
    if correct is None:
        assert "--response-column" in folder.refusal("grade", folder.write(row))
    else:
        assert [verdict["correct"] for verdict in verdicts(folder, row)] == correct


def test_a_row_without_its_response_is_not_graded_on_the_reference(folder):
    gold = {"nums": HAND, "answer": RIGHT}
    done = folder.run("grade", folder.write([gold | {"response": WRONG}, gold]))
    assert "(0 of 1 rows)" in done.stdout
    assert (done.exit_code, "row 2: it has no 'response'" in done.stderr) == (2, True)


def test_a_log_with_samples_as_objects(folder):
    samples = [
        {"model_answer": text, "full_model_response": f"<answer>{text}</answer>", "score": 1.0}
        for text in ("4+6", "4*6")
    ]
    result = {
        "expected_answer": "6+4",
        "best_model_answer": "4+6",
        "best_full_model_response": "4+6",
        "best_score": 1.0,
        "completions": samples,
        "metadata": {"numbers": [4, 6], "target": 10, "expression": "6+4"},
    }
    log = {"config": {"min_target": 5, "max_numbers": 4}, "results": [result]}
    for options in ([], ["--response-column", "completions[].full_model_response"]):
        found = verdicts(folder, log, *options)
        assert [(v["sample"], v["correct"], v["disagrees"]) for v in found] == [
            (1, True, False),
            (2, False, True),
        ]


def test_a_log_whose_hands_are_only_in_its_steps(folder):
    row = {"idx": 900, "ys": [RIGHT, WRONG], "infos": [{"r": 0}, {"r": 0}]}
    assert "'idx', 'ys'" in folder.refusal("grade", folder.write([row]))
    row["steps"] = [{"x": "2 4 6 9"}, {"x": "2 4 6 9"}]
    found = verdicts(folder, [row], "--column", "steps.0.x", "--score-column", "infos.r")
    assert [verdict["disagrees"] for verdict in found] == [True, False]


@pytest.mark.parametrize("rows", [1, 2])
def test_a_list_inside_a_row_is_not_taken_for_the_rows(folder, rows):
    row = {"x": "4 5 6 10", "idx": 900, "ys": ["4*5+10-6"], "infos": [{"r": 1}]}
    content = f"{json.dumps(row)}\n" * rows
    assert "are 'x', 'idx', 'ys', 'infos', 'infos.r'. Choose with --column x" in folder.refusal(
        "grade", folder.write(content)
    )
    assert [v["correct"] for v in verdicts(folder, content, "--column", "x")] == [True] * rows


def test_verdicts_are_a_line_each_across_batches(folder):
    answers = [f'<answer>{n}, {{"line": 1}}</answer>' for n in range(450)]
    found = verdicts(folder, [{"nums": HAND, "response": answer} for answer in answers])
    assert [verdict["line"] for verdict in found] == list(range(1, 451))


def test_verdicts_before_a_fatal_row_are_printed(folder):
    name = folder.write("numbers,response\n" + "4 6,4*6\n" * 150 + '4 6,"4*6\n4 6,4*6\n')
    done = folder.run("grade", name, "--json")
    assert (done.stdout.count("\n"), done.exit_code) == (150, 2)


def test_scores(folder):
    def disagreements(**fields):
        return [v.get("disagrees") for v in verdicts(folder, {"nums": HAND} | fields)]

    assert disagreements(response=RIGHT, score=float("nan")) == [None]
    assert disagreements(response=RIGHT, score="NaN") == [None]
    assert disagreements(samples=[RIGHT, WRONG], rewards=[0, 0]) == [True, False]
    assert disagreements(samples=[RIGHT, WRONG], score=0.5) == [None, None]
    uneven = folder.write({"nums": HAND, "samples": [RIGHT, WRONG], "scores": [1]})
    assert "its scores 1" in folder.run("grade", uneven).stderr


@pytest.mark.parametrize("last", ["4 6,4*6", '4 6,"4*6"\n4 6,4*6'])
def test_an_open_quote_gives_no_figure(folder, last):
    name = folder.write(f'numbers,response\n4 6,"4*6\n3 8,3*8\n{last}\n')
    assert "the quote on line 2" in folder.refusal("grade", name)


def test_a_long_cell(folder):
    assert verdicts(folder, f'numbers,response\n4 6,"{"hm " * 100_000}\n4*6"')[0]["correct"]


def test_of_two_scores_the_logged_one_is_compared(run):
    row = {"nums": [4, 6], "response": "4+6", "correct": False, "logged_score": 1}
    done = run("grade", "-", stdin=json.dumps(row))
    assert (done.returncode, "1 of 1 rows disagree" in done.stdout) == (0, True)
    assert "scores: 'logged_score'" in done.stderr


def test_notes_with_a_little_arithmetic_are_no_responses(run):
    notes = ["right", "fine", "good", "as 4*6 is", "yes"]
    rows = [json.dumps({"nums": [4, 6], "answer": "4*6", "why": note}) for note in notes]
    assert "(5 of 5 rows)" in run("grade", "-", stdin="\n".join(rows)).stdout


def test_a_row_keeps_the_rules_that_it_names(run):
    table = "numbers,Rules,response\n5 2 1,advanced,5^2-1\n4 6 9,Countdown,4*6\n4 6 9,,4*6\n"
    assert "(2 of 3 rows)" in run("grade", "-", stdin=table).stdout
    done = run("grade", "-", "--rules", "standard", stdin=table)
    assert ("(0 of 3 rows)" in done.stdout, "rules of their own" in done.stderr) == (True, True)
    assert run("solve", "--file", "-", stdin=table).stdout.startswith("5 2 1\t5^2-1\n4 6 9\t4*6\n")
