"""This module turns a set of chords into the clicks that win with them, by playing the board."""

from __future__ import annotations

from collections.abc import Collection
from itertools import chain
from typing import Literal, NamedTuple

from sapper.engine.field import Field
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout


class Click(NamedTuple):
    action: Literal["open", "flag", "chord"]
    cell: Cell


def winning_clicks(layout: Layout, chords: Collection[Cell], first: Cell | None = None) -> list[Click]:
    """Return clicks that win from a closed board, beginning at `first` if it is given.

    Each chord is made as soon as its number is open, so one click starts a whole chain. The clicks still win if some
    cells were open already, since only mines are flagged, and so no chord can do harm.
    """
    field, neighbours = Field(layout), layout.grid.neighbours
    safe = [cell for cell in range(layout.grid.size) if cell not in layout.mines]
    zeros = [cell for cell in safe if field.numbers[cell] == 0]
    chords, unflagged = set(chords), set(layout.mines)
    clicks: list[Click] = []

    def uncover(cells: list[Cell]) -> list[Cell]:
        """Open these cells, and return the chords that have become possible."""
        return [shown for cell in cells for shown, _ in field.uncover(cell) if shown in chords]

    for start in chain([] if first is None else [first], zeros, sorted(chords), safe):
        if field.is_open[start]:
            continue
        clicks.append(Click("open", start))
        ready = uncover([start])
        while ready:
            cell = ready.pop()
            if closed := [near for near in neighbours[cell] if not field.is_open[near] and near not in layout.mines]:
                clicks += [Click("flag", near) for near in neighbours[cell] if near in unflagged]
                unflagged.difference_update(neighbours[cell])
                clicks.append(Click("chord", cell))
                ready += uncover(closed)
    return clicks
