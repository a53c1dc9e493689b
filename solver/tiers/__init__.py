"""The solver has three tiers of logic. Each step comes from the first tier that can prove anything."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sapper.solver.core.knowledge import Knowledge
from sapper.solver.proof.questions import forced_by_budget
from sapper.solver.tiers import basic, pair, sat
from sapper.solver.tiers.step import Step


class Tier(NamedTuple):
    """A tier is one rule for finding forced cells. Its functions return a step, or None if they find nothing."""

    name: str
    label: str
    """What a player is told that such steps come from."""
    explained: Callable[[Knowledge], Step | None]
    quick: Callable[[Knowledge], Step | None]
    """A rule that settles the same cells as `explained` in the end, but may leave out the reasons."""
    searches: bool = False
    """False if the tier's time grows only with the size of the board."""


BASIC = Tier("basic", "single numbers", explained=basic.step, quick=basic.all_steps)
PAIR = Tier("pair", "pairs", explained=pair.step, quick=pair.unexplained_step)
SAT = Tier("sat", "chains or mine counts", explained=sat.step, quick=sat.unexplained_step, searches=True)

TIERS = (BASIC, PAIR, SAT)
"""The simplest tier comes first. No-guess boards are made with these, so what each one settles must not change."""
RULES = tuple(tier.name for tier in TIERS)
SIMPLE_TIERS = tuple(tier for tier in TIERS if not tier.searches)
BUDGETED_TIERS = (*SIMPLE_TIERS, SAT._replace(quick=partial(sat.unexplained_step, find=forced_by_budget)))
"""These give up by a count, with TooHard, and so need no deadline."""


def up_to(name: str | None) -> tuple[Tier, ...]:
    """Return the tier with this name and all the simpler ones. With no name, return every tier."""
    return TIERS if name is None else TIERS[: RULES.index(name) + 1]


def next_step(knowledge: Knowledge, tiers: Sequence[Tier] = TIERS, quick: bool = False) -> Step | None:
    """Make the simplest deduction there is, and record it in the knowledge.

    If SAT is among the tiers, None proves that no cell is forced. Any of `TIERS` may be left out, but the rest must
    keep their order.
    """
    for tier in tiers:
        step = tier.quick(knowledge) if quick else tier.explained(knowledge)
        if step is not None:
            knowledge.settle(step.safe, step.mines)
            return step
    return None
