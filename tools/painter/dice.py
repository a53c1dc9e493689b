"""The one source of chance in a painting, with the colours that it picks."""

import colorsys
import math
import random

import numpy as np


def lightness(colour):
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def shifted(colour, levels):
    return tuple(int(min(max(channel + levels, 0), 255)) for channel in colour)


def mixed(colour, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(colour, other))


def apart(colour, other):
    """How different two colours look, in levels. Compression keeps lightness better than hue."""
    return abs(lightness(colour) - lightness(other)) + 0.2 * max(abs(a - b) for a, b in zip(colour, other))


class Dice(random.Random):
    is_varied = False
    """Varied dice also choose the traits of posted screenshots: phones' views, drawn marks and rarer skins."""
    is_homemade = False

    def varies(self, odds):
        """Decide on one of those traits. Other dice draw nothing here, so that their seeds keep their paintings."""
        return self.is_varied and self.chance(odds)

    def chance(self, odds):
        return self.random() < odds

    def scale(self, least, most):
        """A size, with each doubling as likely as any other."""
        return math.exp(self.uniform(math.log(least), math.log(most)))

    def signed(self, least, most):
        return self.choice((-1, 1)) * self.scale(least, most)

    def among(self, **weights):
        return self.choices(list(weights), list(weights.values()))[0]

    def arrays(self):
        return np.random.default_rng(self.getrandbits(64))

    def colour(self):
        """Greys, whites and blacks are as common in programs as all the hues together."""
        saturation, value = {
            "grey": (self.choice((0, self.uniform(0, 0.12))), self.uniform(0.15, 0.95)),
            "pale": (self.choice((0, self.uniform(0, 0.25))), min(self.uniform(0.85, 1.05), 1)),
            "dark": (self.uniform(0, 0.7), max(self.uniform(-0.03, 0.3), 0)),
            "bright": (self.uniform(0.2, 1), self.uniform(0.35, 1)),
        }[self.among(grey=3, pale=2, dark=2, bright=4)]
        return self._hue(saturation, value)

    def vivid(self):
        return self._hue(self.uniform(0.5, 1), self.uniform(0.35, 1))

    def shade_of(self, colour, least, most):
        """Lighter or darker by so many levels, whichever there is room for."""
        levels = self.signed(least, most)
        shades = (shifted(colour, levels), shifted(colour, -levels))
        return (
            shades[0] if apart(shades[0], colour) >= abs(levels) * 0.8 else max(shades, key=lambda s: apart(s, colour))
        )

    def unlike(self, *colours, least=70, wish=None):
        """A colour that shows on each of these: the one wished for, if it does."""

        def contrast(ink):
            return min(apart(ink, colour) for colour in colours)

        inks = [wish] if wish else []
        inks += [self.vivid() if self.chance(0.6) else self.colour() for _ in range(8)]
        return next((ink for ink in inks if contrast(ink) >= least), max([(0, 0, 0), (255, 255, 255)], key=contrast))

    def _hue(self, saturation, value):
        return tuple(round(255 * channel) for channel in colorsys.hsv_to_rgb(self.random(), saturation, value))
