"""Every full screen runs inside this Textual application."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from sapper.cli import exits

if TYPE_CHECKING:
    from sapper.cli.session import Session


class FullScreen(App[None]):
    TITLE = "sapper"
    ENABLE_COMMAND_PALETTE = False
    # The terminal's own text and background colours are kept, so light and dark ones both work.
    CSS = "Screen { background: ansi_default; color: ansi_default; overflow: hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, first: Screen[None]) -> None:
        super().__init__(ansi_color=True)
        self._first = first
        self.sessions: list[Session] = []
        """The sessions of all the screens. They are saved however the application ends."""
        self._keyboard = asyncio.Lock()

    def get_default_screen(self) -> Screen[None]:
        return self._first

    def on_mount(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):  # leave by the way that restores the terminal
            with suppress(AttributeError, NotImplementedError):
                number = getattr(signal, name)
                asyncio.get_running_loop().add_signal_handler(number, self._stop, number)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            self.run_worker(partial(self._take_in_turn, event))  # type: ignore[arg-type]  # as in SolverThread.follow
        else:
            await super().on_event(event)

    async def _take_in_turn(self, key: events.Key) -> None:
        """A key waits until the one before it has had its effect.

        Textual routes all the keys that came together before it acts on any, so those that follow one that opens or
        closes a dialog would go to the wrong screen.
        """
        async with self._keyboard:
            if self.return_code is None:
                await super().on_event(key)
            while self.return_code is None and self._has_messages_on_the_way():
                await asyncio.sleep(0)

    def _has_messages_on_the_way(self) -> bool:
        """Return whether a message is queued on a key's way from the focused widget up to the application."""
        nodes = (self.focused or self.screen).ancestors_with_self
        return any(node.message_queue_size for node in nodes)

    def lead_to(self, screen: Screen[None]) -> None:
        """Show a screen from which the way back is to the first one."""
        if len(self.screen_stack) > 1:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def go_back(self) -> None:
        """Go back to the screen that led here, or quit if there is none."""
        if len(self.screen_stack) > 1:
            self.screen.dismiss()
        else:
            self.exit()

    def action_interrupt(self) -> None:
        self.exit(return_code=exits.INTERRUPTED)

    def _stop(self, signal_number: int) -> None:
        self._close()  # first, since a terminal that is gone can hold up or cut short the way out
        self.exit(return_code=128 + signal_number)

    def _close(self) -> None:
        for session in self.sessions:
            session.close()

    def run_to_end(self, on_leaving: Callable[[], None] = lambda: None) -> None:
        """Run until the user leaves, and call `on_leaving` after Q or Ctrl-C.

        Return only after Q: any other end exits with its code.
        """
        try:
            self.run()
        finally:
            self._close()
        if self.return_code in (exits.DONE, exits.INTERRUPTED):
            on_leaving()
        if self.return_code:
            sys.exit(self.return_code if self.return_code > 128 else exits.BUG)
