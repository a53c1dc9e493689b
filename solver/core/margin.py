"""A part of a board is reasoned about with a margin: one line of closed cells beyond each side that may go on.

That is sound even where the side is a real edge, which is only a margin with no mine in it.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from sapper.engine.grid import Cell, Grid
from sapper.engine.labels import Labels
from sapper.engine.position import Position

_DIRECTIONS = {
    (0, -1): "above",
    (1, 0): "right of",
    (0, 1): "below",
    (-1, 0): "left of",
    (-1, -1): "above-left of",
    (1, -1): "above-right of",
    (1, 1): "below-right of",
    (-1, 1): "below-left of",
}


@dataclass(frozen=True)
class MarginGrid(Grid):
    """The part's cells keep their numbers, and so their names. The outside cells are numbered from `size` up."""

    cropped: tuple[str, ...]

    @cached_property
    def outside(self) -> list[tuple[int, int]]:
        """Where each outside cell lies: side by side in reading order, then the corners."""
        columns = {-1: [-1] * ("left" in self.cropped), 1: [self.width] * ("right" in self.cropped)}
        rows = {-1: [-1] * ("top" in self.cropped), 1: [self.height] * ("bottom" in self.cropped)}
        columns[0], rows[0] = list(range(self.width)), list(range(self.height))
        return [(x, y) for dx, dy in _DIRECTIONS for y in rows[dy] for x in columns[dx]]

    @property
    def neighbours(self) -> list[tuple[Cell, ...]]:
        """An outside cell lists only its neighbours in the part, since no other can hold a number."""
        return self._joined

    @cached_property
    def _joined(self) -> list[tuple[Cell, ...]]:
        table = list(super().neighbours)
        for cell, (x, y) in enumerate(self.outside, self.size):
            around = [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
            inside = tuple(self.at(*place) for place in around if self.holds(*place))
            table.append(inside)
            for near in inside:
                table[near] += (cell,)
        return table

    def bearing(self, cell: Cell) -> tuple[str, Cell]:
        """An outside cell as a direction from the nearest cell of the part."""
        x, y = self.outside[cell - self.size]
        near_x, near_y = min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)
        return _DIRECTIONS[x - near_x, y - near_y], self.at(near_x, near_y)

    def name(self, cell: Cell) -> str:
        if cell < self.size:
            return super().name(cell)
        direction, near = self.bearing(cell)
        return f"the cell {direction} {super().name(near)}"


def reasoning_grid(position: Position) -> Grid:
    """The position's own grid, with a margin if it is a part."""
    grid = position.grid
    return _with_margin(grid, grid.labels, position.cropped) if position.cropped else grid


@lru_cache(maxsize=8)
def _with_margin(grid: Grid, labels: Labels, cropped: tuple[str, ...]) -> MarginGrid:
    return MarginGrid(grid.width, grid.height, cropped, labels=labels)
