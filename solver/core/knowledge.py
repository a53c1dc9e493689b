"""`Knowledge` tracks what the solver has proved. It is updated cell by cell, so the board is never scanned again."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable

from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, Position
from sapper.solver.core.constraint import Constraint, Group, Total
from sapper.solver.core.padding import reasoning_grid

UNDECIDED, SAFE, MINE = 0, 1, 2
"""The states of a cell. A cell is settled once it is open, or proved to be safe or a mine."""
_UNDECIDED, _MINE = UNDECIDED, MINE
"""Private copies, which become C integers when the module is compiled."""


class Clue:
    """A clue is an open number with undecided `cells` around it. `lacking` of its mines are still to be found."""

    def __init__(self, cell: Cell, number: int, cells: list[Cell], lacking: int) -> None:
        self.cell = cell
        self.number = number
        self.cells = cells
        self.lacking = lacking
        self.awaits_pair = False

    def constraint(self) -> Constraint:
        # This bypasses the named tuple's own constructor, which takes twice as long.
        return tuple.__new__(Constraint, (tuple(self.cells), self.lacking, self.cell, self.number))


class Knowledge:
    """The state of every cell, the clues that are still active, and each tier's queue of work."""

    def __init__(self, position: Position) -> None:
        """Start from the position's numbers and known mines. Flags are ignored, since they may be wrong."""
        self.grid = reasoning_grid(position)
        self.neighbours = self.grid.neighbours
        padded = position.symbols.ljust(len(self.neighbours), CLOSED)
        self.state = bytearray(padded.encode().translate(_STATES))
        self.undecided = self.state.count(UNDECIDED)
        self.total_mines = position.total_mines
        self.found = self.state.count(MINE)
        """The mines that are known so far."""
        self.clues: list[Clue | None] = [None] * len(self.state)
        self.active_clues: dict[Cell, Clue] = {}
        # Each tier has a queue of the clues that have changed since it last found nothing in them.
        # A clue waits for the simplest tier that could use it, and is handed on from there.
        self.for_basic: deque[Clue] = deque()
        self.for_pair: deque[Clue] = deque()
        self.for_sat: set[Cell] = set()
        self.proved: dict[Cell, bool] = {}
        """The SAT tier has proved these cells (true means a mine), but has not yet reported them in a step."""
        self._read_all(position.symbols.encode())

    @property
    def total(self) -> Total | None:
        return None if self.total_mines is None else Total(self.undecided, self.total_mines - self.found)

    def cells(self, state: int) -> list[Cell]:
        states = self.state
        return [cell for cell in range(len(states)) if states[cell] == state]

    def constraints(self) -> list[Constraint]:
        return [self.active_clues[cell].constraint() for cell in sorted(self.active_clues)]

    def group(self, start: Clue) -> Group:
        """Return the constraints that are linked to this clue by shared cells."""
        members = [start]
        reached = {start.cell}
        for member in members:  # the list grows as the search spreads
            for cell in member.cells:
                for near in self.neighbours[cell]:
                    other = self.clues[near]
                    if other is not None and near not in reached:
                        reached.add(near)
                        members.append(other)
        return tuple([self.active_clues[cell].constraint() for cell in sorted(reached)])

    def reveal(self, shown: list[tuple[Cell, int]]) -> None:
        for cell, _ in shown:
            if self.state[cell] == UNDECIDED:
                self._settle(cell, False)
        for cell, number in shown:
            self.read(cell, number)

    def settle(self, safe: Iterable[Cell], mines: Iterable[Cell]) -> None:
        """Record that these undecided cells have been proved safe, or proved to be mines."""
        for cell in safe:
            self._settle(cell, False)
        for cell in mines:
            self._settle(cell, True)

    def read(self, cell: Cell, number: int) -> None:
        """Record the number on an open cell. It replaces any number that the cell showed before."""
        around, state = self.neighbours[cell], self.state
        undecided, lacking = 0, number
        for near in around:
            found = state[near]
            undecided += found == _UNDECIDED
            lacking -= found == _MINE
        if undecided or lacking:
            clue = self.clues[cell]
            if clue is None:
                cells = [near for near in around if state[near] == _UNDECIDED]
                clue = self.clues[cell] = self.active_clues[cell] = Clue(cell, number, cells, lacking)
            clue.number, clue.lacking = number, lacking
            self._changed(clue)

    def hand_to_pair(self) -> None:
        """Move the basic tier's queue to the pair tier's. It is already empty unless the basic tier was skipped."""
        while self.for_basic:
            self._queue_for_pair(self.for_basic.popleft())

    def hand_to_sat(self) -> None:
        """Move the simpler tiers' queues to the SAT tier's. They are already empty unless a tier was skipped."""
        self.hand_to_pair()
        while self.for_pair:
            self.hand_one_to_sat()

    def hand_one_to_sat(self) -> None:
        """Move the first clue in the pair tier's queue to the SAT tier's."""
        clue = self.for_pair.popleft()
        clue.awaits_pair = False
        if clue.cells or clue.lacking:
            self.for_sat.add(clue.cell)

    def _read_all(self, symbols: bytes) -> None:
        for cell in range(len(symbols)):
            if 48 <= symbols[cell] <= 56:  # "0" to "8"
                self.read(cell, symbols[cell] - 48)

    def _settle(self, cell: Cell, mined: bool) -> None:
        self.state[cell] = MINE if mined else SAFE
        self.undecided -= 1
        self.found += mined
        for near in self.neighbours[cell]:
            clue = self.clues[near]
            if clue is not None:
                clue.cells.remove(cell)
                clue.lacking -= mined
                self._changed(clue)

    def _changed(self, clue: Clue) -> None:
        count = len(clue.cells)
        if count == 0 and clue.lacking == 0:
            self.clues[clue.cell] = None
            del self.active_clues[clue.cell]
        elif clue.lacking <= 0 or clue.lacking >= count:
            self.for_basic.append(clue)
        else:
            self._queue_for_pair(clue)

    def _queue_for_pair(self, clue: Clue) -> None:
        if not clue.awaits_pair:
            clue.awaits_pair = True
            self.for_pair.append(clue)


_STATES = bytes.maketrans(b"?F*012345678", bytes([UNDECIDED, UNDECIDED, MINE] + [SAFE] * 9))
