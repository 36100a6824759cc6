import json
from contextlib import suppress
from datetime import date, timedelta

import httpx
import pytest
from players import NOON

from make24 import BadInput
from make24.web.work import player as work

ODD = [None, True, -1, 10**30, 1.5, "", "x", "\ud83d", "2027-13-01", [], [[]], {}, {"x": 1}]


@pytest.fixture(scope="module")
def play(server):
    with httpx.Client(base_url=server, timeout=60) as client:

        def play(player=None, route="play", now=NOON, **action):
            content = json.dumps({"player": player, "action": action, "now": now})
            headers = {"content-type": "application/json"}
            return client.post(f"/api/{route}", content=content, headers=headers)

        yield play


def spoilt(value):
    """Copies with each part in turn, at any depth, replaced by each odd value."""
    yield from ODD
    if isinstance(value, dict):
        for name, part in value.items():
            yield from (value | {name: odd} for odd in spoilt(part))
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield from ([*value[:at], odd, *value[at + 1 :]] for odd in spoilt(part))


def test_no_damage_to_a_stored_player_gives_an_error_of_ours():
    player = None
    for action in ("start", "skip", "hint"):
        player = work.play(work.PlayIn(NOON, player, {"kind": action}))["player"]
    actions = [{"kind": "hint"}, {"kind": "skip"}, {"kind": "enter", "mode": "daily"}]
    for number, damaged in enumerate(spoilt(json.loads(json.dumps(player)))):
        request = work.PlayIn(NOON + 1, damaged, actions[number % len(actions)])
        if isinstance(damaged, dict):
            for route in (work.play, work.records):
                with suppress(BadInput):
                    assert json.dumps(route(request), allow_nan=False)


def test_a_damaged_row_of_the_history_stops_no_move(play):
    player = play(play().json()["player"], kind="skip").json()["player"]
    player["records"]["history"][0][0] = 7
    assert play(player, kind="next").json()["screen"]["round"]
    refused = play(player, "records"), play(player, kind="link", link="cards=3+3+8+8")
    assert [reply.status_code for reply in refused] == [422, 422]


def test_a_damaged_player_is_named(play):
    assert "cannot be opened" in play({"version": 2, "seed": 5}).json()["damaged"]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"kind": "link", "link": "?cards=3"}, "cut off or damaged: a hand has 2 to 8 cards"),
        ({"kind": "link", "link": "?cards=3+3+8+8&whole=tr"}, "stops short at 'whole'"),
        ({"kind": "link", "link": "?cards=3+1e20"}, "12 digits"),
        ({"kind": "settings", "settings": {"size": 9}, "looks": {}}, "2 to 6 cards"),
        ({"kind": "settings", "settings": {"target": "1e99"}, "looks": {}}, "12 digits"),
        ({"kind": "fly"}, "'fly'"),
        ({"now": -1}, "clock is wrong"),
    ],
)
def test_refusals(play, action, cause):
    reply = play(**action)
    assert (reply.status_code, cause in reply.json()["detail"]) == (422, True), reply.text


def test_years_of_records_fit_in_a_request(play):
    player = play().json()["player"]
    days = (date(2017, 1, 1) + timedelta(number) for number in range(3650))
    player["records"]["days"] = {str(day): [[3, 50, 123.4]] * 3 for day in days}
    assert play(player, kind="enter", mode="daily").json()["screen"]["round"]


def test_the_daily_route_gives_each_puzzle(server):
    replies = [{"day": "2027-01-02"}, {"day": "2027-01-02", "number": 3}]
    hands = [httpx.post(f"{server}/api/daily", json=body).json()["puzzle"] for body in replies]
    assert [hand["numbers"] for hand in hands] == [[5, 4, 12, 3], [5, 12, 5, 5]]
