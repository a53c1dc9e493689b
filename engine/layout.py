"""A layout says where the mines are."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sapper.engine.errors import InputError, as_list, wrong_type
from sapper.engine.grid import AnyCell, Cell, Grid, grid_of
from sapper.engine.level import Level

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Layout:
    grid: Grid
    mines: frozenset[Cell]
    first: Cell | None = None
    """The cell to open first, if the layout comes with one."""

    def __post_init__(self) -> None:
        if not isinstance(self.grid, Grid):
            raise wrong_type("a grid", self.grid)
        mines = map(self.grid.cell, as_list(self.mines, "a set of cells for the mines"))
        object.__setattr__(self, "mines", frozenset(mines))
        if self.first is None:
            return
        object.__setattr__(self, "first", self.grid.cell(self.first))
        if self.first in self.mines:
            raise InputError(f"the first cell, {self.grid.name(self.first)}, holds a mine")

    @staticmethod
    def from_rows(rows: Sequence[str], first: AnyCell | None = None) -> Layout:
        """Return the layout that is drawn in rows of `*` and `.`."""
        rows = as_list(rows, "a list of rows")
        grid = grid_of(rows, "*.")
        mines = frozenset(cell for cell, symbol in enumerate("".join(rows)) if symbol == "*")
        return Layout(grid, mines, None if first is None else grid.cell(first))

    def __repr__(self) -> str:
        return f"<Layout {self.level}{'' if self.first is None else f', first {self.first_name}'}>"

    def __str__(self) -> str:
        return "\n".join([f"{self.level} {self.first_name or ''}".strip(), *self.rows])

    def to_array(self) -> NDArray[Any]:
        """Return the rows with 1 for a mine, and 0 for a safe cell."""
        import numpy as np

        return np.array([[symbol == "*" for symbol in row] for row in self.rows], np.int8)

    @property
    def level(self) -> Level:
        return Level(self.grid, len(self.mines))

    @property
    def rows(self) -> tuple[str, ...]:
        return self.grid.mine_rows(self.mines)

    @property
    def first_name(self) -> str | None:
        return None if self.first is None else self.grid.name(self.first)


def unchecked_layout(grid: Grid, mines: Iterable[Cell], first: Cell | None) -> Layout:
    """Return a layout of sapper's own cells. The search for a no-guess board makes too many to check them."""
    layout = object.__new__(Layout)
    vars(layout).update(grid=grid, mines=frozenset(mines), first=first)
    return layout
