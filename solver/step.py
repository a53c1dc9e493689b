"""One deduction, as data. Its words are made only when someone asks for them."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.solver.constraint import Constraint, Total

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

    @property
    def clues(self) -> list[Cell]:
        return sorted(reason.clue for reason in self.reasons)

    @property
    def uses_total(self) -> bool:
        return self.total is not None

    @property
    def text(self) -> str:
        from sapper.solver.words.steps import explain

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
