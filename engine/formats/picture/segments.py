"""The classic counter of the mines left: red seven-segment digits on black, above the board's left half."""

from __future__ import annotations

import itertools

import numpy as np
from PIL import Image

from sapper.engine.formats.picture.lattice import Lattice
from sapper.engine.formats.picture.layers import Array

# Each segment's rows and columns in a digit of 13 by 23: top, upper right, lower right, bottom,
# lower left, upper left, middle.
_SEGMENTS = {
    "a": (1, 4, 5, 8),
    "b": (5, 9, 9, 12),
    "c": (14, 18, 9, 12),
    "d": (19, 22, 5, 8),
    "e": (14, 18, 1, 4),
    "f": (5, 9, 1, 4),
    "g": (10, 13, 5, 8),
}
_DIGITS = dict(
    zip(["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg", "g"], "0123456789-")
)
DIMMEST = 70
"""The least red of a lit segment, on a screen that is turned down."""
LEAST_GAP, LEAST_LIT = 0.33, 0.62
"""As shares of the brightest segment: the step from off to on, and the dimmest that is on. Below these, heavy
compression makes an 8 of a 0."""


def read_display(picture: Image.Image, board: Lattice) -> int | None:
    """None unless every segment is plainly on or off."""
    x, y = board
    left, top = max(int(x.start - x.pitch / 2), 0), max(int(y.start - 5 * y.pitch), 0)
    if y.start - top < y.pitch:
        return None
    above = picture.crop((left, top, int((x.start + x.end) / 2), int(y.start)))
    box = _display(np.asarray(above).astype(np.int16), x.pitch, y.pitch)
    if box is None:
        return None
    places = round((box[2] - box[0]) / (box[3] - box[1]) * 23 / 13 * y.pitch / x.pitch)
    if not 2 <= places <= 5:
        return None
    red = np.asarray(above.crop(box).resize((13 * places, 23), Image.Resampling.BICUBIC), float)
    lit = red[..., 0] - red[..., 1:].mean(axis=2) / 2
    digits = np.hsplit(lit, places)
    glows = [{name: digit[a:b, c:d].mean() for name, (a, b, c, d) in _SEGMENTS.items()} for digit in digits]
    levels = sorted(glow for digit in glows for glow in digit.values())
    brightest_off, dimmest_on = max(itertools.pairwise(levels), key=lambda pair: pair[1] - pair[0])
    threshold, top = (brightest_off + dimmest_on) / 2, levels[-1]
    if top < DIMMEST or dimmest_on - brightest_off < LEAST_GAP * top or dimmest_on < LEAST_LIT * top:
        return None
    text = "".join(_DIGITS.get("".join(name for name in digit if digit[name] > threshold), "?") for digit in glows)
    # A counter that has run out of digits stays at its limit, and says nothing certain.
    return int(text) if text.removeprefix("-").isdigit() and text not in ("999", "-99") else None


def _display(pixels: Array, across: float, pitch: float) -> tuple[int, int, int, int] | None:
    """The box of black and red that holds the red digits nearest the board. A dark skin's frame is nearly black."""
    not_red = pixels[..., 1:].max(axis=2)
    redness = pixels[..., 0] - not_red
    frame = np.percentile(not_red[-round(2.5 * pitch) :], 70)
    inked = (not_red < 0.55 * frame) | ((redness > 25) & (not_red < 105))
    red = inked & (redness > 45) & (pixels[..., 0] > min(0.8 * frame, 150))
    rows = np.flatnonzero(red.sum(axis=1) > across / 4)
    if len(rows) == 0:
        return None
    band = slice(max(int(rows[-1] - pitch), 0), int(rows[-1]) + 1)
    columns = _run(inked[band].mean(axis=0) > 0.7, int(np.flatnonzero(red[band].any(axis=0))[0]) + 1)
    lines = _run(inked[:, columns[0] : columns[1]].sum(axis=1) > 0.7 * (columns[1] - columns[0]), int(rows[-1]) - 1)
    if not 0.8 * pitch < lines[1] - lines[0] < 3 * pitch or columns[1] == pixels.shape[1]:
        return None
    return columns[0], lines[0], columns[1], lines[1]


def _run(flags: Array, inside: int) -> tuple[int, int]:
    """Where the run of true values around this index starts and stops."""
    gaps = np.flatnonzero(~flags)
    return int(gaps[gaps <= inside].max(initial=-1)) + 1, int(gaps[gaps > inside].min(initial=len(flags)))
