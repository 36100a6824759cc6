import csv
import json

import pytest


def test_the_commands(run, tmp_path):
    assert "It ranks 7th" in run("study").stdout
    assert (
        run("study", "--targets", "24", "--format", "csv").stdout
        == "target,solvable,hands\n24,404,495\n"
    )
    assert run("study", "--unique", "--unsolvable", "24").stdout == "1 6 7 8\n3 4 6 7\n"
    assert (
        "| 18 | 120 | 405 |" in run("study", "--better-than", "24", "--format", "markdown").stdout
    )
    assert run("study", "--cards", "-2-2,5", "--targets", "-1", "--json").stdout.startswith(
        '{"target": -1'
    )


def test_the_report_stands_alone(run, tmp_path):
    assert run("study", "--report", "r.html").returncode == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert page.count('<img src="data:image/svg+xml') == 3
    assert "3024" in page
    assert "://" not in page


def test_a_named_target_is_studied_too(run):
    done = run("study", "--targets", "1-3", "--better-than", "24", "--format", "csv")
    assert done.stdout.splitlines()[-1] == "24,124,404"


def test_the_report_studies_the_usual_target_too(run, tmp_path):
    run("study", "--size", "3", "--targets", "1-3", "--report", "r.html")
    assert "24 is made by" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_one_question_at_a_time(run):
    done = run("study", "--unsolvable", "24", "--better-than", "24")
    assert (done.returncode, "one question" in done.stderr) == (2, True)


def rows(done):
    return list(csv.DictReader(done.stdout.splitlines()))


@pytest.mark.heavy
def test_hands_with_one_solution_and_hands_that_need_fractions(run):
    one = run("study", "--cards", "1-13", "--solutions", 1, "--format", "csv")
    assert (len(rows(one)), one.stderr.splitlines()[-1]) == (515, "515 of 1,820 hands")
    fractions = run("study", "--cards", "1-13", "--skill", "fractions", "--json").stdout
    assert len(fractions.splitlines()) == 16
    row = {"numbers": [3, 3, 8, 8], "target": 24, "solutions": 1}
    assert json.dumps(row | {"level": "expert", "skill": "fractions"}) in fractions


def test_the_longest_run_is_project_euler_93(run):
    done = run("study", "--unique", "--targets", "1-100", "--sort", "first-gap", "--format", "csv")
    assert rows(done)[0] == {"numbers": "1 2 5 8", "reached": "69", "first_gap": "52"}


def test_the_rows_of_a_deck_say_how_often_each_is_dealt(run):
    deck = ("--cards", "3,8,8,8", "--size", 2, "--deck", "--target", 24)
    assert run("study", *deck, "--hands", "--format", "csv").stdout.splitlines() == [
        "numbers,target,solutions,level,skill,deals",
        "3 8,24,1,easy,multiply,3",
        "8 8,24,0,,,3",
    ]


@pytest.mark.parametrize(
    "words",
    [
        "--solutions 1 --targets 1-9",
        "--sort reached --target 24",
        "--hands --unsolvable 24",
        "--axis log",
        "--mark 10",
        "--mark 10 --better-than 12 --plot a.svg",
    ],
)
def test_an_option_that_would_do_nothing_is_refused(run, words):
    done = run("study", *words.split())
    assert (done.returncode, words.split()[0] in done.stderr) == (2, True)


@pytest.mark.parametrize("words", ["--mark 10", "--unsolvable 10", "--target 10"])
def test_a_chart_marks_the_target_that_is_asked_about(run, tmp_path, words):
    run("study", *words.split(), "--plot", "a.svg")
    chart = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert ("10: 447 hands" in chart, "24: 404" in chart) == (True, False)


@pytest.mark.parametrize("axis", [[], ["--axis", "log"]])
def test_a_log_axis_is_a_choice(run, tmp_path, axis):
    run("study", "--size", 3, "--targets", "0-700", "--plot", "a.svg", *axis)
    assert ("log scale" in (tmp_path / "a.svg").read_text(encoding="utf-8")) == bool(axis)


def test_a_pool_too_small_for_different_cards(run, tmp_path):
    assert run("study", "--cards", "1-3", "--report", "r.html").returncode == 0
    assert "too few cards" in (tmp_path / "r.html").read_text(encoding="utf-8")
    done = run(
        "study", "--cards", "1-2", "--targets", "all", "--better-than", 24, "--format", "csv"
    )
    assert (rows(done)[-2], rows(done)[-1]) == (
        {"target": "16", "may_repeat": "1"},
        {"target": "24", "may_repeat": "0"},
    )
