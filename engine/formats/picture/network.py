"""Predict what each square of a lattice holds, with a small network. tools/training/ makes its weights.

The network first describes each square alone, by the shape on it and its colour. Then come rounds in which every square
makes a guess, is compared with the average look of each kind under those guesses, and hears from its neighbours. So it
learns what closed looks like from the picture in hand, and needs to know no skin.
"""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from sapper.engine.formats.picture.lattice import Array, Lattice

SIDE = 24
"""The network sees each square at so many pixels across."""

CLOSED, FLAG, MINE, WRONG_FLAG, HIDDEN, CUT, OUTSIDE = range(9, 16)
"""The kinds that follow the numbers 0 to 8.

A square is `HIDDEN` if it is covered or shows some other symbol, and `CUT` if only part of its cell is there.
"""
KINDS = OUTSIDE + 1

ROUNDS = 4
_STATE = 64
_FAINT = 6
"""Differences are put on a scale that is linear up to so many levels and logarithmic beyond, since some skins tell
closed from open by a dozen levels and others by two hundred."""
_ENHANCED = np.arcsinh(np.arange(-255, 256, dtype=np.float32) / _FAINT) / 2

SLIVER = 0.22
"""A cell counts as whole if the picture's edge takes no more than this share of it."""
SMALL_SHIFTS = ((0.045, 0.03), (-0.045, -0.03))
"""A board is predicted again at these offsets, in cells across and down. A lattice can be as far out anyway."""
LARGE_SHIFTS = ((0.09, 0), (-0.09, 0), (0, 0.09), (0, -0.09))
UNSTABLE = 2
"""The large shifts are tried too, if a small one changes the expected errors by so many cells."""
SQUARES_AT_ONCE = 256
"""Pixels are worked on in batches of this size, so that a huge board takes no more memory than a small one."""


class Layers:
    """Layers that run with NumPy, on arrays that are indexed by batch, row, column and channel.

    A network is a plain function of its `Layers`. Training passes PyTorch's instead, so each network is written once.
    """

    arrays: Any = np
    """The library that provides the arrays."""

    def __init__(self, name: str) -> None:
        with files(__package__).joinpath(f"{name}.npz").open("rb") as file, np.load(file) as stored:
            self.weights = {key: stored[key].astype(np.float32) for key in stored}

    def linear(self, name: str, x: Array, width: int, size: int = 1, stride: int = 1) -> Array:
        """Apply a convolution with `width` outputs. The input is padded with zeros, so only the stride shrinks it."""
        if size > 1:
            pad = (size - stride + 1) // 2
            padded = np.pad(x, ((0, 0), (pad, pad), (pad, pad), (0, 0)))
            windows = sliding_window_view(padded, (size, size), (1, 2))[:, ::stride, ::stride]
            x = windows.transpose(0, 1, 2, 4, 5, 3).reshape(*windows.shape[:3], -1)
        y: Array = x.reshape(-1, x.shape[-1]) @ self.weights[name].T
        y += self.weights[f"{name}.bias"]
        return y.reshape(*x.shape[:-1], width)

    def rectified(self, name: str, x: Array, width: int, size: int = 1, stride: int = 1) -> Array:
        return self.linear(name, x, width, size, stride).clip(min=0)

    def joined(self, *parts: Array) -> Array:
        whole: Array = self.arrays.concatenate(parts, axis=-1)
        return whole

    def chances(self, scores: Array) -> Array:
        raised: Array = self.arrays.exp(scores - self.arrays.amax(scores, axis=-1, keepdims=True))
        shares: Array = raised / raised.sum(axis=-1, keepdims=True)
        return shares


def prepared(pixels: Array) -> tuple[Array, Array]:
    """Return how each pixel differs from its square's background, and the colour of that background."""
    samples = pixels[:, 3:-1:3, 3:-1:3].reshape(len(pixels), -1, 3)
    grounds = np.sort(samples, axis=1)[:, samples.shape[1] // 2]
    return _ENHANCED.take(pixels + (255 - grounds.astype(np.int16))[:, None, None]), grounds.astype(np.float32)


def shapes(layers: Layers, enhanced: Array) -> Array:
    """Describe what is drawn on each square, as a vector."""
    x = layers.rectified("edges", enhanced, 16, size=4, stride=2)
    x = layers.rectified("strokes", x, 32, size=3, stride=2)
    x = layers.rectified("parts", x, 64, size=3, stride=2)
    return layers.rectified("shape", x.reshape(len(x), -1), 128)


def guesses(layers: Layers, shape: Array, ground: Array, shown: Array) -> list[Array]:
    """Score each kind for each square: first from the square alone, and then after each round.

    `shown` is the share of each square that is in the picture.
    """
    state = layers.linear("square", layers.joined(shape, ground / 128 - 1, 3 * (1 - shown[..., None])), _STATE)
    look = layers.linear("look", state, 16)
    steps = _steps_to_neighbours(layers, ground)
    scores = [layers.linear("guess", state, KINDS)]
    for turn in range(ROUNDS):
        chances = layers.chances(scores[-1])
        evidence = layers.joined(state, steps, _likeness(layers, chances, look, ground))
        heard = layers.rectified(f"compare{turn}", evidence, _STATE)
        heard = layers.rectified(f"confer{turn}", heard, _STATE, size=3)
        state = state + layers.linear(f"revise{turn}", heard, _STATE)
        scores.append(layers.linear(f"guess{turn}", state, KINDS))
    return scores


def _steps_to_neighbours(layers: Layers, ground: Array) -> Array:
    """Measure how much lighter each square's background is than those of its four neighbours."""
    light = ground.mean(axis=-1, keepdims=True)
    steps = [light - layers.arrays.roll(light, way, axis) for axis in (1, 2) for way in (1, -1)]
    enhanced: Array = layers.arrays.arcsinh(layers.joined(*steps) / _FAINT) / 2
    return enhanced


def _likeness(layers: Layers, chances: Array, look: Array, ground: Array) -> Array:
    """Measure how far each square's look and colour are from each kind's, and whether that kind is present."""
    votes = (chances * chances).reshape(len(chances), -1, KINDS)
    counts = votes.sum(axis=1, keepdims=True)
    shares = votes / (counts + 0.01)
    measures = []
    for trait in (look, (ground - 128) / _FAINT):
        points = trait.reshape(len(trait), -1, trait.shape[-1])
        centres = points.swapaxes(1, 2) @ shares
        squared = (
            (points**2).sum(axis=2, keepdims=True) - 2 * points @ centres + (centres**2).sum(axis=1, keepdims=True)
        )
        measures.append(layers.arrays.log(1 + squared.clip(min=0)) / 3 - 1)
    presence = counts / (counts + 2) + 0 * votes
    return layers.joined(*measures, presence).reshape(*chances.shape[:3], -1)


class Predictions(NamedTuple):
    lattice: Lattice
    chances: Array
    """The chances are indexed by row, column and kind."""
    thumbnails: Array
    """Each square is kept at half size, by row and column, so that cells can be compared."""

    @property
    def middles(self) -> Array:
        """Return each thumbnail without its rim, flattened into a row."""
        return self.thumbnails[:, :, 1:-1, 1:-1].reshape(self.chances[..., 0].size, -1)

    @property
    def cell_chances(self) -> Array:
        """Return each square's chance of being a whole cell."""
        chances: Array = self.chances[..., :CUT].sum(axis=-1)
        return chances

    @property
    def expected_errors(self) -> float:
        """Estimate how many squares are wrong. A square that is taken for no cell adds a little."""
        return float((1 - self.chances.max(axis=-1)).sum() + 0.2 * self.chances[..., OUTSIDE].sum())

    def part(self, rows: slice, columns: slice) -> Predictions:
        x, y = (axis.part(span.start, span.stop - span.start) for axis, span in zip(self.lattice, (columns, rows)))
        return Predictions(Lattice(x, y), self.chances[rows, columns], self.thumbnails[rows, columns])


def predict(picture: Image.Image, lattice: Lattice, shift: tuple[float, float] = (0, 0)) -> Predictions:
    """Run the network on a lattice. A shift, in cells, moves where the pixels are taken from."""
    layers = _layers()
    x, y = lattice
    rows_at_once = max(SQUARES_AT_ONCE // x.cells, 1)
    described, grounds, thumbnails = [], [], []
    for row in range(0, y.cells, rows_at_once):
        strip = Lattice(x.part(shift[0], x.cells), y.part(row + shift[1], min(rows_at_once, y.cells - row)))
        pixels = strip.pixels(picture, SIDE)
        enhanced, ground = prepared(pixels)
        thumbnails.append(pixels[:, 1::2, 1::2])
        described.append(shapes(layers, enhanced))
        grounds.append(ground)
    shape, ground = (np.concatenate(each).reshape(1, y.cells, x.cells, -1) for each in (described, grounds))
    shown = lattice.shares_within((0, 0, *picture.size)).astype(np.float32)
    chances = layers.chances(guesses(layers, shape, ground, shown[None])[-1][0])
    # However plain a cell is, it is cut if the picture's edge takes more than a sliver of it.
    is_cut = shown < 1 - SLIVER
    chances[is_cut, CUT] += chances[is_cut, :CUT].sum(axis=-1)
    chances[is_cut, :CUT] = 0
    return Predictions(lattice, chances, np.concatenate(thumbnails).reshape(y.cells, x.cells, *thumbnails[0].shape[1:]))


def predict_again(picture: Image.Image, predictions: Predictions) -> Predictions:
    """Average the predictions at several offsets. What the network gets wrong, it seldom gets wrong at them all."""
    seen = [predictions, *(predict(picture, predictions.lattice, shift) for shift in SMALL_SHIFTS)]
    if np.ptp([each.expected_errors for each in seen]) > UNSTABLE:  # the lattice itself may be out
        seen += [predict(picture, predictions.lattice, shift) for shift in LARGE_SHIFTS]
    best = sorted(seen, key=lambda each: each.expected_errors)[: 1 + len(SMALL_SHIFTS)]
    return predictions._replace(chances=np.mean([each.chances for each in best], axis=0))


@cache
def _layers() -> Layers:
    return Layers("cells")
