"""Questions that both SAT and the counter can answer. Each method finishes what the other cannot.

SAT is weak where the total ties many separate groups together; the counter, where one group is wide.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from sapper.engine.grid import Cell
from sapper.solver.core.clock import TooHard
from sapper.solver.core.constraint import Constraint, Group, Total
from sapper.solver.counting import exact, layouts
from sapper.solver.proof import bounds
from sapper.solver.proof.formula import Formula, WalkingFormula

SAT_BUDGET = 2000
"""Conflicts that SAT may spend before the counter has its turn."""


def forced_by_sat(constraints: Sequence[Constraint], total: Total | None, spare: Cell | None) -> dict[Cell, bool]:
    """The forced cells among those that the constraints see, and `spare`, which stands for the unseen."""
    try:
        return Formula(constraints, total, spare, SAT_BUDGET).forced()
    except TooHard:
        return forced_by_counting(constraints, total, spare)


def forced_by_counting(constraints: Sequence[Constraint], total: Total | None, spare: Cell | None) -> dict[Cell, bool]:
    """The same answer, with the counter going first."""
    try:
        return exact.forced(constraints, total, spare)
    except TooHard:
        return _last_resort(constraints, total, spare).forced()


def fits(constraints: Sequence[Constraint], total: Total | None) -> bool:
    """Whether any layout fits."""
    if total is not None:
        try:
            return exact.fits(constraints, total)
        except TooHard:
            if bounds.rule_out(constraints, total):
                return False
    return _last_resort(constraints, total).mines() is not None


def any_layout(constraints: Sequence[Constraint], total: Total | None) -> bool:
    """`fits`, for a whole position. On a large one, the small groups can usually make up the total by themselves."""
    if total is not None:
        with suppress(TooHard):
            if exact.fits(constraints, total, _sampled_counts):
                return True
    return fits(constraints, total)


def _sampled_counts(group: Group) -> list[int]:
    """The mines in one solution that leans to few, and in one that leans to many."""
    formula = Formula(group, budget=SAT_BUDGET)
    solutions = [_witness_by_sat(formula, like) for like in (set(), set(formula.cells))]
    return [len(mines) for mines in solutions if mines is not None]


def witness(constraints: Sequence[Constraint], total: Total | None, like: set[Cell]) -> set[Cell] | None:
    """The frontier's mines in one fitting layout, leaning to those of `like`; None if none fits."""
    try:
        return _witness_by_sat(Formula(constraints, total, budget=SAT_BUDGET), like)
    except TooHard:
        pass
    if total is not None:
        try:
            return next(map(set, layouts.frontiers(constraints, total)), None)
        except TooHard:
            pass
    return _witness_by_sat(_last_resort(constraints, total), like)


def _witness_by_sat(formula: Formula, like: set[Cell]) -> set[Cell] | None:
    formula.prefer((cell, cell in like) for cell in formula.cells)
    return formula.mines()


def _last_resort(constraints: Sequence[Constraint], total: Total | None, spare: Cell | None = None) -> Formula:
    """SAT with no budget but the clock."""
    return Formula(constraints, None, spare) if total is None else WalkingFormula(constraints, total, spare)
