"""What every reader is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from sapper.engine.errors import InputError
from sapper.engine.formats.judge import counts_fit
from sapper.engine.grid import Cell, Grid
from sapper.engine.layout import Layout
from sapper.engine.position import Position

Kind = Literal["position", "layout"]
Confirm = Callable[[Position, Sequence[Cell]], Position]


class Line(NamedTuple):
    number: int
    text: str


class Reading(NamedTuple):
    board: Position | Layout
    notes: tuple[str, ...] = ()
    """What was chosen or assumed on the way, for the user to check."""
    pictured: bool = False
    sized: bool = True
    """False where nothing but its rows says how large the board is."""


class Question(NamedTuple):
    """Why a file does not settle its own reading, and the readings to pick from."""

    cause: str
    readings: Sequence[Reading]


class UnsureCells(InputError):
    """A picture was read but for some cells. `position` has the likeliest symbol in each."""

    def __init__(self, message: str, position: Position, cells: Sequence[Cell]) -> None:
        super().__init__(message)
        self.position, self.cells = position, cells

    def __reduce__(self) -> tuple[type[UnsureCells], tuple[str, Position, Sequence[Cell]]]:
        return UnsureCells, (str(self), self.position, self.cells)


def only_if_sure(position: Position, unsure: Sequence[Cell]) -> Position:
    if unsure:
        names = " ".join(position.grid.names(unsure))
        raise UnsureCells(f"on this {position.grid} board, {names} cannot be read for certain", position, unsure)
    return position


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
    confirm: Confirm = only_if_sure
    """Is given a picture's position with the cells that are in doubt, and puts them right."""
