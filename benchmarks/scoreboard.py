"""A live race of 200 on loopback: how long a solve takes to reach the host's scoreboard.

Each player has a second connection that waits for the end, as a page does.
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
SECONDS = 30
PAUSE = 1.5  # the mean time between one player's actions, so a solve in 6 s


class Person:
    async def connect(self, port, token=None):
        self.link, self.token = await Connection().open(port), token or token_hex(16)
        return self

    async def ask(self, route, **body):
        return json.loads(await self.link.post(f"race/{route}", {"token": self.token, **body}))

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


async def play(player, solutions, draw, end, sent):
    await player.act()
    for joins in solutions:
        for join in joins:
            await asyncio.sleep(draw.uniform(0, 2 * PAUSE))
            if perf_counter() > end:
                return
            if join is joins[-1]:
                sent.append(perf_counter())
            await player.act(kind="move", move=join)
        await asyncio.sleep(draw.uniform(0, 2 * PAUSE))
        await player.act(kind="next")


async def race(port):
    """How many solves there were, and the 95th percentile of their times. Any error is raised."""
    challenge = set_challenge(Settings(), "race", 20)
    solutions = list(map(joins_of, challenge.puzzles))
    sent, shown = defaultdict(list), defaultdict(list)

    def note(view):
        for row in view["players"]:
            shown[row["name"]] += [perf_counter()] * (row["solved"] - len(shown[row["name"]]))

    host, players = await Person().connect(port), {}
    code = (await host.ask("open", challenge=challenge.token))["code"]
    watching = [asyncio.create_task(watch(host, "host", note))]
    for name in map(str, range(PLAYERS)):
        player = await Person().connect(port)
        await player.ask("join", code=code, name=name)
        watching.append(asyncio.create_task(watch(player, "wait", lambda _: None)))
        players[name] = player.token

    async def command(name):
        await (await Person().connect(port, host.token)).ask("command", command=name)

    await command("start")
    end = perf_counter() + SECONDS
    async with asyncio.TaskGroup() as playing:
        for name, token in players.items():
            player = await Person().connect(port, token)
            playing.create_task(play(player, solutions, random.Random(name), end, sent[name]))
    await command("end")
    await asyncio.gather(*watching)
    await command("close")
    times = [b - a for name in players for a, b in zip(sent[name], shown[name], strict=True)]
    return len(times), quantiles(times, n=20)[-1]
