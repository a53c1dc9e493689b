"""One deduction, as data. Its words are made only when someone asks for them."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.solver.core.constraint import Constraint, Total

Rule = Literal["basic", "pair", "sat"]
RULES: tuple[Rule, ...] = ("basic", "pair", "sat")


class Step(NamedTuple):
    """Given what earlier steps settled, the `reasons` (with the `total`, if any) force these cells."""

    rule: Rule
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    reasons: tuple[Constraint, ...]
    total: Total | None
    grid: Grid
    outside_safe: tuple[Cell, ...] = ()
    outside_mines: tuple[Cell, ...] = ()
    """What the step settles in a part's margin. Later steps may rest on it, but only the words tell of it."""

    def within_part(self) -> Step:
        """The step with its outside cells taken off its lists."""
        size = self.grid.size
        return self._replace(
            safe=tuple(cell for cell in self.safe if cell < size),
            mines=tuple(cell for cell in self.mines if cell < size),
            outside_safe=tuple(cell for cell in self.safe if cell >= size),
            outside_mines=tuple(cell for cell in self.mines if cell >= size),
        )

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
    def text(self) -> str:
        from sapper.solver.words.steps import explain

        if self.outside:
            return explain(self._replace(safe=self.safe + self.outside_safe, mines=self.mines + self.outside_mines))
        return explain(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "safe": self.grid.names(self.safe),
            "mines": self.grid.names(self.mines),
            "clues": self.grid.names(self.clues),
            "uses_total": self.uses_total,
            "text": self.text,
        }
