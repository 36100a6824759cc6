import json


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_line_for_each_target_and_the_first_gap(run):
    done = run("reach", 2, 5, "--targets", "7-10")
    assert done.stdout.splitlines() == [
        " 7 = 5+2",
        " 8   no solution",
        " 9   no solution",
        "10 = 2*5",
        "",
        "2 of 4 targets reached.",
        "The first gap is 8.",
    ]
    assert done.returncode == 0


def test_json(run):
    done = run("reach", "-2", 5, "--json")
    assert [record["target"] for record in records(done)] == list(range(101))
    assert records(done)[6:8] == [
        {"target": 6, "solution": None},
        {"target": 7, "solution": "5-(-2)"},
    ]
    assert "The first gap is 0." in done.stderr


def test_every_whole_number(run):
    assert records(run("reach", 1, 2, 3, "--count", "--json")) == [
        {"count": 10, "largest": 9, "first_gap": 10}
    ]
    done = run("reach", 2, 5, "--targets", "all", "--json")
    assert [record["target"] for record in records(done)] == [3, 7, 10]
    assert "3 whole numbers, up to 10" in done.stderr
    assert run("reach", 2, 5, "--count", "--targets", "1-9").returncode == 2


def test_a_timeout_leaves_targets_undecided(run):
    hand = "2 3 5 7 11 13 17 19"
    done = run("reach", hand, "--targets", "9999900-9999999", "--timeout", 0.01, "--json")
    assert records(done)[-1] == {"target": 9999999, "solution": None, "undecided": True}
    assert (done.returncode, "Undecided, and so" in done.stderr) == (3, True)


def test_in_chinese(run):
    assert "第一个算不出的是 0。" in run("reach", 2, 5, "--language", "zh").stdout
