"""What a player sees. It has no place for the hidden mines, so whatever is handed one cannot peek."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from sapper.engine.errors import InputError
from sapper.engine.grid import Cell, Grid, grid_of

CLOSED, FLAG, KNOWN_MINE = "?", "F", "*"
NUMBERS = "012345678"


@dataclass(frozen=True)
class Position:
    rows: Sequence[str]
    """`0`-`8` open, `?` closed, `F` flagged, `*` a known mine."""
    total_mines: int | None = None
    """Every mine on the board, flagged and known ones too; None if unknown."""
    grid: Grid = field(init=False, repr=False, compare=False)
    symbols: str = field(init=False, repr=False, compare=False)
    """The rows run together, to be indexed by cell."""

    def __post_init__(self) -> None:
        if self.total_mines is not None and self.total_mines < 0:
            raise InputError(f"the mine total cannot be {self.total_mines}")
        object.__setattr__(self, "grid", grid_of(self.rows, NUMBERS + CLOSED + FLAG + KNOWN_MINE))
        object.__setattr__(self, "rows", tuple(self.rows))
        object.__setattr__(self, "symbols", "".join(self.rows))

    def cells(self, symbols: str) -> list[Cell]:
        """The cells that show any of these symbols, row by row."""
        return [cell for cell, symbol in enumerate(self.symbols) if symbol in symbols]

    @property
    def started(self) -> bool:
        return any(number in self.symbols for number in NUMBERS)

    @property
    def heading(self) -> str:
        """`WxH/M`, or `WxH` if the total is unknown."""
        return str(self.grid) if self.total_mines is None else f"{self.grid}/{self.total_mines}"

    def trusting_flags(self) -> Position:
        return Position([row.replace(FLAG, KNOWN_MINE) for row in self.rows], self.total_mines)
