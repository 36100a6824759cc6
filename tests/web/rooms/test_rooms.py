"""The limits of rooms, and what is on disk."""

import sys

import pytest
from pupils import THREE

from make24 import BadInput
from make24.web.rooms import rooms as limits
from make24.web.rooms.rooms import Gone, Rooms
from make24.web.rooms.store import Store

HOUR = 3600


@pytest.fixture
def rooms(tmp_path):
    rooms = Rooms(Store(tmp_path / "data"), lambda: rooms.now)
    rooms.now = 1000 * HOUR
    yield rooms
    rooms.store.close()


def on_disk(rooms):
    return b"".join(path.read_bytes() for path in rooms.store.path.parent.iterdir())


def test_nothing_is_written_until_a_room_is_opened(rooms):
    rooms.expire()
    with pytest.raises(BadInput, match="no room"):
        rooms.join("pupil", "BCDFG", "Al", "")
    assert not rooms.store.path.parent.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
def test_the_files_are_private(rooms):
    rooms.open("host", THREE.token, "")
    folder = rooms.store.path.parent
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}


@pytest.mark.parametrize("is_idle", [False, True])
def test_a_room_that_is_closed_or_idle_leaves_no_name(rooms, is_idle):
    room = rooms.open("host's token", THREE.token, "")
    rooms.join("pupil's token", room.code, "Bartholomew", "")
    assert b"Bartholomew" in on_disk(rooms) and b"'s token" not in on_disk(rooms)
    if is_idle:
        for hours in (23, 23):
            rooms.now += hours * HOUR
            rooms.note_use(rooms.hosted("host's token"))
        rooms.now += 24 * HOUR + 1
        rooms.expire()
    else:
        rooms.close(room)
    assert b"artholomew" not in on_disk(rooms)
    with pytest.raises(Gone):
        rooms.player("pupil's token")


def test_asking_twice_opens_one_room_and_takes_one_seat(rooms):
    [room] = {rooms.open("host", THREE.token, "") for _ in range(2)}
    for _ in range(2):
        rooms.join("pupil", f" {room.code.lower()}-", "Al", "")
    assert len(rooms.players(room)) == 1


def test_guessing_codes_stops_only_the_guesser_and_for_a_minute(rooms):
    room = rooms.open("host", THREE.token, "")
    for _ in range(limits.MAX_GUESSES):
        with pytest.raises(BadInput, match="no room"):
            rooms.join("eve", "AAAAA", "Eve", "one address")
    with pytest.raises(BadInput, match="too many wrong codes"):
        rooms.join("eve", room.code, "Eve", "one address")
    rooms.join("al", room.code, "Al", "another")
    rooms.now += 60
    assert rooms.join("eve", room.code, "Eve", "one address").name == "Eve"


def test_limits_on_rooms_and_players(rooms):
    for number in range(limits.MAX_ROOMS):
        room = rooms.open(f"{number}", THREE.token, f"{number // limits.MAX_ROOMS_AN_ADDRESS}")
        if number + 1 == limits.MAX_ROOMS_AN_ADDRESS:
            with pytest.raises(BadInput, match="this computer already has"):
                rooms.open("more", THREE.token, "0")
    with pytest.raises(BadInput, match="this server already has"):
        rooms.open("more", THREE.token, "new")
    for number in range(limits.MAX_PLAYERS):
        rooms.join(f"pupil {number}", room.code, f"{number}", "")
    with pytest.raises(BadInput, match="full"):
        rooms.join("more", room.code, "Al", "")


def test_a_file_that_cannot_be_used_is_named(rooms):
    rooms.store.path.parent.mkdir()
    rooms.store.path.write_text("not a database" * 100)
    with pytest.raises(BadInput, match="cannot keep its races in"):
        rooms.open("host", THREE.token, "")
