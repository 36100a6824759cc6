import httpx


def reach(server, **request):
    return httpx.post(f"{server}/api/reach", json=request, timeout=60)


def test_each_target_has_its_solution_or_none(server):
    reply = reach(server, numbers="3 3 8 8", targets="23-26").json()
    solutions = [cell["solution"] and cell["solution"]["text"] for cell in reply["targets"]]
    assert [cell["target"] for cell in reply["targets"]] == [23, 24, 25, 26]
    assert (solutions[1], solutions[3], reply["first_gap"]) == ("8/(3-8/3)", None, 26)
    assert reach(server, numbers="3 3 8 8", targets="24", whole=True).json()["reached"] == 0


def test_all_counts_every_whole_number(server):
    reply = reach(server, numbers=[2, 5], targets="all").json()
    assert (reply["targets"], reply["reached"], reply["first_gap"]) == ([], 3, 1)


def test_too_many_targets_are_sent_to_the_command(server):
    reply = reach(server, numbers="1 2 3 4", targets="0-5000")
    assert reply.status_code == 422
    assert "make24 reach 1 2 3 4 --targets 0-5000" in reply.json()["detail"]
