"""A full screen that has a board with a cursor, and a solver."""

from __future__ import annotations

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from sapper.cli.tui.arrangement import Arrangement, arrange
from sapper.cli.tui.board_view import BoardView
from sapper.cli.tui.screen import BaseScreen
from sapper.cli.tui.solver_thread import SolverThread
from sapper.cli.views.scene import CUT, Mark, Scene
from sapper.engine.position import Position

STEP_THROUGH = "E goes through it step by step."


class BoardScreen(BaseScreen):
    DEFAULT_CSS = "BoardScreen > * { position: absolute; }"

    def __init__(self, position: Position) -> None:
        super().__init__()
        self.board = BoardView(position)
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


def _place(widget: Widget, region: Region) -> None:
    widget.styles.offset = region.offset
    widget.styles.width, widget.styles.height = max(region.width, 0), max(region.height, 0)
