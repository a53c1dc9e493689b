"""The character and the colours of each mark. Every kind has its own character, so colour is never needed."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from sapper.cli.views import scene
from sapper.cli.views.scene import Mark
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE


class Glyph(NamedTuple):
    """The colours are among the 256 that terminals have. They are mid tones, which show on light and dark alike."""

    text: str
    foreground: int | None = None
    background: int | None = None
    bold: bool = False


BLACK, WHITE, GREY = 16, 231, 244
TILE, ON_TILE = 247, 242
"""The background of a closed cell, and the colour of faint text on it."""
_ON_UNSEEN = 238
_CLASSIC = {"1": 33, "2": 34, "3": 196, "4": 63, "5": 131, "6": 37, "7": None, "8": GREY}
_RISKS = {10: 114, 20: 150, 30: 186, 45: 222, 60: 216, 100: 210}
_TINTS = {1: 111, 2: 223, 3: 183}
"""Blue, sand and lilac cannot be taken for the green of safe or the red of a mine."""
_GLYPHS = {digit: Glyph(digit, foreground, bold=True) for digit, foreground in _CLASSIC.items()} | {
    "0": Glyph(".", GREY),
    CLOSED: Glyph("#", ON_TILE, TILE),
    FLAG: Glyph("F", WHITE, 124, True),
    KNOWN_MINE: Glyph("*", BLACK, TILE, True),
    scene.SAFE: Glyph("o", BLACK, 77, True),
    scene.MINE: Glyph("!", BLACK, 203, True),
    scene.SAFE_IF: Glyph("s", BLACK, 151),
    scene.MINE_IF: Glyph("m", BLACK, 217),
    scene.WRONG_FLAG: Glyph("X", BLACK, 220, True),
    scene.BEST_GUESS: Glyph("+", BLACK, 81, True),
    scene.EXPLODED: Glyph("@", WHITE, 196, True),
    scene.UNSURE: Glyph("~", BLACK, 220, True),
    scene.PLAYED: Glyph(">", BLACK, 213, True),
    scene.CLEAR: Glyph("o", GREY),
    scene.PRESSED: Glyph("_", GREY, 240),
    scene.ANY_NUMBER: Glyph("n", GREY),
    scene.CUT: Glyph(":", 172, bold=True),
    scene.LEFT_OUT: Glyph("~", GREY),
}
"""`engine/formats/drawing.py` reads these characters back."""


@lru_cache(maxsize=1024)
def glyph_of(mark: Mark) -> Glyph:
    glyph = _GLYPHS[mark.kind]
    if mark.percent:
        glyph = glyph._replace(text=f"{mark.percent:02}")
    if mark.is_faded:
        return Glyph(glyph.text, GREY) if glyph.background is None else Glyph(glyph.text, ON_TILE, TILE)
    if mark.percent and mark.kind == CLOSED and not mark.tint:
        risk = next(colour for below, colour in _RISKS.items() if mark.percent < below)
        return Glyph(glyph.text, _ON_UNSEEN, TILE) if mark.is_unseen else Glyph(glyph.text, BLACK, risk)
    if mark.tint and glyph.background in (None, TILE):  # a cell with a colour of its own, such as a safe one, keeps it
        return glyph._replace(foreground=BLACK, background=_TINTS[mark.tint])
    return glyph
