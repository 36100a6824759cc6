"""Who may do what in a room.

A host or a player is whoever has its token. A browser makes up its own token before it asks, so a
request whose reply is lost can be sent again. Only a hash of a token is kept.
"""

import secrets
import time
from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from make24.game.challenge.challenge import read_challenge
from make24.game.challenge.collecting import MAX_RESULTS
from make24.game.challenge.names import name_key, read_name
from make24.model.errors import BadInput
from make24.web.rooms.store import Store
from make24.web.work.challenges import challenge_of
from make24.web.work.races import Score, Seat

MAX_ROOMS, MAX_ROOMS_AN_ADDRESS = 200, 40
MAX_PLAYERS = MAX_RESULTS
IDLE_HOURS = 24
MAX_GUESSES = 30  # wrong codes from one address in a minute
CODE_LENGTH = 5
_CODE_LETTERS = "BCDFGHJKMNPQRTVWXY346789"  # they spell no word, and none looks like another
_NOTE_USE_EVERY = 60  # seconds

Phase = Literal["waiting", "racing", "over"]


class Gone(BadInput):
    """The room is closed, or the player was removed."""


class Room(NamedTuple):
    code: str
    challenge: str
    used_at: float
    started_at: float | None
    ends_at: float | None

    def phase(self, now: float) -> Phase:
        if self.started_at is None:
            return "waiting"
        return "over" if self.ends_at is not None and now >= self.ends_at else "racing"


class Player(NamedTuple):
    id: int
    name: str
    state: str | None
    last_press: str | None
    score: Score
    room: Room

    @property
    def seat(self) -> Seat:
        return Seat(self.room.challenge, self.name, self.state, self.room.ends_at)


class Rooms:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store, self.clock = store, clock
        self._guesses: Counter[str] = Counter()
        self._minute = 0

    def open(self, token: str, challenge: str, address: str) -> Room:
        challenge_of(challenge)
        self.expire()
        if not self.store.row("SELECT 1 FROM rooms WHERE host_key = ?", _key(token)):
            rooms = self.store.rows("SELECT code, opener FROM rooms")
            if len(rooms) >= MAX_ROOMS:
                raise BadInput("rooms.many_rooms", most=MAX_ROOMS)
            if sum(room["opener"] == address for room in rooms) >= MAX_ROOMS_AN_ADDRESS:
                raise BadInput("rooms.many_of_yours", most=MAX_ROOMS_AN_ADDRESS)
            code = _new_code({room["code"] for room in rooms})
            self.store.change(
                "INSERT INTO rooms (code, host_key, challenge, opener, used_at) VALUES (?,?,?,?,?)",
                *(code, _key(token), challenge, address, self.clock()),
            )
        return self.hosted(token)

    def hosted(self, token: str) -> Room:
        """All that only a host may do takes the room that this gives."""
        if room := self._room("host_key", _key(token)):
            return room
        raise Gone("rooms.closed", hours=IDLE_HOURS)

    def start(self, room: Room) -> None:
        now, seconds = self.clock(), read_challenge(room.challenge).seconds
        self.store.change(
            "UPDATE rooms SET started_at = ?, ends_at = ? WHERE code = ? AND started_at IS NULL",
            *(now, now + seconds if seconds else None, room.code),
        )

    def end(self, room: Room) -> None:
        if room.phase(now := self.clock()) == "racing":
            self.store.change("UPDATE rooms SET ends_at = ? WHERE code = ?", now, room.code)

    def remove(self, room: Room, player: int) -> None:
        self.store.erase("DELETE FROM players WHERE room = ? AND id = ?", room.code, player)

    def release(self, room: Room, player: int) -> None:
        """The next to join under this player's name carries on in their place."""
        self.store.change(
            "UPDATE players SET key = NULL WHERE room = ? AND id = ?", room.code, player
        )

    def close(self, room: Room) -> None:
        self.store.erase("DELETE FROM rooms WHERE code = ?", room.code)

    def expire(self) -> None:
        if self.store.row("SELECT 1 FROM rooms WHERE used_at < ?", self._oldest()):
            self.store.erase("DELETE FROM rooms WHERE used_at < ?", self._oldest())

    def join(self, token: str, code: str, given_name: str, address: str) -> Player:
        name, room = read_name(given_name), self._guessed(code, address)
        if self.store.row("SELECT 1 FROM players WHERE key = ?", _key(token)):
            return self.player(token)
        if room.phase(self.clock()) == "over":
            raise BadInput("rooms.over")
        players = self.store.rows("SELECT id, key, name_key FROM players WHERE room = ?", room.code)
        namesake = next((p for p in players if p["name_key"] == name_key(name)), None)
        if namesake and namesake["key"]:
            raise BadInput("rooms.name_taken", name=name)
        if namesake:
            self.store.change(
                "UPDATE players SET key = ? WHERE id = ?", _key(token), namesake["id"]
            )
        elif len(players) >= MAX_PLAYERS:
            raise BadInput("rooms.full", most=MAX_PLAYERS)
        else:
            self.store.change(
                "INSERT INTO players (room, key, name, name_key) VALUES (?,?,?,?)",
                *(room.code, _key(token), name, name_key(name)),
            )
        return self.player(token)

    def player(self, token: str) -> Player:
        row = self.store.row("SELECT * FROM players WHERE key = ?", _key(token))
        if row and (room := self._room("code", row["room"])):
            return _player(row, room)
        raise Gone("rooms.not_in_race")

    def players(self, room: Room) -> list[Player]:
        rows = self.store.rows("SELECT * FROM players WHERE room = ? ORDER BY id", room.code)
        return [_player(row, room) for row in rows]

    def save(self, player: Player, state: str, score: Score, press: str | None) -> None:
        self.store.change(
            "UPDATE players SET state = ?, last_press = ?,"
            " points = ?, solved = ?, done = ?, seconds = ?, is_over = ? WHERE id = ?",
            *(state, press, *score, player.id),
        )

    def scoreboard(self, room: Room) -> list[dict[str, Any]]:
        rows = self.store.rows(
            "SELECT id, name, points, solved, done, is_over, key IS NULL AS is_released"
            " FROM players WHERE room = ? ORDER BY points DESC, seconds, name_key",
            room.code,
        )
        return list(map(dict, rows))

    def note_use(self, room: Room) -> None:
        """A page that only stays open does not keep a room from going idle."""
        if (now := self.clock()) > room.used_at + _NOTE_USE_EVERY:
            self.store.change("UPDATE rooms SET used_at = ? WHERE code = ?", now, room.code)

    def _guessed(self, code: str, address: str) -> Room:
        if (minute := int(self.clock() // 60)) != self._minute:
            self._minute, self._guesses = minute, Counter()
        if self._guesses[address] >= MAX_GUESSES:
            raise BadInput("rooms.many_guesses")
        if room := self._room(
            "code", "".join(filter(str.isalnum, normalize("NFKC", code))).upper()
        ):
            return room
        self._guesses[address] += 1
        raise BadInput("rooms.no_such_room", code=code)

    def _room(self, column: Literal["code", "host_key"], value: str) -> Room | None:
        query = f"SELECT {', '.join(Room._fields)} FROM rooms WHERE {column} = ? AND used_at >= ?"
        row = self.store.row(query, value, self._oldest())
        return Room(*row) if row else None

    def _oldest(self) -> float:
        return self.clock() - IDLE_HOURS * 3600


def _player(row: Any, room: Room) -> Player:
    score = Score(*(row[name] for name in Score._fields))
    return Player(row["id"], row["name"], row["state"], row["last_press"], score, room)


def _key(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _new_code(taken: set[str]) -> str:
    while True:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))
        if code not in taken:
            return code
