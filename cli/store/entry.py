"""What the store holds about a game. SQLite lets any column hold anything, so what comes back is checked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError
from sapper.engine.record import Record

MOST_SECONDS = 1e11
"""Some 3,000 years. A clock that went on from much more would write times that a record cannot hold."""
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
    seconds: float
    bbbv: int
    practice: str


def check_columns(**values: object) -> None:
    for column, value in values.items():
        if not isinstance(value, _TYPES[column]):
            raise InputError(f"its {column} column holds the wrong type of value")
    seconds = values.get("seconds")
    if isinstance(seconds, (int, float)) and not 0 <= seconds < MOST_SECONDS:
        raise InputError(f"its time cannot be {seconds:g} s")
    if "ending" in values and values["ending"] not in ("won", "mistake", "bad-luck", "undecided"):
        raise InputError("its ending is not one that sapper knows")
