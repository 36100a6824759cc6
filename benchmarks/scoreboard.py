"""A live race of 200 on loopback: how long a solve takes to reach the host's scoreboard.

Each player also has a request that waits for the end, as a page does.
"""

import asyncio
import json
import random
from collections import defaultdict
from secrets import token_hex
from statistics import quantiles
from time import perf_counter

from players import Connection

import make24
from make24.game.board import Board
from make24.game.challenge.challenge import set_challenge
from make24.game.player.settings import Settings

PLAYERS = 200
# The mean time between one player's actions, of which a solve takes four. Then how long to race.
PACES = {8: 60, 1.5: 30}


class Person:
    def __init__(self, port):
        self.port, self.token = port, token_hex(16)

    async def ask(self, route, **body):
        """On a connection of its own, since the server closes one that a player leaves idle."""
        link = await Connection().open(self.port)
        reply = await link.post(f"race/{route}", {"token": self.token, **body})
        link.writer.close()
        return json.loads(reply)

    async def act(self, **action):
        return await self.ask("act", action=action, press=token_hex(4))


def joins_of(puzzle):
    """The moves of a solution, as they are tapped."""
    board = Board(puzzle, [])
    board.take(board.new_steps(board.after(str(make24.solve(puzzle)))))
    return board.moves


async def watch(person, route, on_change):
    view = {"seen": "", "phase": ""}
    while view["phase"] != "over":
        view = await person.ask(route, seen=view["seen"])
        on_change(view)


async def play(player, solutions, think, end, sent):
    await player.act()
    for joins in solutions:
        for join in joins:
            await think()
            if perf_counter() > end:
                return
            if join is joins[-1]:
                sent.append(perf_counter())
            await player.act(kind="move", move=join)
        await think()
        await player.act(kind="next")


async def race(port, pause):
    """How many solves there were, and the 95th percentile of their times. Any error is raised."""
    challenge = set_challenge(Settings(), "race", 20)
    solutions = list(map(joins_of, challenge.puzzles))
    sent, shown = defaultdict(list), defaultdict(list)

    def note(view):
        for row in view["players"]:
            shown[row["name"]] += [perf_counter()] * (row["solved"] - len(shown[row["name"]]))

    host, players = Person(port), {}
    code = (await host.ask("open", challenge=challenge.token))["code"]
    watching = [asyncio.create_task(watch(host, "host", note))]
    for name in map(str, range(PLAYERS)):
        player = players[name] = Person(port)
        await player.ask("join", code=code, name=name)
        watching.append(asyncio.create_task(watch(player, "wait", lambda _: None)))

    def think():
        return asyncio.sleep(draw.uniform(0, 2 * pause))

    await host.ask("command", command="start")
    draw, end = random.Random(0), perf_counter() + PACES[pause]
    await asyncio.gather(*(play(players[n], solutions, think, end, sent[n]) for n in players))
    await host.ask("command", command="end")
    await asyncio.gather(*watching)
    times = [b - a for name in players for a, b in zip(sent[name], shown[name], strict=True)]
    return len(times), quantiles(times, n=20)[-1]
