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
    assert (done.returncode, "not both" in done.stderr) == (2, True)
