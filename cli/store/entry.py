"""The values that the store holds about a game. SQLite lets any column hold anything, so they are checked."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError
from sapper.engine.record import Record

MOST_SECONDS = 1e11
"""Some 3,000 years. A clock that went on from much more would write times that a record cannot hold."""
LATEST_DATE = 32e9
"""Shortly before the year 3000, in seconds since 1970. Windows gives no local time after that."""
ABANDONED = "left"
"""The ending of a game that was abandoned for a new one."""
_TYPES: dict[str, type | tuple[type, ...]] = {
    "level": str,
    "style": str,
    "heading": str,
    "lines": str,
    "practice": str,
    "board": (str, type(None)),
    "seconds": (int, float),
    "ending": str,
    "bbbv": int,
    "move_count": int,
    "played_at": (int, float),
}


@dataclass
class Entry:
    """An entry is a game's record, with everything else that the store keeps about the game."""

    record: Record
    seconds: float = 0.0
    practice: str = ""
    ending: str | None = None
    bbbv: int | None = None
    board: str | None = None
    row: int | None = None
    saved_moves: int = 0
    """The row had this many of the moves when this entry last read or wrote it."""
    waiting_since: float | None = None
    """If a lock has kept this entry out of the database, this is when that first happened. See `waiting`."""


class Result(NamedTuple):
    deal: Deal
    ending: str
    """The ending as it was saved, or ABANDONED."""
    seconds: float = 0.0
    bbbv: int = 0
    practice: str = ""
    moves: int = 0
    row: int | None = None
    played_at: float = 0.0

    @property
    def is_timed(self) -> bool:
        """A win may set a best time, unless it was practice or was won by its first click."""
        return self.ending == "won" and not self.practice and self.seconds > 0


class HistoryRow(NamedTuple):
    row: int
    deal: Deal
    ending: str
    """The ending as it was saved, or `unfinished`."""
    seconds: float
    played_at: datetime
    """When the game was last saved."""


def check_columns(**values: object) -> None:
    for column, value in values.items():
        if not isinstance(value, _TYPES[column]):
            raise InputError(f"its {column} column holds the wrong type of value")
    seconds = values.get("seconds")
    if isinstance(seconds, (int, float)) and not 0 <= seconds < MOST_SECONDS:
        raise InputError(f"its time cannot be {seconds:g} s")
    played_at = values.get("played_at")
    if isinstance(played_at, (int, float)) and not 0 <= played_at < LATEST_DATE:
        raise InputError("its date cannot be right")
    if "ending" in values and values["ending"] not in ("won", "mistake", "bad-luck", "undecided"):
        raise InputError("its ending is not one that sapper knows")
