"""A grid is the shape of a board. It knows its cells, their names and their neighbours."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex

from sapper.engine.errors import InputError, as_integer, as_list, quoted, wrong_type
from sapper.engine.labels import OWN_LABELS, Labels
from sapper.engine.limits import MAX_SIDE

if TYPE_CHECKING:
    from numpy.typing import NDArray

Cell = int
"""A cell is an index, counted row by row from 0 at the top left."""
AnyCell = SupportsIndex | str | Sequence[SupportsIndex]
"""A caller may give a cell as an index, as a name such as `D4`, or as `(row, column)` counted from 0."""


class OffTheBoard(InputError):
    """A cell is well named, but the board does not reach that far."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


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

    @staticmethod
    def parse(text: str) -> Grid:
        if not (match := re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})", text.strip())):
            raise InputError(f"{quoted(text)} is not a size: expected WIDTHxHEIGHT, such as 30x16")
        return Grid(int(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def neighbours(self) -> list[tuple[Cell, ...]]:
        """The neighbours of each cell, row by row."""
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
        return _row_cutter(self.width, self.height)(symbols) if self.height > 1 else (symbols,)

    def mine_rows(self, mines: Container[Cell]) -> tuple[str, ...]:
        return self.rows("".join("*" if cell in mines else "." for cell in range(self.size)))

    def name(self, cell: AnyCell) -> str:
        y, x = divmod(self.cell(cell), self.width)
        return self.labels.name(x, y)

    def names(self, cells: Iterable[AnyCell]) -> list[str]:
        """Return the cells' names, row by row."""
        checked = map(self.cell, as_list(cells, "a list of cells"))
        return [self.name(cell) for cell in sorted(checked)]

    def row_column(self, cell: AnyCell) -> tuple[int, int]:
        return divmod(self.cell(cell), self.width)

    def cell(self, given: AnyCell) -> Cell:
        """Check a caller's cell, and return its index. `D4`, `4d`, `d 4` and `(3, 3)` are all the same."""
        if type(given) is int and 0 <= given < self.width * self.height:  # nearly every call, so kept quick
            return given
        x, y = self._coordinates(given)
        if not self.holds(x, y):
            first, last = self.name(0), self.name(self.size - 1)
            name = self.labels.name(x, y) if 0 <= x < 26**3 and y >= 0 else str(given)
            raise OffTheBoard(f"{quoted(str(given))} is off the board, which runs from {first} to {last}", name)
        return self.at(x, y)

    def _coordinates(self, given: Any) -> tuple[int, int]:
        if isinstance(given, str):
            return self.labels.coordinates(given)
        is_pair = len(given) == 2 if isinstance(given, (tuple, list)) else getattr(given, "shape", ()) == (2,)
        if is_pair:
            row, column = (as_integer(each, "whole numbers in (row, column)") for each in given)
            return column, row
        return self.xy(as_integer(given, "a cell, as a name such as D4, a row and a column, or a whole number"))

    def to_array(self, values: Mapping[Cell, SupportsFloat]) -> NDArray[Any]:
        """Return a number for each of some cells, such as their odds, as rows of floats. The other cells are NaN."""
        import numpy as np

        if not isinstance(values, Mapping):
            raise wrong_type("a mapping from cells to numbers", values)
        array = np.full(self.size, np.nan)
        array[[self.cell(cell) for cell in values]] = [float(value) for value in values.values()]
        return array.reshape(self.height, self.width)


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
def _row_cutter(width: int, height: int) -> Callable[[str], tuple[str, ...]]:
    return itemgetter(*(slice(y * width, (y + 1) * width) for y in range(height)))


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
