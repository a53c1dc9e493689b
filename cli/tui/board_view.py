"""The visible lines of a board, with labels that stay put as it scrolls."""

from __future__ import annotations

from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from sapper.cli.tui import tiles
from sapper.cli.tui.arrangement import TILES, LabelSpace, label_space
from sapper.cli.tui.mouse import Buttons, MouseAction, MouseClick
from sapper.cli.tui.tiles import DEFAULT_STYLE
from sapper.cli.views.scene import CUT, PRESSED, Mark, Scene
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import CLOSED, NUMBERS, Position

LONG_PRESS = 0.4
_LOOK_AHEAD = 2
"""So many cells are kept in view beyond the cursor."""
_WHEEL_ROWS = 3


class BoardView(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        action: MouseAction
        cell: Cell

    class CursorMoved(Message):
        pass

    def __init__(self, position: Position) -> None:
        super().__init__()
        self.scene = Scene(position)
        self.cursor = position.grid.default_first
        self.tile = TILES[-1]
        self.in_play = False
        """While this is set, a press is a move in a game: cells sink under it, and a long press flags."""
        self._scroll = 0, 0
        self._buttons = Buttons()
        self._long_press: Timer | None = None
        self._pressed: list[Cell] = []

    @property
    def position(self) -> Position:
        return self.scene.position

    @property
    def grid(self) -> Grid:
        return self.position.grid

    def show(self, scene: Scene) -> None:
        grid, before, position, cells = self.grid, self.scene.cells, scene.position, scene.cells
        self.scene = scene
        if (position.grid, position.grid.labels) != (grid, grid.labels):
            self.cursor, self._buttons, self._pressed = position.grid.default_first, Buttons(), []
            self._follow()
            self.refresh()
            return
        for start in range(grid.at(0, self.top), grid.at(0, self.top + self._rows), grid.width):
            if before[start : start + grid.width] != cells[start : start + grid.width]:
                self._refresh_rows_of(start)

    def set_tile(self, tile: Size) -> None:
        self.tile = tile
        self._follow()
        self.refresh()

    def step(self, dx: int, dy: int) -> None:
        x, y = self.grid.xy(self.cursor)
        self.go_to(self.grid.at(_within(x + dx, self.grid.width - 1), _within(y + dy, self.grid.height - 1)))

    def go_to(self, cell: Cell, spare: int = _LOOK_AHEAD) -> None:
        if cell != self.cursor:
            self._refresh_rows_of(self.cursor, cell)
            self.cursor = cell
            self.post_message(self.CursorMoved())
        self._follow(spare)

    # Where things are

    @property
    def _labels(self) -> LabelSpace:
        return label_space(self.grid, self.tile, self.position.cropped)

    @property
    def _columns(self) -> int:
        room = self.size.width - self._labels.left - self._labels.right
        return _within(room // self.tile.width, self.grid.width, 1)

    @property
    def _rows(self) -> int:
        room = self.size.height - self._labels.top - self._labels.bottom
        return _within(room // self.tile.height, self.grid.height, 1)

    @property
    def left(self) -> int:
        """The first column in sight.

        A widget that has grown is drawn before it is told, so it is kept in range.
        """
        return min(self._scroll[0], self.grid.width - self._columns)

    @property
    def top(self) -> int:
        return min(self._scroll[1], self.grid.height - self._rows)

    def region_of(self, cell: Cell) -> Region:
        """Return where a cell is drawn within this widget."""
        (x, y), (width, height) = self.grid.xy(cell), self.tile
        return Region(
            self._labels.left + (x - self.left) * width, self._labels.top + (y - self.top) * height, *self.tile
        )

    def _cell_at(self, event: events.MouseEvent) -> Cell | None:
        x = (int(event.x) - self._labels.left) // self.tile.width
        y = (int(event.y) - self._labels.top) // self.tile.height
        return self.grid.at(self.left + x, self.top + y) if 0 <= x < self._columns and 0 <= y < self._rows else None

    def _follow(self, spare: int = 0) -> None:
        """Scroll just far enough to show the cursor, with this many cells to spare."""
        if not self.size:  # not laid out yet, when every cell but the cursor's would seem to be out of sight
            return
        (x, y), before = self.grid.xy(self.cursor), (self.left, self.top)
        self._scroll = (
            _scrolled(self.left, x, self._columns, self.grid.width, spare),
            _scrolled(self.top, y, self._rows, self.grid.height, spare),
        )
        if self._scroll != before:
            self.refresh()

    def on_resize(self) -> None:
        self._follow(_LOOK_AHEAD)

    # Drawing

    def _refresh_rows_of(self, *cells: Cell) -> None:
        for cell in cells:
            self.refresh(Region(0, self.region_of(cell).y, self.size.width, self.tile.height + 1))

    def render_line(self, y: int) -> Strip:
        row, line = divmod(y - self._labels.top, self.tile.height)
        if y < self._labels.letters:
            segments = [Segment(self._letters(y), DEFAULT_STYLE)]
        elif line == 0 and 0 <= row <= self._rows and tiles.is_shifted(self.tile, not self.app.no_color):
            segments = self._between_rows(row)
        elif 0 <= row < self._rows:
            segments = self._cells(self.top + row, line)
        elif row < 0 or y == self._labels.top + self._rows * self.tile.height + self._labels.bottom - 1:
            marks = self._crop_mark("top" if row < 0 else "bottom", self._columns * self.tile.width)
            segments = [Segment(" " * self._labels.left, DEFAULT_STYLE), marks]
        else:
            segments = []
        return Strip(Segment.simplify(segments)).adjust_cell_length(self.size.width, DEFAULT_STYLE)

    def _crop_mark(self, side: str, length: int = 1) -> Segment:
        """Return the mark for a side, which is blank unless that side is cropped and is scrolled into sight."""
        if side not in self.position.cropped or self._hidden_past(side):
            return Segment(" " * length, DEFAULT_STYLE)
        return tiles.sample(Mark(CUT), not self.app.no_color, length)

    def _hidden_past(self, side: str) -> int:
        """Return how many rows or columns are out of sight past this side."""
        right, bottom = self.grid.width - self.left - self._columns, self.grid.height - self.top - self._rows
        return {"top": self.top, "right": right, "bottom": bottom, "left": self.left}[side]

    def _letters(self, y: int) -> str:
        labels, columns = self._labels, range(self.left, self.left + self._columns)
        label = self.grid.labels.columns.label
        names = [label(x) if labels.letters == 1 else label(x).rjust(labels.letters)[y] for x in columns]
        letters = "".join(name.rjust(self.tile.width // 2 + 1).ljust(self.tile.width) for name in names)
        is_last = y == labels.letters - 1
        before = "<" if is_last and self._hidden_past("left") else ""
        after = " >" if is_last and self._hidden_past("right") else ""
        return before.rjust(labels.left) + letters + after

    def _cells(self, row: int, line: int) -> list[Segment]:
        in_colour, has_text = not self.app.no_color, line == tiles.text_line(self.tile)
        gap = Segment(" ", DEFAULT_STYLE)
        indent = [gap, self._crop_mark("left"), gap] if "left" in self.position.cropped else [gap]
        label = self.grid.labels.rows.label(row) if has_text else ""
        segments = [Segment(char, DEFAULT_STYLE) for char in label.rjust(self._labels.left - len(indent))] + indent
        shown = range(self.grid.at(self.left, row), self.grid.at(self.left + self._columns, row))
        for x, cell in enumerate(shown, self.left):
            segments += tiles.tile_line(self._mark(cell), self.tile, line, (x + row) % 2 == 1, in_colour)
        sign = self._sign_of_more_rows(row) if has_text else ""
        segments += [gap, Segment(sign, DEFAULT_STYLE) if sign else self._crop_mark("right")]
        if has_text and self.cursor in shown:
            return tiles.with_cursor(segments, *self.region_of(self.cursor).column_span, in_colour)
        return segments

    def _between_rows(self, row: int) -> list[Segment]:
        """Draw the line that a row in sight shares with the one above it."""
        segments = [Segment(" " * self._labels.left, DEFAULT_STYLE)]
        for x in range(self.left, self.left + self._columns):
            above, below = (
                self._mark(self.grid.at(x, self.top + y)) if 0 <= y < self._rows else None for y in (row - 1, row)
            )
            segments += [tiles.between(above, below, (x + self.top + row) % 2 == 1)] * self.tile.width
        return segments

    def _mark(self, cell: Cell) -> Mark:
        return Mark(PRESSED) if cell in self._pressed else self.scene.cells[cell]

    def _sign_of_more_rows(self, row: int) -> str:
        if row == self.top + self._rows - 1 and self._hidden_past("bottom"):
            return "v"
        return "^" if row == self.top and self._hidden_past("top") else ""

    # The mouse, wherever it is: see `BoardScreen.on_screen_resume`

    def on_mouse_down(self, event: events.MouseDown) -> None:
        cell = self._cell_at(event)
        if self._long_press:
            self._long_press.stop()
        if self.in_play and cell is not None and self.position.symbols[cell] not in NUMBERS:
            self._long_press = self.set_timer(LONG_PRESS, lambda: self._answer(self._buttons.long_press()))
        self._answer(self._buttons.press(event.button, cell))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._buttons.slide(self._cell_at(event), any_held=bool(event.button))
        self._answer(None)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._answer(self._buttons.release(event.button, self._cell_at(event)))

    def on_mouse_release(self) -> None:
        # A press that a dialog cuts short comes to nothing. Textual frees the mouse as the dialog closes, too.
        self._buttons = Buttons()
        self._answer(None)
        if self.is_attached and self.screen.is_active:
            self.capture_mouse()

    def on_mouse_scroll_down(self) -> None:
        self.step(0, _WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.step(0, -_WHEEL_ROWS)

    def _answer(self, click: MouseClick | None) -> None:
        pending = self._buttons.pending
        pressed = self._cells_under(pending) if pending and self.in_play else []
        if pressed != self._pressed:
            self._refresh_rows_of(*self._pressed, *pressed)
            self._pressed = pressed
        if click:
            self.go_to(click.cell, spare=0)
            self.post_message(self.Clicked(*click))

    def _cells_under(self, click: MouseClick) -> list[Cell]:
        """Return the closed cells that a click would open. A plain click on a number chords too."""
        symbols = self.position.symbols
        is_chord = click.action == "chord" or symbols[click.cell] in NUMBERS
        around = self.grid.neighbours[click.cell] if is_chord else ()
        return [cell for cell in (click.cell, *around) if symbols[cell] == CLOSED]


def _within(value: int, most: int, least: int = 0) -> int:
    return max(least, min(value, most))


def _scrolled(start: int, cursor: int, shown: int, length: int, spare: int) -> int:
    spare = min(spare, (shown - 1) // 2)
    return _within(_within(start, cursor - spare, cursor + spare - shown + 1), length - shown)
