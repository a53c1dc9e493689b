"""What-if questions about a stuck position, answered in floats. Only the groups touched are swept again."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import inf

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, Total, groups, suppose
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting.chain import Chain
from sapper.solver.counting.sweep import Sweep, sweep_of


class Outlook:
    """Raises TooHard, at once or at a later question, where the position is too large for this."""

    def __init__(self, knowledge: Knowledge, total: Total, effort: int) -> None:
        self.knowledge = knowledge
        self.total = total
        self.groups = groups(knowledge.constraints())
        self.sweeps = [sweep_of(group) for group in self.groups]
        self.group_of = {cell: index for index, sweep in enumerate(self.sweeps) for box in sweep.boxes for cell in box}
        self.effort = effort
        self._around: dict[Cell, list[Cell]] = {}
        # The ways for the unseen cells to hold the other mines, by the number of unseen cells.
        unseen = total.cells - len(self.group_of)
        most = min(total.mines, len(self.group_of) + 9)
        weights = array("d", [0.0]) * (most + 1)
        ways = 1.0
        for used in range(max(total.mines - unseen, 0), most + 1):
            weights[used] = ways
            ways = ways * (total.mines - used) / (unseen - total.mines + used + 1)
        self._weights = {unseen: weights}
        self.whole = self._chain([], ()).weight(0)
        if not 1e-200 < self.whole < inf:
            raise clock.TooHard

    def around(self, cell: Cell) -> list[Cell]:
        """The cell's undecided neighbours."""
        if cell not in self._around:
            state = self.knowledge.state
            self._around[cell] = [near for near in self.knowledge.neighbours[cell] if state[near] == UNDECIDED]
        return self._around[cell]

    def chance(self, supposed: list[Constraint]) -> float:
        """The chance that all of this holds."""
        chain = self._chain(supposed, ())
        ends = chain.sweeps[-1].ends
        return chain.weight(ends[0]) / self.whole if ends else 0.0

    def opening(self, cell: Cell) -> Chain:
        """The layouts where the cell is safe, with an end for each number that it could show."""
        return self._chain([suppose(cell, False)], self.around(cell))

    def _chain(self, supposed: list[Constraint], probe: Sequence[Cell]) -> Chain:
        clock.tick()
        cells = [cell for constraint in supposed for cell in constraint.cells] + list(probe)
        touched = sorted({self.group_of[cell] for cell in cells if cell in self.group_of})
        sweeps = [sweep for index, sweep in enumerate(self.sweeps) if index not in touched]
        sweeps.append(Sweep([each for index in touched for each in self.groups[index]] + supposed, probe))
        chain = Chain(sweeps, self._weights_for(self.total.cells - sum([sweep.size for sweep in sweeps])))
        self.effort -= chain.nodes * chain.width
        if self.effort < 0:
            raise clock.TooHard
        return chain

    def _weights_for(self, unseen: int) -> array[float]:
        if unseen not in self._weights:
            # C(n - 1, r) = C(n, r) * (n - r) / n
            n, mines = unseen + 1, self.total.mines
            self._weights[unseen] = array(
                "d", [ways * max(n - mines + used, 0) / n for used, ways in enumerate(self._weights_for(n))]
            )
        return self._weights[unseen]
