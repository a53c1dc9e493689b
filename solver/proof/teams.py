"""A proof can be explained by dividing its clues into two teams: one needs mines, and the other allows only so many.

This extends the pair rule to any number of clues, and is what the JSON key `teams` reports.

A cell's weight is the number of needing clues that see it, less the number of allowing clues that do. The weights of
the mined cells must add up to what the one team needs less what the other allows. If that takes every cell of positive
weight, then those cells are mines, and the cells of negative weight are safe. If there is some slack, only the cells
whose weight is larger than the slack are forced.

The step is already proved, so the search for its teams affects only its explanation.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core.clock import OutOfTime
from sapper.solver.core.constraint import Constraint, Total, cells_of, outward, suppose
from sapper.solver.proof.questions import find_layout

if TYPE_CHECKING:
    from sapper.solver.tiers.step import Step


class Teams(NamedTuple):
    """Each team is sorted by its clues. A clue that counts twice is listed twice."""

    needing: tuple[Constraint, ...]
    allowing: tuple[Constraint, ...]
    total_weight: int = 0
    """The total acts as a clue that sees every undecided cell: 1 if it needs mines, and -1 if it allows them."""


CLUE_WEIGHTS = ((1, -1), (1, -1, 2, -2))
"""A clue has weight 1 if it is needing, and -1 if it is allowing. Only if that fails may a clue count twice."""
LEAD_WEIGHTS = (1, 2, 3)
"""The first constraint may count up to three times.

If it is a supposition that counts n times, the slack is below n.
"""
SPARE_TRIES = 5000
"""A search may try this many weights beyond one pass over its clues.

The limit ends searches that would take seconds.
"""


def teams_of(step: Step) -> Teams | None:
    """Return the teams that force the step's cells, or None if none are found."""
    if step.rule == "pair":
        return Teams(step.reasons[:1], step.reasons[1:])
    mined = bool(step.mines or step.outside_mines)
    if step.rule == "basic":
        total_weight = (1 if mined else -1) if step.total else 0
        return Teams(step.reasons if mined else (), () if mined else step.reasons, total_weight)
    # The same reasons see all of the step's cells, so they have the same weight, and the first can represent them.
    opposite = suppose((*step.mines, *step.safe, *step.outside)[0], not mined)
    try:
        teams = _contradicting_teams((opposite, *step.reasons), step.total)
    except OutOfTime:
        return None
    return teams and teams._replace(
        needing=tuple(each for each in teams.needing if not each.is_supposed),
        allowing=tuple(each for each in teams.allowing if not each.is_supposed),
    )


def _contradicting_teams(unsatisfiable: tuple[Constraint, ...], total: Total | None) -> Teams | None:
    """Divide a minimal unsatisfiable set of constraints into teams whose slack is negative.

    The first constraint is called the lead. Take a layout that fits all the others. The slack is then the weight of the
    cells that disagree with that layout (mines of negative weight, and safe cells of positive weight), less the lead's
    weight times the mines by which it is missed. The first term only grows as clues are given weights, so the search
    can backtrack early.
    """
    lead, *others = (member for group in outward(unsatisfiable) for member in group)
    mines = _nearest_miss(lead, others, total)
    missed_by = lead.mines - len(mines.intersection(lead.cells))
    for choices, times, total_weight in product(CLUE_WEIGHTS, LEAD_WEIGHTS, (-1, 1) if total else (0,)):
        lead_weight = times if missed_by > 0 else -times
        mismatch = _Mismatch(unsatisfiable, mines, choices, total, total_weight)
        mismatch.place(lead, lead_weight)
        weights = _search(mismatch, others, choices, lead_weight * missed_by)
        if weights is not None:
            placed = sorted(zip([lead, *others], [lead_weight, *weights]), key=lambda each: each[0].clue)
            needing = tuple(clue for clue, weight in placed for _ in range(weight))
            allowing = tuple(clue for clue, weight in placed for _ in range(-weight))
            return Teams(needing, allowing, total_weight)
    return None


def _nearest_miss(lead: Constraint, others: Sequence[Constraint], total: Total | None) -> set[Cell]:
    """Return the mines of a layout that fits the other constraints, and misses the lead by as little as possible."""
    counts = [count for count in range(len(lead.cells) + 1) if count != lead.mines]
    nearest_first = sorted(counts, key=lambda count: abs(count - lead.mines))
    layouts = (find_layout([lead._replace(mines=count), *others], total, set()) for count in nearest_first)
    return next(mines for mines in layouts if mines is not None)


class _Mismatch:
    """`against` is the least weight that disagrees with a layout, whatever weights the remaining clues are given."""

    def __init__(
        self,
        unsatisfiable: Sequence[Constraint],
        mines: set[Cell],
        choices: Sequence[int],
        total: Total | None,
        weight: int,
    ) -> None:
        """Start with no clue placed. `weight` is the weight of the total."""
        self._most = max(choices)
        self._way = {cell: -1 if cell in mines else 1 for cell in cells_of(unsatisfiable)}
        self._excess = {cell: way * weight for cell, way in self._way.items()}
        for clue in unsatisfiable:
            for cell in clue.cells:
                self._excess[cell] -= self._most
        self.against = sum(max(excess, 0) for excess in self._excess.values())
        if total is not None:
            unseen_mines = total.mines - len(mines)
            self.against += unseen_mines if weight < 0 else total.cells - len(self._way) - unseen_mines

    def place(self, clue: Constraint, weight: int, sign: int = 1) -> None:
        for cell in clue.cells:
            before = self._excess[cell]
            after = self._excess[cell] = before + sign * (self._way[cell] * weight + self._most)
            self.against += max(after, 0) - max(before, 0)

    def take_back(self, clue: Constraint, weight: int) -> None:
        self.place(clue, weight, -1)


def _search(mismatch: _Mismatch, clues: Sequence[Constraint], choices: Sequence[int], bound: int) -> list[int] | None:
    """Return a weight for each clue that keeps the mismatch below the bound, or None if none is found.

    The search keeps its own stack, since a step that uses the total can have too many clues for recursion.
    """
    weights: list[int] = []
    untried: list[Iterator[int]] = []
    for _ in range(SPARE_TRIES + len(choices) * len(clues)):
        if mismatch.against < bound:
            if len(weights) == len(clues):
                return weights
            untried.append(iter(choices))
        while untried:
            clue = clues[len(untried) - 1]
            if len(weights) == len(untried):
                mismatch.take_back(clue, weights.pop())
            if weight := next(untried[-1], 0):
                mismatch.place(clue, weight)
                weights.append(weight)
                break
            untried.pop()
        else:
            return None
    return None
