"""Why a position is impossible."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sapper.engine.grid import Cell, Grid
from sapper.engine.position import Position
from sapper.solver.clock import OutOfTime
from sapper.solver.constraint import Constraint, outward
from sapper.solver.knowledge import Knowledge
from sapper.solver.proof.questions import fits
from sapper.solver.proof.reasons import smaller_clashes
from sapper.solver.words.arguments import clash


@dataclass(frozen=True)
class Conflict:
    """Numbers that cannot hold together, with the total if it is used."""

    grid: Grid
    clues: list[Cell]
    uses_total: bool
    minimal: bool
    """False if time ran out before every needless number was dropped."""
    text: str

    def to_json(self) -> dict[str, Any]:
        return {"clues": self.grid.names(self.clues), "uses_total": self.uses_total, "text": self.text}


def find_conflict(position: Position) -> Conflict:
    """The position must be impossible."""
    knowledge = Knowledge(position)
    constraints, total = knowledge.constraints(), knowledge.total
    reasons = tuple(constraints)
    minimal = True
    try:
        if alone := _clash_without_total(constraints):
            reasons, total = tuple(alone), None
        for smaller in smaller_clashes(reasons, total):
            reasons = smaller
    except OutOfTime:
        minimal = False
    text = clash(position.grid, reasons, total) if minimal else "Time ran out before the cause was narrowed down."
    return Conflict(position.grid, sorted(reason.clue for reason in reasons), total is not None, minimal, text)


def _clash_without_total(constraints: Sequence[Constraint]) -> list[Constraint]:
    for constraint in constraints:
        if not 0 <= constraint.mines <= len(constraint.cells):
            return [constraint]
    return next((group for group in outward(constraints) if not fits(group, None)), [])
