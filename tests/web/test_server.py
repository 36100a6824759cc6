import asyncio
import json
import math
import subprocess
import sys

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

import make24
from make24.game.board import unplayable
from make24.model.operators import SPELLINGS, UNARY
from make24.model.rules import PRESETS
from make24.web import shapes
from make24.web.app import create_app
from make24.web.routes import ROUTES


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as client:
        yield client


def send(client, path, body):
    """httpx itself would not write NaN or half an emoji."""
    headers = {"content-type": "application/json"}
    return client.post(f"/api/{path}", content=json.dumps(body), headers=headers)


def post(client, path, **body):
    reply = send(client, path, body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_solve_and_check(client):
    result = post(client, "solve", numbers="3 3 8 8")
    assert (result["solutions"], result["difficulty"]["level"]) == (["8/(3-8/3)"], "expert")
    assert (result["more"], result["hint"], result["looser"]) == (False, None, None)
    assert post(client, "solve", numbers=[1, 2, 3, 4, 5, 6], limit=3)["more"]
    assert post(client, "check", numbers=["K", 11], answer="k+j")["correct"]
    assert post(client, "grade", numbers=[4, 6], response="So:\nAnswer: 4*6")["correct"]
    assert post(client, "solve", numbers=[4, 5], closest=True)["closest"]["text"] == "4*5"


@pytest.mark.parametrize(
    ("puzzle", "looser", "hint"),
    [
        ({"numbers": "1 1 2 5"}, "advanced", "solvable under the advanced rules"),
        ({"numbers": "4 6", "ops": "+ -"}, "operations", "solvable with the operations + - * /"),
        ({"numbers": "3 3 8 8", "whole": True}, "fractions", "needs fractions"),
    ],
)
def test_looser_rules_come_as_a_code_and_name_no_flag(client, puzzle, looser, hint):
    result = post(client, "solve", **puzzle)
    assert (result["looser"], result["hint"]) == (looser, hint)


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
    ("rules", "hands", "targets"),
    [("countdown", 13_243, range(100, 1000)), ("krypto", 93_682, range(1, 26))],
)
@pytest.mark.heavy
def test_a_study_of_a_game_uses_its_pool_and_targets(client, rules, hands, targets):
    result = post(client, "study", rules=rules)
    assert (result["hands"], result["targets"]) == (hands, list(targets))


def test_a_study_takes_what_the_request_gives(client):
    result = post(client, "study", rules="countdown", size=2, targets="1-3", focus=200)
    assert result["targets"] == [1, 2, 3, 200]
    expected = make24.study(size=2, targets=result["targets"], rules="countdown")
    assert (result["hands"], result["counts"]) == (101, list(expected.counts.values()))
    assert post(client, "study", rules="krypto", cards="1-3", size=2)["hands"] == 6


def test_solve_says_why_it_has_no_closest_value(client):
    result = post(client, "solve", numbers=[1] * 8, target=1000, closest=True)
    assert (result["solvable"], result["closest"]) == (False, None)
    assert "up to 7 numbers" in result["undecided"]


def test_a_win_that_is_too_hard_to_rate(client):
    puzzle = {"numbers": "7 8 9 11 12 13", "target": 5765056, "rules": "advanced"}
    view = post(client, "round", puzzle=puzzle, action="move", move="7^8+9*11+12*13")
    assert (view["reply"], view["points"], view["more"]) == ("won", 50, True)
    assert post(client, "round", puzzle=puzzle, progress=view["progress"])["points"] == 50
    view = post(client, "round", puzzle=puzzle, progress=view["progress"], action="again")
    assert view["progress"]["outcome"] == "playing"
    assert "may be one" in post(client, "round", puzzle=puzzle, action="skip")["message"]


def test_a_progress_with_no_level_still_opens(client):
    progress = {"moves": ["4*6"], "outcome": "won", "found": ["4*6"], "stage": 0, "helps": 1}
    view = post(client, "round", puzzle={"numbers": [4, 6]}, progress=progress)
    assert (view["points"], view["more"], view["solutions"][0]["found"]) == (7, False, True)


def test_half_an_emoji_is_judged_like_any_other_text(client):
    assert post(client, "grade", numbers="4 6", response="\ud83d <answer>4*6</answer>")["correct"]
    assert not post(client, "grade", numbers="4 6", response="4+6 \ud83d")["correct"]
    assert not post(client, "check", numbers="4 6", answer="\ud83d")["correct"]


def test_the_server_takes_back_any_progress_that_it_gave(client):
    body = {"puzzle": {"numbers": [1] * 8, "target": 8}, "progress": {"helps": 10**6}}
    body["progress"] = post(client, "round", **body, action="hint")["progress"]
    for total in range(1, 8):
        move = f"{total}+" + "\u3000" * 990 + "1"
        body["progress"] = post(client, "round", **body, action="move", move=move)["progress"]
    assert post(client, "round", **body)["progress"]["outcome"] == "won"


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
        ("study", {"targets": "all"}, 422, "make24 study"),
        ("study", {"rules": "countdown", "ops": "+ ^"}, 422, "13,243 hands by 900 targets"),
        (
            "round",
            {"puzzle": {"numbers": "1 2"}, "action": "move", "move": [0, "@", 1]},
            422,
            "'@'",
        ),
        ("daily", {"day": "2027-02-30"}, 422, "day"),
        ("worksheet", {"versions": 999}, 422, "versions"),
    ],
    ids=range(17),
)
def test_refusals_name_the_limit(client, path, body, status, cause):
    reply = send(client, path, body)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


def test_a_body_with_no_length_is_limited_too(client):
    assert client.post("/api/solve", content=iter([b" " * 20_000] * 2)).status_code == 413


signs = st.sampled_from([*SPELLINGS, *UNARY, "", "@", "\0", "\ud83d"])
typed = signs | st.sampled_from(["1+2", "3-3", "2^3", "none", "3/3=1;", "K", "1/2", "3"])
actions = st.sampled_from(["look", "undo", "hint", "claim", "skip", "again"])
joins = st.tuples(st.integers(-1, 2), signs, st.integers(0, 3))
PLAYED = [{"rules": name} for name, rules in PRESETS.items() if not unplayable(rules)]
PLAYED.append({"ops": "+ - * / ! sqrt neg"})


@given(
    st.lists(st.sampled_from([-1, 0, 1, 2, 3, "K", "1/2"]), min_size=1, max_size=4),
    st.sampled_from(PLAYED),
    st.lists(st.tuples(st.just("move"), joins | typed) | st.tuples(actions, typed), max_size=6),
)
def test_no_play_gives_a_server_error(client, numbers, rules, turns):
    body = {"puzzle": {"numbers": numbers, "target": 3, **rules}}
    for action, move in turns:
        reply = send(client, "round", body | {"action": action, "move": move})
        if reply.status_code == 422 and not isinstance(move, str) and move[1] not in SPELLINGS:
            continue
        assert reply.status_code == 200, reply.text
        body["progress"] = reply.json()["progress"]


GOOD = [
    ("solve", {"numbers": [4, 6], "closest": True}),
    ("check", {"numbers": [4, 6], "answer": "4*6"}),
    ("grade", {"numbers": [4, 6], "response": "4*6"}),
    ("deal", {"size": 2}),
    ("daily", {}),
    ("round", {"puzzle": {"numbers": [4, 6]}, "progress": {"outcome": "won", "found": ["4*6"]}}),
    ("round", {"puzzle": {"numbers": [4, 6]}, "progress": {}, "action": "move", "move": "4*6"}),
    ("study", {"size": 2}),
    ("worksheet", {"count": 1}),
]
ODD_NUMBERS = [0, -1, 2, 0.1, 1e308, 5e-324, 2**63, -(10**30), 10**4000, math.nan, math.inf]
ODD_TEXTS = ["", " ", "\0", "\ud83d", "a\udc00", "😀", "²", "٣", "1/0", "1e99999", "nan", "K", "^^"]
ODD_DATES = ["0000-01-01", "0001-01-01", "9999-12-31", "2027-01-01T00:00:00Z"]
ODD = [None, True, {}, {"\ud83d": 1}, *ODD_NUMBERS, *ODD_TEXTS, *ODD_DATES]


@pytest.mark.parametrize(
    ("path", "body"), [(path, body) for path, body in GOOD if path != "worksheet"]
)
def test_each_reply_is_as_it_is_described(client, path, body):
    described = {
        "solve": shapes.SolveOut,
        "check": shapes.CheckOut,
        "grade": shapes.CheckOut,
        "study": shapes.StudyOut,
    }
    shape, reply = TypeAdapter(described.get(path, shapes.RoundOut)), send(client, path, body)
    read = shape.validate_json(reply.content, strict=True)
    assert shape.dump_python(read, mode="json") == reply.json()


def spoilt(body, shape, value):
    """The body with each field in turn, given or not and at any depth, set to the value."""
    for name, field in shape.model_fields.items():
        yield body | {name: value}
        if isinstance(body.get(name), dict):
            yield from (body | {name: part} for part in spoilt(body[name], field.annotation, value))


@pytest.mark.parametrize(("path", "body"), GOOD, ids=[path for path, _ in GOOD])
def test_no_value_in_any_field_gives_a_server_error(client, path, body):
    assert send(client, path, body).status_code == 200
    shape = getattr(shapes, f"{path.title()}In")
    for value in [*ODD, *([odd] for odd in ODD)]:
        for odd_body in [value, *spoilt(body, shape, value)]:
            reply = send(client, path, odd_body)
            assert reply.status_code == 200 or (
                reply.status_code == 422 and reply.json()["detail"]
            ), ascii(odd_body)


@pytest.mark.parametrize("content", [b"[" * 30_000, b"9" * 5000, b'"\xff"', b"{"], ids=range(4))
def test_a_body_that_cannot_be_read_is_refused(client, content):
    reply = client.post("/api/deal", content=content, headers={"content-type": "application/json"})
    assert reply.status_code in (400, 422)


def test_a_length_that_is_no_number_is_passed_over():
    client = httpx.AsyncClient(transport=httpx.ASGITransport(create_app()), base_url="http://app")
    body, headers = {"puzzle": {"numbers": "4 6"}}, {"content-length": "two"}
    assert asyncio.run(client.post("/api/round", json=body, headers=headers)).status_code == 200


def test_the_page_and_the_description(client):
    assert "default-src 'none'" in client.get("/").headers["content-security-policy"]
    assert client.get("/main.js").headers["content-type"].startswith("text/javascript")
    described = client.get("/openapi.json").json()["paths"]
    assert described.keys() > {"/api/race/act", *(f"/api/{name}" for name in ROUTES)}


def test_importing_the_server_changes_no_file_type():
    script = """
import mimetypes
mimetypes.add_type("text/plain", ".js")
from make24.web.app import create_app
print(mimetypes.guess_type("a.js")[0])
create_app()
print(mimetypes.guess_type("a.js")[0])
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["text/plain", "text/javascript"]


def test_a_port_in_use(run, server):
    done = run("serve", "--port", server.rsplit(":", 1)[1], "--no-browser")
    assert (done.returncode, "is in use" in done.stderr) == (2, True)
