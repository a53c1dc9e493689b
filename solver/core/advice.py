"""These classes describe a chosen guess and why it was chosen. `words/guesses.py` turns them into sentences."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from sapper.engine.grid import Cell, Grid

MethodName = Literal["endgame", "unavoidable", "lookahead", "safest"]


class FiftyFifty(NamedTuple):
    """The mines lie either on all of `one_side` or on all of `other_side`, and the open numbers fit both cases."""

    one_side: tuple[Cell, ...]
    other_side: tuple[Cell, ...]
    distinguishing_cells: tuple[Cell, ...]
    """These other cells would show a different number in the two cases. Known mines are left out."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.one_side + self.other_side

    @property
    def unavoidable(self) -> bool:
        """Return whether no other cell, and not even the mine total, can ever tell the two cases apart."""
        return not self.distinguishing_cells and len(self.one_side) == len(self.other_side)


@dataclass(frozen=True)
class Choice:
    """A choice is one cell that could be guessed, with its chances."""

    cell: Cell
    mine_odds: Fraction
    win_odds: Fraction | None = None
    """This is the chance to win with perfect play. It is None if no search was made."""
    progress: float | None = None
    """This is the chance that the cell is safe and proves another cell safe. It is None if it was not counted."""


@dataclass(frozen=True)
class Advice:
    """Advice names the best guess and the method that chose it, with the safest cell for comparison."""

    grid: Grid
    method: MethodName
    chosen: Choice
    safest: Choice
    fifty_fifty: FiftyFifty | None
    """This is the 50/50 that the chosen cell belongs to, if there is one."""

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
        return "50/50" if self.fifty_fifty and 2 * self.mine_odds == 1 else "guess"
