"""A field is a layout that is being uncovered. It has the numbers and the open cells, and it runs the cascade."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable

from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.position import CLOSED, FLAG, NUMBERS, Position, unchecked_position

_CLOSED, _FLAG, _ZERO = ord(CLOSED), ord(FLAG), ord(NUMBERS[0])


class Field:
    def __init__(self, layout: Layout) -> None:
        self.grid = layout.grid
        self.neighbours = layout.grid.neighbours
        self.mines = set(layout.mines)
        self.numbers = bytearray(len(self.neighbours))
        """How many mines are next to each cell."""
        self.is_open = bytearray(len(self.neighbours))
        self.safe_left = len(self.neighbours) - len(self.mines)
        for mine in self.mines:
            self._add_around(mine, 1)

    def uncover(self, cell: Cell, flags: Container[Cell] = ()) -> list[tuple[Cell, int]]:
        """Open a safe cell and cascade, around any flags. Return each newly open cell with its number."""
        if self.is_open[cell]:
            return []
        assert cell not in self.mines
        self.is_open[cell] = True
        shown = [(cell, self.numbers[cell])]
        for opened, number in shown:  # the list grows as the cascade spreads
            if number == 0:
                around = self.neighbours[opened]
                for near in around:
                    if not self.is_open[near] and not (flags and near in flags):
                        self.is_open[near] = True
                        shown.append((near, self.numbers[near]))
        self.safe_left -= len(shown)
        return shown

    def move_mine(self, source: Cell, target: Cell) -> None:
        self.mines.remove(source)
        self.mines.add(target)
        self._add_around(source, -1)
        self._add_around(target, 1)

    def _add_around(self, cell: Cell, mines: int) -> None:
        around = self.neighbours[cell]
        for near in around:
            self.numbers[near] += mines

    def position(self, flags: Iterable[Cell] = ()) -> Position:
        """Return what a player sees, with flags on these cells."""
        symbols = bytearray(len(self.numbers))
        for cell in range(len(symbols)):
            symbols[cell] = _ZERO + self.numbers[cell] if self.is_open[cell] else _CLOSED
        for cell in flags:
            symbols[cell] = _FLAG
        return unchecked_position(self.grid, symbols.decode(), len(self.mines))


def bbbv(layout: Layout) -> int:
    """Return the 3BV, which is the fewest clicks that clear the layout without chords."""
    field = Field(layout)
    openings = len([cell for cell in _blank_cells(field) if field.uncover(cell)])
    return openings + field.safe_left


def bbbv_cleared(layout: Layout, is_open: Callable[[Cell], bool]) -> int:
    """Return how much of the 3BV is done.

    An opening counts once all of it is open, its rim too, so only a win has it all.
    """
    field = Field(layout)
    cleared = 0
    for cell in _blank_cells(field):
        if blanks := [blank for blank, number in field.uncover(cell) if number == 0]:
            cleared += is_open(cell) and all([is_open(near) for blank in blanks for near in field.neighbours[blank]])
    return cleared + sum([is_open(cell) for cell in range(layout.grid.size) if not field.is_open[cell]])


def widest_opening(layout: Layout) -> Cell:
    """Return the first cell of the largest cascade, or else the first safe cell. One must exist."""
    field = Field(layout)
    cells = _blank_cells(field) or [cell for cell in range(layout.grid.size) if cell not in layout.mines]
    sizes = [len(field.uncover(cell)) for cell in cells]
    return cells[sizes.index(max(sizes))]


def _blank_cells(field: Field) -> list[Cell]:
    return [cell for cell, number in enumerate(field.numbers) if number == 0 and cell not in field.mines]
