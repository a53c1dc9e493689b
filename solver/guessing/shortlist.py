"""Which cells are worth the look-ahead's time."""

from __future__ import annotations

from array import array

from sapper.engine.grid import Cell
from sapper.solver.guessing.budgets import Budgets
from sapper.solver.guessing.outlook import Outlook


def shortlist(
    outlook: Outlook, risk: dict[Cell, float], unseen: list[Cell], unseen_risk: float, budgets: Budgets
) -> list[Cell]:
    """The safest cells of the frontier, whose risks are given, and the most promising unseen ones."""
    least_risk = min(min(risk.values(), default=1.0), unseen_risk if unseen else 1.0)
    most_risk = 1 - (1 - least_risk) * budgets.within
    ranked = sorted([(risk[cell], len(outlook.around(cell)), cell) for cell in risk if risk[cell] <= most_risk])
    cells = [cell for _, _, cell in ranked[: budgets.frontier_candidates]]
    if unseen_risk <= most_risk:
        cells += [kind[0] for kind in unseen_kinds(outlook, risk, unseen, unseen_risk)[: budgets.unseen_candidates]]
    return cells


def unseen_kinds(outlook: Outlook, risk: dict[Cell, float], unseen: list[Cell], unseen_risk: float) -> list[list[Cell]]:
    """The unseen cells that are alike, the best first: few unseen neighbours, and a good chance of being blank.

    One with eight unseen neighbours is left out, unless it comes first.
    """
    neighbours = outlook.knowledge.neighbours
    # For each cell: whether it is unseen, and its chance of adding no mine to a neighbour's number.
    is_unseen, safeties = bytearray(len(neighbours)), array("d", [1.0]) * len(neighbours)
    for cell in unseen:
        is_unseen[cell], safeties[cell] = True, 1 - unseen_risk
    for cell in risk:
        safeties[cell] = 1 - risk[cell]

    kinds: dict[tuple[int, float], list[Cell]] = {}
    for cell in unseen:
        blank, unknowns = 1.0, 0
        for near in neighbours[cell]:
            blank *= safeties[near]
            unknowns += is_unseen[near]
        if unknowns < 8 or not kinds:
            kinds.setdefault((unknowns, -blank), []).append(cell)
    return [kinds[kind] for kind in sorted(kinds)]
