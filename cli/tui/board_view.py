"""The full-screen board: one widget that draws its visible lines, with labels that stay put as it scrolls."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from sapper.cli.render.glyphs import ALLOWING, NEEDING, SHARED, Glyph
from sapper.engine.grid import Cell, Grid, column_name

LONG_PRESS = 0.4
LEFT, RIGHT = 1, 3
_LOOK_AHEAD = 2
"""Cells kept in view beyond the cursor."""


class BoardView(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Pressed(Message):
        cell: Cell
        action: str

    def __init__(self, grid: Grid, glyphs: list[Glyph]) -> None:
        super().__init__()
        self.grid, self.glyphs = grid, glyphs
        self.cursor = grid.default_first
        self.left = self.top = 0
        self.pitch = 2
        self._held: tuple[Cell, Timer] | None = None

    def show(self, grid: Grid, glyphs: list[Glyph]) -> None:
        if grid != self.grid:
            self.cursor = grid.default_first
        self.grid, self.glyphs = grid, glyphs
        self.pitch = 1 + max(len(glyph.text) for glyph in set(glyphs))
        self._follow()

    def step(self, dx: int, dy: int) -> None:
        x, y = self.grid.xy(self.cursor)
        self.go_to(self.grid.at(_within(x + dx, self.grid.width - 1), _within(y + dy, self.grid.height - 1)))

    def go_to(self, cell: Cell) -> None:
        self.cursor = cell
        self._follow(_LOOK_AHEAD)

    # Where things are

    @property
    def _margin(self) -> int:
        return len(str(self.grid.height)) + 1

    @property
    def _letter_lines(self) -> int:
        return len(column_name(self.grid.width - 1))

    @property
    def _columns(self) -> int:
        return _within((self.size.width - self._margin - 2) // self.pitch, self.grid.width, 1)

    @property
    def _rows(self) -> int:
        return _within(self.size.height - self._letter_lines, self.grid.height, 1)

    def _cell_at(self, event: events.MouseEvent) -> Cell | None:
        x, y = (int(event.x) - self._margin) // self.pitch, int(event.y) - self._letter_lines
        return self.grid.at(self.left + x, self.top + y) if 0 <= x < self._columns and 0 <= y < self._rows else None

    def _follow(self, spare: int = 0) -> None:
        """Scroll just far enough to show the cursor, with this many cells to spare."""
        x, y = self.grid.xy(self.cursor)
        self.left = _scrolled(self.left, x, self._columns, self.grid.width, spare)
        self.top = _scrolled(self.top, y, self._rows, self.grid.height, spare)
        self.refresh()

    def on_resize(self) -> None:
        self._follow()

    # Drawing

    def render_line(self, y: int) -> Strip:
        base = self.rich_style
        columns = range(self.left, min(self.left + self._columns, self.grid.width))
        row = self.top + y - self._letter_lines
        if y < self._letter_lines:
            letters = (column_name(x).rjust(self._letter_lines)[y].rjust(self.pitch) for x in columns)
            before = "<" if self.left and y == self._letter_lines - 1 else ""
            after = " >" if columns.stop < self.grid.width and y == self._letter_lines - 1 else ""
            segments = [Segment(before.rjust(self._margin) + "".join(letters) + after, base)]
        elif row < min(self.top + self._rows, self.grid.height):
            segments = [Segment(f"{row + 1} ".rjust(self._margin), base), *self._cells(row, columns, base)]
        else:
            segments = []
        return Strip(segments).adjust_cell_length(self.size.width, base)

    def _cells(self, row: int, columns: range, base: Style) -> list[Segment]:
        """The cursor is a pair of brackets, which needs no colour."""
        segments = []
        gap = " "
        for cell in range(self.grid.at(columns.start, row), self.grid.at(columns.stop, row)):
            glyph = self.glyphs[cell]
            segments.append(Segment("[" if cell == self.cursor else gap, base + _BOLD))
            segments.append(Segment(glyph.text.rjust(self.pitch - 1), base + _style(glyph)))
            gap = "]" if cell == self.cursor else " "
        return [*segments, Segment(gap, base + _BOLD)]

    # The mouse

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._let_go()
        cell = self._cell_at(event)
        if cell is None:
            return
        self.cursor = cell
        self.refresh()
        if event.button == RIGHT:
            self.post_message(self.Pressed(cell, "flag"))
        else:
            self._held = (cell, self.set_timer(LONG_PRESS, self._long_press))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Sliding off a cell before letting go takes the click back."""
        cell = self._let_go()
        if cell is not None and cell == self._cell_at(event) and (event.button == LEFT or self._is_number(cell)):
            self.post_message(self.Pressed(cell, "move"))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and self._held[0] != self._cell_at(event):
            self._let_go()

    def on_mouse_scroll_down(self) -> None:
        self.step(0, 3)

    def on_mouse_scroll_up(self) -> None:
        self.step(0, -3)

    def _long_press(self) -> None:
        if self._held:
            cell, self._held = self._held[0], None
            self.post_message(self.Pressed(cell, "move" if self._is_number(cell) else "flag"))

    def _is_number(self, cell: Cell) -> bool:
        return self.glyphs[cell].text in tuple("12345678")

    def _let_go(self) -> Cell | None:
        if self._held is None:
            return None
        (cell, timer), self._held = self._held, None
        timer.stop()
        return cell


_BOLD = Style(bold=True)


@lru_cache(maxsize=1024)
def _style(glyph: Glyph) -> Style:
    ink, paper = (None if number is None else Color.from_ansi(number) for number in (glyph.ink, glyph.paper))
    # There is no room for brackets. So that the teams show without colour, one is underlined and the other reversed.
    needing, allowing = glyph.team in (NEEDING, SHARED), glyph.team in (ALLOWING, SHARED)
    if allowing:
        ink, paper = paper, ink
    return Style(color=ink, bgcolor=paper, bold=glyph.bold, underline=needing, reverse=glyph.pointed_at or allowing)


def _within(value: int, most: int, least: int = 0) -> int:
    return max(least, min(value, most))


def _scrolled(start: int, cursor: int, shown: int, length: int, spare: int) -> int:
    spare = min(spare, (shown - 1) // 2)
    return _within(_within(start, cursor - spare, cursor + spare - shown + 1), length - shown)
