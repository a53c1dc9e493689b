"""A list to pick from, by keys or by mouse. Only the rows in sight are drawn, so it may be of any length."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from sapper.cli.tui.shortcuts import Shortcut, bindings
from sapper.cli.tui.tiles import DEFAULT_STYLE

PICKING = (
    Shortcut("Up/Down", "move; j and k too", {"up,k": "step(-1)", "down,j": "step(1)"}, ""),
    Shortcut("PgUp/PgDn", "a page at a time", {"pageup": "page(-1)", "pagedown": "page(1)"}),
    Shortcut("Home/End", "the first; the last", {"home": "page(-1000000)", "end": "page(1000000)"}),
    Shortcut("Enter", "pick; so does a click", {"enter,space": "pick"}, "pick"),
)


class Choices(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = bindings(PICKING)

    class Moved(Message):
        pass

    @dataclass
    class Picked(Message):
        index: int

    def __init__(self, rows: Sequence[str] = ()) -> None:
        super().__init__()
        self.rows, self.cursor, self._top = rows, 0, 0

    def show(self, rows: Sequence[str]) -> None:
        """Replace the rows. The cursor stays on its row, if that is still there."""
        current = self.rows[self.cursor] if self.rows else None
        self.rows = rows
        self._go_to(rows.index(current) if current in rows else self.cursor)

    def _go_to(self, index: int) -> None:
        self.cursor = max(min(index, len(self.rows) - 1), 0)
        self._top = max(min(self._top, self.cursor), self.cursor - max(self.size.height, 1) + 1)
        self.post_message(self.Moved())
        self.refresh()

    def action_step(self, by: int) -> None:
        self._go_to((self.cursor + by) % (len(self.rows) or 1))

    def action_page(self, by: int) -> None:
        self._go_to(self.cursor + by * self.size.height)

    def action_pick(self) -> None:
        if self.rows:
            self.post_message(self.Picked(self.cursor))

    def on_click(self, event: events.Click) -> None:
        if self._top + event.y < len(self.rows):
            self._go_to(self._top + event.y)
            self.action_pick()

    def on_mouse_scroll_down(self) -> None:
        self._go_to(self.cursor + 3)

    def on_mouse_scroll_up(self) -> None:
        self._go_to(self.cursor - 3)

    def on_resize(self) -> None:
        self._top = 0
        self._go_to(self.cursor)

    def render_line(self, y: int) -> Strip:
        index = self._top + y
        is_current = index == self.cursor < len(self.rows)
        style = DEFAULT_STYLE + Style(reverse=is_current)
        text = f"{'>' if is_current else ' '} {self.rows[index]}" if index < len(self.rows) else ""
        return Strip([Segment(text, style)]).adjust_cell_length(self.size.width, style)
