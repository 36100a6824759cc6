import json

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as client:
        yield client


def post(client, path, **body):
    reply = client.post(f"/api/{path}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_solve_and_check(client):
    result = post(client, "solve", numbers="3 3 8 8")
    assert (result["solutions"], result["difficulty"]["level"]) == (["8/(3-8/3)"], "expert")
    assert post(client, "solve", numbers=[1, 1, 2, 5])["hint"] == "solvable with --rules advanced"
    assert post(client, "solve", numbers=[1, 2, 3, 4, 5, 6], limit=3)["more"]
    assert post(client, "check", numbers=["K", 11], answer="k+j")["correct"]
    assert post(client, "grade", numbers=[4, 6], response="So:\nAnswer: 4*6")["correct"]
    assert post(client, "solve", numbers=[4, 5], closest=True)["closest"]["text"] == "4*5"


def test_a_bot_can_play_a_round(client):
    view = post(client, "deal", seed=1, faces="ten", level="easy")
    assert not view["solutions"]
    for line in post(client, "solve", **view["puzzle"])["drawn"][0]["rounds"]:
        view = post(
            client,
            "round",
            puzzle=view["puzzle"],
            progress=view["progress"],
            action="move",
            move=line["text"],
        )
    assert (view["reply"], view["points"]) == ("won", 10)
    assert any(way["found"] for way in view["solutions"])
    assert post(client, "daily", day="2027-01-01") == post(client, "daily", day="2027-01-01")


def test_study_and_worksheet(client):
    assert post(client, "study", unique=True)["failing"] == ["1 6 7 8", "3 4 6 7"]
    assert client.post("/api/worksheet", json={"count": 3}).content.startswith(b"%PDF")


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("solve", {"numbers": "1 " * 9}, 422, "at most 8 numbers"),
        ("solve", {"numbers": [10**12, 1]}, 422, "12 digits"),
        ("solve", {"numbers": "1 2", "target": "1e999999999"}, 422, "digits"),
        ("solve", {"numbers": "1 2", "target": float("nan")}, 422, "not a number"),
        ("solve", {"numbers": "\ud800"}, 422, "numbers"),
        ("solve", {"numbers": "1 2", "\ud800": 1}, 422, ""),
        ("solve", {"numbers": "1" * 40_000}, 413, "32,768 bytes"),
        ("check", {"numbers": "1 2", "answer": "(" * 2000}, 422, "1000 characters"),
        (
            "round",
            {"puzzle": {"numbers": "1 2"}, "progress": {"moves": [[0, "+", 7]]}},
            422,
            "moves",
        ),
        ("deal", {"target": 10**9}, 422, "no solvable puzzle"),
        ("study", {"targets": "0-100000000000000"}, 422, "limit is 5,000"),
        ("study", {"cards": "1-99"}, 422, "200,000 hands"),
        ("worksheet", {"versions": 999}, 422, "versions"),
    ],
    ids=range(13),
)
def test_refusals_name_the_limit(client, path, body, status, cause):
    reply = client.post(
        f"/api/{path}", content=json.dumps(body), headers={"content-type": "application/json"}
    )
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


def test_a_body_with_no_length_is_limited_too(client):
    assert client.post("/api/solve", content=iter([b" " * 20_000] * 2)).status_code == 413


words = st.sampled_from(["+", "-", "/", "^", "^^", "", "3-3", "none", "3/3=1;", "K", "1/2", "\0"])
moves = words | st.tuples(st.integers(-1, 4), words, st.integers(-1, 4))


@given(
    st.lists(st.integers(-2, 9) | words, max_size=4),
    st.sampled_from(["standard", "advanced", "countdown"]),
    st.lists(
        st.tuples(
            st.sampled_from(["move", "move", "undo", "hint", "claim", "skip", "again"]), moves
        ),
        max_size=6,
    ),
)
def test_no_play_gives_a_server_error(client, numbers, rules, actions):
    body = {"puzzle": {"numbers": numbers, "rules": rules, "target": 3}}
    for action, move in actions:
        reply = client.post("/api/round", json=body | {"action": action, "move": move})
        assert reply.status_code in (200, 422)
        if reply.is_success:
            body["progress"] = reply.json()["progress"]


def test_the_page_and_the_description(client):
    assert "default-src 'none'" in client.get("/").headers["content-security-policy"]
    assert client.get("/main.js").headers["content-type"].startswith("text/javascript")
    assert len(client.get("/openapi.json").json()["paths"]) == 8


def test_a_port_in_use(run, server):
    done = run("serve", "--port", server.rsplit(":", 1)[1], "--no-browser")
    assert (done.returncode, "is in use" in done.stderr) == (2, True)
