"""The explorer keeps the position that is being edited, and the earlier ones for undo."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from sapper.engine.formats.observation import Observation
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import CLOSED, FLAG, Position, sides_of


class Edits:
    def __init__(self, observation: Observation, notes: Iterable[str] = ()) -> None:
        self._history, self._notes = [observation], tuple(notes)

    @property
    def observation(self) -> Observation:
        return self._history[-1]

    @property
    def position(self) -> Position:
        return self.observation.position

    @property
    def unsure(self) -> list[Cell]:
        return sorted(self.observation.unsure)

    @property
    def notes(self) -> tuple[str, ...]:
        """The notes on the reading may name the total and the sides, so they last only as long as those do."""
        return self._notes if self.position.heading == self._history[0].position.heading else ()

    def put(self, cell: Cell, symbol: str) -> None:
        # An edit asks "what if", so it leaves the total alone, unless it says what an unsure cell shows.
        now = self.observation
        edited = now.narrowed({cell: symbol})
        if now.mines_left is not None and cell not in now.unsure:
            more_flags = (symbol == FLAG) - (now.likeliest.symbols[cell] == FLAG)
            edited = replace(edited, mines_left=now.mines_left - more_flags)
        self._keep(edited)

    def set_total(self, total: int | None) -> None:
        self._keep(replace(self.observation, totals=(), mines_left=None).narrowed(total=total))

    def set_cropped(self, sides: Iterable[str]) -> None:
        self._keep(self.observation.narrowed(cut_sides=sides_of(sides)))

    def start_over(self, observation: Observation) -> None:
        self._keep(observation)

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def undo(self) -> None:
        if self.can_undo:
            self._history.pop()

    def _keep(self, observation: Observation) -> None:
        if observation != self.observation:
            self._history.append(observation)


def blank(grid: Grid, total: int | None = None) -> Observation:
    """Return a grid of closed cells. With no total, what is typed into it may be only part of a board."""
    return Observation.of(Position(grid.rows(CLOSED * grid.size), total), is_sized=False)
