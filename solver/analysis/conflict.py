"""Finding the numbers that make a position impossible."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import inf
from typing import Any

from sapper.engine.grid import Cell, Grid
from sapper.engine.position import Position
from sapper.solver.core.clock import OutOfTime, TooHard
from sapper.solver.core.constraint import Constraint, Total, outward
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.exact import mine_counts
from sapper.solver.proof import bounds
from sapper.solver.proof.formula import Formula
from sapper.solver.proof.questions import SAT_BUDGET, smaller_unsatisfiable
from sapper.solver.words.contradictions import (
    explain_conflict,
    explain_disjoint_sum,
    explain_missed_total,
    explain_total_bound,
    prove_conflict,
)

MOST_NARROWED = 400
"""If more numbers than this contradict the total, finding a minimal set takes seconds, and nobody would read it."""


@dataclass(frozen=True)
class Conflict:
    """A conflict is a set of numbers that cannot all be right, together with the total if `uses_total` is set."""

    grid: Grid
    clues: list[Cell]
    uses_total: bool
    minimal: bool
    """False if it would have taken too long to drop every needless number."""
    claim: str
    proof: str = ""

    @property
    def text(self) -> str:
        return ("\n" if "\n" in self.proof else " ").join(filter(None, [self.claim, self.proof]))

    def to_json(self) -> dict[str, Any]:
        return {"clues": self.grid.names(self.clues), "uses_total": self.uses_total, "text": self.text}


def find_conflict(position: Position) -> Conflict:
    """Explain an impossible position. Numbers that contradict each other are blamed before the total is."""
    knowledge = Knowledge(position)
    grid, reasons, total = knowledge.grid, tuple(knowledge.constraints()), knowledge.total
    bounded = None
    try:
        slow = total is not None and _slow_to_narrow(reasons, total)
        if total is not None and slow:
            bounded = _beyond_bounds(grid, reasons, total)
        if alone := _conflict_without_total(reasons, SAT_BUDGET if bounded else inf):
            reasons, total, bounded = tuple(alone), None, None
        if bounded:
            return bounded
        if total is not None and slow:
            return Conflict(grid, _clues(reasons), True, False, explain_missed_total(total))
        for smaller in smaller_unsatisfiable(reasons, total):
            reasons = smaller
    except (OutOfTime, TooHard):
        text = "Time ran out before the cause was narrowed down."
        return bounded or Conflict(grid, _clues(reasons), total is not None, False, text)
    proof = prove_conflict(grid, reasons) if total is None and len(reasons) > 1 else ""
    return Conflict(grid, _clues(reasons), total is not None, True, explain_conflict(grid, reasons, total), proof)


def _clues(reasons: Sequence[Constraint]) -> list[Cell]:
    return sorted(reason.clue for reason in reasons)


def _conflict_without_total(constraints: Sequence[Constraint], budget: float) -> list[Constraint]:
    for constraint in constraints:
        if not 0 <= constraint.mines <= len(constraint.cells):
            return [constraint]
    return next((group for group in outward(constraints) if Formula(group, budget=budget).mines() is None), [])


def _beyond_bounds(grid: Grid, constraints: Sequence[Constraint], total: Total) -> Conflict | None:
    """Return a conflict if a bound shows that the total is out of reach."""
    disjoint, weighted = bounds.disjoint_bound(constraints, total), bounds.weighted_bound(constraints, total)
    broken = [bound for bound in (disjoint, weighted) if bound]
    if not broken:
        return None
    strongest = max(broken, key=lambda bound: abs(bound.limit - total.mines))
    text = explain_total_bound(strongest.limit, total)
    if disjoint is None:
        return Conflict(grid, _clues(strongest.reasons), True, False, text)
    enough = _just_enough(disjoint, total)
    return Conflict(grid, _clues(enough), True, True, text, explain_disjoint_sum(grid, enough, disjoint.limit, total))


def _slow_to_narrow(constraints: Sequence[Constraint], total: Total) -> bool:
    """Return whether a minimal conflict would be slow to find. Each number that is dropped costs a new count."""
    if not 0 <= total.mines <= total.cells:
        return False  # every number is dropped at once
    if len(constraints) > MOST_NARROWED:
        return True
    try:
        mine_counts(constraints)
    except TooHard:
        return True
    return False


def _just_enough(disjoint: bounds.BrokenBound, total: Total) -> tuple[Constraint, ...]:
    """Return the first few numbers that already break the total. The largest come first, so all of them are needed."""
    if disjoint.limit > total.mines:
        needs, allowed = [each.mines for each in disjoint.reasons], total.mines
    else:
        needs, allowed = [len(each.cells) - each.mines for each in disjoint.reasons], total.cells - total.mines
    within = sum(needed <= allowed for needed in accumulate(needs))
    return disjoint.reasons[: within + 1]
