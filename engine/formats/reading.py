"""What every reader is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

from sapper.engine.layout import Layout
from sapper.engine.position import Position

Kind = Literal["position", "layout"]


class Line(NamedTuple):
    number: int
    text: str


class Reading(NamedTuple):
    board: Position | Layout
    notes: tuple[str, ...] = ()
    """What was chosen or assumed on the way, for the user to check."""
    pictured: bool = False


def each_number_fits(position: Position) -> bool:
    """A weak test of a legal position, for callers that have no solver at hand."""
    symbols = position.symbols
    for cell in position.cells("012345678"):
        around = "".join([symbols[near] for near in position.grid.neighbours[cell]])
        known = around.count("*")
        if not known <= int(symbols[cell]) <= known + around.count("?") + around.count("F"):
            return False
    return True


class Options(NamedTuple):
    want: Kind | None = None
    """Settles a file that could be either kind. The other kind is still returned if that is what it is."""
    format: str | None = None
    closed: str | None = None
    """The symbol for a closed cell."""
    legal: Callable[[Position], bool] = each_number_fits
    """Chooses between readings, where the symbols allow several."""
