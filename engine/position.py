"""A position is what a player sees. It has no place for the hidden mines, so whatever is handed one cannot peek."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from sapper.engine.errors import InputError, as_count, as_list, quoted, wrong_type
from sapper.engine.grid import Cell, Grid, grid_of
from sapper.engine.labels import OWN_LABELS, Labels

if TYPE_CHECKING:
    from numpy.typing import NDArray

CLOSED, FLAG, KNOWN_MINE = "?", "F", "*"
NUMBERS = "012345678"
SYMBOLS = NUMBERS + CLOSED + FLAG + KNOWN_MINE
CODES = {CLOSED: -1, FLAG: -2, KNOWN_MINE: -3} | {number: int(number) for number in NUMBERS}
"""In an array, each symbol is this number."""
_SYMBOL_OF_CODE = {str(code): symbol for symbol, code in CODES.items()}
_BYTE_OF_SYMBOL = bytes.maketrans("".join(CODES).encode(), bytes(code % 256 for code in CODES.values()))
_ROWS = "a list of rows (read_position takes text)"
SIDES = ("top", "right", "bottom", "left")


@dataclass(frozen=True, init=False)
class Position:
    rows: tuple[str, ...]
    """`0`-`8` are open cells, `?` is closed, `F` is flagged, and `*` is a known mine."""
    total_mines: int | None
    """Every mine on the board, flagged and known ones too. It is None if unknown."""
    cropped: tuple[str, ...]
    """A part of a board may go on past these sides, which are in the order of `SIDES`. A part has no total."""
    grid: Grid = field(init=False, repr=False, compare=False)
    symbols: str = field(init=False, repr=False, compare=False)
    """The rows run together, so that it can be indexed by cell."""

    def __init__(
        self,
        rows: Iterable[Any],
        total_mines: int | None = None,
        cropped: Iterable[str] = (),
        *,
        labels: Labels = OWN_LABELS,
    ) -> None:
        """Each row is a string, or a list or an array of symbols and their `CODES`."""
        texts = tuple(_row_text(row, number) for number, row in enumerate(as_list(rows, _ROWS), 1))
        sides = sides_of(cropped)
        if total_mines is not None:
            total_mines = as_count("the mine total", total_mines)
        if total_mines is not None and sides:
            raise InputError("a part of a board has no mine total")
        grid = grid_of(texts, SYMBOLS, labels)
        vars(self).update(rows=texts, total_mines=total_mines, cropped=sides, grid=grid, symbols="".join(texts))

    def __str__(self) -> str:
        return "\n".join([self.heading, *self.rows])

    def to_array(self) -> NDArray[Any]:
        import numpy as np

        codes = bytearray(self.symbols, "ascii").translate(_BYTE_OF_SYMBOL)
        return np.ndarray((self.grid.height, self.grid.width), np.int8, codes)

    def cells(self, symbols: str) -> list[Cell]:
        """Return the cells that show any of these symbols, row by row."""
        return [cell for cell, symbol in enumerate(self.symbols) if symbol in symbols]

    @property
    def started(self) -> bool:
        return any(number in self.symbols for number in NUMBERS)

    @property
    def heading(self) -> str:
        """`WxH/M`, or `WxH` if the total is unknown, or for a part, `WxH cropped top,left`."""
        if self.cropped:
            return f"{self.grid} cropped {','.join(self.cropped)}"
        return str(self.grid) if self.total_mines is None else f"{self.grid}/{self.total_mines}"

    def trusting_flags(self) -> Position:
        return changed(self, dict.fromkeys(self.cells(FLAG), KNOWN_MINE))


def unchecked_position(grid: Grid, symbols: str, total_mines: int) -> Position:
    """Return a whole board's position from sapper's own symbols. Checking them would take longer than a move."""
    position = object.__new__(Position)
    vars(position).update(rows=grid.rows(symbols), total_mines=total_mines, cropped=(), grid=grid, symbols=symbols)
    return position


def changed(position: Position, changes: Mapping[Cell, str]) -> Position:
    """Return the position with other symbols in these cells."""
    symbols = "".join(changes.get(cell, symbol) for cell, symbol in enumerate(position.symbols))
    return Position(position.grid.rows(symbols), position.total_mines, position.cropped, labels=position.grid.labels)


def sides_of(names: Iterable[str]) -> tuple[str, ...]:
    """Check the names of some sides, and put them in order."""
    given = [names] if isinstance(names, str) else as_list(names, "a list of sides")
    for name in given:
        if not isinstance(name, str) or name not in SIDES:
            raise InputError(f"{quoted(str(name))} is not a side: expected {', '.join(SIDES)}")
    return tuple(side for side in SIDES if side in given)


def _row_text(row: Any, number: int) -> str:
    if isinstance(row, str):
        return str(row)  # NumPy has strings of its own
    symbols = as_list(row, f"a string or a list of symbols for row {number}")
    texts = (str(symbol).removesuffix(".0") for symbol in symbols)
    cells = [_SYMBOL_OF_CODE.get(text, text) for text in texts]
    for cell in cells:
        if len(cell) != 1:
            raise InputError(f"row {number}: {quoted(cell)} is not one of {SYMBOLS}; read_position knows other codes")
    return "".join(cells)


def as_position(value: object) -> Position:
    if not isinstance(value, Position):
        raise wrong_type("a Position, such as read_position gives", value)
    return value
