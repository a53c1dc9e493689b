"""What is drawn on an open cell. Its colour and its shape must agree, or the cell is left unsure."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageFilter

from sapper.engine.formats.picture.lattice import Array

UNSURE = " "

_FONT = """
.....##... .########. #########. ..###.###. ########## .########. ########## .########. ...####...
....###... ########## ########## ..###.###. ########## #########. ########## ########## .########.
...####... ###....### .......### .###..###. ###....... ###....... .......### ###....### .#..#####.
..#####... .......### .......### .###..###. ###....... ###....... .......### ###....### ##..######
....###... .....####. ...######. ########## #########. #########. ......###. .########. ##########
....###... ...#####.. ...######. ########## ########## ########## ......###. .########. ##########
....###... .#####.... .......### ......###. .......### ###....### .....###.. ###....### ##########
....###... ####...... .......### ......###. .......### ###....### .....###.. ###....### .########.
..#######. ########## ########## ......###. ########## ########## ....###... ########## .########.
..#######. ########## #########. ......###. #########. .########. ....###... .########. ...####...
"""
_SYMBOLS = "12345678?"
"""The last is a mine uncovered by a loss, which is read as closed."""
_COLOURS = np.array(
    [(0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0), (0, 128, 128), (0, 0, 0), (128,) * 3, (0, 0, 0)]
)
_INSIDE = (slice(2, 15), slice(2, 15))


def _unit(vectors: Array) -> Array:
    units: Array = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6)
    return units


def _shapes() -> Array:
    """Each symbol at several sizes and places, blurred, ready to be correlated."""
    shapes = []
    for rows in zip(*(line.split() for line in _FONT.strip().splitlines())):
        glyph = Image.fromarray(np.array([[255 * (mark == "#") for mark in row] for row in rows], np.uint8))
        for size in ((40, 40), (32, 40), (36, 44), (46, 46)):
            canvas = Image.new("L", (96, 96))
            canvas.paste(glyph.resize(size, Image.Resampling.NEAREST), (48 - size[0] // 2, 48 - size[1] // 2))
            blurred = np.asarray(canvas.filter(ImageFilter.GaussianBlur(2.4)), np.float32)
            places = range(13, 25, 2)
            shapes += [blurred[y : y + 64 : 4, x : x + 64 : 4][_INSIDE].ravel() for y in places for x in places]
    return _unit(np.array(shapes) - np.mean(shapes, axis=1, keepdims=True))


_SHAPES = _shapes()
# Blur mixes ink with the grey face, but does not turn the direction from the one to the other.
_HUES = _unit(192.0 - _COLOURS)


def open_symbol(ink: Array) -> str:
    """`ink` is how much darker than the face each pixel is, in red, green and blue."""
    dark = ink[_INSIDE] @ np.array([0.299, 0.587, 0.114], np.float32)
    if np.abs(ink[3:13, 3:13].mean(axis=2)).mean() < 7:
        return "0" if dark[1:-2, 1:-2].max() < 40 else UNSURE
    fits = (_SHAPES @ _unit(dark.ravel() - dark.mean())).reshape(len(_SYMBOLS), -1).max(axis=1)
    hue = _unit(ink[3:14, 3:14].sum(axis=(0, 1)))
    angles = np.degrees(np.arccos(np.clip(_HUES @ hue, -1, 1)))
    if angles[6] < 30 and hue[0] < 0.82 * hue[1:].min() and fits.argmax() == _SYMBOLS.index("?"):
        return "F"  # a mine crossed out in red: a wrong flag
    scores = fits - angles / 150
    runner_up, best = np.argsort(scores)[-2:]
    agreed = angles[best] < 20 and fits[best] > 0.62 and fits[best] > fits.max() - 0.07
    return _SYMBOLS[best] if agreed and scores[best] > scores[runner_up] + 0.06 else UNSURE
