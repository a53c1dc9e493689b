"""A position that is being edited, with the way back."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.engine.position import CLOSED, FLAG, Position, changed


class _State(NamedTuple):
    position: Position
    unsure: frozenset[Cell] = frozenset()
    total_is_counted: bool = False
    edges_stated: bool = False
    notes: tuple[str, ...] = ()


class Sketch:
    def __init__(
        self,
        position: Position,
        unsure: Iterable[Cell] = (),
        total_is_counted: bool = False,
        edges_stated: bool = False,
        notes: Iterable[str] = (),
    ) -> None:
        """A picture leaves some cells unsure. Its total is counted if it came from the counter plus the flags."""
        self._states = [_State(position, frozenset(unsure), total_is_counted, edges_stated, tuple(notes))]

    @property
    def _now(self) -> _State:
        return self._states[-1]

    @property
    def position(self) -> Position:
        return self._now.position

    @property
    def unsure(self) -> list[Cell]:
        return sorted(self._now.unsure)

    @property
    def edges_stated(self) -> bool:
        """Whether the file or the user has said where the board ends."""
        return self._now.edges_stated

    @property
    def notes(self) -> tuple[str, ...]:
        """On how it was read. They may name its total and its sides, so they last only as long as those do."""
        return self._now.notes if self.position.heading == self._states[0].position.heading else ()

    def put(self, cell: Cell, symbol: str) -> None:
        now, position = self._now, self.position
        edited = changed(position, {cell: symbol})
        if cell in now.unsure and now.total_is_counted and position.total_mines is not None:
            more_flags = (symbol == FLAG) - (position.symbols[cell] == FLAG)
            edited = Position(edited.rows, max(position.total_mines + more_flags, 0))
        self._keep(now._replace(position=edited, unsure=now.unsure - {cell}))

    def set_total(self, total: int | None) -> None:
        """A board with a total is a whole one."""
        position = Position(self.position.rows, total, self.position.cropped if total is None else ())
        self._keep(self._now._replace(position=position, total_is_counted=False))

    def set_cropped(self, sides: Iterable[str]) -> None:
        """A part has no total."""
        cropped = list(sides)
        position = Position(self.position.rows, None if cropped else self.position.total_mines, cropped)
        self._keep(self._now._replace(position=position, total_is_counted=False, edges_stated=True))

    def start_over(self, position: Position) -> None:
        self._keep(_State(position))

    @property
    def can_undo(self) -> bool:
        return len(self._states) > 1

    def undo(self) -> None:
        if self.can_undo:
            self._states.pop()

    def _keep(self, state: _State) -> None:
        if state != self._now:
            self._states.append(state)


def blank(grid: Grid, total: int | None = None) -> Position:
    return Position(grid.rows(CLOSED * grid.size), total)
