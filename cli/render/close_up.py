"""A close-up draws only the part of a board that matters, with the board's own labels."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from sapper.cli import terminal
from sapper.cli.render import draw, glyphs
from sapper.cli.render.glyphs import GREY, Glyph
from sapper.engine.grid import Cell, Grid

LEFT_OUT = Glyph("~", GREY)
"""This stands for the rows or columns that are not shown."""
CELL_WIDTH = 3
MOST_ROWS = 24
"""With more than a screenful, a close-up would be no easier to take in than the board."""


def fits(grid: Grid, focus: Collection[Cell], reach: int = 1) -> bool:
    columns, rows = _window(grid, focus, reach)
    return len(rows) <= MOST_ROWS and len(columns) * CELL_WIDTH + grid.row_label_width < terminal.width()


def drawn(grid: Grid, board: list[Glyph], focus: Collection[Cell], reach: int = 1) -> str:
    """Draw the rows and columns within reach of the focus, with a key to the marks among them."""
    columns, rows = _window(grid, focus, reach)
    shown = [[LEFT_OUT if x is None or y is None else board[grid.at(x, y)] for x in columns] for y in rows]
    indent = grid.row_label_width
    names = "".join(("" if x is None else grid.labels.columns.label(x)).rjust(2).ljust(CELL_WIDTH) for x in columns)
    lines = [f"{'':{indent}} {names}"]
    for y, row in zip(rows, shown):
        cells = "".join(draw.painted(glyph._replace(text=f" {glyph.text} ")) for glyph in row)
        lines.append(f"{'' if y is None else grid.labels.rows.label(y):>{indent}} {cells}")
    key = glyphs.key([glyph for row in shown for glyph in row]) + [(LEFT_OUT, "more of the board")] * (
        None in columns + rows
    )
    if key:
        lines.append("  ".join(f"{draw.painted(glyph)} {meaning}" for glyph, meaning in key))
    return "\n".join(line.rstrip() for line in lines)


def _window(grid: Grid, focus: Collection[Cell], reach: int) -> tuple[list[int | None], list[int | None]]:
    xs, ys = zip(*map(grid.xy, focus))
    return _lines_near(xs, reach, grid.width), _lines_near(ys, reach, grid.height)


def _lines_near(places: Iterable[int], reach: int, length: int) -> list[int | None]:
    """Return the rows or columns within reach of these places, with None for each run that is left out.

    A run of one is shown, since that takes no more room.
    """
    near = {place + offset for place in set(places) for offset in range(-reach, reach + 1)} | {-1, length}
    lines: list[int | None] = []
    for line in range(length):
        if line in near or {line - 1, line + 1} <= near:
            lines.append(line)
        elif lines[-1:] != [None]:
            lines.append(None)
    return lines
