"""Every full screen has a board with a cursor, a status line, a panel of text, a line of keys and a solver."""

from __future__ import annotations

from typing import Any, ClassVar

from rich.style import Style
from textual import events, getters
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from sapper.cli.tui.app import FullScreen
from sapper.cli.tui.arrangement import Arrangement, arrange
from sapper.cli.tui.board_view import BoardView
from sapper.cli.tui.dialogs import Page
from sapper.cli.tui.panel import Bar, KeyBar, Panel
from sapper.cli.tui.shortcuts import Shortcut, bindings, help_text, in_bar
from sapper.cli.tui.solver_thread import SolverThread
from sapper.cli.views.scene import CUT, Mark, Scene
from sapper.engine.position import Position

STEP_THROUGH = "E goes through it step by step."


class BoardScreen(Screen[None]):
    DEFAULT_CSS = "BoardScreen > * { position: absolute; }"
    SHORTCUTS: ClassVar[tuple[Shortcut, ...]] = ()
    HELP_PAGE: ClassVar[tuple[str, ...]]
    """The help page's title, and the paragraphs above its keys."""
    HELP_NOTES: ClassVar[tuple[str, ...]] = ()

    app = getters.app(FullScreen)

    def __init_subclass__(cls, **options: Any) -> None:
        cls.BINDINGS = bindings(cls.SHORTCUTS)
        super().__init_subclass__(**options)

    def __init__(self, position: Position) -> None:
        super().__init__()
        self.board, self.panel = BoardView(position), Panel()
        self.status, self.keys = Bar(Style(bold=True)), KeyBar(Style(reverse=True))
        self.solver_thread = SolverThread(self)
        self._shown: tuple[Scene, tuple[str, ...]] = Scene(position), ()
        self._link = -1
        self.showing_odds = False
        self._has_room_for_odds = False

    def compose(self) -> ComposeResult:
        yield from (self.status, self.board, self.panel, self.keys)

    def draw(self, scene: Scene, *remarks: str) -> None:
        """Draw a scene, with the remarks above its own words."""
        self._shown, self._link = (scene, remarks), -1
        self._paint(scene, *remarks, last=STEP_THROUGH if len(scene.links) > 1 else "")

    def action_next_link(self) -> None:
        """Show the next part of the reason, and after the last, all of it again."""
        scene, remarks = self._shown
        self._link += 1
        if self._link < len(scene.links):
            self._paint(scene.at_link(self._link), last="E goes on.")
        else:
            self.draw(scene, *remarks)

    def _paint(self, scene: Scene, *remarks: str, last: str) -> None:
        (scene, unseen), before = scene.without_unseen_odds(), self.board.position
        position = scene.position
        beyond = [(Mark(CUT), "the board may go on")] if position.cropped else []
        self.board.show(scene)
        key = scene.key() + unseen + beyond
        self.panel.show(
            [*remarks, *scene.paragraphs, last], key, is_key_first=bool(scene.condition or scene.is_estimate)
        )
        if (position.grid, position.cropped) != (
            before.grid,
            before.cropped,
        ) or self._has_room_for_odds != self.showing_odds:
            self._arrange()
        self.show_status()

    def show_keys(self, mode: str = "", without: str = "") -> None:
        offered = in_bar((each for each in self.SHORTCUTS if each.name != without), mode)
        self.keys.show_keys([*offered, f"Q {'quit' if self._is_first else 'back'}"])

    @property
    def _is_first(self) -> bool:
        return self is self.app.screen_stack[0]

    def show_status(self) -> None:
        self.status.show(self.status_line())

    def status_line(self) -> str:
        raise NotImplementedError

    def on_board_view_cursor_moved(self) -> None:
        self.show_status()

    def on_mount(self) -> None:
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def on_screen_resume(self) -> None:
        # The board holds the mouse throughout, to hear of a press that slides off it. To take it at the press would be
        # too late: the events that came with the press are routed by then.
        self.board.capture_mouse()

    def on_click(self, event: events.Click) -> None:
        if self.panel.region.contains_point(event.screen_offset):
            self.panel.turn_page()

    def arrangement(self, position: Position, odds: bool) -> Arrangement:
        return arrange(position.grid, self.app.size, not self.app.no_color, position.cropped, odds)

    def _arrange(self) -> None:
        size, places = self.app.size, self.arrangement(self.board.position, self.showing_odds)
        self._has_room_for_odds = self.showing_odds
        _place(self.status, places.status)
        _place(self.board, places.board)
        _place(self.panel, places.text)
        _place(self.keys, Region(0, size.height - 1, size.width, 1))
        self.board.set_tile(places.tile)

    def action_step(self, dx: int, dy: int) -> None:
        self.board.step(dx, dy)

    def action_turn_page(self) -> None:
        self.panel.turn_page()

    def action_help(self) -> None:
        self.app.push_screen(Page(*self.HELP_PAGE, help_text(self.SHORTCUTS), *self.HELP_NOTES))

    def action_leave(self) -> None:
        self.app.go_back()


def _place(widget: Widget, region: Region) -> None:
    widget.styles.offset = region.offset
    widget.styles.width, widget.styles.height = max(region.width, 0), max(region.height, 0)
