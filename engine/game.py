"""The rules of play. Every way to play sends its moves here."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from sapper.engine.deal import AnySeed, Deal
from sapper.engine.errors import MoveError, wrong_type
from sapper.engine.field import Field, bbbv_cleared
from sapper.engine.grid import AnyCell, Cell
from sapper.engine.layout import Layout
from sapper.engine.level import Level
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.position import CLOSED, FLAG, Position, changed, unchecked_position

State = Literal["ready", "playing", "won", "lost"]
Action = Literal["open", "flag"]


class Move(NamedTuple):
    """Only a move that changed the board is kept. `open` on an open number is a chord, and `flag` also unflags."""

    action: Action
    cell: Cell
    seconds: float


class Clicks(NamedTuple):
    """The numbers of clicks of each kind that a game took."""

    left: int
    right: int
    chord: int


class Game:
    def __init__(
        self,
        level: Level | str = "beginner",
        seed: AnySeed | None = None,
        *,
        classic: bool = False,
        no_guess: bool = False,
    ) -> None:
        """Start a seeded game. No mine is placed until the first cell is opened."""
        deal = Deal.seeded(level, seed, no_guess, classic=classic)
        self._set_up(deal, None)

    def __repr__(self) -> str:
        return f"<Game {self.level}, seed {self.seed!r}, {self.state}>"

    @classmethod
    def from_layout(cls, layout: Layout, seed: AnySeed | None = None) -> Game:
        """Start a game on a ready-made layout, and open its first cell if it has one."""
        if not isinstance(layout, Layout):
            raise wrong_type("a Layout", layout)
        game = cls.from_deal(Deal.ready_made(layout, seed), layout)
        if layout.first is not None:
            game.open(layout.first)
        return game

    @classmethod
    def from_deal(cls, deal: Deal, layout: Layout | None = None) -> Game:
        """Return a game before any move. Without a layout, the mines are laid when the first cell is opened."""
        game = cls.__new__(cls)
        game._set_up(deal, layout)
        return game

    def _set_up(self, deal: Deal, layout: Layout | None) -> None:
        self.deal = deal
        self.level = deal.level
        self.grid = deal.level.grid
        self.seed = deal.seed
        self.hidden_layout = layout
        """The mines, as soon as they are placed, for saving the game. A player is shown only `layout`."""
        self.state: State = "ready"
        self.flag_mode = False
        self.paused = False
        self.flags: set[Cell] = set()
        self.exploded: list[Cell] = []
        self.moves: list[Move] = []
        self.shown: list[tuple[Cell, int]] = []
        """The latest move that opened anything opened these cells, which come with their numbers."""
        self.time_limit = DEFAULT_TIME_LIMIT
        """The seconds that laying a no-guess board may take."""
        self._field: Field | None = None
        self._seconds = 0.0
        self._running_since: float | None = None

    @property
    def over(self) -> bool:
        return self.state in ("won", "lost")

    @property
    def mines_left(self) -> int:
        return self.level.mines - len(self.flags)

    @property
    def seconds(self) -> float:
        running = 0.0 if self._running_since is None else time.monotonic() - self._running_since
        return self._seconds + running

    @seconds.setter
    def seconds(self, seconds: float) -> None:
        self._seconds = seconds
        self._running_since = time.monotonic() if self.state == "playing" and not self.paused else None

    def pause(self) -> None:
        """Stop the clock of a game that is under way. It takes no moves until `resume`."""
        self.paused = self.state == "playing"
        self._seconds, self._running_since = self.seconds, None

    def resume(self) -> None:
        if self.paused:
            self.paused, self._running_since = False, time.monotonic()

    @property
    def position(self) -> Position:
        """What the player sees. The mines of a lost game stay closed here; see `layout`."""
        if self._field:
            return self._field.position(self.flags)
        closed = unchecked_position(self.grid, CLOSED * self.grid.size, self.level.mines)
        return changed(closed, dict.fromkeys(self.flags, FLAG)) if self.flags else closed

    @property
    def layout(self) -> Layout | None:
        """Where the mines are, once the game is over."""
        return self.hidden_layout if self.over else None

    @property
    def bbbv_cleared(self) -> int:
        """How much of the layout's 3BV is done."""
        return bbbv_cleared(self.hidden_layout, self.is_open) if self.hidden_layout else 0

    def is_open(self, cell: Cell) -> bool:
        return self._field is not None and bool(self._field.is_open[cell])

    def move(self, cell: AnyCell) -> bool:
        """Open the cell, or in flag mode, flag it if it is closed. Return whether anything changed."""
        cell = self.grid.cell(cell)
        return self.flag(cell) if self.flag_mode and not self.is_open(cell) else self.open(cell)

    def flag(self, cell: AnyCell) -> bool:
        """Put a flag on a closed cell, or take it off. Return whether anything changed."""
        return self._apply_now("flag", cell)

    def open(self, cell: AnyCell) -> bool:
        """Open a closed cell, or chord on an open number. Return whether anything changed."""
        return self._apply_now("open", cell)

    def apply(self, move: Move) -> bool:
        """Make a move at the caller's time. If it changed anything, the clock then stands still at that time."""
        return self._make(move.action, self._playable(move.cell), move.seconds)

    def _apply_now(self, action: Action, cell: AnyCell) -> bool:
        began = time.monotonic()
        was_playing = self.state == "playing"
        did_change = self._make(action, self._playable(cell), round(self.seconds * 1000) / 1000)  # as a record has it
        if did_change and self.state == "playing":
            # The time taken to place the mines is not the player's.
            self._running_since = began if was_playing else time.monotonic()
        return did_change

    def _make(self, action: Action, cell: Cell, seconds: float) -> bool:
        did_change = self._open(cell) if action == "open" else self._flag(cell)
        if did_change:
            self.moves.append(Move(action, cell, seconds))
            self._seconds, self._running_since = seconds, None
        return did_change

    def _flag(self, cell: Cell) -> bool:
        if self.is_open(cell):
            return False
        self.flags ^= {cell}
        return True

    def _open(self, cell: Cell) -> bool:
        targets = self.targets(cell)
        if not targets:
            return False
        if self._field is None:
            self.hidden_layout = self.hidden_layout or self._lay_mines(cell)
            self._field = Field(self.hidden_layout)
        self.shown = []
        for target in targets:
            if target in self._field.mines:
                self.exploded.append(target)
            else:
                self.shown += self._field.uncover(target, self.flags)
        self.state = "lost" if self.exploded else "playing" if self._field.safe_left else "won"
        if self.state == "won":
            self.flags = set(self._field.mines)
        return True

    def _lay_mines(self, first: Cell) -> Layout:
        if not self.deal.no_guess:
            return self.deal.ordinary_layout(first)
        # Only the solver can tell that a board needs no guess. This is the one import that runs against the others.
        from sapper.solver.boards import lay_mines

        return lay_mines(self.deal, first, self.time_limit)

    def lay_again(self, mines: Iterable[Cell]) -> None:
        """Put the hidden mines elsewhere. They must fit every number that has been shown."""
        assert self.hidden_layout is not None
        self.hidden_layout = replace(self.hidden_layout, mines=frozenset(mines))
        if before := self._field:
            self._field = Field(self.hidden_layout)
            self._field.is_open, self._field.safe_left = before.is_open, before.safe_left

    def targets(self, cell: Cell) -> list[Cell]:
        """Return the cells that `open(cell)` would open, before any cascade."""
        if self._field is None or not self.is_open(cell):
            return [] if cell in self.flags else [cell]
        around = self.grid.neighbours[cell]
        if sum(near in self.flags for near in around) != self._field.numbers[cell]:
            return []
        return [near for near in around if near not in self.flags and not self.is_open(near)]

    def _playable(self, cell: AnyCell) -> Cell:
        if self.over:
            raise MoveError(f"the game is {self.state} and takes no more moves")
        if self.paused:
            raise MoveError("the game is paused")
        return self.grid.cell(cell)
