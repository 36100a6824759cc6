"""Rooms and players on disk. A change is written before it is answered, so no restart loses it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from make24.model.errors import BadInput

_FILE_NAME = "rooms-1.sqlite3"  # with the version of these tables
_TABLES = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = ON;
    PRAGMA foreign_keys = ON;
    CREATE TABLE IF NOT EXISTS rooms (
        code TEXT PRIMARY KEY,
        host_key TEXT NOT NULL UNIQUE,
        challenge TEXT NOT NULL,
        opener TEXT NOT NULL,
        used_at REAL NOT NULL,
        started_at REAL,
        ends_at REAL
    );
    CREATE TABLE IF NOT EXISTS players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        key TEXT UNIQUE,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL,
        points INTEGER NOT NULL DEFAULT 0,
        solved INTEGER NOT NULL DEFAULT 0,
        done INTEGER NOT NULL DEFAULT 0,
        seconds INTEGER NOT NULL DEFAULT 0,
        is_over INTEGER NOT NULL DEFAULT 0,
        last_press TEXT,
        state TEXT,
        UNIQUE (room, name_key)
    );
"""
_PRIVATE_FOLDER, _PRIVATE_FILE = 0o700, 0o600


def data_folder() -> Path:
    return Path(os.environ.get("MAKE24_DATA") or user_data_path("make24", appauthor=False))


class Store:
    """Nothing is written until the first room is opened."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / _FILE_NAME
        self._connection: sqlite3.Connection | None = None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._reporting():
            if not (self._connection or self.path.exists()):
                return []
            return self._connected().execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> Any:
        """The first, or None."""
        return next(iter(self.rows(query, *values)), None)

    def change(self, statement: str, *values: object) -> None:
        with self._reporting():
            self._connected().execute(statement, values)

    def erase(self, statement: str, *values: object) -> None:
        """It leaves no copy in the log of changes either."""
        self.change(statement, *values)
        self.change("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _connected(self) -> sqlite3.Connection:
        if not self._connection:
            self.path.parent.mkdir(_PRIVATE_FOLDER, parents=True, exist_ok=True)
            self.path.touch(_PRIVATE_FILE)  # SQLite gives its other files the same mode
            connection = sqlite3.connect(self.path, isolation_level=None)
            connection.row_factory = sqlite3.Row
            connection.executescript(_TABLES)
            self._connection = connection
        return self._connection

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            raise BadInput("rooms.cannot_store", path=self.path, cause=cause) from None
