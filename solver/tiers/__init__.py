"""The three tiers of logic. Each step comes from the first tier that can settle anything."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sapper.solver.core.deduction import Rule
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.core.step import Step
from sapper.solver.tiers import basic, pair, sat


class Tier(NamedTuple):
    name: Rule
    explained: Callable[[Knowledge], Step | None]
    quick: Callable[[Knowledge], Step | None]
    """It settles the same cells in the end, for callers that will read no reasons."""


BASIC = Tier("basic", explained=basic.step, quick=basic.all_steps)
PAIR = Tier("pair", explained=pair.step, quick=pair.step)
SAT = Tier("sat", explained=sat.step, quick=sat.unexplained_step)

TIERS = (BASIC, PAIR, SAT)

GRADING_TIERS = (BASIC, PAIR, SAT)
"""No-guess boards are made with these. A seed keeps its board, so no tier may ever join them."""

SIMPLE_TIERS = (BASIC, PAIR)
"""These never search, so their time grows only with the board."""


def up_to(name: str | None) -> tuple[Tier, ...]:
    """The grading tier of this name, after the simpler ones. With no name, all of them."""
    if name is None:
        return GRADING_TIERS
    names: list[str] = [tier.name for tier in GRADING_TIERS]
    return GRADING_TIERS[: names.index(name) + 1]


def next_step(knowledge: Knowledge, tiers: Sequence[Tier] = TIERS, quick: bool = False) -> Step | None:
    """Make the simplest deduction there is. With SAT among the tiers, None proves that no cell is forced.

    Any of `TIERS` may be left out, but the rest must keep their order.
    """
    for tier in tiers:
        step = tier.quick(knowledge) if quick else tier.explained(knowledge)
        if step is not None:
            knowledge.settle(step.safe, step.mines)
            return step
    return None
