"""A class of 100 plays at once against a server on loopback, with and without a study running."""

import asyncio
import json
import random
from statistics import quantiles
from time import perf_counter, time

PLAYERS = 100
SECONDS = 8
HISTORY = 200  # rounds, the most that are kept
PAUSE = 0.25  # the mean time between one player's actions, far quicker than any child
STUDY = {"cards": "1-13", "size": 6, "targets": "0-1000"}


class Connection:
    """Just enough HTTP/1.1 that the load itself takes little of the machine."""

    async def open(self, port):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def post(self, path, body):
        content = json.dumps(body).encode()
        self.writer.write(
            b"POST /api/%b HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
            b"content-length: %d\r\n\r\n%b" % (path.encode(), len(content), content)
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        reply = await self.reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(reply)
        return reply


async def player(port, seed, end, times):
    """As the page plays: each request carries the player, who has a full history."""
    draw, link = random.Random(seed), await Connection().open(port)
    reply = json.loads(await link.post("play", {"now": time() + seed}))
    played = [
        "cards=3+3+8+8&target=24",
        int(time()),
        "practice",
        "won",
        3,
        50,
        9.5,
        0,
        "hard",
        "add",
    ]
    reply["player"]["records"]["history"] = [played] * HISTORY
    while perf_counter() < end:
        await asyncio.sleep(draw.uniform(0, 2 * PAUSE))
        shown = reply["screen"]["round"]
        slots = [at for at, slot in enumerate(shown["slots"]) if slot]
        if shown["is_over"]:
            action = {"kind": "next"}
        elif len(slots) > 1 and draw.random() < 0.7:
            first, second = draw.sample(slots, 2)
            action = {"kind": "move", "move": [first, draw.choice("+-*/"), second]}
        else:
            action = {"kind": draw.choice(["undo", "hint", "skip"])}
        start = perf_counter()
        body = {"player": reply["player"], "action": action, "now": time()}
        reply = json.loads(await link.post("play", body))
        times.append(perf_counter() - start)
    link.writer.close()


async def scholar(port, end):
    link = await Connection().open(port)
    while perf_counter() < end:
        await link.post("study", STUDY)
    link.writer.close()


async def lesson(port, *, with_study):
    """How many actions were taken, and the 95th percentile of their times. Any error is raised."""
    link = await Connection().open(port)
    await link.post("daily", {})  # the lesson begins once the server has started its workers
    link.writer.close()
    end, times = perf_counter() + SECONDS, []
    others = [scholar(port, end)] if with_study else []
    await asyncio.gather(*(player(port, seed, end, times) for seed in range(PLAYERS)), *others)
    return len(times), quantiles(times, n=20)[-1]
