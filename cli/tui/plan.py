"""Where things go on the screen. It depends only on the sizes of board and terminal, so no message can move a cell."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from textual.geometry import Region, Size

from sapper.engine.grid import Grid

TILES = (Size(6, 3), Size(4, 2), Size(3, 1), Size(2, 1))
"""The sizes of a cell, largest first. The smallest still holds two digits of odds."""
BARE_TILES = TILES[1:]
"""Without colour nothing fills a cell, and glyphs that stand farther apart no longer read as a board."""
NARROWEST_TEXT, USUAL_TEXT, WIDEST_TEXT = 24, 34, 50
"""Columns of text beside the board."""
FEWEST_LINES, USUAL_LINES, AMPLE_LINES = 2, 4, 8
"""Of text below the board: the least that can be paged through; enough for most hints; enough for nearly all."""
FEWEST_ROWS = 3
"""Of cells, before the text gets any room."""
GUTTER = 2
BARS = 2
"""The status line and the line of keys."""


class Plan(NamedTuple):
    tile: Size
    status: Region
    board: Region
    text: Region


class Frame(NamedTuple):
    """The room that a board's labels take around its cells."""

    letters: int
    """The lines at the top that name the columns."""
    left: int
    top: int
    bottom: int
    right: int = 2
    """For the cursor's bracket, and the signs that there are more columns or rows."""


def frame_of(grid: Grid, tile: Size, cropped: Collection[str] = ()) -> Frame:
    """Where two letters would fill a cell's width, a column's name is written downward. A cropped side has a mark."""
    longest = len(grid.labels.columns.label(grid.width - 1))
    letters = longest if longest >= tile.width else 1
    left = grid.row_label_width + 1 + 2 * ("left" in cropped)
    return Frame(letters, left, top=letters + ("top" in cropped), bottom=int("bottom" in cropped))


def plan_for(grid: Grid, screen: Size, in_colour: bool, cropped: Collection[str] = ()) -> Plan:
    """The largest cells with which the whole board shows, and its text too. Failing that, the board scrolls."""
    for tile in TILES if in_colour else BARE_TILES:
        frame = frame_of(grid, tile, cropped)
        board = _board_size(grid, tile, frame)
        spare_columns, spare_lines = screen.width - board.width, screen.height - BARS - board.height
        if spare_columns >= NARROWEST_TEXT + GUTTER and spare_lines >= 0:
            return _beside(tile, board, screen)
        if spare_columns >= 0 and spare_lines >= USUAL_LINES:
            return _below(tile, board, screen)
    if spare_columns >= NARROWEST_TEXT + GUTTER:
        return _beside(tile, Size(board.width, max(screen.height - BARS, 1)), screen)
    lines = spare_lines if spare_lines >= FEWEST_LINES else USUAL_LINES
    least = min(frame.top + frame.bottom + FEWEST_ROWS, screen.height - BARS)
    shown = Size(min(board.width, screen.width), min(board.height, max(screen.height - BARS - lines, least, 1)))
    return _below(tile, shown, screen)


def _board_size(grid: Grid, tile: Size, frame: Frame) -> Size:
    width, height = grid.width * tile.width, grid.height * tile.height
    return Size(frame.left + width + frame.right, frame.top + height + frame.bottom)


def _beside(tile: Size, board: Size, screen: Size) -> Plan:
    """The board is centred if that leaves its text room enough; otherwise the two are centred together."""
    spare = screen.width - board.width - GUTTER
    left = (screen.width - board.width) // 2
    if spare - left < NARROWEST_TEXT:
        left = max(spare - USUAL_TEXT, 0) // 2
    top = 1 + max(screen.height - BARS - board.height, 0) // 2
    text = Region(left + board.width + GUTTER, top + 1, min(spare - left, WIDEST_TEXT), screen.height - top - 2)
    return Plan(tile, Region(left, top - 1, screen.width - left, 1), Region(left, top, *board), text)


def _below(tile: Size, board: Size, screen: Size) -> Plan:
    left = (screen.width - board.width) // 2
    top = 1 + max(screen.height - BARS - board.height - AMPLE_LINES, 0) // 2
    width = min(max(board.width, 2 * WIDEST_TEXT), screen.width)
    bottom = top + board.height
    text = Region((screen.width - width) // 2, bottom, width, max(screen.height - 1 - bottom, 0))
    return Plan(tile, Region(text.x, top - 1, screen.width - text.x, 1), Region(left, top, *board), text)
