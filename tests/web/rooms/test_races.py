"""Races, through the routes of a real server."""

import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from secrets import token_hex

import httpx
import pytest
from pupils import ANSWERS, THREE
from serving import Serving

from make24.game.challenge.marking import marks_of
from make24.game.challenge.work import read_result

HTTP = httpx.Client(timeout=60, trust_env=False, headers={"connection": "close"})


class Person:
    def __init__(self, address):
        self.address, self.token = address.rstrip("/"), token_hex(16)

    def ask(self, route, **body):
        reply = HTTP.post(f"{self.address}/api/race/{route}", json={"token": self.token, **body})
        assert reply.status_code in (200, 422)
        return reply.json()

    def act(self, kind="look", move=None, press=None):
        action = {"kind": kind} | ({"move": move} if move else {})
        return self.ask("act", action=action, press=press or token_hex(4))

    def marks(self, challenge=THREE):
        results = map(read_result, self.ask("results")["results"])
        return {result.name: marks_of(challenge, result) for result in results}


def race(address, *names, challenge=THREE, started=True):
    host, players = Person(address), [Person(address) for _ in names]
    code = host.ask("open", challenge=challenge.token)["code"]
    for player, name in zip(players, names, strict=True):
        assert player.ask("join", code=code, name=name)["name"] == name
    if started:
        host.ask("command", command="start")
        for player in players:
            player.act()
    return host, *players


def test_only_the_host_commands_or_sees_the_others(server):
    host, al, _ = race(server, "Al", "Bo", started=False)
    other_host, _ = race(server, "Cy")
    before = host.ask("host")
    for command in ("start", "end", "remove", "release", "close"):
        body = {"command": command, "player": before["players"][1]["id"]}
        assert "gone" in al.ask("command", **body)
        other_host.ask("command", **body)
    assert host.ask("host") == before
    assert "gone" in al.ask("host") and "detail" in al.ask("results") and "gone" in host.act()
    assert "Bo" not in str(al.ask("wait")).replace(before["code"], "")


def test_no_puzzle_or_solution_is_shown_early(server):
    host, al = race(server, "Al", started=False)
    assert al.act("move", ANSWERS[0])["screen"] is None
    host.ask("command", command="start")
    al.act()
    skipped = al.act("skip")
    shown = skipped["screen"]["round"]
    assert (shown["solutions"], "stays hidden" in shown["message"]) == ([], True)
    assert "3+3+8+8" not in str(skipped) and THREE.token not in str(skipped)
    assert "3 3 8 8" not in str(al.act("finish"))
    assert "race is over" in host.ask("results")["detail"]


def test_a_press_that_is_sent_again_is_taken_once(server):
    host, al = race(server, "Al")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: al.act("hint", press="same"), range(4)))
    al.act()
    al.act("hint", press="same")
    al.act("move", ANSWERS[0])
    host.ask("command", command="end")
    assert [(mark.helps, mark.points) for mark in host.marks()["Al"]] == [(1, 7)]


def test_the_scoreboard_waits_for_a_change(server):
    host, _, bo = race(server, "Al", "Bo")
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(host.ask, "host", seen=host.ask("host")["seen"])
        bo.act("move", [2, "+", 3])
        bo.act("move", "12*(3-1)")
        board = [(row["name"], row["points"]) for row in waiting.result()["players"]]
    assert board == [("Bo", 10), ("Al", 0)]


@pytest.mark.parametrize("seconds", [0, 1])
def test_nothing_counts_after_the_end(server, seconds):
    challenge = replace(THREE, seconds=seconds)
    host, al = race(server, "Al", challenge=challenge)
    if not seconds:
        host.ask("command", command="end")
    assert al.ask("wait", seen="racing")["phase"] == "over"
    assert al.act("move", ANSWERS[0])["review"]["pupil"]["points"] == 0
    assert [mark.ending for mark in host.marks(challenge)["Al"]] == ["unfinished"]
    assert "over" in Person(server).ask("join", code=host.ask("host")["code"], name="Bo")["detail"]


def test_a_player_is_let_back_in_on_another_device(server):
    host, al = race(server, "Al")
    al.act("move", ANSWERS[0])
    view, again = host.ask("host"), Person(server)
    assert "already in" in again.ask("join", code=view["code"], name="AL")["detail"]
    host.ask("command", command="release", player=view["players"][0]["id"])
    again.ask("join", code=view["code"], name="AL")
    assert "gone" in al.act()
    assert again.act()["screen"]["tally"]["points"] == 10


def test_bad_requests_are_refused(server):
    host, al = race(server, "Al")
    assert "cut off" in Person(server).ask("open", challenge=THREE.token[:-1])["detail"]
    assert "token" in host.ask("host", token="guess")["detail"]
    for action in ({"kind": []}, {"kind": "move", "move": [0, "?", 1]}, {"kind": "start"}):
        assert "detail" in al.ask("act", action=action, press="1")
    assert "detail" in al.ask("join", code="?", name="x")


def test_ctrl_c_answers_those_who_wait_and_loses_nothing(tmp_path):
    with Serving(tmp_path) as serving, ThreadPoolExecutor(1) as pool:
        host, al = race(serving.address, "Al")
        waiting = pool.submit(al.ask, "wait", seen="racing")
        al.act("move", ANSWERS[0])
        assert serving.stop(signal.SIGINT) == ""
        assert waiting.result()["phase"] == "racing"
        serving.start()
        assert host.ask("host")["players"][0]["points"] == 10
