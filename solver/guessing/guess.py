"""A chosen guess and the grounds for it, as data."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Literal

from sapper.engine.grid import Cell, Grid
from sapper.solver.counting.odds import as_float
from sapper.solver.guessing.fifty import Coin

MethodName = Literal["endgame", "unavoidable", "lookahead", "safest"]


@dataclass(frozen=True)
class Choice:
    cell: Cell
    mine_odds: Fraction
    win_odds: Fraction | None = None
    """The chance to win with perfect play, where that was searched."""
    progress: float | None = None
    """The chance that the cell is safe and its number frees another, where that was looked at."""


@dataclass(frozen=True)
class Guess:
    rule: ClassVar[str] = "guess"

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
    def text(self) -> str:
        from sapper.solver.words.guesses import explain

        return explain(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": self.grid.name(self.cell),
            "mine_odds": as_float(self.mine_odds),
            "win_odds": None if self.win_odds is None else as_float(self.win_odds),
            "text": self.text,
        }

    def to_step_json(self) -> dict[str, Any]:
        return {"rule": self.rule, **self.to_json()}
