"""A glyph as a tile on the screen, one segment for each character."""

from __future__ import annotations

import sys
from functools import lru_cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size

from sapper.cli.render.glyphs import ALLOWING, BLACK, GREY, NEEDING, PLAIN, SHARED, TILE, WHITE, Glyph

PRESSED = Glyph("_", GREY, 240)
BARE = Style(color="default", bgcolor="default")
"""The terminal's own colours, so that light and dark ones both work. Under NO_COLOR Textual needs a style on all."""
_OTHER_TILE = 249
"""Small tiles have no gap between them, so they are told apart as a chessboard's squares are."""
_CURSOR, _POINTED_AT = 26, 229
_HALF_GAP = "▄" if "▄".encode(sys.stdout.encoding or "ascii", "ignore") else " "
"""A character is twice as tall as it is wide, so half a line matches the column between two large tiles."""


@lru_cache(maxsize=4096)
def tile_line(glyph: Glyph, tile: Size, line: int, is_odd: bool, in_colour: bool) -> tuple[Segment, ...]:
    """One line of a cell. `is_odd` is its colour on a chessboard."""
    is_large = tile.height > 1
    if in_colour:
        glyph = _dressed(glyph, is_large, is_odd)
    face, ink = _face(glyph, in_colour), style_of(glyph, in_colour)
    if len(glyph.text) == tile.width and is_odd:  # odds that touch would read as one long number
        ink += Style(underline=True)

    width = tile.width - is_large
    if line == text_line(tile):
        before = (width - len(glyph.text) + 1) // 2
        body = [Segment(" ", face)] * before + [Segment(char, ink) for char in glyph.text]
        body += [Segment(" ", face)] * (width - len(body))
    elif line == 0:
        is_filled = in_colour and glyph.paper is not None
        body = [Segment(_HALF_GAP, BARE + Style(color=face.bgcolor)) if is_filled else Segment(" ", BARE)] * width
    else:
        body = [Segment(" ", face)] * width
    return (Segment(" ", BARE),) * is_large + tuple(body)


def _dressed(glyph: Glyph, is_large: bool, is_odd: bool) -> Glyph:
    """What a filled tile can do that a bare glyph cannot."""
    if glyph.pointed_at and glyph.paper is None:
        return glyph._replace(ink=glyph.ink or BLACK, paper=_POINTED_AT, pointed_at=False)
    if is_large and len(glyph.text) == 2:
        return glyph._replace(text=f"{glyph.text}%")
    return glyph._replace(paper=_OTHER_TILE) if glyph.paper == TILE and is_odd and not is_large else glyph


def text_line(tile: Size) -> int:
    """Which of a cell's lines has its glyph."""
    return tile.height // 2


def with_cursor(row: list[Segment], start: int, stop: int, in_colour: bool) -> list[Segment]:
    """Brackets around the glyph in this stretch. Where odds leave no room for both, the glyph itself is marked."""
    style = Style(color=_colour(WHITE), bgcolor=_colour(_CURSOR), bold=True) if in_colour else BARE + Style(bold=True)
    written = [x for x in range(start, stop) if row[x].text != " "]
    sides = {written[0] - 1: "[", written[-1] + 1: "]"}
    marked = {x: Segment(bracket, style) for x, bracket in sides.items() if row[x].text == " "}
    if len(marked) < len(sides):
        marked |= {x: Segment(row[x].text, style + Style(reverse=not in_colour)) for x in written}
    return [marked.get(x, segment) for x, segment in enumerate(row)]


def style_of(glyph: Glyph, in_colour: bool) -> Style:
    """Brackets are the cursor's. So that the teams show without colour, one is underlined and the other reversed."""
    needing, allowing = glyph.team in (NEEDING, SHARED), glyph.team in (ALLOWING, SHARED)
    reverse = glyph.pointed_at or (allowing and not in_colour)
    shape = Style(bold=glyph.bold, underline=needing and not in_colour, reverse=reverse)
    ink = glyph.paper if glyph.text == PLAIN["?"].text else glyph.ink  # a filled tile says it all
    return BARE + (Style(color=_colour(ink), bgcolor=_colour(glyph.paper)) if in_colour else None) + shape


def _face(glyph: Glyph, in_colour: bool) -> Style:
    return BARE + Style(bgcolor=_colour(glyph.paper)) if in_colour else BARE


def _colour(number: int | None) -> Color | None:
    return None if number is None else Color.from_ansi(number)
