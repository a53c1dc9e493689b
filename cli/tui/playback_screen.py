"""A playback screen shows a game one move at a time, by key or running. Any closed cell can be asked about."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from textual.timer import Timer

from sapper.cli.tui.board_screen import BoardScreen
from sapper.cli.tui.board_view import BoardView
from sapper.cli.tui.shortcuts import HELP, LEAVE, LINKS, MORE, STEPS, Shortcut
from sapper.cli.views.game import odds_scene
from sapper.cli.views.scene import Scene
from sapper.engine.grid import Cell
from sapper.engine.position import NUMBERS, Position
from sapper.solver.analysis.adviser import Adviser

SECONDS_A_MOVE = (4.0, 2.0, 1.0, 0.5, 0.25, 0.1)
"""The speeds of a run, slowest first."""
USUAL_SPEED = SECONDS_A_MOVE.index(1.0)


def playback_shortcuts(move: str, notable: str, skips: str, *more: Shortcut) -> tuple[Shortcut, ...]:
    """List the keys, with the bar's words for a move and for a notable one, and the help page's for the latter."""
    return (
        Shortcut("Left/Right", "back, or forward", {"left": "advance(-1)", "right": "advance(1)"}, move),
        Shortcut("PgUp/PgDn", "ten at a time", {"pageup": "advance(-10)", "pagedown": "advance(10)"}),
        Shortcut("Home/End", "the start; the last board", {"home": "first", "end": "last"}),
        Shortcut("Space", "run, or stop", {"space": "run"}, "run", ("stopped",)),
        Shortcut("Space", "", {}, "stop", ("running",)),
        Shortcut(
            "+/-", "faster, slower", {"plus,equals_sign": "speed(1)", "minus": "speed(-1)"}, "speed", ("running",)
        ),
        Shortcut("Up/Down, or P/N", f"back or forward to {skips}", {"up,p,P": "skip(-1)", "down,n,N": "skip(1)"}),
        Shortcut("Down", "", {}, notable),
        Shortcut("hjkl, click", "move the cursor", STEPS),
        Shortcut("W", "why the cursor's cell is safe, is a mine, or could be either", {"w,W": "why"}, "why"),
        Shortcut("O", "each closed cell's chance of a mine, in percent", {"o,O": "odds"}, "odds"),
        *more,
        LINKS,
        MORE,
        HELP,
        LEAVE._replace(actions={"q,Q,escape": "leave"}),
    )


class PlaybackScreen(BoardScreen):
    has_odds = True

    def __init__(self, position: Position, count: int, number: int = 1) -> None:
        super().__init__(position)
        self.count, self.number = count, number
        """The game has `count` moves, and the one on show is counted from 1. One past the last is the last board."""
        self.running = self.showing_why = False
        self._speed = USUAL_SPEED
        self._next_move: Timer | None = None
        self._cursor_follows = True
        """The cursor goes to each move's cell, and then stays wherever the user puts it."""

    # What each kind of game provides

    def scene(self, number: int) -> Scene:
        """Return the board before a move, with that move marked and explained. This runs on the solver's thread."""
        raise NotImplementedError

    def adviser(self, position: Position) -> Adviser:
        raise NotImplementedError

    def notable_moves(self) -> list[int]:
        """Return the numbers of the moves that Up and Down go to, in order."""
        raise NotImplementedError

    def no_notable_move(self, way: str) -> str:
        """Say that no such move is `earlier`, or `later`."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self.redraw()

    # Going through the moves

    def action_advance(self, by: int) -> None:
        self._go_to(self.number + by)

    def action_first(self) -> None:
        self._go_to(1)

    def action_last(self) -> None:
        self._go_to(self.count + 1)

    def action_skip(self, direction: int) -> None:
        if ahead := [number for number in self.notable_moves()[::direction] if (number - self.number) * direction > 0]:
            self._go_to(ahead[0])
        else:
            self.stop(self.no_notable_move("later" if direction > 0 else "earlier"))

    def action_run(self) -> None:
        if self.running:
            self.stop()
        else:
            self._go_to(self.number % (self.count + 1) + 1, running=True)

    def action_speed(self, by: int) -> None:
        self._speed = max(0, min(self._speed + by, len(SECONDS_A_MOVE) - 1))
        self.redraw("" if self.running else f"Space runs the game, at {SECONDS_A_MOVE[self._speed]:g} s a move.")

    def stop(self, remark: str = "") -> None:
        self.running = False
        self.redraw(remark)

    def _go_to(self, number: int, running: bool = False) -> None:
        self.number = max(1, min(number, self.count + 1))
        self.running = running and self.number <= self.count
        self.showing_why, self._cursor_follows = False, True
        self.redraw()

    def on_screen_suspend(self) -> None:
        if self.running:
            self.stop()

    # Asking about cells

    def action_odds(self) -> None:
        self.showing_odds = not self.showing_odds
        self.redraw()

    def action_why(self) -> None:
        self.showing_why = not self.showing_why
        self.stop()

    def action_step(self, dx: int, dy: int) -> None:
        super().action_step(dx, dy)
        self._cursor_follows = False
        if self.running:
            self.stop()

    def on_board_view_clicked(self, _: BoardView.Clicked) -> None:
        self.showing_why, self._cursor_follows = True, False
        self.stop()

    def on_board_view_cursor_moved(self) -> None:
        if self.showing_why:
            self.redraw()

    # Drawing

    def redraw(self, remark: str = "") -> None:
        if self._next_move:
            self._next_move.stop()
        self.show_keys("running" if self.running else "stopped", without="" if self.has_odds else "O")
        cursor = None if self._cursor_follows else self.board.cursor
        work = partial(self._answered, self.number, cursor, self.showing_why, self.showing_odds)
        self.solver_thread.ask(work, partial(self._show, remark))

    def _answered(self, number: int, cursor: Cell | None, why: bool, odds: bool) -> Scene:
        """Return a move's scene with the answers that were asked for. The cursor is None if it goes to the move."""
        scene = self.scene(number)
        adviser, look_at = self.adviser(scene.position), scene.cell if cursor is None else None
        if why:
            scene = _why(adviser, self.board.cursor if look_at is None else look_at)
        return replace(odds_scene(adviser, adviser.odds(), scene) if odds else scene, cell=look_at)

    def _show(self, remark: str, scene: Scene) -> None:
        """Draw a scene. A run waits from now, so a move that is slow to explain is not skipped."""
        self.draw(scene, remark)
        if scene.cell is not None:
            self.board.go_to(scene.cell)
        if self.running:
            self._next_move = self.set_timer(SECONDS_A_MOVE[self._speed], self._run_on)

    def _run_on(self) -> None:
        if self.running:
            self._go_to(self.number + 1, running=True)

    @property
    def cursor_name(self) -> str:
        return f"{self.board.grid.name(self.board.cursor):<4}"


def _why(adviser: Adviser, cell: Cell) -> Scene:
    position = adviser.position
    if position.symbols[cell] in NUMBERS:
        return Scene(position).saying(
            f"{position.grid.name(cell)} is open. Click a closed cell, or move to one with h, j, k and l."
        )
    return Scene.of_explanation(position, adviser.why(cell)[0])
