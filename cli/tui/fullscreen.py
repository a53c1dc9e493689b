"""The full-screen game, on Textual. No other command imports this module."""

from __future__ import annotations

import asyncio
import signal
import sys
from contextlib import suppress
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from sapper.cli import exits
from sapper.cli.game import typed, view
from sapper.cli.game.session import Session
from sapper.cli.render import draw, glyphs, report
from sapper.cli.tui.board_view import BoardView
from sapper.engine.deal import Deal
from sapper.engine.errors import SapperError
from sapper.engine.grid import Cell
from sapper.engine.level import PRESETS
from sapper.solver.teaching.hints import Stage

KEY_BAR = " Enter open  F flag  M flag mode  ? hint  O odds  N new  P pick level  Q quit"
WELCOME = "Click or press Enter to open. Right-click, hold, or press F to flag. Arrows or hjkl move."
SAVE_EVERY = 2
"""Seconds between saves of the clock, so that a kill costs it little."""


class LevelPicker(ModalScreen[Deal | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,p", "dismiss(None)"),
        Binding("j", "step(1)"),
        Binding("k", "step(-1)"),
    ]
    CHOICES = tuple((level, no_guess) for no_guess in (False, True) for level in PRESETS.values())

    def compose(self) -> ComposeResult:
        names = [f"{level.name:<13}{level!s:<10}{'no-guess' * no_guess}" for level, no_guess in self.CHOICES]
        options = OptionList(*names)
        options.border_title, options.border_subtitle = "New game", "Enter picks, Esc goes back"
        yield options

    def action_step(self, by: int) -> None:
        options = self.query_one(OptionList)
        options.highlighted = ((options.highlighted or 0) + by) % len(self.CHOICES)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        level, no_guess = self.CHOICES[event.option_index]
        self.dismiss(Deal.seeded(level, no_guess=no_guess))


class FullScreen(App[None]):
    TITLE = "sapper"
    ENABLE_COMMAND_PALETTE = False
    # The terminal's own text and background colours are kept, so light and dark ones both work.
    CSS = """
    Screen { background: ansi_default; color: ansi_default; overflow: hidden; }
    #status { height: 1; text-style: bold; }
    BoardView { height: 1fr; }
    #message { height: auto; min-height: 4; max-height: 50%; }
    #keys { height: 1; text-style: reverse; }
    LevelPicker { align: center middle; }
    OptionList, OptionList:focus {
        width: 40; height: auto; max-height: 100%; border: ascii ansi_default;
        background: ansi_default; color: ansi_default;
        & > .option-list--option-highlighted { background: ansi_default; color: ansi_default; text-style: reverse; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "step(-1, 0)"),
        Binding("right,l", "step(1, 0)"),
        Binding("up,k", "step(0, -1)"),
        Binding("down,j", "step(0, 1)"),
        Binding("home", "step(-10, 0)"),
        Binding("end", "step(10, 0)"),
        Binding("pageup", "step(0, -10)"),
        Binding("pagedown", "step(0, 10)"),
        Binding("enter,space", "play('move')"),
        Binding("f,F", "play('flag')"),
        Binding("m,M", "flag_mode"),
        Binding("question_mark,slash", "hint"),
        Binding("o,O", "odds"),
        Binding("n,N", "new"),
        Binding("p,P", "pick"),
        Binding("q,Q", "quit"),
        Binding("ctrl+c", "interrupt", priority=True),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(ansi_color=True)
        self.session = session
        self.board = BoardView(session.game.grid, view.cells(session.game))
        self.status = Static(id="status", markup=False)
        self.message = Static(id="message", markup=False)
        self.showing_odds = False

    def compose(self) -> ComposeResult:
        yield from (self.status, self.board, self.message, Static(KEY_BAR, id="keys", markup=False))

    def on_mount(self) -> None:
        self._redraw(WELCOME)
        self.set_interval(0.2, self._show_status)
        self.set_interval(SAVE_EVERY, self._save_clock)
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):  # leave by the way that restores the terminal
            with suppress(AttributeError, NotImplementedError):
                number = getattr(signal, name)
                asyncio.get_running_loop().add_signal_handler(number, self._stop, number)

    def _stop(self, signal_number: int) -> None:
        self.session.keeper.close()  # first, since a terminal that is gone can hold up or cut short the way out
        self.exit(return_code=128 + signal_number)

    def on_board_view_pressed(self, event: BoardView.Pressed) -> None:
        self._play(event.cell, event.action)

    def action_step(self, dx: int, dy: int) -> None:
        self.board.step(dx, dy)
        self._show_status()

    def action_play(self, action: str) -> None:
        self._play(self.board.cursor, action)

    def action_flag_mode(self) -> None:
        self.session.game.flag_mode = not self.session.game.flag_mode
        self._show_status()

    def action_hint(self) -> None:
        if not self.session.game.over:
            hint, stage = self.session.hint()
            self.showing_odds = False
            self._redraw(stage.text + ("" if stage is hint.stages[-1] else " (? again for more)"), stage)
            if stage.look_at is not None:
                self.board.go_to(stage.look_at)

    def action_odds(self) -> None:
        self.showing_odds = not self.showing_odds
        self._redraw()

    def action_new(self) -> None:
        try:
            self._start(self.session.game.deal.another())
        except SapperError as error:  # a ready-made layout can be too full to deal
            self._redraw(f"No new game: {error}.")

    def action_pick(self) -> None:
        self.push_screen(LevelPicker(), self._start)

    def action_interrupt(self) -> None:
        self.exit(return_code=exits.INTERRUPTED)

    def _start(self, deal: Deal | None) -> None:
        if deal is not None:
            self.showing_odds = False
            self.session.new(deal)
            self._redraw()

    def _play(self, cell: Cell, action: str) -> None:
        try:
            self.session.act([cell], action)
            self._redraw()
        except SapperError as error:
            self._redraw(f"{error}.")

    def _save_clock(self) -> None:
        if self.session.game.state == "playing":
            self.session.keeper.save()

    def _redraw(self, message: str = "", stage: Stage | None = None) -> None:
        session, game = self.session, self.session.game
        cells = view.cells(game, stage)
        if game.over:
            again = f" Replay: {view.replay_command(game)}" if game.state == "lost" and game.seed is not None else ""
            message = f"{session.verdict}\nN starts a new game.{again}"
        elif self.showing_odds:
            analysis = session.odds()
            cells = glyphs.analysed(analysis, with_odds=True)
            key = "Two digits are the % chance of a mine; o is safe, ! a mine."
            message = message or f"{key} {report.odds_note(analysis)}"
        text = "\n".join([*session.keeper.warnings, message])
        session.keeper.warnings.clear()
        if text != self.message.content:  # a change of text means a new layout, which is slow
            self.message.update(text)
        self.board.show(game.grid, cells)
        self._show_status()

    def _show_status(self) -> None:
        game = self.session.game
        mode = "  FLAG MODE" if game.flag_mode else ""
        cursor = game.grid.name(self.board.cursor)
        text = f"Mines {game.mines_left:<3} {draw.clock(game.seconds)}  {cursor:<4}{mode}  {view.title(game.deal)}"
        if text != self.status.content:
            self.status.update(text, layout=False)


def run(session: Session) -> None:
    app = FullScreen(session)
    try:
        app.run()
    finally:
        session.keeper.close()
    if app.return_code:
        sys.exit(app.return_code if app.return_code > 128 else exits.BUG)
    if session.game.over:  # the full screen is gone, so leave the result where it can be read and copied
        typed.show(session, typed.Reply())
    typed.say_goodbye(session)
