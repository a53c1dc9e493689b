"""The Textual application that any of the screens runs in."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from sapper.cli import exits


class FullScreen(App[None]):
    TITLE = "sapper"
    ENABLE_COMMAND_PALETTE = False
    # The terminal's own text and background colours are kept, so light and dark ones both work.
    CSS = "Screen { background: ansi_default; color: ansi_default; overflow: hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, first: Screen[None], close: Callable[[], None] = lambda: None) -> None:
        """`close` leaves nothing unsaved, however the screen ends. It must bear being called twice."""
        super().__init__(ansi_color=True)
        self._first, self._close = first, close

    def get_default_screen(self) -> Screen[None]:
        return self._first

    def on_mount(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):  # leave by the way that restores the terminal
            with suppress(AttributeError, NotImplementedError):
                number = getattr(signal, name)
                asyncio.get_running_loop().add_signal_handler(number, self._stop, number)

    def action_interrupt(self) -> None:
        self.exit(return_code=exits.INTERRUPTED)

    def _stop(self, signal_number: int) -> None:
        self._close()  # first, since a terminal that is gone can hold up or cut short the way out
        self.exit(return_code=128 + signal_number)

    def run_to_end(self) -> None:
        """Returns only if the user quit. Any other end is an exit, with its code."""
        try:
            self.run()
        finally:
            self._close()
        if self.return_code:
            sys.exit(self.return_code if self.return_code > 128 else exits.BUG)
