"""A playback screen shows a game one move at a time, by key or running. Any closed cell can be asked about."""

from __future__ import annotations

from functools import partial
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.timer import Timer

from sapper.cli.game import view
from sapper.cli.game.adviser import Adviser
from sapper.cli.render import glyphs
from sapper.cli.tui.board_screen import BoardScreen
from sapper.cli.tui.board_view import BoardView
from sapper.engine.grid import Cell
from sapper.engine.position import NUMBERS, Position

SECONDS_A_MOVE = (4.0, 2.0, 1.0, 0.5, 0.25, 0.1)
"""These are the speeds of a run, slowest first."""
USUAL_SPEED = SECONDS_A_MOVE.index(1.0)
CONTROLS = """\
Left, Right    back, or forward             PgUp, PgDn   ten at a time
Space          run, or stop                 + and -      faster, slower
Home, End      the start; the last board    Tab          more of a long text
hjkl, click    move the cursor
W              why the cursor's cell is safe, is a mine, or could be either
O              each closed cell's chance of a mine, in percent"""


class Frame(NamedTuple):
    """A frame is the board as it stood before one move, with that move marked and explained."""

    position: Position
    cells: list[glyphs.Glyph]
    paragraphs: list[str]
    look_at: Cell | None = None


class PlaybackScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "advance(-1)"),
        Binding("right", "advance(1)"),
        Binding("pageup", "advance(-10)"),
        Binding("pagedown", "advance(10)"),
        Binding("home", "first"),
        Binding("end", "last"),
        Binding("up,p,P", "skip(-1)"),
        Binding("down,n,N", "skip(1)"),
        Binding("space", "run"),
        Binding("plus,equals_sign", "speed(1)"),
        Binding("minus", "speed(-1)"),
        Binding("w,W", "why"),
        Binding("o,O", "odds"),
        Binding("escape", "leave"),
    ]
    key_line: str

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

    def frame(self, number: int) -> Frame:
        """Return the frame of a move. This runs on the solver's thread."""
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
        self.show_keys(self.key_line.replace("Space run", "Space stop  +/- speed") if self.running else self.key_line)
        cursor = None if self._cursor_follows else self.board.cursor
        work = partial(self._answered_frame, self.number, cursor, self.showing_why, self.showing_odds)
        self.solver_thread.ask(work, partial(self._show, remark))

    def _answered_frame(self, number: int, cursor: Cell | None, why: bool, odds: bool) -> Frame:
        """Return a move's frame with the answers that were asked for. The cursor is None if it goes to the move."""
        frame = self.frame(number)
        adviser = self.adviser(frame.position)
        if cursor is not None:
            frame = frame._replace(look_at=None)
        if why:
            frame = _with_why(frame, adviser, self.board.cursor if frame.look_at is None else frame.look_at)
        return _with_odds(frame, adviser) if odds else frame

    def _show(self, remark: str, frame: Frame) -> None:
        """Draw a frame. A run waits from now, so a move that is slow to explain is not skipped."""
        self.draw(frame.position, frame.cells, remark, *frame.paragraphs)
        if frame.look_at is not None:
            self.board.go_to(frame.look_at)
        if self.running:
            self._next_move = self.set_timer(SECONDS_A_MOVE[self._speed], self._run_on)

    def _run_on(self) -> None:
        if self.running:
            self._go_to(self.number + 1, running=True)

    @property
    def cursor_name(self) -> str:
        return f"{self.board.grid.name(self.board.cursor):<4}"


def _with_why(frame: Frame, adviser: Adviser, cell: Cell) -> Frame:
    position = frame.position
    if position.symbols[cell] in NUMBERS:
        advice = f"{position.grid.name(cell)} is open. Click a closed cell, or move to one with h, j, k and l."
        return frame._replace(cells=glyphs.plain(position), paragraphs=[advice])
    reason, _ = adviser.why(cell)
    return frame._replace(cells=view.with_marks(position, reason.marks), paragraphs=[reason.text])


def _with_odds(frame: Frame, adviser: Adviser) -> Frame:
    """Put odds on the closed cells that the frame leaves unmarked."""
    analysis = adviser.odds()
    pairs = zip(frame.cells, glyphs.analysed(analysis, with_odds=True))
    cells = [odds if own.text == glyphs.PLAIN["?"].text else own for own, odds in pairs]
    return frame._replace(cells=cells, paragraphs=[*frame.paragraphs, adviser.odds_note(analysis)])
