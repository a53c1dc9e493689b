"""Both SAT and the layout counter can answer these questions, and each takes over when the other gives up.

SAT is weak where the total ties many separate groups together. The counter is weak where one group is large.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sapper.engine.grid import Cell
from sapper.solver.core.clock import TooHard
from sapper.solver.core.constraint import Constraint, Group, Total
from sapper.solver.counting import exact, layouts
from sapper.solver.proof import bounds
from sapper.solver.proof.formula import Formula, WalkingFormula

SAT_BUDGET = 2000
"""SAT may spend this many conflicts before the counter takes over."""
LAST_BUDGET = 50_000
"""Where the clock may play no part, SAT gives up for good after so many."""


def forced_by_sat(constraints: Sequence[Constraint], total: Total | None, one_unseen: Cell | None) -> dict[Cell, bool]:
    """Return the forced cells (true means a mine). `one_unseen` represents all the cells that no constraint sees."""
    try:
        return Formula(constraints, total, one_unseen, SAT_BUDGET).forced()
    except TooHard:
        return forced_by_counting(constraints, total, one_unseen)


def forced_by_counting(
    constraints: Sequence[Constraint], total: Total | None, one_unseen: Cell | None
) -> dict[Cell, bool]:
    """Return the same cells as `forced_by_sat`, but try the counter first."""
    try:
        return exact.forced(constraints, total, one_unseen)
    except TooHard:
        return _last_resort(constraints, total, one_unseen).forced()


def forced_by_budget(
    constraints: Sequence[Constraint], total: Total | None, one_unseen: Cell | None
) -> dict[Cell, bool]:
    """Return the same cells again, or raise TooHard at the same point on every machine."""
    try:
        return exact.forced(constraints, total, one_unseen)
    except TooHard:
        return Formula(constraints, total, one_unseen, LAST_BUDGET).forced()


def fits(constraints: Sequence[Constraint], total: Total | None) -> bool:
    """Return whether any layout satisfies the constraints and the total."""
    if total is not None:
        try:
            return exact.fits(constraints, total)
        except TooHard:
            if bounds.rule_out(constraints, total):
                return False
    return _last_resort(constraints, total).mines() is not None


def any_layout(constraints: Sequence[Constraint], total: Total | None) -> bool:
    """Answer as `fits` does, for a whole position.

    On a large board the small groups can usually make up the total, so a few solutions of each large group are enough.
    """
    if total is not None:
        with suppress(TooHard):
            if exact.fits(constraints, total, _sampled_counts):
                return True
    return fits(constraints, total)


def _sampled_counts(group: Group) -> list[int]:
    """Return the number of mines in two solutions: one that prefers few mines, and one that prefers many."""
    formula = Formula(group, budget=SAT_BUDGET)
    solutions = [_layout_by_sat(formula, like) for like in (set(), set(formula.cells))]
    return [len(mines) for mines in solutions if mines is not None]


def find_layout(constraints: Sequence[Constraint], total: Total | None, like: set[Cell]) -> set[Cell] | None:
    """Return the frontier's mines in one layout that fits, or None if none does. Mines on `like` are preferred."""
    try:
        return _layout_by_sat(Formula(constraints, total, budget=SAT_BUDGET), like)
    except TooHard:
        pass
    if total is not None:
        try:
            return next(map(set, layouts.frontiers(constraints, total)), None)
        except TooHard:
            pass
    return _layout_by_sat(_last_resort(constraints, total), like)


def _layout_by_sat(formula: Formula, like: set[Cell]) -> set[Cell] | None:
    formula.prefer((cell, cell in like) for cell in formula.cells)
    return formula.mines()


def _last_resort(constraints: Sequence[Constraint], total: Total | None, one_unseen: Cell | None = None) -> Formula:
    """Return a formula with no budget, which only the clock can stop."""
    return Formula(constraints, None, one_unseen) if total is None else WalkingFormula(constraints, total, one_unseen)


def minimal_unsatisfiable(
    constraints: Sequence[Constraint], total: Total | None, given: Sequence[Constraint] = ()
) -> tuple[Constraint, ...]:
    """Return a minimal subset that still contradicts `given` and the total. Earlier constraints are preferred."""
    unsatisfiable = tuple(constraints)
    for smaller in smaller_unsatisfiable(constraints, total, given):
        unsatisfiable = smaller
    return unsatisfiable


def smaller_unsatisfiable(
    constraints: Sequence[Constraint], total: Total | None, given: Sequence[Constraint] = ()
) -> Iterator[tuple[Constraint, ...]]:
    """Yield ever smaller subsets that still cannot hold.

    Constraints are dropped from the end, many at once if possible.
    """
    untried = list(constraints)
    needed: list[Constraint] = []
    run = len(untried) // 2
    while untried:
        run = max(1, min(run, len(untried)))
        if not fits([*given, *untried[:-run], *needed], total):
            del untried[-run:]
            yield (*untried, *needed)
            run *= 2
        elif run > 1:
            run //= 2
        else:
            needed.insert(0, untried.pop())
