"""A level is a board's size and mine total. The first-move rule says which cells are kept clear of mines."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum

from sapper.engine.errors import InputError, as_count, quoted, wrong_type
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


@dataclass(frozen=True)
class Level:
    grid: Grid
    mines: int

    def __post_init__(self) -> None:
        if not isinstance(self.grid, Grid):
            raise wrong_type("a grid", self.grid)
        object.__setattr__(self, "mines", as_count("the mine total", self.mines))

    def __repr__(self) -> str:
        return f"<Level {self}>"

    def __str__(self) -> str:
        return f"{self.grid}/{self.mines}"

    @property
    def name(self) -> str:
        """The preset's name, or else `WxH/M`."""
        return next((name for name, preset in PRESETS.items() if preset == self), str(self))

    @staticmethod
    def parse(text: Level | str, *, classic: bool = False) -> Level:
        """Parse a name or `WxH/M`.

        The mines must leave room for the first cell and, unless `classic`, its neighbours.
        """
        name = str(text).strip().lower()
        if name in NAMED:
            return NAMED[name]
        match = re.fullmatch(r"([0-9]{1,12})x([0-9]{1,12})/([0-9]{1,12})", name)
        if not match:
            raise InputError(
                f"{quoted(str(text))} is not a level: expected {', '.join(NAMED)}, "
                "or WIDTHxHEIGHT/MINES such as 20x10/35"
            )
        grid, mines = Grid(int(match[1]), int(match[2])), int(match[3])
        rule, clear = (FirstMove.CELL, "first cell") if classic else (FirstMove.RING, "first move's ring")
        most = rule.most_mines(grid)
        if mines > most:
            way_out = "; the classic rule allows more" if mines < grid.size else ""
            raise InputError(f"{grid} holds at most {most} mines, to leave the {clear} clear{way_out}")
        return Level(grid, mines)


PRESETS = {
    "beginner": Level(Grid(9, 9), 10),
    "intermediate": Level(Grid(16, 16), 40),
    "expert": Level(Grid(30, 16), 99),
    "easy": Level(Grid(8, 8), 10),
    "medium": Level(Grid(10, 10), 18),
    "hard": Level(Grid(12, 12), 30),
}

NAMED = PRESETS | {"evil": Level(Grid(30, 20), 130)}
"""All of these names are read, but only a preset's is ever printed."""

NEEDS = ("basic", "pair", "sat")
"""A no-guess board can be asked to need any of these rules."""
