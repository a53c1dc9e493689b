"""A deduction records which cells were proved, and from what. `tiers/step.py` adds its explanation."""

from __future__ import annotations

from typing import NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.constraint import Constraint, Total


class Deduction(NamedTuple):
    """The `reasons`, with the `total` if there is one, force these cells, given what earlier steps proved."""

    rule: str
    """This is the name of the tier that made the deduction."""
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    reasons: tuple[Constraint, ...]
    total: Total | None
    grid: Grid
    long_pattern: tuple[Constraint, ...] = ()
    """These are the clues of a 1-2-1 or 1-2-2-1, if this pair starts one or this basic step settles a cell of one."""
    outside_safe: tuple[Cell, ...] = ()
    outside_mines: tuple[Cell, ...] = ()
    """The step also settles these cells, which the player cannot click, so only its explanation mentions them.

    They lie beyond the cut side of a partial board, or could not be read in a picture.
    """

    @property
    def outside(self) -> tuple[Cell, ...]:
        return self.outside_safe + self.outside_mines

    @property
    def clues(self) -> list[Cell]:
        return sorted(reason.clue for reason in self.reasons)

    @property
    def uses_total(self) -> bool:
        return self.total is not None

    @property
    def long_pattern_clues(self) -> frozenset[Cell]:
        return frozenset(each.clue for each in self.long_pattern)

    @property
    def long_pattern_name(self) -> str:
        return "-".join(str(each.mines) for each in self.long_pattern)

    @property
    def pattern(self) -> str:
        """Return the name that players use for this step. It is only a label: boards are graded by `rule`."""
        if self.total is not None:
            return "minecount"
        if self.rule == "basic":
            return "all-mines" if self.mines or self.outside_mines else "all-safe"
        if self.rule != "pair":
            return "chain"
        if self.long_pattern:
            return self.long_pattern_name
        greater, lesser = self.reasons
        return f"{lesser.mines}-{greater.mines}"
