"""What the store holds about a game. SQLite lets any column hold anything, so what comes back is checked."""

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
"""In seconds since 1970: shortly before the year 3000, past which Windows gives no local time."""
LEFT = "left"
"""In place of an ending: a game was left for a new one."""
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
    """A game, with what the store keeps about it."""

    record: Record
    seconds: float = 0.0
    practice: str = ""
    ending: str | None = None
    bbbv: int | None = None
    board: str | None = None
    row: int | None = None
    saved_moves: int = 0
    """How many of the moves that row had when this entry last read or wrote it."""
    waiting_since: float | None = None
    """When the database was first found locked, if that has kept the entry out. See `waiting`."""


class Result(NamedTuple):
    deal: Deal
    ending: str
    """As it was saved, or LEFT."""
    seconds: float = 0.0
    bbbv: int = 0
    practice: str = ""
    moves: int = 0
    row: int | None = None

    @property
    def is_timed(self) -> bool:
        """Whether it is a win that may set a record. A board won by its first click sets no time."""
        return self.ending == "won" and not self.practice and self.seconds > 0


class Listed(NamedTuple):
    """A line of the history."""

    row: int
    deal: Deal
    ending: str
    """As it was saved, or `unfinished`."""
    seconds: float
    played_at: datetime
    """When it was last saved."""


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
