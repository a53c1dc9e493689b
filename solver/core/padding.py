"""A position that shows only part of a board is padded with one line of closed cells beyond each cut side.

This is sound even if the side is really the board's edge, since an edge acts like padding that holds no mine.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from sapper.engine.grid import AnyCell, Cell, Grid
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
class PaddedGrid(Grid):
    """The position's own cells keep their indexes and names. The padding cells are numbered from `size` up."""

    cropped: tuple[str, ...]

    @cached_property
    def outside(self) -> list[tuple[int, int]]:
        """Return the coordinates of the padding cells: first each side in reading order, and then the corners."""
        columns = {-1: [-1] if "left" in self.cropped else [], 1: [self.width] if "right" in self.cropped else []}
        rows = {-1: [-1] if "top" in self.cropped else [], 1: [self.height] if "bottom" in self.cropped else []}
        columns[0], rows[0] = list(range(self.width)), list(range(self.height))
        return [(x, y) for dx, dy in _DIRECTIONS for y in rows[dy] for x in columns[dx]]

    @property
    def neighbours(self) -> list[tuple[Cell, ...]]:
        """Return each cell's neighbours. A padding cell lists only those inside, since no other can show a number."""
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
        """Return the direction in which a padding cell lies from the nearest inside cell, and that cell."""
        x, y = self.outside[cell - self.size]
        near_x, near_y = min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)
        return _DIRECTIONS[x - near_x, y - near_y], self.at(near_x, near_y)

    def name(self, cell: AnyCell) -> str:
        if not isinstance(cell, int) or cell < self.size:
            return super().name(cell)
        direction, near = self.bearing(cell)
        return f"the cell {direction} {super().name(near)}"


def reasoning_grid(position: Position) -> Grid:
    """Return the position's grid, with padding if any of its sides is cut."""
    grid = position.grid
    return _padded_grid(grid, grid.labels, position.cropped) if position.cropped else grid


@lru_cache(maxsize=8)
def _padded_grid(grid: Grid, labels: Labels, cropped: tuple[str, ...]) -> PaddedGrid:
    return PaddedGrid(grid.width, grid.height, cropped, labels=labels)
