"""Tier 3 considers any set of numbers, with the mine total where it matters. It finds every forced cell."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import Constraint, Total, cells_of, outward, suppose, unseen_among
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.proof import questions
from sapper.solver.proof.questions import minimal_unsatisfiable
from sapper.solver.tiers.step import Step

COMPARED_CELLS = 6
"""Reasons are found for this many forced cells, and the step with the fewest reasons is chosen."""

Finder = Callable[[Sequence[Constraint], Total | None, Cell | None], dict[Cell, bool]]
"""A finder is a function of `proof/questions.py` that returns the forced cells."""


def step(knowledge: Knowledge) -> Step | None:
    forced, total = _forced(knowledge, questions.forced_by_sat)
    cells = sorted(forced, key=lambda cell: (forced[cell], cell))[:COMPARED_CELLS]
    steps = [_explained(knowledge, cell, forced[cell], total) for cell in cells]
    return min(steps, key=lambda step: (len(step.reasons), not step.safe), default=None)


def unexplained_step(knowledge: Knowledge, find: Finder = questions.forced_by_counting) -> Step | None:
    """Return many forced cells as one step with no reasons. They are found by counting where that is quicker."""
    forced, total = _forced(knowledge, find)
    if not forced:
        return None
    safe = tuple(cell for cell in forced if not forced[cell])
    return Step("sat", safe, tuple(cell for cell in forced if forced[cell]), (), total, knowledge.grid)


def _forced(knowledge: Knowledge, find: Finder) -> tuple[dict[Cell, bool], Total | None]:
    """Return some forced cells, and the total if it is needed to prove them. Each group is first tried without it."""
    knowledge.hand_to_sat()
    knowledge.proved = {c: mined for c, mined in knowledge.proved.items() if knowledge.state[c] == UNDECIDED}
    while knowledge.for_sat and not knowledge.proved:
        if clue := knowledge.clues[knowledge.for_sat.pop()]:
            group = knowledge.group(clue)
            is_free = len(group) == 1 and 0 < clue.lacking < clue.size  # any of its cells could hold its mines
            found = {} if is_free else find(group, None, None)
            # This tier does not rely on earlier steps, so a padding cell beyond a cut side is not worth a step.
            knowledge.proved = {c: mined for c, mined in found.items() if c < knowledge.grid.size}
            knowledge.for_sat.difference_update([member.clue for member in group])
    total = knowledge.total
    if knowledge.proved or total is None or total.cells == 0:
        return knowledge.proved, None

    constraints = knowledge.constraints()
    if len(cells_of(constraints)) < min(total.mines, total.cells - total.mines):
        # However the frontier is filled, the unseen cells are left both a mine and a safe cell.
        return {}, None
    unseen = unseen_among(knowledge.cells(UNDECIDED), constraints)
    forced = find(constraints, total, unseen[0] if unseen else None)
    if unseen and unseen[0] in forced:
        forced.update(dict.fromkeys(unseen, forced[unseen[0]]))
    return forced, total


def _explained(knowledge: Knowledge, cell: Cell, mined: bool, total: Total | None) -> Step:
    """Return the step for a forced cell. Its reasons are a minimal set that rules out the opposite value."""
    opposite = suppose(cell, not mined)
    if total is None:
        clue = next(filter(None, (knowledge.clues[near] for near in knowledge.neighbours[cell])))
        constraints, cells = list(knowledge.group(clue)), []
    else:
        constraints, cells = knowledge.constraints(), knowledge.cells(UNDECIDED)
    nearest_first = [member for group in outward([opposite, *constraints]) for member in group][1:]
    reasons = minimal_unsatisfiable(nearest_first, total, given=[opposite])
    # Cells that exactly the same reasons see can swap places, so they are forced to the same value.
    alike = set(cells) or cells_of(reasons)
    for reason in reasons:
        if cell in reason.cells:
            alike.intersection_update(reason.cells)
        else:
            alike.difference_update(reason.cells)
    settled = tuple(sorted(each for each in alike if each < knowledge.grid.size))
    return Step("sat", () if mined else settled, settled if mined else (), reasons, total, knowledge.grid)
