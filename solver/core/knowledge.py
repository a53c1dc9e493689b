"""`Knowledge` tracks what the solver has proved. It is updated cell by cell, so the board is never scanned again."""

from __future__ import annotations

from collections.abc import Iterable

from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, Position
from sapper.solver.core.constraint import Constraint, Group, Total
from sapper.solver.core.padding import reasoning_grid

UNDECIDED, SAFE, MINE = 0, 1, 2
"""The states of a cell. A cell is settled once it is open, or proved to be safe or a mine."""
_UNDECIDED, _SAFE, _MINE = UNDECIDED, SAFE, MINE
"""Private copies, which become C integers when the module is compiled."""


class Clue:
    """A clue is an open number with `size` undecided cells around it. `lacking` of its mines are still to be found."""

    def __init__(self, cell: Cell, around: tuple[Cell, ...], state: bytearray) -> None:
        self.cell = cell
        self.around = around
        self._state = state
        self.number = self.size = self.lacking = 0
        self.queues = 0
        """The marks of the queues that it waits in."""
        self.shared = 0
        """See `Knowledge.partners`."""

    @property
    def cells(self) -> list[Cell]:
        """The undecided cells. Most clues are used up before anything asks for them, so no list is kept."""
        return self.undecided_cells()

    def undecided_cells(self) -> list[Cell]:
        return [near for near in self.around if self._state[near] == _UNDECIDED]

    def constraint(self) -> Constraint:
        # This bypasses the named tuple's own constructor, which takes twice as long.
        return tuple.__new__(Constraint, (tuple(self.undecided_cells()), self.lacking, self.cell, self.number))


class ClueQueue:
    """First in, first out, and no clue is in it twice. Its `mark` is a bit that no other queue has."""

    def __init__(self, mark: int) -> None:
        self._mark = mark
        self._clues: list[Clue] = []  # compiled code is far quicker with a list than with a deque
        self.size = 0

    def add(self, clue: Clue) -> None:
        if not clue.queues & self._mark:
            clue.queues |= self._mark
            self._clues.append(clue)
            self.size += 1

    def first(self) -> Clue:
        return self._clues[len(self._clues) - self.size]

    def take(self) -> Clue:
        clue = self.first()
        clue.queues ^= self._mark
        self.size -= 1
        if self.size == 0:
            self._clues = []
        return clue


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
        self.for_basic = ClueQueue(1)
        self.for_pair = ClueQueue(2)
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

    def is_undecided(self, cell: Cell) -> bool:
        return self.state[cell] == _UNDECIDED

    def constraints(self) -> list[Constraint]:
        return [self.active_clues[cell].constraint() for cell in sorted(self.active_clues)]

    def group(self, start: Clue) -> Group:
        """Return the constraints that are linked to this clue by shared cells."""
        members = [start]
        reached = {start.cell}
        for member in members:  # the list grows as the search spreads
            for other in self.partners(member):
                if other.cell not in reached:
                    reached.add(other.cell)
                    members.append(other)
        return tuple([self.active_clues[cell].constraint() for cell in sorted(reached)])

    def partners(self, clue: Clue) -> list[Clue]:
        """Return the other clues that share cells with this one, and leave in each how many are `shared`."""
        seeing = []
        for cell in clue.around:
            if self.is_undecided(cell):
                around = self.neighbours[cell]
                for near in around:
                    other = self.clues[near]
                    if other is not None and other is not clue:
                        other.shared = 0
                        seeing.append(other)
        partners = []
        for other in seeing:
            other.shared += 1
            if other.shared == 1:
                partners.append(other)
        return partners

    def reveal(self, shown: list[tuple[Cell, int]]) -> None:
        for cell, _ in shown:
            if self.is_undecided(cell):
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
                clue = self.clues[cell] = Clue(cell, around, state)
                self.active_clues[clue.cell] = clue
            clue.number, clue.size, clue.lacking = number, undecided, lacking
            self._changed(clue)

    def hand_to_pair(self) -> None:
        """Move the basic tier's queue to the pair tier's. It is already empty unless the basic tier was skipped."""
        while self.for_basic.size:
            self.for_pair.add(self.for_basic.take())

    def hand_to_sat(self) -> None:
        """Move the simpler tiers' queues to the SAT tier's. They are already empty unless a tier was skipped."""
        self.hand_to_pair()
        while self.for_pair.size:
            self.hand_one_to_sat()

    def hand_one_to_sat(self) -> None:
        """Move the first clue in the pair tier's queue to the SAT tier's."""
        clue = self.for_pair.take()
        if clue.size or clue.lacking:
            self.for_sat.add(clue.cell)

    def _read_all(self, symbols: bytes) -> None:
        for cell in range(len(symbols)):
            if 48 <= symbols[cell] <= 56:  # "0" to "8"
                self.read(cell, symbols[cell] - 48)

    def _settle(self, cell: Cell, mined: bool) -> None:
        self.state[cell] = _MINE if mined else _SAFE
        self.undecided -= 1
        self.found += mined
        around = self.neighbours[cell]
        for near in around:
            clue = self.clues[near]
            if clue is not None:
                clue.size -= 1
                clue.lacking -= mined
                self._changed(clue)

    def _changed(self, clue: Clue) -> None:
        if clue.size == 0 and clue.lacking == 0:
            self.clues[clue.cell] = None
            del self.active_clues[clue.cell]
        elif clue.lacking <= 0 or clue.lacking >= clue.size:
            self.for_basic.add(clue)
        else:
            self.for_pair.add(clue)


_STATES = bytes.maketrans(b"?F*012345678", bytes([UNDECIDED, UNDECIDED, MINE] + [SAFE] * 9))
