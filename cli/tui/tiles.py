"""Painting a cell as a tile on the screen, with one segment for each character.

In colour every cell is filled, so the board looks the same on a light terminal and on a dark one. The tiles touch, and
are told apart as a chessboard's squares are.
"""

from __future__ import annotations

from functools import lru_cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size

from sapper.cli import terminal
from sapper.cli.views.glyphs import BLACK, TILE, WHITE, Glyph, glyph_of
from sapper.cli.views.scene import Mark
from sapper.engine.position import CLOSED, FLAG

DEFAULT_STYLE = Style(color="default", bgcolor="default")
"""The terminal's own colours suit light and dark themes. Under NO_COLOR, Textual needs a style on every segment."""
_CLOSED, _OPEN = (246, 248), (253, 255)
_INKS = dict(zip("12345678", (21, 28, 160, 18, 88, 30, BLACK, 240)))
"""The classic colours of the numbers, which need a light tile."""
_CURSOR, _POINTED_AT = 26, 229
_HAS_HALF_BLOCKS = terminal.can_print("▄")


@lru_cache(maxsize=4096)
def tile_line(mark: Mark, tile: Size, line: int, is_odd: bool, in_colour: bool) -> tuple[Segment, ...]:
    """Draw one line of a cell. `is_odd` is the cell's colour on a chessboard."""
    glyph = _on_a_tile(mark, is_odd) if in_colour else glyph_of(mark)
    text = "" if line != text_line(tile) else f"{glyph.text}%" if mark.percent and tile.width > 4 else glyph.text
    style = _style(glyph, mark, in_colour, mark.is_pointed_at and glyph.background != _POINTED_AT)
    face = Segment(" ", DEFAULT_STYLE + Style(bgcolor=_colour(glyph.background)) if in_colour else DEFAULT_STYLE)
    before = (tile.width - len(text) + 1) // 2
    return (face,) * before + tuple(Segment(char, style) for char in text) + (face,) * (tile.width - before - len(text))


def is_shifted(tile: Size, in_colour: bool) -> bool:
    """Tell whether the tiles are drawn half a line down. That puts the glyph of a two-line tile in its middle."""
    return tile.height == 2 and in_colour and _HAS_HALF_BLOCKS


@lru_cache(maxsize=4096)
def between(above: Mark | None, below: Mark | None, is_odd: bool) -> Segment:
    """Draw one character of the line that two shifted tiles share. `is_odd` is that of the lower one."""
    upper, lower = (
        mark and _colour(_on_a_tile(mark, odd).background) for mark, odd in ((above, not is_odd), (below, is_odd))
    )
    if lower:
        return Segment("▄", DEFAULT_STYLE + Style(color=lower, bgcolor=upper))
    return Segment("▀", DEFAULT_STYLE + Style(color=upper))


def _on_a_tile(mark: Mark, is_odd: bool) -> Glyph:
    glyph = glyph_of(mark)
    if mark.kind == FLAG:  # in strong red, a board's many flags would drown the marks
        return glyph._replace(foreground=88, background=181)
    if glyph.background == TILE:
        background = _CLOSED[is_odd]
    elif glyph.background is None:
        background = _POINTED_AT if mark.is_pointed_at else _OPEN[is_odd]
    else:
        return glyph
    is_blank = mark.kind in (CLOSED, "0") and not mark.percent  # the tile says it all
    ink = glyph.foreground if mark.is_faded else _INKS.get(mark.kind, glyph.foreground)
    return glyph._replace(foreground=background if is_blank else ink, background=background)


def text_line(tile: Size) -> int:
    """Return which of a cell's lines has its glyph."""
    return tile.height // 2


def with_cursor(row: list[Segment], start: int, stop: int, in_colour: bool) -> list[Segment]:
    """Put brackets around the glyph in this stretch of the row."""
    style = (
        Style(color=_colour(WHITE), bgcolor=_colour(_CURSOR), bold=True)
        if in_colour
        else DEFAULT_STYLE + Style(bold=True)
    )
    written = [x for x in range(start, stop) if row[x].text != " "]
    sides = {written[0] - 1: "[", written[-1] + 1: "]"}
    marked = {x: Segment(bracket, style) for x, bracket in sides.items()}
    return [marked.get(x, segment) for x, segment in enumerate(row)]


def sample(mark: Mark, in_colour: bool, length: int = 1) -> Segment:
    """Draw a mark that is no cell: in the key, or along a side."""
    glyph = glyph_of(mark)
    return Segment(glyph.text * length, _style(glyph, mark, in_colour))


def _style(glyph: Glyph, mark: Mark, in_colour: bool, reverse: bool = False) -> Style:
    """Return a glyph's style. Without colour, the tints are underlined, reversed, or both."""
    tint = 0 if in_colour else mark.tint
    shape = Style(bold=glyph.bold, underline=tint in (1, 3), reverse=reverse or tint in (2, 3))
    colours = Style(color=_colour(glyph.foreground), bgcolor=_colour(glyph.background)) if in_colour else None
    return DEFAULT_STYLE + colours + shape


def _colour(number: int | None) -> Color | None:
    return None if number is None else Color.from_ansi(number)
