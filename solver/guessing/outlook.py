"""What-if questions about a stuck position, asked by cell and answered in floats."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Group, Total
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting.chain import Chain
from sapper.solver.counting.what_if import WhatIf


class Opening:
    """What could come of opening a cell. Each outcome is that it is safe, and shows one of the numbers that it can."""

    def __init__(self, own: int, cells: int, most_outcomes: int) -> None:
        """Cells go by index: the frontier's, and then the unseen ones that it would see."""
        self.own = own
        """The opened cell's index, or -1 if it is unseen."""
        self.cells = cells
        self.mines: list[int] = []
        """For each outcome, the mines among its undecided neighbours."""
        self.chances: list[float] = []
        self.risks = array("d", [1.0]) * (most_outcomes * (self.cells + 1))

    def risk(self, outcome: int, index: int) -> float:
        """A cell's chance of a mine after that outcome. It is 0.0 only if the cell is safe."""
        return self.risks[outcome * (self.cells + 1) + index]

    def unseen_risk(self, outcome: int) -> float:
        """That of all the other cells, or 1.0 if there are none."""
        return self.risk(outcome, self.cells)

    def frees(self, outcome: int, index: int) -> bool:
        """Whether that outcome proves this other cell safe."""
        return self.risk(outcome, index) == 0.0 and index != self.own


class Outlook:
    """Raises TooHard, at once or at a later question, where the position is too large for this."""

    def __init__(self, knowledge: Knowledge, groups: Sequence[Group], total: Total, effort: int) -> None:
        self.knowledge = knowledge
        self.effort = effort
        chain = Chain(groups, total)
        self.box_of = {cell: box for box, cells in enumerate(chain.boxes) for cell in cells}
        self.frontier = list(self.box_of)
        self.index_of = {cell: index for index, cell in enumerate(self.frontier)}
        self._plain_parts = array("i", [2 * box for box in self.box_of.values()])
        self._unseen_box = len(chain.boxes) - 1
        self._what_if = WhatIf(chain)
        self._ask((), (), ())
        self._whole = self._what_if.weight(0)

    def around(self, cell: Cell) -> list[Cell]:
        """The cell's undecided neighbours."""
        return [near for near in self.knowledge.neighbours[cell] if self.knowledge.state[near] == UNDECIDED]

    def chance(self, safe: Sequence[Cell], mined: Sequence[Cell]) -> float:
        """The chance that these cells are safe, and those mined."""
        self._ask(safe, mined, ())
        return self._what_if.weight(0) / self._whole

    def opening(self, cell: Cell) -> Opening:
        """What could come of opening the cell, if it is safe."""
        around, what_if = self.around(cell), self._what_if
        self._ask((cell,), (), around)
        parts, unseen = self._parts(around), 2 * self._unseen_box
        opening = Opening(self.index_of.get(cell, -1), len(parts), len(around) + 1)
        for mines in range(len(around) + 1):
            if weight := what_if.weight(mines):
                what_if.count_parts(mines)
                first = len(opening.mines) * (opening.cells + 1)
                for index in range(opening.cells):
                    opening.risks[first + index] = 0.0 if index == opening.own else what_if.risk(parts[index])
                if what_if.sizes[unseen]:
                    opening.risks[first + opening.cells] = what_if.risk(unseen)
                opening.mines.append(mines)
                opening.chances.append(weight / self._whole)
        return opening

    def _parts(self, probe: list[Cell]) -> array[int]:
        """For each cell of an opening, the part of a box that it is in, as `WhatIf` numbers them."""
        parts = self._plain_parts[:]
        for cell in probe:
            if cell in self.index_of:
                parts[self.index_of[cell]] += 1
            else:
                parts.append(2 * self._unseen_box + 1)
        return parts

    def _ask(self, safe: Sequence[Cell], mined: Sequence[Cell], probe: Sequence[Cell]) -> None:
        clock.tick()
        self.effort -= self._what_if.slots
        if self.effort < 0:
            raise clock.TooHard
        self._what_if.ask(self._boxes(safe), self._boxes(mined), self._boxes(probe))

    def _boxes(self, cells: Sequence[Cell]) -> list[int]:
        return [self.box_of.get(cell, self._unseen_box) for cell in cells]
