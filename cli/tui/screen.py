"""What every full screen has: a status line, a panel of text, a line of keys and a page of help."""

from __future__ import annotations

from typing import Any, ClassVar

from rich.style import Style
from textual import getters
from textual.screen import Screen

from sapper.cli.tui.app import FullScreen
from sapper.cli.tui.dialogs import Page
from sapper.cli.tui.panel import Bar, KeyBar, Panel
from sapper.cli.tui.shortcuts import Shortcut, bindings, help_text, in_bar


class BaseScreen(Screen[None]):
    SHORTCUTS: ClassVar[tuple[Shortcut, ...]] = ()
    """All its keys, with `HELP` and `LEAVE` among them."""
    HELP_PAGE: ClassVar[tuple[str, ...]] = ("The keys",)
    """The help page's title, and the paragraphs above its keys."""
    HELP_NOTES: ClassVar[tuple[str, ...]] = ()

    app = getters.app(FullScreen)

    def __init_subclass__(cls, **options: Any) -> None:
        cls.BINDINGS = bindings(cls.SHORTCUTS)
        super().__init_subclass__(**options)

    def __init__(self) -> None:
        super().__init__()
        self.status, self.panel, self.keys = Bar(Style(bold=True)), Panel(), KeyBar(Style(reverse=True))

    def show_keys(self, mode: str = "", without: str = "") -> None:
        offered = in_bar((each for each in self.SHORTCUTS if each.name != without), mode)
        self.keys.show_keys([*offered, f"Q {'quit' if self._is_first else 'back'}"])

    @property
    def _is_first(self) -> bool:
        return self is self.app.screen_stack[0]

    def action_turn_page(self) -> None:
        self.panel.turn_page()

    def action_help(self) -> None:
        self.app.push_screen(Page(*self.HELP_PAGE, help_text(self.SHORTCUTS), *self.HELP_NOTES))

    def action_leave(self) -> None:
        self.app.go_back()
