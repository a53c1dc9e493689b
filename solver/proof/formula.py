"""Turning constraints into a SAT formula. No other module uses python-sat."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from math import inf
from typing import Any

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Constraint, Contradiction, Total, cells_of

SLICE = 500
"""The search pauses after this many conflicts, to check the clock and to let Ctrl-C through."""


class Formula:
    """The formula has one variable for each cell that a constraint sees. A true variable is a mine.

    The cells that no constraint sees are interchangeable, so `one_unseen` can represent them all. The searches raise
    TooHard once they have spent `budget` conflicts.
    """

    def __init__(
        self,
        constraints: Sequence[Constraint],
        total: Total | None = None,
        one_unseen: Cell | None = None,
        budget: float = inf,
    ) -> None:
        from pysat.solvers import Minicard

        self.cells = sorted(cells_of(constraints)) + ([] if one_unseen is None else [one_unseen])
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
        """Make the search try these values first."""
        self._solver.set_phases(self._literals(values))

    def mines(self, assumed: Iterable[tuple[Cell, bool]] = ()) -> set[Cell] | None:
        """Return the mines of one solution, or None if there is no solution."""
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
        """Return the cells that are the same in every solution. True means a mine."""
        first = self.mines()
        if first is None:
            raise Contradiction
        suspects = set(self.cells)
        forced = {}
        for cell in self.cells:
            if cell in suspects:
                # Preferring the opposite value for every suspect lets one solution show that many are not forced.
                self.prefer((suspect, suspect not in first) for suspect in suspects)
                other = self.mines([(cell, cell not in first)])
                if other is None:
                    forced[cell] = cell in first
                    suspects.remove(cell)
                else:
                    suspects -= other ^ first
        return forced


class WalkingFormula(Formula):
    """A formula for a mine total over one large group, where plain SAT gets lost among the near misses.

    It solves the numbers without the total, and then moves towards the total by small changes. If that fails it asks
    SAT about the total after all, so it is as complete as a plain formula.
    """

    def __init__(self, constraints: Sequence[Constraint], total: Total, one_unseen: Cell | None = None) -> None:
        super().__init__(constraints, total, one_unseen)
        self._numbers = Formula(constraints, None, one_unseen)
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


def allow_conflicts(solver: Any, count: int) -> None:
    """Make the next search stop after this many of the SAT solver's conflicts.

    python-sat has a bug on Windows. `conf_budget` reads its argument as a C `long` into an uninitialised 64-bit
    variable. A `long` has 32 bits on Windows, so the upper half holds garbage there, and the search ignores its budget,
    the deadline and Ctrl-C. The workaround clears that half in the solver's memory.

    No documented call can replace it. `prop_budget` has the same bug, and Minicard does not support `dec_budget`. A
    timer could call `interrupt`, but the search would then stop at a point that depends on the machine's speed, so one
    position could get different answers.
    """
    solver.conf_budget(count)
    if sys.platform == "win32" and (place := _place_of_budget()) is not None:
        _words_of(solver)[place + 1] = 0


@cache
def _place_of_budget() -> int | None:
    """Return the index of the 32-bit word that holds the lower half of the budget.

    It is found by watching it change. That rests on python-sat's private names, and if they change there is none.
    """
    from pysat.solvers import Minicard

    with Minicard() as solver:
        try:
            words = _words_of(solver)
        except (AttributeError, ValueError):  # the attribute has gone, or is no longer a nameless capsule
            return None

        def holds(place: int, mark: int) -> bool:
            solver.conf_budget(mark)
            return bool(words[place] == mark)

        return next((place for place in range(0, 256, 2) if holds(place, 0x5A99E4) and holds(place, 0x4E99A5)), None)


def _words_of(solver: Any) -> Any:
    """Return the memory of the C++ solver, as an array of 32-bit words."""
    return _capsule_reader()(solver.minicard, None)


@cache
def _capsule_reader() -> Any:
    import ctypes

    signature = ctypes.PYFUNCTYPE(ctypes.POINTER(ctypes.c_uint32), ctypes.py_object, ctypes.c_char_p)
    return signature(("PyCapsule_GetPointer", ctypes.pythonapi))
