"""Who waits for whom. Slow work is held up by the test, so nothing here depends on a clock."""

import asyncio
import json
import multiprocessing
import os
import time
from contextlib import asynccontextmanager

import httpx
import pytest
import uvicorn

from make24 import Undecided
from make24.web import app, dispatch, shapes
from make24.web.routes import ROUTES
from make24.web.work import worksheets
from make24.web.workers import Busy, Workers

NO_DEADLINE = 3600
PATIENCE = 120  # only a failing test waits this long
HARD = {"numbers": "7 8 9 11 12 13", "target": 5765056, "rules": "advanced"}


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


@pytest.fixture
def dispatcher(monkeypatch):
    made = dispatch.Dispatcher()
    monkeypatch.setattr(app, "Dispatcher", lambda: made)
    for workers in vars(made).values():
        workers.wait = NO_DEADLINE
    for workers in (made.moves, made.recaps, made.long_searches, made.jobs, made.slow_checks):
        workers.seconds = NO_DEADLINE
    return made


@asynccontextmanager
async def serving():
    config = uvicorn.Config(app.create_app(), port=0, log_config=None, timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    running = asyncio.create_task(server.serve())
    try:
        async with asyncio.timeout(PATIENCE):
            await until(lambda: server.started)
            port = server.servers[0].sockets[0].getsockname()[1]
            address = f"http://127.0.0.1:{port}/api/"
            async with httpx.AsyncClient(base_url=address, timeout=None, trust_env=False) as client:
                yield client
    finally:
        server.should_exit = True
        await running


async def occupy(workers):
    """Give each of them endless work, and leave one more task waiting."""
    tasks = []
    while not workers.waiting:
        tasks.append(asyncio.create_task(workers.run(time.sleep, NO_DEADLINE)))
        await asyncio.sleep(0)
    return tasks


def test_running_out_of_memory_is_undecided(dispatcher):
    try:
        with pytest.raises(Undecided, match="out of memory"):
            asyncio.run(dispatcher.moves.run(bytes, 2**60))
    finally:
        dispatcher.close()


def test_no_move_or_check_waits_for_searches_or_slow_checks(dispatcher):
    tiles = {"numbers": "25 50 75 100 3 6", "target": 175, "rules": "countdown"}
    powers = {"numbers": "2 3 3", "rules": "advanced"}
    dispatcher.checks.seconds = dispatcher.short_searches.seconds = NO_DEADLINE

    async def scene():
        async with serving() as client:
            slow = "short_searches", "long_searches", "jobs", "slow_checks", "recaps"
            held = [task for name in slow for task in await occupy(getattr(dispatcher, name))]
            dispatcher.recaps.wait = 0.01
            for puzzle, answer, moves in [
                ({"numbers": "4 6"}, "4*6", [[0, "*", 1], "4*6"]),
                ({"numbers": "1 1 1 1"}, "no solution", ["none"]),
                (tiles, "75+100", [[2, "+", 3]]),
                (powers, "2^3*3", ["2^3*3"]),
                (HARD, "7^8+9*11+12*13", ["7^8+9*11+12*13"]),
            ]:
                for path, field in [("check", "answer"), ("grade", "response")]:
                    reply = await client.post(path, json=puzzle | {field: answer})
                    assert reply.json()["correct"]
                for move in moves:
                    body = {"puzzle": puzzle, "action": "move", "move": move}
                    view = (await client.post("round", json=body)).json()
                    assert (view["reply"], view["points"] > 0) == ("won", True)
            assert all([task.cancel() for task in held])  # so none of them had ended

    asyncio.run(scene())


def endless(task, request=None):
    time.sleep(NO_DEADLINE)


@pytest.mark.parametrize(
    ("path", "body", "group"),
    [
        ("solve", HARD, "long_searches"),
        ("round", {"puzzle": HARD, "action": "hint"}, "long_searches"),
        ("deal", {"size": 6, "rules": "advanced"}, "long_searches"),
        ("check", HARD | {"answer": "none"}, "slow_checks"),
        ("study", {}, "jobs"),
        ("worksheet", {}, "jobs"),
    ],
)
def test_work_stops_when_its_client_has_gone(dispatcher, monkeypatch, path, body, group):
    workers = getattr(dispatcher, group)
    monkeypatch.setattr(dispatch, "json_of", endless)

    async def scene():
        async with serving() as client:
            monkeypatch.setattr(worksheets, "worksheet", endless)  # once its shapes are read
            requests = [asyncio.create_task(client.post(path, json=body)) for _ in range(4)]
            await until(lambda: workers.busy and len(workers.busy) + workers.waiting == 4)
            processes = [worker.process for worker in workers.busy]
            assert workers.waiting
            for request in requests:
                request.cancel()
            await until(lambda: not any(process.is_alive() for process in processes))
            assert await workers.run(abs, -1) == 1
            await until(lambda: not workers.busy and not workers.waiting)

    asyncio.run(scene())


def test_the_event_loop_runs_no_search(dispatcher, monkeypatch):
    """Workers import make24 afresh, so only a search in this process meets the trap."""

    def trap(*arguments):
        raise AssertionError("a search ran in the event loop")

    for name in (
        *("game.recap.quick_rating", "game.recap.quick_solutions", "game.hints.hint"),
        *("game.round.settle_claim", "game.round.judge", "game.ways.canonical", "game.ways.judge"),
        *("web.work.solving.Report", "web.work.playing.Dealer", "web.work.playing.daily"),
        *("web.work.studying.read_pool", "api.check", "api.grade", "api.study"),
    ):
        monkeypatch.setattr(f"make24.{name}", trap)
    tiles = {"numbers": "4 6 9 9 9", "rules": "countdown"}
    won = {"outcome": "won", "found": ["4*6"]}
    puzzle = {"numbers": "4 6"}

    async def scene():
        async with serving() as client:
            for path, body in [
                ("solve", {"numbers": "979 884 971 870"}),
                ("check", puzzle | {"answer": "none"}),
                ("grade", puzzle | {"response": "none"}),
                *((path, {}) for path in ("deal", "daily", "study")),
                *(
                    ("round", {"puzzle": puzzle, "action": act})
                    for act in ("hint", "claim", "skip")
                ),
                ("round", {"puzzle": puzzle, "action": "move", "move": [0, "*", 1]}),
                ("round", {"puzzle": tiles, "action": "move", "move": [0, "*", 1]}),
                ("round", {"puzzle": puzzle, "progress": won}),
                ("round", {"puzzle": puzzle, "progress": won | {"outcome": "playing"}}),
            ]:
                assert (await client.post(path, json=body)).status_code == 200, json.dumps(body)

    asyncio.run(scene())


def test_a_plain_move_needs_no_worker(dispatcher):
    for workers in vars(dispatcher).values():
        workers.queue = 0
    request = shapes.RoundIn(puzzle={"numbers": "3 3 8 8"}, action="move", move=(2, "/", 1))
    reply = asyncio.run(dispatcher.answer(ROUTES["round"], request))
    assert json.loads(reply)["message"] == "8 ÷ 3 = 8/3"


def test_overdue_work_is_stopped_and_goes_to_slower_workers():
    async def scene():
        slower = Workers(1, seconds=NO_DEADLINE)
        quick, alone = Workers(1, seconds=0.01, slower=slower), Workers(1, seconds=0.01)
        slow = asyncio.create_task(quick.run(time.sleep, NO_DEADLINE))
        await until(lambda: slower.busy)
        quick.seconds = NO_DEADLINE
        assert await quick.run(abs, -1) == 1
        with pytest.raises(Undecided, match="stopped after"):
            await alone.run(time.sleep, NO_DEADLINE)
        for workers in (quick, slower):
            workers.close()
        with pytest.raises(Busy, match="a worker stopped"):
            await slow

    asyncio.run(asyncio.wait_for(scene(), PATIENCE))


def test_a_full_queue_refuses():
    async def scene():
        workers = Workers(1, seconds=NO_DEADLINE, queue=1)
        held = await occupy(workers)
        with pytest.raises(Busy, match="1 requests are waiting"):
            await workers.run(abs, -1)
        assert all([task.cancel() for task in held])

    asyncio.run(asyncio.wait_for(scene(), PATIENCE))


def test_closing_ends_its_own_workers_and_no_others():
    other = multiprocessing.get_context("spawn").Process(target=time.sleep, args=[NO_DEADLINE])
    other.start()

    async def scene():
        application = app.create_app()
        async with application.router.lifespan_context(application):
            return set(multiprocessing.active_children()) - before

    try:
        before = set(multiprocessing.active_children())
        own = asyncio.run(scene())
        assert own
        assert not any(process.is_alive() for process in own)
        other.join(0.2)
        assert other.is_alive()
    finally:
        other.kill()


def test_closing_one_server_leaves_the_workers_of_another():
    async def scene():
        first, second = dispatch.Dispatcher(), dispatch.Dispatcher()
        try:
            for made in (first, second):
                await made.start()
            kept = {worker.process.pid for worker in second.moves.idle}
            first.close()
            assert await second.moves.run(os.getpid) in kept
        finally:
            second.close()

    asyncio.run(asyncio.wait_for(scene(), PATIENCE))
