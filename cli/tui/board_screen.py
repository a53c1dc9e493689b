"""Every full screen has a board with a cursor, a status line, a panel of text, a line of keys and a solver."""

from __future__ import annotations

from typing import ClassVar

from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from sapper.cli.render import glyphs
from sapper.cli.tui.arrangement import Arrangement, arrange
from sapper.cli.tui.board_view import BoardView
from sapper.cli.tui.dialogs import Page
from sapper.cli.tui.panel import Bar, KeyBar, Panel
from sapper.cli.tui.solver_thread import SolverThread
from sapper.engine.position import Position


class BoardScreen(Screen[None]):
    DEFAULT_CSS = "BoardScreen > * { position: absolute; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "step(-1, 0)"),
        Binding("right,l", "step(1, 0)"),
        Binding("up,k", "step(0, -1)"),
        Binding("down,j", "step(0, 1)"),
        Binding("home", "step(-10, 0)"),
        Binding("end", "step(10, 0)"),
        Binding("pageup", "step(0, -10)"),
        Binding("pagedown", "step(0, 10)"),
        Binding("tab", "turn_page"),
        Binding("i,I,f1", "help"),
        Binding("q,Q", "leave"),
    ]
    HELP_PAGE: ClassVar[tuple[str, ...]]
    """This holds the help page's title, and then its paragraphs."""

    def __init__(self, position: Position) -> None:
        super().__init__()
        self.board, self.panel = BoardView(position), Panel()
        self.status, self.keys = Bar(Style(bold=True)), KeyBar(Style(reverse=True))
        self.solver_thread = SolverThread(self)
        self.showing_odds = False
        self._has_room_for_odds = False

    def compose(self) -> ComposeResult:
        yield from (self.status, self.board, self.panel, self.keys)

    def draw(self, position: Position, cells: list[glyphs.Glyph], *paragraphs: str, condition: str = "") -> None:
        cells, unseen = glyphs.without_unseen_odds(cells)
        is_reshaped = (position.grid, position.cropped) != (self.board.grid, self.board.position.cropped)
        beyond = [(glyphs.CROPPED, "the board may go on")] if position.cropped else []
        self.board.show(position, cells)
        key = glyphs.key_with_condition(glyphs.key(cells, lists_teams=True) + unseen, condition) + beyond
        self.panel.show(paragraphs, key, is_key_first=bool(condition))
        if is_reshaped or self._has_room_for_odds != self.showing_odds:
            self._arrange()
        self.show_status()

    def show_keys(self, keys: str) -> None:
        self.keys.show(f"{keys}  Q {'quit' if self._is_first else 'back'}")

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
        """The board holds the mouse throughout, to hear of a press that slides off it.

        To take it at the press would be too late: the events that came with the press are routed by then.
        """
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
        self.app.push_screen(Page(*self.HELP_PAGE))

    def action_leave(self) -> None:
        """Go back to the screen that led here, or quit if there is none."""
        if self._is_first:
            self.app.exit()
        else:
            self.dismiss()


def _place(widget: Widget, region: Region) -> None:
    widget.styles.offset = region.offset
    widget.styles.width, widget.styles.height = max(region.width, 0), max(region.height, 0)
