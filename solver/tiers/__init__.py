"""The three tiers of logic. Each step comes from the first tier that can settle anything."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sapper.solver.core.knowledge import Knowledge
from sapper.solver.core.step import Step
from sapper.solver.tiers import basic, pair, sat

Tier = Callable[[Knowledge], Step | None]

TIERS: tuple[Tier, ...] = (basic.step, pair.step, sat.step)

SIMPLE_TIERS: tuple[Tier, ...] = (basic.step, pair.step)
"""These never search, so their time grows only with the board."""

QUICK_TIERS: tuple[Tier, ...] = (basic.step, pair.step, sat.unexplained_step)
"""These settle the same cells in the end, for callers that will read no reasons."""


def next_step(knowledge: Knowledge, tiers: Sequence[Tier] = TIERS) -> Step | None:
    """Make the simplest deduction there is. With all three tiers, None proves that no cell is forced."""
    for tier in tiers:
        step = tier(knowledge)
        if step is not None:
            knowledge.settle(step.safe, step.mines)
            return step
    return None
