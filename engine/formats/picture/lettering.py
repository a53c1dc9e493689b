"""Read the words, numbers and icons near a board, with a second small network. tools/training/ makes its weights."""

from __future__ import annotations

import itertools
import string
from functools import cache
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from sapper.engine.formats.picture.lattice import Array, Box, overlap
from sapper.engine.formats.picture.network import Layers

FLAG_ICON, MINE_ICON, CLOCK_ICON, OTHER_ICON = ICONS = "⚑✹◷☺"
OTHER, UNSURE = "#", "¿"
ALPHABET = string.digits + string.ascii_lowercase + "/:-.%" + OTHER + ICONS
HEIGHTS = (9, 26)
"""The network reads digits whose height in pixels is in this range."""
BLOCK = 8
"""The network describes the picture in blocks of so many pixels each way."""
ROWS, COLUMNS = 2, 4
"""A block has so many rows and columns of spots at which a character's middle can be."""

FAINTEST, CLEAR = 0.15, 0.5
"""Below the first chance there is no character. Below the second there may be, which spoils a number beside it."""
MOST_CHARACTERS = 600
"""More than these is a page of text or a pattern, and no header."""
SURE_DIGIT, SURE_OTHER = 0.85, 0.6
WORD_GAP, PHRASE_GAP = 1.15, 4.5
"""A new word, or a new phrase, starts where two characters' middles are so many heights apart."""
NUMBER_GAP = 1.8
"""Digits that are between a word's gap and this far apart may be two numbers, or one in a wide font."""


class Character(NamedTuple):
    x: float
    y: float
    height: float
    text: str

    def covers(self, x: float, y: float) -> bool:
        """Say whether a fainter character at that place could only be this one again."""
        reach = self.height * (0.9 if self.text in ICONS else 0.5 if self.text in "mw" else 0.25)
        return abs(x - self.x) < reach and abs(y - self.y) < self.height


class TextLine(NamedTuple):
    text: str
    """The text is in lower case, with spaces between its words and around its icons."""
    left: float
    right: float
    middle: float
    height: float

    def box(self) -> Box:
        """Return the line's box, with room for any character that was missed at either end."""
        across, down = PHRASE_GAP * self.height, 1.7 * self.height
        return self.left - across, self.middle - down, self.right + across, self.middle + down


def prepared(image: Image.Image) -> Array:
    """Return how each pixel differs from its surroundings, so that ink is equally clear on any background."""
    around = np.asarray(image.filter(ImageFilter.BoxBlur(BLOCK)))
    enhanced: Array = np.arcsinh((np.asarray(image, np.float32) - around) / 16)
    return enhanced


def places(layers: Layers, enhanced: Array) -> Array:
    x = layers.rectified("edges", enhanced, 16, size=4, stride=2)
    x = layers.rectified("strokes", x, 32, size=3, stride=2)
    x = layers.rectified("parts", x, 64, size=3, stride=2)
    x = x + layers.rectified("wholes", x, 64, size=3)
    return x + layers.rectified("context", x, 64, size=3)


def middles(layers: Layers, seen: Array) -> Array:
    """Return the log-odds that a character's middle is at each spot."""
    batch, rows, columns, _ = seen.shape
    odds = layers.linear("middle", seen, ROWS * COLUMNS).reshape(batch, rows, columns, ROWS, COLUMNS)
    return odds.swapaxes(2, 3).reshape(batch, rows * ROWS, columns * COLUMNS)


def identities(layers: Layers, seen: Array, image: Array, row: Array, column: Array) -> tuple[Array, Array]:
    """Score the alphabet for the characters at these spots. Also return the logarithms of their heights."""
    hidden = layers.rectified("character", seen[image, row // ROWS, column // COLUMNS], 96)
    each = layers.linear("identity", hidden, COLUMNS * (len(ALPHABET) + 1)).reshape(len(hidden), COLUMNS, -1)
    chosen = each[layers.arrays.arange(len(hidden)), column % COLUMNS]
    return chosen[:, :-1], chosen[:, -1] + 2.7


def lines(picture: Image.Image, box: Box, scale: float) -> list[TextLine]:
    """Read the lines of text in a box of the picture, after enlarging it by `scale`."""
    left, top, right, bottom = overlap(box, (0, 0, *picture.size))
    width, height = (round(length * scale / BLOCK) * BLOCK for length in (right - left, bottom - top))
    if min(width, height) < 2 * BLOCK:
        return []
    image = picture.resize((width, height), Image.Resampling.BICUBIC, (left, top, right, bottom))
    runs: list[list[Character]] = []
    for character in sorted(_characters(image)):
        x, y = left + character.x * (right - left) / width, top + character.y * (bottom - top) / height
        character = Character(x, y, character.height / scale, character.text)
        run = next((run for run in runs if _follows(character, run[-1])), None)
        if run is None:
            runs.append([character])
        else:
            run.append(character)
    return [_line(run) for run in runs]


def _characters(image: Image.Image) -> list[Character]:
    layers = _layers()
    seen = places(layers, prepared(image)[None])
    odds = middles(layers, seen)[0]
    highest = sliding_window_view(np.pad(odds, 1, constant_values=-np.inf), (3, 3)).max(axis=(2, 3))
    rows, columns = np.nonzero((odds == highest) & (odds > _log_odds(FAINTEST)))
    if not 0 < len(rows) <= MOST_CHARACTERS:
        return []
    scores, log_heights = identities(layers, seen, 0 * rows, rows, columns)
    chances, strengths = layers.chances(scores), odds[rows, columns]
    found: list[Character] = []
    for index in np.argsort(-strengths):
        text = ALPHABET[chances[index].argmax()]
        is_sure = chances[index].max() > (SURE_DIGIT if text.isdigit() else SURE_OTHER)
        text = text if is_sure and strengths[index] > _log_odds(CLEAR) else UNSURE
        x, y = (int(columns[index]) + 0.5) * BLOCK / COLUMNS, (int(rows[index]) + 0.5) * BLOCK / ROWS
        if not any(other.covers(x, y) for other in found):
            found.append(Character(x, y, float(np.exp(log_heights[index])), text))
    return found


def _log_odds(chance: float) -> float:
    return float(np.log(chance / (1 - chance)))


def _follows(character: Character, last: Character) -> bool:
    height = max(character.height, last.height)
    return abs(character.y - last.y) < 0.6 * height and character.x - last.x < PHRASE_GAP * height


def _line(run: list[Character]) -> TextLine:
    text = run[0].text
    for last, character in itertools.pairwise(run):
        text += _between(last, character) + character.text
    lettered = [character for character in run if character.text not in ICONS + UNSURE] or run
    middle, height = median(each.y for each in lettered), median(each.height for each in lettered)
    return TextLine(text, run[0].x, run[-1].x, middle, height)


def _between(last: Character, character: Character) -> str:
    if character.text in ICONS or last.text in ICONS:
        return " "
    gap = (character.x - last.x) / ((character.height + last.height) / 2)
    if gap <= WORD_GAP:
        return ""
    could_be_digits = all(each.text in string.digits + UNSURE for each in (last, character))
    return UNSURE if could_be_digits and gap <= NUMBER_GAP else " "


@cache
def _layers() -> Layers:
    return Layers("lettering")
