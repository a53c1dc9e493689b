"""The first-move rule says which cells a deal keeps clear of mines."""

from __future__ import annotations

from enum import Enum

from sapper.engine.grid import Cell, Grid


class FirstMove(Enum):
    """Each value is how far the clear square reaches from the first cell."""

    RING = 1
    """The cell and its neighbours are clear, so the first move cascades."""
    CELL = 0
    """Only the cell is known to be clear: by the classic rule, or on a ready-made layout that names it."""
    ANYTHING = -1
    """Nothing is clear, so the first move is a guess."""

    @property
    def is_safe(self) -> bool:
        return self is not FirstMove.ANYTHING

    def clear_cells(self, grid: Grid, first: Cell) -> list[Cell]:
        """Return the cells that get no mine, row by row."""
        x, y = grid.xy(first)
        steps = range(-self.value, self.value + 1)
        return [grid.at(x + dx, y + dy) for dy in steps for dx in steps if grid.holds(x + dx, y + dy)]

    def room(self, grid: Grid, first: Cell) -> list[Cell]:
        """Return the cells that may get a mine, row by row."""
        cells = list(range(grid.size))
        for cell in reversed(self.clear_cells(grid, first)):
            del cells[cell]
        return cells

    def most_mines(self, grid: Grid) -> int:
        """Return how many mines fit wherever the first move falls. The middle leaves the least room."""
        middle = grid.at(grid.width // 2, grid.height // 2)
        return grid.size - len(self.clear_cells(grid, middle))
