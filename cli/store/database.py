"""Saved games, in SQLite. Every failure is a StoreError, and a file that is not sound is never written to."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sapper.engine.errors import InputError, SapperError
from sapper.engine.record import Record, read_record

VERSION = 1

SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        level TEXT NOT NULL,
        style TEXT NOT NULL,
        board TEXT,                 -- a digest of the layout, to know it again
        heading TEXT NOT NULL,      -- a record's text is this, then the game's rows of moves
        move_count INTEGER NOT NULL,
        seconds REAL NOT NULL,
        practice TEXT NOT NULL,     -- why it sets no record; empty if it may
        ending TEXT,                -- won, mistake, bad-luck or undecided; NULL while unfinished
        bbbv INTEGER,
        played_at REAL NOT NULL
    )""",
    "CREATE INDEX games_by_board ON games (board)",
    "CREATE TABLE moves (id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, lines TEXT NOT NULL)",
    "CREATE INDEX moves_by_game ON moves (game)",
)


class StoreError(SapperError):
    """Games cannot be saved or read back."""


@dataclass
class Entry:
    """A game, with what the store keeps about it."""

    record: Record
    seconds: float = 0.0
    practice: str = ""
    ending: str | None = None
    bbbv: int | None = None
    row: int | None = None
    saved_moves: int = 0
    board: str | None = None


class Result(NamedTuple):
    level: str
    style: str
    ending: str
    seconds: float
    bbbv: int
    practice: str


def default_path() -> Path:
    if home := os.environ.get("SAPPER_HOME"):
        return Path(home, "sapper.db")
    from platformdirs import user_data_path

    return user_data_path("sapper", appauthor=False) / "sapper.db"


class Store:
    def __init__(self) -> None:
        self.path = default_path()
        self._db: sqlite3.Connection | None = None

    def save(self, entry: Entry) -> None:
        """Add the entry's new moves. If the game has gone on elsewhere, this becomes a game of its own."""
        record = entry.record
        with self._transaction(writing=True) as db:
            row, saved, practice = entry.row, entry.saved_moves, entry.practice
            ours = "SELECT 1 FROM games WHERE id = ? AND move_count = ? AND (ending IS NULL OR ?)"
            if not db.execute(ours, (row, saved, saved == len(record.moves))).fetchone():
                if row is not None and saved == len(record.moves):
                    return  # nothing new to keep, and a copy would bring back a game that may be lost
                row, saved = None, 0
            seen = db.execute("SELECT 1 FROM games WHERE board = ? AND id IS NOT ?", (entry.board, row)).fetchone()
            if seen and not practice and not any(move.action == "open" for move in record.moves[:saved]):
                practice = "seen"
            row = db.execute(
                "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    *(row, str(record.level), record.style, entry.board, record.heading(), len(record.moves)),
                    *(entry.seconds, practice, entry.ending, entry.bbbv, time.time()),
                ),
            ).lastrowid
            if entry.ending:  # a finished game takes less room as one row
                db.execute("DELETE FROM moves WHERE game = ?", (row,))
                saved = 0
            if lines := record.move_lines(record.moves[saved:]):
                db.execute("INSERT INTO moves (game, lines) VALUES (?, ?)", (row, lines))
        entry.row, entry.saved_moves, entry.practice = row, len(record.moves), practice

    def last_unfinished(self) -> Entry | None:
        return self._latest("ending IS NULL")

    def last_finished(self) -> Record | None:
        entry = self._latest("ending IS NOT NULL")
        return entry.record if entry else None

    def results(self) -> list[Result]:
        """Every finished game, oldest first."""
        if not self._exists():
            return []
        with self._transaction() as db:
            query = f"SELECT {', '.join(Result._fields)} FROM games WHERE ending IS NOT NULL ORDER BY played_at"
            return [Result(*row) for row in db.execute(query)]

    def _latest(self, condition: str) -> Entry | None:
        if not self._exists():
            return None
        with self._transaction() as db:
            query = f"SELECT id, heading, seconds, practice, board FROM games WHERE {condition} ORDER BY played_at DESC"
            found = db.execute(f"{query} LIMIT 1").fetchone()
            if found is None:
                return None
            row, heading, seconds, practice, board = found
            moves = db.execute("SELECT lines FROM moves WHERE game = ? ORDER BY id", (row,)).fetchall()
        try:
            record = read_record(heading + "".join(lines for (lines,) in moves))
        except InputError as error:
            raise StoreError(f"{self.path}: saved game {row} is damaged: {error}") from None
        return Entry(record, seconds, practice, row=row, saved_moves=len(record.moves), board=board)

    def _exists(self) -> bool:
        return os.path.exists(self.path) and os.path.getsize(self.path) > 0

    @contextmanager
    def _transaction(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            self._db = self._db or self._connect()
            self._db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            with self._db:
                if writing and self._db.execute("PRAGMA user_version").fetchone() == (0,):
                    for statement in (*SCHEMA, f"PRAGMA user_version = {VERSION}"):
                        self._db.execute(statement)
                yield self._db
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"{self.path}: {getattr(error, 'strerror', None) or error}") from None

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self.path, isolation_level=None)
        version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > VERSION:
            raise StoreError(f"{self.path}: it was written by a newer sapper")
        if version < 1 and (tables or os.path.getsize(self.path) == 1):  # SQLite takes a 1-byte file as empty
            raise StoreError(f"{self.path}: it is not sapper's file")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError(f"{self.path}: the file is damaged")
        return db
