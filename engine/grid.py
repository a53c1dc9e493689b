"""A grid is the shape of a board. It knows its cells, their names and their neighbours."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from sapper.engine.errors import InputError, as_integer, as_list, quoted, wrong_type
from sapper.engine.labels import OWN_LABELS, Labels
from sapper.engine.limits import MAX_SIDE

Cell = int
"""A cell is an index, counted row by row from 0 at the top left."""


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    labels: Labels = field(default=OWN_LABELS, kw_only=True, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", as_integer(self.width, "a whole number for the width"))
        object.__setattr__(self, "height", as_integer(self.height, "a whole number for the height"))
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            raise InputError(f"a board of {self} is out of range: sides run from 1 to {MAX_SIDE}")

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def neighbours(self) -> list[tuple[Cell, ...]]:
        """This lists the neighbours of each cell, row by row."""
        return _neighbours(self.width, self.height)

    @property
    def default_first(self) -> Cell:
        """The solver opens here unless it is told otherwise."""
        if min(self.width, self.height) < 5:
            return 0
        return self.at(3, 3) if self.size >= 400 else self.at(2, 2)

    @property
    def row_label_width(self) -> int:
        return max(len(self.labels.rows.label(y)) for y in (0, self.height - 1))

    def at(self, x: int, y: int) -> Cell:
        return y * self.width + x

    def xy(self, cell: Cell) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def rows(self, symbols: str) -> tuple[str, ...]:
        """Cut a string with one symbol for each cell into rows."""
        return tuple(symbols[start : start + self.width] for start in range(0, self.size, self.width))

    def mine_rows(self, mines: Container[Cell]) -> tuple[str, ...]:
        return self.rows("".join("*" if cell in mines else "." for cell in range(self.size)))

    def name(self, cell: Cell) -> str:
        y, x = divmod(self.cell(cell), self.width)
        return self.labels.name(x, y)

    def names(self, cells: Iterable[Cell | str]) -> list[str]:
        """Return the cells' names, row by row."""
        checked = map(self.cell, as_list(cells, "a list of cells"))
        return [self.name(cell) for cell in sorted(checked)]

    def cell(self, name: Cell | str) -> Cell:
        """Return the cell that is called `D4`, `4d`, `d 4` or `d,4`. An index is checked and passed through."""
        if type(name) is int and 0 <= name < self.width * self.height:  # nearly every call, so kept quick
            return name
        if isinstance(name, str):
            x, y = self.labels.coordinates(name)
        else:
            x, y = self.xy(as_integer(name, "a cell, as a whole number or a name such as D4"))
        if not self.holds(x, y):
            first, last = self.name(0), self.name(self.size - 1)
            raise InputError(f"{quoted(str(name))} is off the board, which runs from {first} to {last}")
        return self.at(x, y)


def grid_of(rows: Sequence[str], symbols: str, labels: Labels = OWN_LABELS) -> Grid:
    """Return the grid that these rows fill. They must be of one length, and hold only these symbols."""
    if not rows:
        raise InputError("expected a list of rows")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str):
            raise wrong_type(f"a string for row {number}", row)
        if len(row) != len(rows[0]):
            raise InputError(f"row {number}: expected {len(rows[0])} cells like row 1, found {len(row)}")
        if strange := set(row) - set(symbols):
            raise InputError(f"row {number}: {min(strange)!r} is not one of {symbols}")
    return Grid(len(rows[0]), len(rows), labels=labels)


@lru_cache(maxsize=8)
def _neighbours(width: int, height: int) -> list[tuple[Cell, ...]]:
    rows = [list(range(y * width, (y + 1) * width)) for y in range(height)]
    table: list[tuple[Cell, ...]] = []
    for y, row in enumerate(rows):
        band = rows[max(y - 1, 0) : y + 2]
        first, last = (
            tuple(cell for near in band for cell in near[max(x - 1, 0) : x + 2] if cell != row[x])
            for x in (0, width - 1)
        )
        table.append(first)
        if width > 1:
            # Zipping shifted rows makes a whole row's inner cells at once, several times faster.
            table += zip(*(near[dx:] for near in band for dx in range(3) if near is not row or dx != 1))
            table.append(last)
    return table
