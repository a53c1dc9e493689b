"""One move of look-ahead: for each likely cell, what each number that it could show would lead to."""

from __future__ import annotations

from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.core.advice import Coin
from sapper.solver.guessing.budgets import Budgets
from sapper.solver.guessing.outlook import Opening, Outcome, Outlook

RANKED_UNSEEN = 600
"""With more unseen cells than this, only the corners and those beside the frontier are ranked."""
WIDE_FRONTIER = 120
"""From this many frontier cells up, only the candidates are tested for being dead, since each test is a count."""


class Prospect(NamedTuple):
    """What opening a cell promises. All but the 50/50 terms count only the layouts where the cell is safe."""

    safety_squared: float
    progress: float
    """The chance of freeing a cell that can tell something."""
    next_risk: float
    """The risk of the safest next guess, where nothing is freed."""
    second_risk: float
    """That of the second safest, since the safest may tell little."""
    risk_after_one: float
    """The risk of the safest next guess, where only one cell is freed."""
    risk_after_two: float
    in_fifty: float
    """The chance that the cell is half of a sealed 50/50, where a guess was owed anyway."""
    in_fifty_squared: float
    sealing: float
    """The chance that a mine here would seal a 50/50, so that half of those games were lost anyway."""
    dead: float
    """It can show only one number."""
    unseen: float
    neighbours: float
    """Undecided ones: the fewer, the more its number tells."""
    unseen_neighbours: float

    def score(self, weights: Prospect) -> float:
        score = 0.0
        for index in range(len(self)):
            score += weights[index] * self[index]
        return score


# Fitted to played-out games by tests/benchmarks/fit.py.
FITTED_WEIGHTS = Prospect(
    safety_squared=0.4692,
    progress=0.0094,
    next_risk=-0.5606,
    second_risk=-0.3216,
    risk_after_one=-0.4670,
    risk_after_two=-0.1825,
    in_fifty=0.4058,
    in_fifty_squared=-0.9683,
    sealing=0.2492,
    dead=-0.0279,
    unseen=-0.0115,
    neighbours=-0.0020,
    unseen_neighbours=0.0011,
)


def prospects(
    outlook: Outlook,
    risk: dict[Cell, float],
    unseen: list[Cell],
    unseen_risk: float,
    coins: list[tuple[Coin, float]],
    budgets: Budgets,
) -> dict[Cell, Prospect]:
    """`risk` has each frontier cell's chance of a mine."""
    candidates = _candidates(outlook, risk, unseen, unseen_risk, budgets)
    enclosed = [
        cell for cell in risk if len(risk) < WIDE_FRONTIER and all([near in risk for near in outlook.around(cell)])
    ]
    openings = {cell: outlook.opening(cell) for cell in dict.fromkeys(candidates + enclosed)}
    dead = {cell for cell, opening in openings.items() if len(opening.outcomes) < 2}
    return {cell: _prospect(outlook, openings[cell], dead, coins) for cell in candidates}


def _candidates(
    outlook: Outlook, risk: dict[Cell, float], unseen: list[Cell], unseen_risk: float, budgets: Budgets
) -> list[Cell]:
    most = 1 - (1 - min(min(risk.values(), default=1.0), unseen_risk if unseen else 1.0)) * budgets.within
    frontier = sorted([(risk[cell], len(outlook.around(cell)), cell) for cell in risk if risk[cell] <= most])
    if unseen_risk > most:
        unseen = []
    elif len(unseen) > RANKED_UNSEEN:
        neighbours = outlook.knowledge.neighbours
        beside = {near for cell in risk for near in neighbours[cell]}
        unseen = [cell for cell in unseen if cell in beside or len(neighbours[cell]) <= 3] or unseen[:1]
    # The best unseen cells add few new unknowns, and have a good chance of being blank.
    ranked = []
    for cell in unseen:
        blank, unknowns = 1.0, 0
        for near in outlook.around(cell):
            blank *= 1 - risk.get(near, unseen_risk)
            unknowns += near not in risk
        ranked.append((unknowns, -blank, cell))
    safest = [each[2] for each in frontier[: budgets.frontier_candidates]]
    return safest + [each[2] for each in sorted(ranked)[: budgets.unseen_candidates]]


def _prospect(outlook: Outlook, opening: Opening, dead: set[Cell], coins: list[tuple[Coin, float]]) -> Prospect:
    cell = opening.cell
    safety = progress = next_risk = second_risk = after_one = after_two = 0.0
    for outcome in opening.outcomes:
        chance = outcome.chance
        freed, least, second = _next_move(opening, outcome, dead)
        safety += chance
        if freed == 0:
            next_risk += chance * least
            second_risk += chance * second
        else:
            progress += chance
            after_one += chance * least * (freed == 1)
            after_two += chance * least * (freed == 2)

    in_fifty = sealing = 0.0
    for coin, chance in coins:
        in_fifty += chance * (cell in coin.cells)
        sealing += chance * (cell in coin.tellers)
    around = outlook.around(cell)
    return Prospect(
        safety_squared=safety * safety,
        progress=progress,
        next_risk=next_risk,
        second_risk=second_risk,
        risk_after_one=after_one,
        risk_after_two=after_two,
        in_fifty=in_fifty,
        in_fifty_squared=min(in_fifty, 0.5) * min(in_fifty, 0.5),
        sealing=sealing,
        dead=safety * (cell in dead),
        unseen=safety * (cell not in outlook.box_of),
        neighbours=safety * len(around),
        unseen_neighbours=safety * len([near for near in around if near not in outlook.box_of]),
    )


def _next_move(opening: Opening, outcome: Outcome, dead: set[Cell]) -> tuple[int, float, float]:
    """After one outcome: how many telling cells are safe, and the two least risks among the others."""
    risks = [risk for cell, risk in zip(opening.cells, outcome.risks) if cell not in dead] + [outcome.unseen_risk] * 3
    least, second, *_ = sorted([risk for risk in risks if risk] + [0.5, 0.5])
    return risks.count(0.0), least, second
