"""A chosen guess and the grounds for it, as plain data. `words` reads it, and `Guess` adds those words to it."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from sapper.engine.grid import Cell, Grid

MethodName = Literal["endgame", "unavoidable", "lookahead", "safest"]


class Coin(NamedTuple):
    """Two sets of cells, such that mining one or the other could look the same."""

    heads: tuple[Cell, ...]
    tails: tuple[Cell, ...]
    tellers: tuple[Cell, ...]
    """The cells, not known to be mines, whose numbers would differ between the two."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.heads + self.tails

    @property
    def sealed(self) -> bool:
        """Nothing outside can ever tell the two apart, not even the mine total."""
        return not self.tellers and len(self.heads) == len(self.tails)


@dataclass(frozen=True)
class Choice:
    cell: Cell
    mine_odds: Fraction
    win_odds: Fraction | None = None
    """The chance to win with perfect play, where that was searched."""
    progress: float | None = None
    """The chance that the cell is safe and its number frees another, where that was looked at."""


@dataclass(frozen=True)
class Advice:
    grid: Grid
    method: MethodName
    chosen: Choice
    safest: Choice
    coin: Coin | None
    """The 50/50 that the chosen cell is part of, if any."""

    @property
    def cell(self) -> Cell:
        return self.chosen.cell

    @property
    def mine_odds(self) -> Fraction:
        return self.chosen.mine_odds

    @property
    def win_odds(self) -> Fraction | None:
        return self.chosen.win_odds

    @property
    def pattern(self) -> str:
        return "50/50" if self.coin and 2 * self.mine_odds == 1 else "guess"
