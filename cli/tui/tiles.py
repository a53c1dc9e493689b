"""Painting a cell as a tile on the screen, with one segment for each character."""

from __future__ import annotations

import sys
from functools import lru_cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size

from sapper.cli.views.glyphs import BLACK, TILE, WHITE, Glyph, glyph_of
from sapper.cli.views.scene import Mark
from sapper.engine.position import CLOSED

DEFAULT_STYLE = Style(color="default", bgcolor="default")
"""The terminal's own colours suit light and dark themes. Under NO_COLOR, Textual needs a style on every segment."""
_OTHER_TILE = 249
"""Small tiles have no gap between them, so they are told apart as a chessboard's squares are."""
_CURSOR, _POINTED_AT = 26, 229
_HALF_GAP = "▄" if "▄".encode(sys.stdout.encoding or "ascii", "ignore") else " "
"""A character is twice as tall as it is wide, so half a line matches the column between two large tiles."""


@lru_cache(maxsize=4096)
def tile_line(mark: Mark, tile: Size, line: int, is_odd: bool, in_colour: bool) -> tuple[Segment, ...]:
    """Draw one line of a cell. `is_odd` is the cell's colour on a chessboard."""
    is_large = tile.height > 1
    glyph = _on_a_tile(mark, is_large, is_odd) if in_colour else glyph_of(mark)
    face = _face(glyph, in_colour)
    foreground = _style(glyph, mark, in_colour, mark.is_pointed_at and glyph.background != _POINTED_AT)

    width = tile.width - is_large
    if line == text_line(tile):
        before = (width - len(glyph.text) + 1) // 2
        body = [Segment(" ", face)] * before + [Segment(char, foreground) for char in glyph.text]
        body += [Segment(" ", face)] * (width - len(body))
    elif line == 0:
        is_filled = in_colour and glyph.background is not None
        body = [
            Segment(_HALF_GAP, DEFAULT_STYLE + Style(color=face.bgcolor)) if is_filled else Segment(" ", DEFAULT_STYLE)
        ] * width
    else:
        body = [Segment(" ", face)] * width
    return ((Segment(" ", DEFAULT_STYLE),) if is_large else ()) + tuple(body)


def _on_a_tile(mark: Mark, is_large: bool, is_odd: bool) -> Glyph:
    """Adapt a glyph to a coloured tile, which can show a highlight, a percent sign or a chessboard pattern."""
    glyph = glyph_of(mark)
    if mark.is_pointed_at and glyph.background is None:
        return glyph._replace(foreground=glyph.foreground or BLACK, background=_POINTED_AT)
    if is_large and mark.percent:
        return glyph._replace(text=f"{glyph.text}%")
    return glyph._replace(background=_OTHER_TILE) if glyph.background == TILE and is_odd and not is_large else glyph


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
    is_blank = mark.kind == CLOSED and not mark.percent  # a filled tile says it all
    foreground = glyph.background if is_blank else glyph.foreground
    return (
        DEFAULT_STYLE
        + (Style(color=_colour(foreground), bgcolor=_colour(glyph.background)) if in_colour else None)
        + shape
    )


def _face(glyph: Glyph, in_colour: bool) -> Style:
    return DEFAULT_STYLE + Style(bgcolor=_colour(glyph.background)) if in_colour else DEFAULT_STYLE


def _colour(number: int | None) -> Color | None:
    return None if number is None else Color.from_ansi(number)
