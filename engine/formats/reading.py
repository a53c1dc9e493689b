"""What every reader is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from sapper.engine.grid import Grid
from sapper.engine.layout import Layout
from sapper.engine.legality import counts_fit
from sapper.engine.observation import Observation
from sapper.engine.position import Position

Kind = Literal["position", "layout"]


class Line(NamedTuple):
    number: int
    text: str


class Reading(NamedTuple):
    found: Observation | Layout
    notes: tuple[str, ...] = ()
    """What was chosen or assumed on the way, for the user to check."""

    @staticmethod
    def of(board: Position | Layout) -> Reading:
        """Return the reading of a format that leaves nothing in doubt."""
        return Reading(Observation.of(board) if isinstance(board, Position) else board)

    @property
    def board(self) -> Position | Layout:
        return self.found.position if isinstance(self.found, Observation) else self.found


class Question(NamedTuple):
    """Why a file does not settle its own reading, and the readings to pick from."""

    cause: str
    readings: Sequence[Reading]


class Options(NamedTuple):
    want: Kind | None = None
    """Settles a file that could be either kind. The other kind is still returned if that is what it is."""
    format: str | None = None
    closed: str | None = None
    """The symbol for a closed cell."""
    size: Grid | None = None
    total: int | None = None
    """The user's mine total, by which readings are judged in place of the file's."""
    cropped: tuple[str, ...] = ()
    """The sides that the user says may go on, by which readings are judged."""
    legal: Callable[[Position], bool] = counts_fit
    """Judges rival readings. It must never refuse a legal position."""
    pick: Callable[[Question], Reading | None] | None = None
    """Answers a question. With no answer, the question is raised as an error."""
