from io import BytesIO

import httpx
from pypdf import PdfReader

from make24 import Puzzle, solve
from make24.game.difficulty import rating
from make24.game.skills import skill
from make24.model.cards import read_hand


def post(server, route, **body):
    return httpx.post(f"{server}/api/{route}", json=body, timeout=60)


def test_a_deal_has_its_skill(server):
    dealt = post(server, "deal", skill="subtract", seed=" a ").json()["puzzle"]
    assert skill(Puzzle(tuple(dealt["numbers"]))) == "subtract"
    assert post(server, "deal", skill="subtract", seed="a").json()["puzzle"] == dealt
    assert "skill add" in post(server, "deal", skill="add", target=99).json()["detail"]


def test_the_dealt_level_travels_with_the_round(server):
    pool = {"level": "easy", "target": 10, "unique": True, "faces": "rank"}
    for seed in range(60):
        dealt = post(server, "deal", seed=seed, **pool).json()
        hand = read_hand(dealt["puzzle"]["numbers"])
        if rating(Puzzle(hand, 10)).level != "easy":
            break
    assert rating(Puzzle(hand, 10)).level != "easy"
    state = {name: dealt[name] for name in ("puzzle", "progress")}
    won = post(server, "round", action="move", move=str(solve(hand, 10)), **state).json()
    assert (won["difficulty"]["level"], won["points"]) == ("easy", 10)


def test_a_worksheet_for_groups(server):
    groups = [{"name": "Blue", "skill": "add"}, {"skill": "fractions"}]
    reply = post(server, "worksheet", groups=groups, count=4, example=True, large_print=True)
    assert len(PdfReader(BytesIO(reply.content)).pages) >= 3
