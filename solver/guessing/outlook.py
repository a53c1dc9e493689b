"""What-if questions about a stuck position, asked by cell and answered in floats."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Group, Total
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting.chain import Chain
from sapper.solver.counting.what_if import WhatIf


class Outcome:
    """That a cell is safe and has so many more `mines` around it than are known, with the risks that follow."""

    def __init__(self, mines: int, chance: float, risks: list[float], unseen_risk: float) -> None:
        self.mines = mines
        self.chance = chance
        self.risks = risks
        """By the cells of its `Opening`. A risk is 0.0 only for a cell that is then safe."""
        self.unseen_risk = unseen_risk
        """That of the other cells, or 1.0 if there are none."""


class Opening:
    def __init__(self, cell: Cell, cells: list[Cell], outcomes: list[Outcome]) -> None:
        self.cell = cell
        self.cells = cells
        """The frontier once it is open."""
        self.outcomes = outcomes


class Outlook:
    """Raises TooHard, at once or at a later question, where the position is too large for this."""

    def __init__(self, knowledge: Knowledge, groups: Sequence[Group], total: Total, effort: int) -> None:
        self.knowledge = knowledge
        self.effort = effort
        chain = Chain(groups, total)
        self.box_of = {cell: box for box, cells in enumerate(chain.boxes) for cell in cells}
        """Its keys are the frontier."""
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
        cells = [other for other in self.box_of if other != cell] + [near for near in around if near not in self.box_of]
        parts = [2 * self.box_of.get(other, self._unseen_box) + (other in around) for other in cells]
        unseen = 2 * self._unseen_box
        outcomes = []
        for mines in range(len(around) + 1):
            if weight := what_if.weight(mines):
                what_if.count_parts(mines)
                risks = [what_if.risk(part) for part in parts]
                unseen_risk = what_if.risk(unseen) if what_if.sizes[unseen] else 1.0
                outcomes.append(Outcome(mines, weight / self._whole, risks, unseen_risk))
        return Opening(cell, cells, outcomes)

    def _ask(self, safe: Sequence[Cell], mined: Sequence[Cell], probe: Sequence[Cell]) -> None:
        clock.tick()
        self.effort -= self._what_if.slots
        if self.effort < 0:
            raise clock.TooHard
        self._what_if.ask(self._boxes(safe), self._boxes(mined), self._boxes(probe))

    def _boxes(self, cells: Sequence[Cell]) -> list[int]:
        return [self.box_of.get(cell, self._unseen_box) for cell in cells]
