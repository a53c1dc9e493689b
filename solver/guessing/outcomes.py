"""Counting, in floats, what each cell's risk would be after a guess has shown a given number."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Group, Total
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting.joined_sweeps import JoinedSweeps
from sapper.solver.counting.what_if import WhatIf


class CellOutcomes:
    """What could come of opening one cell.

    Each outcome is one number that the cell can show if it is safe.
    """

    def __init__(self, own_index: int, cells: int, most_outcomes: int) -> None:
        """Start with no outcomes.

        Cells are indexed with the frontier first, and then the opened cell's unseen neighbours.
        """
        self.own_index = own_index
        """The opened cell's index, or -1 if no number sees it."""
        self.cells = cells
        self.mines: list[int] = []
        """For each outcome, the number of mines among the cell's undecided neighbours."""
        self.chances: list[float] = []
        self.risks = array("d", [1.0]) * (most_outcomes * (self.cells + 1))

    def risk(self, outcome: int, index: int) -> float:
        """Return a cell's chance of a mine after this outcome. It is 0.0 only if the cell is safe."""
        return self.risks[outcome * (self.cells + 1) + index]

    def unseen_risk(self, outcome: int) -> float:
        """Return the risk of the cells that no number sees after this outcome, or 1.0 if there are none."""
        return self.risk(outcome, self.cells)

    def proves_safe(self, outcome: int, index: int) -> bool:
        """Return whether this outcome proves another cell, the one at this index, safe."""
        return self.risk(outcome, index) == 0.0 and index != self.own_index


class OutcomeCounter:
    """A `WhatIf` for cells instead of boxes. Any call raises TooHard if the position is too large."""

    def __init__(self, knowledge: Knowledge, groups: Sequence[Group], total: Total, effort: int) -> None:
        self.knowledge = knowledge
        self.effort = effort
        graph = JoinedSweeps(groups, total)
        self.box_of = {cell: box for box, cells in enumerate(graph.boxes) for cell in cells}
        self.frontier = list(self.box_of)
        self.index_of = {cell: index for index, cell in enumerate(self.frontier)}
        self._unwatched_subsets = array("i", [2 * box for box in self.box_of.values()])
        self._unseen_box = len(graph.boxes) - 1
        self._what_if = WhatIf(graph)
        self.spend()
        self._ask((), (), ())
        self._whole = self._what_if.weight(0)

    def spend(self) -> None:
        """Take the cost of one count out of the budget."""
        self.effort -= self._what_if.slots
        if self.effort < 0:
            raise clock.TooHard

    def around(self, cell: Cell) -> list[Cell]:
        """Return the cell's undecided neighbours."""
        return [near for near in self.knowledge.neighbours[cell] if self.knowledge.state[near] == UNDECIDED]

    def chance(self, safe: Sequence[Cell], mined: Sequence[Cell]) -> float:
        """Return the chance that all of `safe` are safe and all of `mined` are mines."""
        self.spend()
        self._ask(safe, mined, ())
        return self._what_if.weight(0) / self._whole

    def outcomes_of(self, cell: Cell) -> CellOutcomes:
        """Return what could come of opening the cell, if it is safe."""
        self.spend()
        return self.prepaid_outcomes_of(cell)

    def can_show_two_numbers(self, cell: Cell) -> bool:
        around, numbers = self.around(cell), 0
        self._ask((cell,), (), around)
        for mines in range(len(around) + 1):
            numbers += self._what_if.weight(mines) > 0
        return numbers > 1

    def prepaid_outcomes_of(self, cell: Cell) -> CellOutcomes:
        around, what_if = self.around(cell), self._what_if
        self._ask((cell,), (), around)
        subsets, unseen = self._subsets(around), 2 * self._unseen_box
        outcomes = CellOutcomes(self.index_of.get(cell, -1), len(subsets), len(around) + 1)
        for mines in range(len(around) + 1):
            if weight := what_if.weight(mines):
                what_if.count_subsets(mines)
                first = len(outcomes.mines) * (outcomes.cells + 1)
                for index in range(outcomes.cells):
                    outcomes.risks[first + index] = 0.0 if index == outcomes.own_index else what_if.risk(subsets[index])
                if what_if.sizes[unseen]:
                    outcomes.risks[first + outcomes.cells] = what_if.risk(unseen)
                outcomes.mines.append(mines)
                outcomes.chances.append(weight / self._whole)
        return outcomes

    def _subsets(self, watched: list[Cell]) -> array[int]:
        """Return, for each cell that `CellOutcomes` indexes, the `WhatIf` subset that it belongs to."""
        subsets = self._unwatched_subsets[:]
        for cell in watched:
            if cell in self.index_of:
                subsets[self.index_of[cell]] += 1
            else:
                subsets.append(2 * self._unseen_box + 1)
        return subsets

    def _ask(self, safe: Sequence[Cell], mined: Sequence[Cell], watched: Sequence[Cell]) -> None:
        clock.tick()
        self._what_if.ask(self._boxes(safe), self._boxes(mined), self._boxes(watched))

    def _boxes(self, cells: Sequence[Cell]) -> list[int]:
        return [self.box_of.get(cell, self._unseen_box) for cell in cells]
