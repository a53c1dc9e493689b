"""Train the network that labels squares: python tools/training/cells.py"""

import numpy as np
import torch
from torch.nn import functional

from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.lattice import Axis, Lattice

from fitting import Learning, fit, painted
from painter.dice import Dice
from painter.scenes import UNSEEN, invent

FIRST, SECOND, THIRD = range(34_000), range(34_000, 58_000), range(58_000, 82_000)
"""The scenes of each lesson. The second adds wider surroundings, and the third homemade and varied scenes."""
WINDOW = 13
"""Squares across a sample."""
EITHER = -100
"""The label of a square that could fairly be called two things. It teaches nothing."""
KINDS = {str(number): number for number in range(9)} | {
    "?": network.CLOSED,
    "Q": network.CLOSED,
    "F": network.FLAG,
    "*": network.MINE,
    "@": network.MINE,
    "X": network.WRONG_FLAG,
    UNSEEN: network.HIDDEN,
}
WORTH = torch.ones(network.KINDS)
"""Blank squares are most of every picture, and their errors come by the dozen."""
WORTH[[0, network.CLOSED, network.OUTSIDE]] = 0.6


def sample(number):
    """The pixels of a window of squares, and for each its kind and the share of it that is in the picture."""
    dice = Dice(f"window {number}")
    kind = dice.among(whole=70, part=22, decoy=8)
    is_roomy = number not in FIRST and dice.chance(0.28)
    traits = {"scrambled": dice.chance(0.45)}
    if number in THIRD:
        traits |= {"homemade": dice.chance(0.1), "varied": dice.chance(0.25)}
        kind = "phone" if traits["varied"] and dice.chance(0.25) else kind
    scene = invent(f"training {number}", "training", kind=kind, small=not is_roomy, **traits)
    left, top, right, bottom = scene.board
    rows, columns = scene.shape
    x, y = Axis(left, (right - left) / columns, columns), Axis(top, (bottom - top) / rows, rows)
    margin = 7 if is_roomy else 2
    column, row = (dice.randint(*sorted((-margin, count + margin - WINDOW))) for count in (columns, rows))
    lattice = Lattice(x.part(column, WINDOW), y.part(row, WINDOW))
    labels = np.full((WINDOW, WINDOW), network.OUTSIDE)
    if dice.chance(0.08):
        lattice = _mistaken(dice, lattice)
    elif scene.symbols is not None:
        labels = _labels(scene, lattice, row, column)
    lattice = Lattice(*(_a_little_off(dice, axis) for axis in lattice))
    shown = lattice.shares_within((0, 0, *scene.picture.size))
    return lattice.pixels(scene.picture, network.SIDE), np.stack([labels, shown]).astype(np.float32)


def _labels(scene, lattice, row, column):
    kinds = np.pad(np.vectorize(KINDS.get)(scene.symbols), WINDOW, constant_values=network.OUTSIDE)
    kinds = kinds[WINDOW + row :, WINDOW + column :][:WINDOW, :WINDOW]
    shown = lattice.shares_within(scene.view)
    return np.select(
        [(kinds == network.OUTSIDE) | (shown < 0.04), shown < 0.12, shown < 0.72, shown < 0.84],
        [network.OUTSIDE, EITHER, network.CUT, EITHER],
        kinds,
    )


def _mistaken(dice, lattice):
    """With the wrong pitch, or out of step, along one axis or both."""
    factor = dice.choice((1, 1, 2, 2, 1 / 2, 1 / 2, 3 / 2, 2 / 3, 3, dice.uniform(1.25, 1.9), dice.uniform(0.55, 0.8)))
    wrong = dice.choice(((True, True), (True, True), (True, False), (False, True)))
    phase = dice.uniform(0.36, 0.64) if factor == 1 else 0
    return Lattice(
        *(
            Axis(axis.start + (phase + 2 * (factor < 1)) * axis.pitch, axis.pitch * factor, WINDOW)
            if is_wrong
            else axis
            for axis, is_wrong in zip(lattice, wrong)
        )
    )


def _a_little_off(dice, axis):
    """As a lattice is when it has been found, and not given."""
    spread = dice.choice((0.02, 0.04, 0.07))
    shift = dice.gauss(0, spread)
    start, end = (
        at + axis.pitch * np.clip(shift + dice.gauss(0, spread / 2), -0.16, 0.16) for at in (axis.start, axis.end)
    )
    return Axis(start, (end - start) / axis.cells, axis.cells)


def learn(layers, pixels, labels):
    labels, shown = labels.unbind(1)
    enhanced, ground = map(torch.from_numpy, network.prepared(pixels.reshape(-1, *pixels.shape[2:])))
    with torch.no_grad():
        shape = torch.cat([network.shapes(layers, window) for window in enhanced.chunk(len(labels))])
    shape.requires_grad_()
    guesses = network.guesses(layers, shape.view(*labels.shape, -1), ground.view(*labels.shape, -1), shown)
    labels = labels.long().flatten()
    losses = [functional.cross_entropy(scores.reshape(-1, network.KINDS), labels, WORTH) for scores in guesses]
    (losses[-1] + 0.15 * sum(losses[:-1])).backward()
    # Most squares are blank and teach the first layers nothing. Passing over them halves the time of a step.
    telling = shape.grad.norm(dim=1).topk(len(shape) // 6).indices
    network.shapes(layers, enhanced[telling]).backward(shape.grad[telling])
    errors = (guesses[-1].argmax(-1).flatten() != labels) & (labels != EITHER)
    return losses[-1].item(), errors.float().mean().item()


def main():
    layers = Learning()
    fit("cells", layers, learn, painted("cells", sample, FIRST), steps=24_000, batch=8)
    fit("cells", layers, learn, painted("cells", sample, SECOND), steps=14_000, batch=12, rate=0.003)
    fit("cells", layers, learn, painted("cells", sample, THIRD), steps=8_000, batch=16, rate=0.0012)


if __name__ == "__main__":
    main()
