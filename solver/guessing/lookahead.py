"""One move of look-ahead: for each likely cell, what each number that it could show would lead to."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from sapper.engine.grid import Cell
from sapper.solver.core.advice import Coin
from sapper.solver.core.constraint import Group, cells_of
from sapper.solver.guessing.outlook import Opening, Outlook
from sapper.solver.guessing.prospect import Prospect

WIDE_FRONTIER = 120
"""From this many frontier cells up, only the candidates' promise is worked out, since each takes a count."""
DEAD = -1.0
"""The promise of a cell that can show only one number."""
USUAL_PROMISE = 0.3
"""Taken for a cell whose own is not worked out."""
STUCK_COST = 0.1
"""About the risk of the guess that follows one that frees nothing."""
UNSEEN_COST = 0.05
"""What the best unseen cell, often a corner, adds to its risk on that account."""
MOST_DOUBT = 3.0
"""The largest change of variance that counts. A wide opening gives far more than it is worth."""


class NextMove:
    """What one outcome of a guess leaves. The risks are those of telling cells that are not freed, and at most 0.5."""

    def __init__(self) -> None:
        self.frees_any = False
        self.freed = 0
        """Telling cells."""
        self.dead_end = 1.0
        """The chance that those free nothing more."""
        self.risk = self.second_risk = self.cost = 0.5
        self.doubt = 0.0

    def offer(self, risk: float, cost: float) -> None:
        """Take note of a cell that could be guessed next."""
        self.second_risk = min(self.second_risk, max(self.risk, risk))
        self.risk = min(self.risk, risk)
        self.cost = min(self.cost, cost)


class LookAhead:
    """A cell's promise is the chance that, if it is safe, it frees a telling cell. It stands in for a second move."""

    def __init__(
        self,
        outlook: Outlook,
        groups: Sequence[Group],
        risk: dict[Cell, float],
        unseen_risk: float,
        coins: list[tuple[Coin, float]],
        candidates: list[Cell],
    ) -> None:
        """`risk` has each frontier cell's chance of a mine."""
        self.outlook = outlook
        self.coins = coins
        self.candidates = candidates
        others = outlook.frontier if len(risk) < WIDE_FRONTIER else []
        self.openings = {cell: outlook.opening(cell) for cell in dict.fromkeys(candidates + others)}
        self.least_risk = min([risk.get(cell, unseen_risk) for cell in candidates])
        self.pockets = _pockets(outlook, groups)
        # Both are by an opening's indexes, which go up to eight past the frontier's.
        self.risks = array("d", [risk[cell] for cell in outlook.frontier] + [unseen_risk] * 8)
        self.promises = array("d", [USUAL_PROMISE]) * (len(risk) + 8)
        self._find_promises()

    def prospect(self, cell: Cell) -> Prospect:
        opening = self.openings[cell]
        safety = progress = next_cost = second_risk = after_one = after_two = dead_end_cost = blank = doubt = 0.0
        for outcome in range(len(opening.chances)):
            chance, move = opening.chances[outcome], self._next_move(opening, outcome)
            safety += chance
            progress += chance * move.frees_any
            if move.freed == 0:
                second_risk += chance * move.second_risk
                next_cost += chance * move.cost
            elif move.freed == 1:
                after_one += chance * move.risk
            elif move.freed == 2:
                after_two += chance * move.risk
            dead_end_cost += chance * move.dead_end * move.cost
            doubt += chance * max(min(move.doubt, MOST_DOUBT), -MOST_DOUBT)
            if opening.mines[outcome] == 0:
                blank = chance

        in_fifty = sealing = 0.0
        for coin, chance in self.coins:
            in_fifty += chance * (cell in coin.cells)
            sealing += chance * (cell in coin.tellers)
        knowledge = self.outlook.knowledge
        under_way = 1 - _few(len(knowledge.state) - knowledge.undecided, half=20)
        pocket, small = self.pockets.get(cell, (0.0, 0.0))
        return Prospect(
            safety=safety,
            progress=progress,
            next_cost=next_cost,
            second_risk=second_risk,
            risk_after_one=after_one,
            risk_after_two=after_two,
            dead_end_cost=dead_end_cost,
            blank=blank * self.least_risk,
            doubt=doubt * self.least_risk,
            in_fifty=safety * in_fifty,
            in_fifty_squared=safety * min(in_fifty, 0.5) * min(in_fifty, 0.5),
            sealing=safety * sealing,
            pocket_squared=safety * pocket * pocket,
            small_pocket=safety * pocket * small,
            freed_anyway=safety * self._chance_of_being_freed(opening.own),
            edge=safety * (len(knowledge.neighbours[cell]) < 8) * under_way,
            neighbours=safety * len(self.outlook.around(cell)),
            unseen_neighbours=safety * (opening.cells - len(self.outlook.frontier)),
        )

    def _find_promises(self) -> None:
        for opening in self.openings.values():
            if opening.own >= 0 and len(opening.chances) < 2:
                self.promises[opening.own] = DEAD
        for opening in self.openings.values():
            if opening.own >= 0 and self.promises[opening.own] != DEAD:
                safety = progress = 0.0
                for outcome in range(len(opening.chances)):
                    safety += opening.chances[outcome]
                    if self._frees_a_telling_cell(opening, outcome):
                        progress += opening.chances[outcome]
                self.promises[opening.own] = progress / safety

    def _frees_a_telling_cell(self, opening: Opening, outcome: int) -> bool:
        for index in range(opening.cells):  # noqa: SIM110, since a generator is slow when compiled
            if opening.frees(outcome, index) and self.promises[index] != DEAD:
                return True
        return False

    def _next_move(self, opening: Opening, outcome: int) -> NextMove:
        move = NextMove()
        for index in range(opening.cells):
            if index == opening.own:
                continue
            risk, before, promise = opening.risk(outcome, index), self.risks[index], self.promises[index]
            move.doubt += risk * (1 - risk) - before * (1 - before)
            move.frees_any = move.frees_any or risk == 0.0
            if promise == DEAD:
                continue
            if risk == 0.0:
                move.freed += 1
                move.dead_end *= 1 - promise
            else:
                move.offer(risk, risk + STUCK_COST * (1 - promise))

        risk = opening.unseen_risk(outcome)
        if risk == 0.0:
            move.frees_any, move.dead_end = True, 0.0
            move.freed += 3  # all that the score tells apart
        for _ in range(2):  # there is seldom only one unseen cell
            move.offer(risk, risk + UNSEEN_COST)
        return move

    def _chance_of_being_freed(self, index: int) -> float:
        if index < 0:
            return 0.0
        best = 0.0
        for cell in self.candidates:
            opening, chance = self.openings[cell], 0.0
            for outcome in range(len(opening.chances)):
                if opening.frees(outcome, index):
                    chance += opening.chances[outcome]
            best = max(best, chance)
        return best


def _pockets(outlook: Outlook, groups: Sequence[Group]) -> dict[Cell, tuple[float, float]]:
    """For each frontier cell, from 0 to 1: how few undecided cells border its group, and how few are in it."""
    pockets: dict[Cell, tuple[float, float]] = {}
    for group in groups:
        cells = cells_of(group)
        border = {near for cell in cells for near in outlook.around(cell)} - cells
        pockets.update(dict.fromkeys(cells, (_few(len(border), half=2), _few(len(cells), half=4))))
    return pockets


def _few(count: int, half: float) -> float:
    """1 for none, falling through a half at the given count towards 0."""
    return half / (half + count)
