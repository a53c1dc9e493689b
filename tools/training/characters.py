"""Train the network that reads the text near a board: python tools/training/characters.py"""

import numpy as np
import torch
from PIL import Image
from torch.nn import functional

from sapper.engine.formats.picture import lettering
from sapper.engine.formats.picture.lettering import ALPHABET, BLOCK, COLUMNS, ROWS

from fitting import Learning, fit, painted
from painter import wear
from painter.dice import Dice
from painter.surroundings import strip

STRIPS, VARIED_STRIPS = 70_000, 24_000
"""These are for a first lesson, and for a second with more kinds of counter."""
WIDTH, HEIGHT = 144, 40
MOST_CHARACTERS = 24
_SPOT = (BLOCK / COLUMNS, BLOCK / ROWS)


def sample(number):
    """The pixels, and for each character its place in the alphabet, x, y and height; -1 for none."""
    dice = Dice(f"strip {number}")
    dice.is_varied = number >= STRIPS and dice.chance(0.6)
    least, most = lettering.HEIGHTS
    is_out_of_range = dice.chance(0.06)  # so that it knows what it cannot read
    height = dice.choice((dice.uniform(4, 7), dice.uniform(32, 50))) if is_out_of_range else dice.scale(least, most)
    zoom = max(dice.scale(0.4, 1.5), 6.5 / height)
    image, marks = strip(dice, "training", (round(WIDTH * zoom), round(HEIGHT * zoom)), height * zoom)
    image = wear.compressed(dice, image).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)
    labels = np.full((MOST_CHARACTERS, 4), -1, np.float32)
    inside = [
        mark for mark in marks if 0 < mark.x / zoom < WIDTH and 0 < mark.y / zoom < HEIGHT and not is_out_of_range
    ]
    for label, (character, *place) in zip(labels, inside):
        letter = character.lower() if character.lower() in ALPHABET else lettering.OTHER
        label[:] = ALPHABET.index(letter), *np.divide(place, zoom)
    return np.asarray(image), labels


def learn(layers, pixels, labels):
    enhanced = np.stack([lettering.prepared(Image.fromarray(image)) for image in pixels])
    seen = lettering.places(layers, torch.from_numpy(enhanced))
    odds = lettering.middles(layers, seen)

    image, slot = torch.nonzero(labels[..., 0] >= 0, as_tuple=True)
    kind, x, y, height = labels[image, slot].T
    across = (torch.arange(odds.shape[2]) + 0.5) * _SPOT[0] - x[:, None]
    down = (torch.arange(odds.shape[1]) + 0.5) * _SPOT[1] - y[:, None]
    blobs = torch.exp(-((down / 4.5) ** 4)[:, :, None] - ((across / (0.8 + height[:, None] / 8)) ** 4)[:, None, :])
    wanted = torch.zeros_like(odds).index_add(0, image, blobs).clip(max=1)
    finding = functional.binary_cross_entropy_with_logits(odds, wanted, reduction="sum") / blobs.sum()

    which, row, column = torch.nonzero(blobs > 0.3, as_tuple=True)
    scores, log_heights = lettering.identities(layers, seen, image[which], row, column)
    naming = functional.cross_entropy(scores, kind[which].long())
    (finding + naming + functional.l1_loss(log_heights, height[which].log())).backward()
    return naming.item(), (scores.argmax(1) != kind[which]).float().mean().item()


def main():
    layers = Learning()
    first, second = range(STRIPS), range(STRIPS, STRIPS + VARIED_STRIPS)
    fit("lettering", layers, learn, painted("lettering", sample, first), steps=14_000, batch=24)
    fit("lettering", layers, learn, painted("lettering", sample, second), steps=3_000, batch=24, rate=0.0015)


if __name__ == "__main__":
    main()
