"""Dividing a step's reasons into two teams. SAT finds the cell and its reasons; the teams are how it is told."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from sapper.engine.grid import Cell
from sapper.solver.core.clock import OutOfTime
from sapper.solver.core.constraint import Constraint, Total, cells_of, outward, suppose
from sapper.solver.core.deduction import Deduction
from sapper.solver.core.teams import Teams
from sapper.solver.proof.questions import witness

CLUE_WEIGHTS = ((1, -1), (1, -1, 2, -2))
"""Needing or allowing. Only if that fails may a clue stand twice."""
LEAD_WEIGHTS = (1, 2, 3)
"""A supposition that has to count n times stands for a cell whose weight is beyond a slack of n - 1."""
SPARE_TRIES = 5000
"""Weights that one search may try, beyond one pass over its clues. It ends a search that would take seconds."""


def teams_of(step: Deduction) -> Teams | None:
    """The teams that force the step's cells, if there are any."""
    if step.rule == "pair":
        return Teams(step.reasons[:1], step.reasons[1:])
    mined = bool(step.mines or step.outside_mines)
    if step.rule == "basic":
        total_weight = (1 if mined else -1) if step.total else 0
        return Teams(step.reasons if mined else (), () if mined else step.reasons, step.total, total_weight)
    # A SAT step's cells lie under the same reasons, so they have one weight, and the first speaks for all.
    opposite = suppose((*step.mines, *step.safe, *step.outside)[0], not mined)
    try:
        teams = clashing_teams((opposite, *step.reasons), step.total)
    except OutOfTime:
        return None
    return teams and teams._replace(
        needing=tuple(each for each in teams.needing if not each.is_supposed),
        allowing=tuple(each for each in teams.allowing if not each.is_supposed),
    )


@lru_cache(maxsize=16)  # a step's words, its JSON and its drawing all ask
def clashing_teams(clash: tuple[Constraint, ...], total: Total | None) -> Teams | None:
    """Teams with a slack below zero, from constraints that cannot hold together, and of which none can be spared.

    Take a layout that fits all but the first, the lead. The slack is then the weight of the cells that go against
    that layout (mines of negative weight, safe cells of positive), less what the lead is missed by, times its weight.
    The first part only grows as the clues are placed, so a search can turn back early.
    """
    lead, *others = (member for group in outward(clash) for member in group)
    mines = _nearest_miss(lead, others, total)
    missed_by = lead.mines - len(mines.intersection(lead.cells))
    for choices, times, total_weight in product(CLUE_WEIGHTS, LEAD_WEIGHTS, (-1, 1) if total else (0,)):
        lead_weight = times if missed_by > 0 else -times
        tally = _Tally(clash, mines, choices, total, total_weight)
        tally.place(lead, lead_weight)
        weights = _search(tally, others, choices, lead_weight * missed_by)
        if weights is not None:
            placed = sorted(zip([lead, *others], [lead_weight, *weights]), key=lambda each: each[0].clue)
            needing = tuple(clue for clue, weight in placed for _ in range(weight))
            allowing = tuple(clue for clue, weight in placed for _ in range(-weight))
            return Teams(needing, allowing, total, total_weight)
    return None


def _nearest_miss(lead: Constraint, others: Sequence[Constraint], total: Total | None) -> set[Cell]:
    """The mines of a layout that fits the others, and comes as near to the lead as any."""
    counts = [count for count in range(len(lead.cells) + 1) if count != lead.mines]
    nearest_first = sorted(counts, key=lambda count: abs(count - lead.mines))
    layouts = (witness([lead._replace(mines=count), *others], total, set()) for count in nearest_first)
    return next(mines for mines in layouts if mines is not None)


class _Tally:
    """How much weight goes `against` a layout, at the least, however the clues that remain are placed."""

    def __init__(
        self, clash: Sequence[Constraint], mines: set[Cell], choices: Sequence[int], total: Total | None, weight: int
    ) -> None:
        """`weight` is the total's."""
        self._most = max(choices)
        self._way = {cell: -1 if cell in mines else 1 for cell in cells_of(clash)}
        self._excess = {cell: way * weight for cell, way in self._way.items()}
        for clue in clash:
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


def _search(tally: _Tally, clues: Sequence[Constraint], choices: Sequence[int], bound: int) -> list[int] | None:
    """A weight for each clue that keeps the tally below the bound. A minecount can be too long to recurse through."""
    weights: list[int] = []
    untried: list[Iterator[int]] = []
    for _ in range(SPARE_TRIES + len(choices) * len(clues)):
        if tally.against < bound:
            if len(weights) == len(clues):
                return weights
            untried.append(iter(choices))
        while untried:
            clue = clues[len(untried) - 1]
            if len(weights) == len(untried):
                tally.take_back(clue, weights.pop())
            if weight := next(untried[-1], 0):
                tally.place(clue, weight)
                weights.append(weight)
                break
            untried.pop()
        else:
            return None
    return None
