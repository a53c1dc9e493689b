"""One deduction, as plain data. `words` reads it, and `Step` adds those words to it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.constraint import Constraint, Total

Rule = Literal["basic", "pair", "sat"]


class Deduction(NamedTuple):
    """Given what earlier steps settled, the `reasons` (with the `total`, if any) force these cells."""

    rule: Rule
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    reasons: tuple[Constraint, ...]
    total: Total | None
    grid: Grid
    row: tuple[Constraint, ...] = ()
    """The 1-2-1 or 1-2-2-1 that starts with this pair, or of which this basic step settles a cell."""
    outside_safe: tuple[Cell, ...] = ()
    outside_mines: tuple[Cell, ...] = ()
    """The step settles these in a part's margin, or among a picture's unsure cells. Only its words tell of them."""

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
    def row_clues(self) -> frozenset[Cell]:
        return frozenset(each.clue for each in self.row)

    @property
    def row_name(self) -> str:
        return "-".join(str(each.mines) for each in self.row)

    @property
    def pattern(self) -> str:
        """What players call it. It is only a label: the `rule` is what grades a board."""
        if self.total is not None:
            return "minecount"
        if self.rule == "basic":
            return "all-mines" if self.mines or self.outside_mines else "all-safe"
        if self.rule == "sat":
            return "chain"
        if self.row:
            return self.row_name
        greater, lesser = self.reasons
        return f"{lesser.mines}-{greater.mines}"
