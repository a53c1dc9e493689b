"""The store keeps games and drill answers in SQLite.

Every failure is a StoreError, and a damaged file is never written to.
"""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timezone
from functools import cache
from pathlib import Path
from typing import Any

from sapper.cli.store.entry import ABANDONED, Entry, HistoryRow, Result, check_columns
from sapper.cli.store.waiting import WaitingGames
from sapper.engine.deal import Deal
from sapper.engine.errors import InputError, SapperError
from sapper.engine.formats.records import move_lines, parse_level, parse_record, read_record, record_heading
from sapper.engine.record import Record

VERSION = 1

# Seconds to wait for another program's lock.
MOVE_TIMEOUT = 0.02
"""A player does not feel this wait. A game that does not get the lock loses nothing: see `waiting`."""
MERGE_TIMEOUT = 0.5
"""Long enough for another sapper to save. After it, a read goes on without the games that wait."""
READ_TIMEOUT = 5.0
"""A read cannot do without the lock, and only a writer in the middle of its work can keep it out."""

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
LATER_TABLES = {
    "departures": "game INTEGER NOT NULL REFERENCES games, level TEXT NOT NULL, style TEXT NOT NULL, "
    "left_at REAL NOT NULL",
    "drills": "id INTEGER PRIMARY KEY, pattern TEXT NOT NULL, is_right INTEGER NOT NULL",
    "mistakes": "id INTEGER PRIMARY KEY, position TEXT NOT NULL, is_right INTEGER NOT NULL, answered_at REAL NOT NULL",
    "choices": "name TEXT PRIMARY KEY ON CONFLICT REPLACE, value TEXT NOT NULL",
}
"""Each of these is made when it is first needed, and a store is sound without it.

They have a row for each time that a game was abandoned for a new one, for each answer to a drill, for each answer to
one of the player's own mistakes, and for each thing that the home screen remembers.
"""

NEWEST_FIRST = "ORDER BY played_at DESC, id DESC"
"""The id breaks ties, since Windows' clock can give several games the same time."""


class StoreError(SapperError):
    """Games cannot be saved or read back."""


class _Locked(StoreError):
    """Another program has the database, for now."""


def default_path() -> Path:
    if home := os.environ.get("SAPPER_HOME"):
        return Path(home, "sapper.db")
    from platformdirs import user_data_path

    return user_data_path("sapper", appauthor=False) / "sapper.db"


class Store:
    def __init__(self, warn: Callable[[str], None]) -> None:
        """`warn` is told of each game that a read has to leave out."""
        self.path = default_path()
        self._warn = warn
        self._waiting = WaitingGames(self.path.with_name(f"{self.path.name}-waiting"))
        self._db: sqlite3.Connection | None = None

    # Writing

    def save(self, entry: Entry) -> None:
        """Add the entry's new moves. If the game has gone on elsewhere, this becomes a game of its own."""
        try:
            with self._writing(0 if entry.waiting_since else MOVE_TIMEOUT) as db:
                saved = _put(db, entry)
        except _Locked:
            try:
                self._waiting.add(entry)
            except (OSError, InputError) as error:
                raise StoreError(f"{self.path} is locked, and no game can wait beside it: {error}") from None
        else:
            entry.row, entry.saved_moves, entry.practice = saved.row, saved.saved_moves, saved.practice
            entry.waiting_since = None

    def note_abandoned(self) -> None:
        """Note that the latest game is abandoned for a new one.

        If that fails now, it is noted when the new one is saved.
        """
        with suppress(StoreError), self._writing(MOVE_TIMEOUT) as db:
            _note_abandoned(db, time.time())

    def add_rows(self, rows: Iterable[tuple[str, dict[str, object]]]) -> None:
        """Add each row to its own of the `LATER_TABLES`."""
        with self._writing(MOVE_TIMEOUT) as db:
            for table, row in rows:
                _add_row(db, table, row)

    @contextmanager
    def _writing(self, timeout: float) -> Iterator[sqlite3.Connection]:
        """Open a transaction for writing, and first merge in any games that wait in files."""
        taken = []
        with self._transaction("BEGIN EXCLUSIVE", timeout) as db:
            if db.execute("PRAGMA user_version").fetchone() == (0,):
                for statement in (*SCHEMA, f"PRAGMA user_version = {VERSION}"):
                    db.execute(statement)
            for path in self._waiting.paths():
                if entry := self._waiting.read(path):
                    _put(db, entry)
                    taken.append(path)
            yield db
        self._waiting.remove(taken)

    # Reading

    def last_unfinished(self, row: int | None = None) -> Entry | None:
        return next(self._newest_first("ending IS NULL" + ("" if row is None else f" AND id = {row:d}")), None)

    def unfinished_daily(self, deal: Deal) -> int | None:
        """Return the row of an unfinished game on this daily board."""
        entries = self._newest_first("ending IS NULL AND style LIKE 'daily%'")
        return next((entry.row for entry in entries if entry.record.deal == deal), None)

    def last_finished(self) -> Record | None:
        return next(self.finished(), None)

    def finished(self) -> Iterator[Record]:
        """Yield the finished games, newest first. Each is read only when it is asked for."""
        return (entry.record for entry in self._newest_first("ending IS NOT NULL"))

    def game(self, row: int) -> Record | None:
        entry = next(self._newest_first(f"id = {row:d}"), None)
        return entry.record if entry else None

    def history(self) -> list[HistoryRow]:
        """List every game, newest first. No moves are read."""
        rows = self._select(f"SELECT id, heading, ending, seconds, played_at FROM games {NEWEST_FIRST}")
        games = []
        for row, heading, ending, seconds, played_at in rows:
            with self._skipping_if_damaged(row):
                check_columns(heading=heading, seconds=seconds, played_at=played_at)
                if ending is not None:
                    check_columns(ending=ending)
                date = datetime.fromtimestamp(played_at, timezone.utc)
                games.append(HistoryRow(row, parse_record(heading).deal, ending or "unfinished", seconds, date))
        return games

    def results(self) -> list[Result]:
        """Return a result for every game that was finished or abandoned, oldest first."""
        if not self._has_games():
            return []
        dated = [*self._abandoned_games(), *self._finishes()]
        return [result for _, result in sorted(dated, key=lambda each: each[0])]

    def daily_results(self) -> list[Result]:
        return [result for _, result in self._finishes("style LIKE 'daily%'")] if self._has_games() else []

    def drill_answers(self) -> list[tuple[str, bool]]:
        """Return each drill's pattern and whether it was answered rightly, oldest first."""
        return [(pattern, is_right == 1) for pattern, is_right in self.rows_of("drills", "pattern, is_right")]

    def rows_of(self, table: str, columns: str, timeout: float = MERGE_TIMEOUT) -> list[Any]:
        """Return the rows of one of the `LATER_TABLES`, oldest first. By default, wait only briefly for a lock."""
        with self._reporting():
            if self._is_empty():
                return []
        with self._transaction("BEGIN", timeout) as db:
            is_made = db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone()
            return db.execute(f"SELECT {columns} FROM {table} ORDER BY rowid").fetchall() if is_made else []

    def _finishes(self, condition: str = "TRUE") -> Iterator[tuple[float, Result]]:
        columns = "id, level, style, heading, ending, seconds, bbbv, practice, move_count, played_at"
        rows = self._rows(f"SELECT {columns} FROM games WHERE ending IS NOT NULL AND {condition} ORDER BY id")
        for row, level, style, heading, ending, seconds, bbbv, practice, moves, played_at in rows:
            with self._skipping_if_damaged(row):
                check_columns(level=level, style=style, ending=ending, seconds=seconds, bbbv=bbbv, practice=practice)
                check_columns(heading=heading, move_count=moves, played_at=played_at)
                # A heading is slow to read, and only a daily board's seed is wanted.
                deal = parse_record(heading).deal if style.startswith("daily") else _kind_of_deal(style, level)
                yield played_at, Result(deal, ending, seconds, bbbv, practice, moves, row, played_at)

    def _abandoned_games(self) -> Iterator[tuple[float, Result]]:
        for row, level, style, left_at in self.rows_of("departures", "game, level, style, left_at", READ_TIMEOUT):
            with self._skipping_if_damaged(row):
                check_columns(level=level, style=style, played_at=left_at)
                yield left_at, Result(_kind_of_deal(style, level), ABANDONED)

    def _newest_first(self, condition: str) -> Iterator[Entry]:
        for (row,) in self._select(f"SELECT id FROM games WHERE {condition} {NEWEST_FIRST}"):
            with self._transaction("BEGIN", READ_TIMEOUT) as db:
                query = f"SELECT heading, seconds, practice, board FROM games WHERE id = ? AND {condition}"
                found = db.execute(query, (row,)).fetchone()
                moves = db.execute("SELECT lines FROM moves WHERE game = ? ORDER BY id", (row,)).fetchall()
            if found is None:  # it has just ended, in another window
                continue
            heading, seconds, practice, board = found
            with self._skipping_if_damaged(row):
                check_columns(heading=heading, seconds=seconds, practice=practice, board=board)
                for (lines,) in moves:
                    check_columns(lines=lines)
                record = read_record(heading + "".join(lines for (lines,) in moves))
                yield Entry(record, seconds, practice, board=board, row=row, saved_moves=len(record.moves))

    @contextmanager
    def _skipping_if_damaged(self, row: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._warn(f"{self.path}: saved game {row} is damaged, and is left out: {error}.")

    def _select(self, query: str) -> list[Any]:
        return self._rows(query) if self._has_games() else []

    def _has_games(self) -> bool:
        """Merge in the games that wait, if that can be done, and return whether there is a database to read."""
        with self._reporting():
            if self._waiting.paths():
                with suppress(StoreError), self._writing(MERGE_TIMEOUT):
                    pass
            if self._waiting.paths():
                self._warn(f"The games in {self._waiting.folder} are left out. Is {self.path.name} open elsewhere?")
            return not self._is_empty()

    def _rows(self, query: str) -> list[Any]:
        with self._transaction("BEGIN", READ_TIMEOUT) as db:
            return db.execute(query).fetchall()

    def _is_empty(self) -> bool:
        try:
            return self.path.stat().st_size == 0
        except FileNotFoundError:  # any other failure, such as a folder that cannot be read, may hide games
            if any(folder.is_file() for folder in self.path.parents):  # which Windows reports as not found
                raise StoreError(f"{self.path}: a file stands in place of its folder") from None
            return True

    # The connection

    @contextmanager
    def _transaction(self, begin: str, timeout: float) -> Iterator[sqlite3.Connection]:
        with self._reporting():
            self._db = self._db or self._connect(timeout)
            self._db.execute(f"PRAGMA busy_timeout = {round(1000 * timeout)}")
            self._db.execute(begin)
            with self._db:
                yield self._db

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"{self.path}: {error.strerror or error}") from None
        except sqlite3.Error as error:
            kind = _Locked if "is locked" in str(error) else StoreError  # Python 3.10 gives no error code
            raise kind(f"{self.path}: {error}") from None

    def _connect(self, timeout: float) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # The drill screen reads games on its solver's thread. No two threads ever use one store at once.
        db = sqlite3.connect(self.path, timeout=timeout, isolation_level=None, check_same_thread=False)
        db.text_factory = lambda data: data.decode(errors="replace")  # or one bad byte would fail a whole query
        try:
            self._check_sound(db)
        except Exception:
            db.close()
            raise
        return db

    def _check_sound(self, db: sqlite3.Connection) -> None:
        version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > VERSION:
            raise StoreError(f"{self.path}: it was written by a newer sapper")
        if version < 1 and (tables or os.path.getsize(self.path) == 1):  # SQLite takes a 1-byte file as empty
            raise StoreError(f"{self.path}: it is not sapper's file")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError(f"{self.path}: the file is damaged")


@cache
def _kind_of_deal(style: str, level: str) -> Deal:
    return Deal.from_style(style, parse_level(level))


def _put(db: sqlite3.Connection, entry: Entry) -> Entry:
    """Write the entry, and return it as it will stand once that is committed."""
    entry = _as_merged(db, entry)
    record, row, saved, practice = entry.record, entry.row, entry.saved_moves, entry.practice
    played_at = entry.waiting_since or time.time()
    if row is None:
        _note_abandoned(db, played_at)
    has_news = len(record.moves) > saved
    ours = "SELECT 1 FROM games WHERE id = ? AND move_count = ? AND (ending IS NULL OR ?)"
    if saved > len(record.moves) or not db.execute(ours, (row, saved, not has_news)).fetchone():
        if row is not None and not has_news:
            return entry  # nothing to keep, and a copy would bring back a game that may be lost
        row, saved = None, 0
    seen = db.execute("SELECT 1 FROM games WHERE board = ? AND id IS NOT ?", (entry.board, row)).fetchone()
    if seen and not practice and not any(move.action == "open" for move in record.moves[:saved]):
        practice = "seen"
    row = db.execute(
        "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(row, str(record.deal.level), record.deal.style, entry.board, record_heading(record), len(record.moves)),
            *(entry.seconds, practice, entry.ending, entry.bbbv, played_at),
        ),
    ).lastrowid
    if entry.ending:  # a finished game takes less room as one row
        db.execute("DELETE FROM moves WHERE game = ?", (row,))
        saved = 0
    if lines := move_lines(record.deal.level.grid, record.moves[saved:]):
        db.execute("INSERT INTO moves (game, lines) VALUES (?, ?)", (row, lines))
    return replace(entry, row=row, saved_moves=len(record.moves), practice=practice)


def _note_abandoned(db: sqlite3.Connection, now: float) -> None:
    """Note that the latest game was abandoned, if it was under way and was not practice.

    A first cell that was opened for the player does not put a game under way.
    """
    latest = f"SELECT * FROM games {NEWEST_FIRST} LIMIT 1"
    is_under_way = (
        "ending IS NULL AND board IS NOT NULL AND move_count > (style LIKE 'daily%' OR style LIKE 'ready-made%')"
    )
    if left := db.execute(f"SELECT id, level, style FROM ({latest}) WHERE {is_under_way} AND practice = ''").fetchone():
        _add_row(db, "departures", dict(zip(("game", "level", "style", "left_at"), (*left, now))))


def _add_row(db: sqlite3.Connection, table: str, row: dict[str, object]) -> None:
    db.execute(f"CREATE TABLE IF NOT EXISTS {table} ({LATER_TABLES[table]})")
    db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()])


def _as_merged(db: sqlite3.Connection, entry: Entry) -> Entry:
    """If an earlier state of this entry has been merged in from its waiting file, give the entry that row."""
    query = "SELECT id, move_count, practice FROM games WHERE played_at = ?"
    found = entry.waiting_since and db.execute(query, (entry.waiting_since,)).fetchone()
    if not found:
        return entry
    row, move_count, practice = found
    return replace(entry, row=row, saved_moves=move_count, practice=practice or entry.practice)
