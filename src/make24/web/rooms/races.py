"""Races as they run: actions go to the workers, and pages that wait are told what has changed.

A page waits with one long request, which says what it last saw. So it misses nothing between two
requests or over a restart, and its token is never in an address.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary
from zlib import crc32

from make24.game.challenge.challenge import read_challenge
from make24.game.challenge.table import about
from make24.model.errors import BadInput
from make24.web.dispatch import Dispatcher
from make24.web.rooms.rooms import Player, Room, Rooms
from make24.web.work import races

MAX_WAIT = 20.0  # seconds, which is less than a proxy allows a quiet request
GATHER = 0.05  # seconds between two replies to a page, so that one can carry many changes
_EXPIRE_EVERY = 600  # seconds

Reply = dict[str, Any]


class Races:
    def __init__(self, rooms: Rooms, dispatcher: Dispatcher) -> None:
        self.rooms, self._dispatcher = rooms, dispatcher
        self._is_stopping = False
        # Each lasts for as long as some request holds it.
        self._changes: WeakValueDictionary[tuple[str, str], asyncio.Event] = WeakValueDictionary()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def act(self, token: str, action: dict[str, Any], press: str) -> Reply:
        """A press that was taken already is not taken again, however often it is sent."""
        now = self.rooms.clock()
        async with self._turns.setdefault(token, asyncio.Lock()):
            player = self.rooms.player(token)
            room = player.room
            if room.phase(now) == "waiting":
                return self.player_view(player) | {"screen": None, "review": None}
            if press == player.last_press or action.get("kind", "look") == "look":
                action, press = {}, player.last_press or ""
            workers = self._dispatcher.for_challenge(room.challenge)
            state, score, reply = await workers.run(races.take, player.seat, action, now)
            if room.phase(now) == "racing":
                self.rooms.save(player, state, score, press)
                self.rooms.note_use(room)
                if score != player.score:
                    self.tell(room, "host")
        return self.player_view(player) | reply

    async def results(self, room: Room) -> list[str]:
        if room.phase(self.rooms.clock()) != "over":
            raise BadInput("rooms.not_over")
        for turn in list(self._turns.values()):  # a move that came in time counts
            async with turn:
                pass
        seats = [player.seat for player in self.rooms.players(room)]
        return await self._dispatcher.games.run(races.results, seats, self.rooms.clock())

    def host_view(self, room: Room) -> Reply:
        now, players = self.rooms.clock(), self.rooms.scoreboard(room)
        view = self._view(room) | {"players": players}
        view["seen"] = f"{view['phase']} {crc32(ascii(players).encode())}"
        left = None if room.ends_at is None else max(room.ends_at - now, 0)
        return view | {"seconds_left": left}

    def player_view(self, player: Player) -> Reply:
        """It says nothing of any other player, but for a place once the race is over."""
        view = self._view(player.room) | {"name": player.name}
        if view["phase"] == "over":
            ids = [row["id"] for row in self.rooms.scoreboard(player.room)]
            if player.id in ids:
                view |= {"place": ids.index(player.id) + 1, "players": len(ids)}
        return view | {"seen": view["phase"]}

    async def watch_as_host(self, token: str, seen: str) -> Reply:
        def look() -> tuple[Room, Reply]:
            return (room := self.rooms.hosted(token)), self.host_view(room)

        return await self._watch(look, "host", seen)

    async def watch_as_player(self, token: str, seen: str) -> Reply:
        def look() -> tuple[Room, Reply]:
            return (player := self.rooms.player(token)).room, self.player_view(player)

        return await self._watch(look, "players", seen)

    def tell(self, room: Room, *audiences: str) -> None:
        for audience in audiences:
            if change := self._changes.pop((room.code, audience), None):
                change.set()

    def stop(self) -> None:
        """Answer every page that waits, so that the server can stop at once."""
        self._is_stopping = True
        for change in list(self._changes.values()):
            change.set()

    async def keep_expiring(self) -> None:
        while True:
            with suppress(BadInput):  # whoever next opens a room is told
                self.rooms.expire()
            await asyncio.sleep(_EXPIRE_EVERY)

    async def _watch(self, look: Callable[[], tuple[Room, Reply]], who: str, seen: str) -> Reply:
        await asyncio.sleep(GATHER if seen else 0)
        room, view = look()
        if view["seen"] != seen or self._is_stopping:
            return view
        change, wait = self._changes.setdefault((room.code, who), asyncio.Event()), MAX_WAIT
        if view["phase"] == "racing" and room.ends_at is not None:
            wait = min(room.ends_at - self.rooms.clock(), MAX_WAIT)
        with suppress(TimeoutError):
            await asyncio.wait_for(change.wait(), wait)
        return look()[1]

    def _view(self, room: Room) -> Reply:
        described = about(read_challenge(room.challenge))
        return {"code": room.code, "phase": room.phase(self.rooms.clock()), "about": described}
