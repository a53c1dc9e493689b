"""A position that is being edited, with the way back."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.engine.position import CLOSED, FLAG, Position, changed


class _State(NamedTuple):
    position: Position
    unsure: frozenset[Cell]
    total_is_counted: bool


class Sketch:
    def __init__(self, position: Position, unsure: Iterable[Cell] = (), total_is_counted: bool = False) -> None:
        """A picture leaves some cells unsure. Its total is counted if it came from the counter plus the flags."""
        self._states = [_State(position, frozenset(unsure), total_is_counted)]

    @property
    def position(self) -> Position:
        return self._states[-1].position

    @property
    def unsure(self) -> list[Cell]:
        return sorted(self._states[-1].unsure)

    def put(self, cell: Cell, symbol: str) -> None:
        position, unsure, total_is_counted = self._states[-1]
        edited = changed(position, {cell: symbol})
        if cell in unsure and total_is_counted and position.total_mines is not None:
            more_flags = (symbol == FLAG) - (position.symbols[cell] == FLAG)
            edited = Position(edited.rows, max(position.total_mines + more_flags, 0))
        self._keep(_State(edited, unsure - {cell}, total_is_counted))

    def set_total(self, total: int | None) -> None:
        """A board with a total is a whole one."""
        cropped = self.position.cropped if total is None else ()
        self._reframe(Position(self.position.rows, total, cropped))

    def set_cropped(self, sides: Iterable[str]) -> None:
        """A part has no total."""
        cropped = list(sides)
        self._reframe(Position(self.position.rows, None if cropped else self.position.total_mines, cropped))

    def start_over(self, position: Position) -> None:
        self._keep(_State(position, frozenset(), False))

    @property
    def can_undo(self) -> bool:
        return len(self._states) > 1

    def undo(self) -> None:
        if self.can_undo:
            self._states.pop()

    def _reframe(self, position: Position) -> None:
        self._keep(_State(position, self._states[-1].unsure, False))

    def _keep(self, state: _State) -> None:
        if state != self._states[-1]:
            self._states.append(state)


def blank(grid: Grid, total: int | None = None) -> Position:
    return Position(grid.rows(CLOSED * grid.size), total)
