"""Constraints as a SAT formula. Only this and `conflict_budget` talk to python-sat."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import inf

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, Contradiction, Total, cells_of
from sapper.solver.proof.conflict_budget import allow_conflicts

SLICE = 500
"""Conflicts between looks at the clock. Ctrl-C is also heard only between slices."""


class Formula:
    """One variable for each cell that a constraint sees, true for a mine.

    The cells that none sees are all alike, so `spare`, one of them, can stand for the rest.
    """

    def __init__(
        self,
        constraints: Sequence[Constraint],
        total: Total | None = None,
        spare: Cell | None = None,
        budget: float = inf,
    ) -> None:
        from pysat.solvers import Minicard

        self.cells = sorted(cells_of(constraints)) + ([] if spare is None else [spare])
        self._variable = {cell: index for index, cell in enumerate(self.cells, 1)}
        self._budget = budget
        self._solver = Minicard()
        for constraint in constraints:
            clock.tick()
            self._between(constraint.cells, constraint.mines, constraint.mines)
        if total is not None:
            self._between(self.cells, total.mines - (total.cells - len(self.cells)), total.mines)

    def _between(self, cells: Sequence[Cell], least: int, most: int) -> None:
        variables = [self._variable[cell] for cell in cells]
        if most < len(cells):
            self._solver.add_atmost(variables, max(most, -1))
        if least > 0:
            self._solver.add_atmost([-variable for variable in variables], max(len(cells) - least, -1))

    def _literals(self, values: Iterable[tuple[Cell, bool]]) -> list[int]:
        return [self._variable[cell] if mined else -self._variable[cell] for cell, mined in values]

    def prefer(self, values: Iterable[tuple[Cell, bool]]) -> None:
        """Try these values first."""
        self._solver.set_phases(self._literals(values))

    def mines(self, assumed: Iterable[tuple[Cell, bool]] = ()) -> set[Cell] | None:
        """The mines of one way to satisfy the formula, or None if there is none."""
        assumptions = self._literals(assumed)
        while True:
            clock.tick()
            allow_conflicts(self._solver, SLICE)
            satisfied = self._solver.solve_limited(assumptions, expect_interrupt=True)
            if satisfied is not None:
                break
            self._budget -= SLICE
            if self._budget <= 0:
                raise clock.TooHard
        if not satisfied:
            return None
        return {self.cells[literal - 1] for literal in self._solver.get_model() if literal > 0}

    def forced(self) -> dict[Cell, bool]:
        """The cells that are the same in every solution, each true for a mine."""
        first = self.mines()
        if first is None:
            raise Contradiction
        suspects = set(self.cells)
        forced = {}
        for cell in self.cells:
            if cell in suspects:
                # Leaning every suspect the other way lets one solution clear many of them.
                self.prefer((suspect, suspect not in first) for suspect in suspects)
                other = self.mines([(cell, cell not in first)])
                if other is None:
                    forced[cell] = cell in first
                    suspects.remove(cell)
                else:
                    suspects -= other ^ first
        return forced


class WalkingFormula(Formula):
    """For a total over one wide group, where SAT alone gets lost among the ways to miss it by a little.

    It solves the numbers alone, then walks to the total by small changes. Only where that fails does
    it ask SAT about the total, so its answers are exactly those of a plain formula.
    """

    def __init__(self, constraints: Sequence[Constraint], total: Total, spare: Cell | None = None) -> None:
        super().__init__(constraints, total, spare)
        self._numbers = Formula(constraints, None, spare)
        self._least, self._most = total.mines - (total.cells - len(self.cells)), total.mines
        self._turn = 0

    def prefer(self, values: Iterable[tuple[Cell, bool]]) -> None:
        self._numbers.prefer(values)

    def mines(self, assumed: Iterable[tuple[Cell, bool]] = ()) -> set[Cell] | None:
        assumed = list(assumed)
        mines = self._numbers.mines(assumed)
        if mines is None:
            return None
        for _ in self.cells:
            if not self._miss(mines):
                break
            self._turn += 7919  # a prime stride, so that the changes are spread over the board
            cell = self.cells[self._turn % len(self.cells)]
            if (cell in mines) == (len(mines) > self._most):
                self.prefer((each, each in mines) for each in self.cells)
                changed = self._numbers.mines([*assumed, (cell, cell not in mines)])
                if changed is not None and self._miss(changed) <= self._miss(mines):
                    mines = changed
        return super().mines(assumed) if self._miss(mines) else mines

    def _miss(self, mines: set[Cell]) -> int:
        return max(self._least - len(mines), len(mines) - self._most, 0)
