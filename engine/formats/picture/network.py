"""The network that says what each site of a lattice holds. tests/training/ makes its weights.

It first describes each site alone, by the shape on it and its colour. Then come rounds in which every site makes a
guess, is compared with the average look of each kind under those guesses, and confers with its neighbours. So it
learns what closed looks like from the picture in hand, and needs to know no skin.
"""

from __future__ import annotations

import numpy as np

from sapper.engine.formats.picture.layers import Array, Layers

SIDE = 24
"""Pixels across a site, as the network sees it."""

CLOSED, FLAG, MINE, WRONG_FLAG, UNSEEN, CUT, OUTSIDE = range(9, 16)
"""The kinds after the numbers 0 to 8. A site is `UNSEEN` if it is covered, or shows some other symbol, and `CUT` if
only part of its cell is there."""
KINDS = OUTSIDE + 1

ROUNDS = 4
_STATE = 64
_FAINT = 6
"""Levels. Differences are put on a scale that is even up to here and logarithmic beyond, since some skins tell closed
from open by a dozen levels and others by two hundred."""
_ENHANCED = np.arcsinh(np.arange(-255, 256, dtype=np.float32) / _FAINT) / 2


def prepared(pixels: Array) -> tuple[Array, Array]:
    """For sites of bytes: how each pixel differs from its site's ground, and the colour of that ground."""
    samples = pixels[:, 3:-1:3, 3:-1:3].reshape(len(pixels), -1, 3)
    grounds = np.sort(samples, axis=1)[:, samples.shape[1] // 2]
    return _ENHANCED.take(pixels + (255 - grounds.astype(np.int16))[:, None, None]), grounds.astype(np.float32)


def shapes(layers: Layers, enhanced: Array) -> Array:
    """What is drawn on each site, as a vector."""
    x = layers.rectified("edges", enhanced, 16, size=4, stride=2)
    x = layers.rectified("strokes", x, 32, size=3, stride=2)
    x = layers.rectified("parts", x, 64, size=3, stride=2)
    return layers.rectified("shape", x.reshape(len(x), -1), 128)


def guesses(layers: Layers, shape: Array, ground: Array, shown: Array) -> list[Array]:
    """Each site's scores for each kind: first from the site alone, and then after each round.

    `shown` is the share of each site that is in the picture.
    """
    state = layers.linear("site", layers.joined(shape, ground / 128 - 1, 3 * (1 - shown[..., None])), _STATE)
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
    """How much lighter each site's ground is than the one before it, across and down, and than the one after."""
    light = ground.mean(axis=-1, keepdims=True)
    steps = [light - layers.arrays.roll(light, way, axis) for axis in (1, 2) for way in (1, -1)]
    enhanced: Array = layers.arrays.arcsinh(layers.joined(*steps) / _FAINT) / 2
    return enhanced


def _likeness(layers: Layers, chances: Array, look: Array, ground: Array) -> Array:
    """For each site and kind: how far its look and its colour are from that kind's, and whether there are any such."""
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
