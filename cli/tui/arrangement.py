"""Where things go on the screen.

That depends only on the sizes of the board and the terminal, and on whether odds are switched on, so no
message can move a cell.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from textual.geometry import Region, Size

from sapper.engine.grid import Grid

TILES = (Size(6, 3), Size(5, 2), Size(4, 2), Size(3, 2), Size(3, 1), Size(2, 1))
"""A cell takes one of these sizes, which are listed largest first."""
ODDS_WIDTH = 3
"""A cell with odds is at least this wide, or their two digits would run into those of the next cell."""
TILES_WITHOUT_COLOUR = (Size(4, 2), Size(3, 1), Size(2, 1))
"""Without colour nothing fills a cell, and glyphs that stand farther apart no longer read as a board."""
NARROWEST_TEXT, USUAL_TEXT, WIDEST_TEXT = 24, 34, 50
"""Text beside the board takes this many columns."""
FEWEST_LINES, USUAL_LINES, AMPLE_LINES = 2, 4, 8
"""Text below the board needs 2 lines to be paged through, 4 for most hints, and 8 for nearly all."""
FEWEST_ROWS = 3
"""So many rows of cells are shown before the text gets any room."""
GUTTER = 2
BARS = 2
"""The status line and the line of keys take a line each."""


class Arrangement(NamedTuple):
    tile: Size
    status: Region
    board: Region
    text: Region


class LabelSpace(NamedTuple):
    """The room that a board's labels take around its cells."""

    letters: int
    """So many lines at the top name the columns."""
    left: int
    top: int
    bottom: int
    right: int = 2
    """Room for the cursor's bracket, and for the signs that there are more columns or rows."""


def label_space(grid: Grid, tile: Size, cropped: Collection[str] = ()) -> LabelSpace:
    """Measure the labels, and the marks on cropped sides.

    A column's name is written downward if it would fill a cell. A tile of two lines may reach half a line below its
    place.
    """
    longest = len(grid.labels.columns.label(grid.width - 1))
    letters = longest if longest >= tile.width else 1
    left = grid.row_label_width + 1 + 2 * ("left" in cropped)
    return LabelSpace(
        letters, left, top=letters + ("top" in cropped), bottom=("bottom" in cropped) + (tile.height == 2)
    )


def arrange(
    grid: Grid, screen: Size, in_colour: bool, cropped: Collection[str] = (), odds: bool = False
) -> Arrangement:
    """Choose the largest cells with which the whole board and its text both show.

    If there are none, the board scrolls.
    """
    tiles = [tile for tile in (TILES if in_colour else TILES_WITHOUT_COLOUR) if tile.width >= ODDS_WIDTH or not odds]
    for tile in tiles:
        labels = label_space(grid, tile, cropped)
        board = _board_size(grid, tile, labels)
        spare_columns, spare_lines = screen.width - board.width, screen.height - BARS - board.height
        if spare_columns >= NARROWEST_TEXT + GUTTER and spare_lines >= 0:
            return _beside(tile, board, screen)
        if spare_columns >= 0 and spare_lines >= USUAL_LINES:
            return _below(tile, board, screen)
    if spare_columns >= NARROWEST_TEXT + GUTTER:
        return _beside(tile, Size(board.width, max(screen.height - BARS, 1)), screen)
    lines = spare_lines if spare_lines >= FEWEST_LINES else USUAL_LINES
    least = min(labels.top + labels.bottom + FEWEST_ROWS, screen.height - BARS)
    shown = Size(min(board.width, screen.width), min(board.height, max(screen.height - BARS - lines, least, 1)))
    return _below(tile, shown, screen)


def _board_size(grid: Grid, tile: Size, labels: LabelSpace) -> Size:
    width, height = grid.width * tile.width, grid.height * tile.height
    return Size(labels.left + width + labels.right, labels.top + height + labels.bottom)


def _beside(tile: Size, board: Size, screen: Size) -> Arrangement:
    """Put the text beside the board.

    The board is centred if that leaves room, and otherwise the two are centred together.
    """
    spare = screen.width - board.width - GUTTER
    left = (screen.width - board.width) // 2
    if spare - left < NARROWEST_TEXT:
        left = max(spare - USUAL_TEXT, 0) // 2
    top = 1 + max(screen.height - BARS - board.height, 0) // 2
    text = Region(left + board.width + GUTTER, top + 1, min(spare - left, WIDEST_TEXT), screen.height - top - 2)
    return Arrangement(tile, Region(left, top - 1, screen.width - left, 1), Region(left, top, *board), text)


def _below(tile: Size, board: Size, screen: Size) -> Arrangement:
    left = (screen.width - board.width) // 2
    top = 1 + max(screen.height - BARS - board.height - AMPLE_LINES, 0) // 2
    width = min(max(board.width, 2 * WIDEST_TEXT), screen.width)
    bottom = top + board.height
    text = Region((screen.width - width) // 2, bottom, width, max(screen.height - 1 - bottom, 0))
    return Arrangement(tile, Region(text.x, top - 1, screen.width - text.x, 1), Region(left, top, *board), text)
