"""A class of 100 plays at once against a server on loopback, with and without a study running."""

import asyncio
import json
import random
from statistics import quantiles
from time import perf_counter

PLAYERS = 100
SECONDS = 8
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
    draw, link, view = random.Random(seed), await Connection().open(port), None
    while perf_counter() < end:
        await asyncio.sleep(draw.uniform(0, 2 * PAUSE))
        if view is None or view["progress"]["outcome"] != "playing":
            path, body = "deal", {"seed": draw.randrange(10**9)}
        else:
            path, body = "round", {"puzzle": view["puzzle"], "progress": view["progress"]}
            slots = [at for at, slot in enumerate(view["slots"]) if slot]
            if len(slots) > 1 and draw.random() < 0.7:
                first, second = draw.sample(slots, 2)
                body |= {"action": "move", "move": [first, draw.choice("+-*/"), second]}
            else:
                body["action"] = draw.choice(["undo", "hint", "skip"])
        start = perf_counter()
        view = json.loads(await link.post(path, body))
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
