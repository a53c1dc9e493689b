"""Why a position is impossible."""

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
from sapper.solver.proof.questions import SAT_BUDGET
from sapper.solver.proof.reasons import smaller_clashes
from sapper.solver.words import totals
from sapper.solver.words.arguments import clash

MOST_NARROWED = 400
"""With more numbers than this against the total, narrowing them down takes seconds, and nobody would read the list."""


@dataclass(frozen=True)
class Conflict:
    """Numbers that cannot hold together, with the total if it is used."""

    grid: Grid
    clues: list[Cell]
    uses_total: bool
    minimal: bool
    """False if it would have taken too long to drop every needless number."""
    text: str

    def to_json(self) -> dict[str, Any]:
        return {"clues": self.grid.names(self.clues), "uses_total": self.uses_total, "text": self.text}


def find_conflict(position: Position) -> Conflict:
    """The position must be impossible. Numbers that clash by themselves are blamed before the total is."""
    knowledge = Knowledge(position)
    grid, reasons, total = knowledge.grid, tuple(knowledge.constraints()), knowledge.total
    bounded = None
    try:
        slow = total is not None and _slow_to_narrow(reasons, total)
        if total is not None and slow:
            bounded = _beyond_bounds(grid, reasons, total)
        if alone := _clash_without_total(reasons, SAT_BUDGET if bounded else inf):
            reasons, total, bounded = tuple(alone), None, None
        if bounded:
            return bounded
        if total is not None and slow:
            return Conflict(grid, _clues(reasons), True, False, totals.missed(total))
        for smaller in smaller_clashes(reasons, total):
            reasons = smaller
    except (OutOfTime, TooHard):
        text = "Time ran out before the cause was narrowed down."
        return bounded or Conflict(grid, _clues(reasons), total is not None, False, text)
    return Conflict(grid, _clues(reasons), total is not None, True, clash(grid, reasons, total))


def _clues(reasons: Sequence[Constraint]) -> list[Cell]:
    return sorted(reason.clue for reason in reasons)


def _clash_without_total(constraints: Sequence[Constraint], budget: float) -> list[Constraint]:
    for constraint in constraints:
        if not 0 <= constraint.mines <= len(constraint.cells):
            return [constraint]
    return next((group for group in outward(constraints) if Formula(group, budget=budget).mines() is None), [])


def _beyond_bounds(grid: Grid, constraints: Sequence[Constraint], total: Total) -> Conflict | None:
    """The conflict that a bound on the total gives, if any."""
    plain, weighted = bounds.plain_breach(constraints, total), bounds.weighted_breach(constraints, total)
    breaches = [breach for breach in (plain, weighted) if breach]
    if not breaches:
        return None
    strongest = max(breaches, key=lambda breach: abs(breach.limit - total.mines))
    text = totals.out_of_reach(strongest.limit, total)
    if plain is None:
        return Conflict(grid, _clues(strongest.reasons), True, False, text)
    enough = _just_enough(plain, total)
    return Conflict(grid, _clues(enough), True, True, f"{text} {totals.added_up(grid, enough, plain.limit, total)}")


def _slow_to_narrow(constraints: Sequence[Constraint], total: Total) -> bool:
    """Narrowing a clash with the total counts the numbers again for each one that it drops."""
    if not 0 <= total.mines <= total.cells:
        return False  # every number is dropped at once
    if len(constraints) > MOST_NARROWED:
        return True
    try:
        mine_counts(constraints)
    except TooHard:
        return True
    return False


def _just_enough(plain: bounds.Breach, total: Total) -> tuple[Constraint, ...]:
    """The first numbers that pass the total. The weightiest come first, so none of them can be spared."""
    if plain.limit > total.mines:
        needs, allowed = [each.mines for each in plain.reasons], total.mines
    else:
        needs, allowed = [len(each.cells) - each.mines for each in plain.reasons], total.cells - total.mines
    within = sum(needed <= allowed for needed in accumulate(needs))
    return plain.reasons[: within + 1]
