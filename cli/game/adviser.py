"""An adviser gives the solver's help during a game.

It holds only what the player sees, so it cannot peek, and any thread may use it.
"""

from __future__ import annotations

from dataclasses import dataclass

from sapper.cli.render import report
from sapper.cli.render.why import Reason, reason_for
from sapper.engine.grid import Cell
from sapper.engine.position import Position
from sapper.solver.analysis.verdict import Analysis, quick_analysis
from sapper.solver.analysis.why import Why
from sapper.solver.teaching.hints import Hint, hint


@dataclass(frozen=True)
class Adviser:
    position: Position
    first_is_safe: bool
    time_limit: float
    first: Cell
    has_odds: bool = True
    """Odds mean nothing in another program's game that may move its mines."""

    @property
    def _next_is_free(self) -> bool:
        return self.first_is_safe and not self.position.started

    def hint(self) -> Hint:
        return hint(self.position, self.first_is_safe, self.time_limit, self.first)

    def odds(self) -> Analysis:
        return quick_analysis(self.position, self.time_limit, odds=True)

    def odds_note(self, analysis: Analysis) -> str:
        if self._next_is_free:
            return "The first cell is always safe, whatever the odds say: the mines are laid after it."
        return report.odds_note(analysis)

    def why(self, cell: Cell) -> tuple[Reason, Why | None]:
        """Return the reason for a closed cell, and the layouts that show it.

        The layouts are None before the mines are laid, or if time ran out.
        """
        if self._next_is_free:
            return Reason(f"{self.position.grid.name(cell)} is safe to open first: the first cell always is."), None
        analysis = quick_analysis(self.position, self.time_limit, odds=self.has_odds, why=cell)
        return reason_for(analysis, cell), analysis.why
