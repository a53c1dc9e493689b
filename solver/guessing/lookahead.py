"""The look-ahead works out what each number that a candidate cell could show would lead to, one move ahead.

A cell is live if it can show more than one number, and dead otherwise. A cell's progress chance is the chance that, if
it is safe, its number proves a live cell safe. That is a cheap substitute for looking a second move ahead.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from sapper.engine.grid import Cell
from sapper.solver.core.constraint import Group, cells_of
from sapper.solver.guessing.features import GuessFeatures
from sapper.solver.guessing.guess import FiftyFifty
from sapper.solver.guessing.outcomes import CellOutcomes, OutcomeCounter

WIDE_FRONTIER = 120
"""On a frontier this large, only the candidates get a progress chance, since each one costs a count."""
UNKNOWN = -1
"""What is stored until a cell's liveness, or its progress chance, is first needed."""
USUAL_PROGRESS = 0.3
"""The progress chance that is assumed for a cell whose own is not worked out."""
STUCK_COST = 0.1
"""A guess that proves nothing safe is followed by another guess, which has about this risk."""
UNSEEN_COST = 0.05
"""The same cost for the best cell that no number sees. That is often a corner, which is likelier to help."""
MANY_SAFE = 3
"""The score treats this many safe cells, and any more, alike."""
MOST_VARIANCE_CHANGE = 3.0
"""The change of variance is capped at this, since a large opening changes it by far more than it is worth."""


class NextMove:
    """The moves that are available after a guess has shown one particular number, summed up.

    `risk` and `second_risk` belong to the two safest live cells that are not proved safe. `cost` is the least sum of a
    cell's risk and the cost of being stuck again after it. All three are capped at 0.5.
    """

    def __init__(self) -> None:
        self.live_safe_cells = 0
        self.risk = self.second_risk = self.cost = 0.5
        self.variance_change = 0.0


class LookAhead:
    def __init__(
        self,
        counter: OutcomeCounter,
        groups: Sequence[Group],
        risk: dict[Cell, float],
        unseen_risk: float,
        possible_fifty_fifties: list[tuple[FiftyFifty, float]],
        candidates: list[Cell],
    ) -> None:
        """Count the outcomes of each candidate. `risk` maps each frontier cell to its chance of a mine."""
        self.counter = counter
        self.possible_fifty_fifties = possible_fifty_fifties
        self.outcomes_by_cell = {cell: counter.outcomes_of(cell) for cell in candidates}
        self.least_risk = min([risk.get(cell, unseen_risk) for cell in candidates])
        self.isolation_by_cell = _isolation_by_cell(counter, groups)
        # These use the indexes of `CellOutcomes`, which go up to eight past the frontier's.
        self.risks = array("d", [risk[cell] for cell in counter.frontier] + [unseen_risk] * 8)
        self.live = array("i", [True]) * (len(risk) + 8)
        self.progress_chances = array("d", [USUAL_PROGRESS]) * (len(risk) + 8)
        self._leave_for_later(len(risk) < WIDE_FRONTIER)

    def _leave_for_later(self, every_cell: bool) -> None:
        """Mark what is to be worked out when it is needed. The budget is spent now, whether it is needed or not."""
        for index in range(len(self.counter.frontier)):
            is_candidate = self.counter.frontier[index] in self.outcomes_by_cell
            if is_candidate or every_cell:
                self.live[index] = UNKNOWN
                self.progress_chances[index] = UNKNOWN
            if every_cell and not is_candidate:
                self.counter.spend()

    def features_of(self, cell: Cell) -> GuessFeatures:
        outcomes = self.outcomes_by_cell[cell]
        safety = next_cost = second_risk = after_one = after_two = zero_chance = variance_change = 0.0
        for outcome in range(len(outcomes.chances)):
            chance, move = outcomes.chances[outcome], self._next_move(outcomes, outcome)
            safety += chance
            if move.live_safe_cells == 0:
                second_risk += chance * move.second_risk
                next_cost += chance * move.cost
            elif move.live_safe_cells == 1:
                after_one += chance * move.risk
            elif move.live_safe_cells == 2:
                after_two += chance * move.risk
            variance_change += chance * max(min(move.variance_change, MOST_VARIANCE_CHANGE), -MOST_VARIANCE_CHANGE)
            if outcomes.mines[outcome] == 0:
                zero_chance = chance

        in_fifty_fifty = completes_fifty_fifty = 0.0
        for fifty_fifty, chance in self.possible_fifty_fifties:
            in_fifty_fifty += chance * (cell in fifty_fifty.cells)
            completes_fifty_fifty += chance * (cell in fifty_fifty.distinguishing_cells)
        isolation = self.isolation_by_cell.get(cell, 0.0)
        return GuessFeatures(
            safety=safety,
            next_cost=next_cost,
            second_risk=second_risk,
            risk_after_one=after_one,
            risk_after_two=after_two,
            zero_chance=zero_chance * self.least_risk,
            variance_change=variance_change * self.least_risk,
            in_fifty_fifty=safety * in_fifty_fifty,
            in_fifty_fifty_squared=safety * min(in_fifty_fifty, 0.5) * min(in_fifty_fifty, 0.5),
            completes_fifty_fifty=safety * completes_fifty_fifty,
            isolation=safety * isolation * isolation,
        )

    def chance_of_a_safe_cell(self, cell: Cell) -> float:
        """Return the chance that the cell is safe and proves another cell safe, whether that one is live or not."""
        outcomes, chance = self.outcomes_by_cell[cell], 0.0
        for outcome in range(len(outcomes.chances)):
            on_frontier = any([outcomes.proves_safe(outcome, index) for index in range(outcomes.cells)])
            if on_frontier or outcomes.unseen_risk(outcome) == 0.0:
                chance += outcomes.chances[outcome]
        return chance

    def _is_live(self, index: int) -> bool:
        if self.live[index] == UNKNOWN:
            self.live[index] = self.counter.can_show_two_numbers(self.counter.frontier[index])
        return bool(self.live[index])

    def _progress_chance(self, index: int) -> float:
        if self.progress_chances[index] == UNKNOWN:
            cell = self.counter.frontier[index]
            outcomes = self.outcomes_by_cell.get(cell) or self.counter.prepaid_outcomes_of(cell)
            safety = progress = 0.0
            for outcome in range(len(outcomes.chances)):
                safety += outcomes.chances[outcome]
                if self._live_safe_cells(outcomes, outcome, 1):
                    progress += outcomes.chances[outcome]
            self.progress_chances[index] = progress / safety
        return self.progress_chances[index]

    def _live_safe_cells(self, outcomes: CellOutcomes, outcome: int, most: int) -> int:
        """Count the live cells that an outcome proves safe, up to `most`."""
        found = 0
        for index in range(outcomes.cells):
            found += found < most and outcomes.proves_safe(outcome, index) and self._is_live(index)
        return found

    def _next_move(self, outcomes: CellOutcomes, outcome: int) -> NextMove:
        """Sum up an outcome. Each question about another cell costs a count, so it is asked only if it could matter."""
        move, unseen_risk = NextMove(), outcomes.unseen_risk(outcome)
        move.live_safe_cells = MANY_SAFE if unseen_risk == 0.0 else self._live_safe_cells(outcomes, outcome, MANY_SAFE)
        move.risk = move.second_risk = min(unseen_risk, 0.5)  # there is seldom only one unseen cell
        for index in range(outcomes.cells):
            risk, before = outcomes.risk(outcome, index), self.risks[index]
            if index != outcomes.own_index:
                move.variance_change += risk * (1 - risk) - before * (1 - before)
                if move.live_safe_cells < MANY_SAFE and 0.0 < risk < move.second_risk and self._is_live(index):
                    move.risk, move.second_risk = min(move.risk, risk), max(move.risk, risk)
        if move.live_safe_cells == 0:
            move.cost = min(unseen_risk + UNSEEN_COST, 0.5)
            for index in range(outcomes.cells):
                risk = outcomes.risk(outcome, index)
                if 0.0 < risk < move.cost and risk <= move.risk + STUCK_COST and self._is_live(index):
                    move.cost = min(move.cost, risk + STUCK_COST * (1 - self._progress_chance(index)))
        return move


def _isolation_by_cell(counter: OutcomeCounter, groups: Sequence[Group]) -> dict[Cell, float]:
    """Score each frontier cell's group: 1 if no undecided cell borders it, 0.5 if two do, and less if more do."""
    isolation_by_cell: dict[Cell, float] = {}
    for group in groups:
        cells = cells_of(group)
        border = {near for cell in cells for near in counter.around(cell)} - cells
        isolation_by_cell.update(dict.fromkeys(cells, 2 / (2 + len(border))))
    return isolation_by_cell


def equivalent_unseen_cells(
    counter: OutcomeCounter, risk: dict[Cell, float], unseen: list[Cell], unseen_risk: float
) -> list[list[Cell]]:
    """Group the unseen cells that are equally good to guess, and return the best group first.

    A good cell has few unseen neighbours, and a high chance of showing 0. A cell with eight unseen neighbours is left
    out, unless it is the first cell.
    """
    neighbours = counter.knowledge.neighbours
    # These say whether each cell is unseen, and give its chance of adding no mine to a neighbour's number.
    is_unseen, safeties = bytearray(len(neighbours)), array("d", [1.0]) * len(neighbours)
    for cell in unseen:
        is_unseen[cell], safeties[cell] = True, 1 - unseen_risk
    for cell in risk:
        safeties[cell] = 1 - risk[cell]

    kinds: dict[tuple[int, float], list[Cell]] = {}
    for cell in unseen:
        zero_chance, unseen_neighbours = 1.0, 0
        for near in neighbours[cell]:
            zero_chance *= safeties[near]
            unseen_neighbours += is_unseen[near]
        if unseen_neighbours < 8 or not kinds:
            kinds.setdefault((unseen_neighbours, -zero_chance), []).append(cell)
    return [kinds[kind] for kind in sorted(kinds)]
