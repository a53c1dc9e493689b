"""What every reader is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from sapper.engine.formats.observation import Observation
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout
from sapper.engine.position import Position

Kind = Literal["position", "layout"]


class SentKeys(NamedTuple):
    """What a program sends in JSON beside a board."""

    place: str
    copied: dict[str, Any]
    """The keys to copy to the answer."""
    move: Any
    """The move to judge, or None."""


class Reading(NamedTuple):
    found: Observation | Layout
    notes: tuple[str, ...] = ()
    """What the user should know of how the file was read."""
    was_picked: bool = False
    """The file could be read in other ways too."""
    sent: SentKeys | None = None

    @staticmethod
    def of(board: Position | Layout) -> Reading:
        """Return the reading of a format that leaves nothing in doubt."""
        return Reading(Observation.of(board) if isinstance(board, Position) else board)

    @property
    def board(self) -> Position | Layout:
        return self.found.position if isinstance(self.found, Observation) else self.found


class Question(NamedTuple):
    """A file does not settle its own reading. This has the cause, and the readings to pick from."""

    cause: str
    readings: Sequence[Reading]


class Options(NamedTuple):
    """What the user says about a file."""

    want: Kind | None = None
    """The kind to take a file for, if it could be either. A file that is plainly the other kind is still read."""
    format: str | None = None
    closed: str | None = None
    size: Grid | None = None
    total: int | None = None
    """Readings are judged by this total, in place of the file's."""
    cropped: tuple[str, ...] = ()
    """Readings are judged as parts of a board that may go on past these sides."""
    reading: int | None = None
    """The answer to any question: the number of a reading, from 1."""
    ask: Callable[[Question], int | None] | None = None
    """The way to get such a number from the user. With none, a question is raised as an error."""
    in_python: bool = False
    """The options came from a Python call, and not from a command."""

    def spelled(self, name: str, value: str | int | None = None) -> str:
        """Return an option as this user would type it, for a message: `--size 9x9`, or `size='9x9'`."""
        if self.in_python:
            return f"{name}={True if value is None else value!r}"
        return f"--{name}" if value is None else f"--{name} {repr(value) if name == 'closed' else value}"
