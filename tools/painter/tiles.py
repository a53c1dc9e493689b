"""The ground of a cell: its colour, shape, bevel, sheen and lines."""

from dataclasses import dataclass, replace

import numpy as np

from painter.dice import mixed, shifted


@dataclass(frozen=True)
class Tile:
    """Lengths are shares of a cell, and lights and shades are in levels."""

    colour: tuple
    gap: float = 0
    radius: float = 0
    bevel: float = 0
    light: float = 0
    shade: float = 0
    """A raised tile has a positive light at its top and left, and a negative shade across from them."""
    lip: bool = False
    """The bevel is at the top and bottom alone."""
    slope: tuple = (0, 0)
    glow: float = 0
    gloss: float = 0
    line: float = 0
    line_colour: tuple = (0, 0, 0)
    line_sides: str = "all"
    line_break: float = 0
    """How far short of the corners the lines stop."""
    inset: float = 0
    """Levels by which a smaller square in the middle differs."""
    texture: tuple | None = None
    """A seed, a count of specks across, and their depth."""

    def recoloured(self, colour):
        return replace(self, colour=colour)

    def drawn(self, width, height, grout):
        side = min(width, height)
        x = np.arange(width, dtype=np.float32)[None, :] + 0.5
        y = np.arange(height, dtype=np.float32)[:, None] + 0.5
        gap = _pixels(self.gap, side)
        left, right = x - gap // 2, width - x - (gap - gap // 2)
        top, bottom = y - gap // 2, height - y - (gap - gap // 2)
        across, down = np.minimum(left, right), np.minimum(top, bottom)
        radius = self.radius * (side - gap)
        depth = np.minimum(across, down)
        if radius:
            corner = np.hypot(np.maximum(radius - across, 0), np.maximum(radius - down, 0))
            depth = np.where(corner > 0, radius - corner, depth)

        u, v = x / width - 0.5, y / height - 0.5
        levels = self.slope[0] * u + self.slope[1] * v + self.glow * (0.5 - 3 * (u**2 + v**2))
        levels += self.gloss * (v + u * u < -0.05) + self.inset * (depth > side / 5)
        if self.texture:
            seed, specks, deep = self.texture
            noise = np.random.default_rng(seed).normal(0, deep, (specks, specks))
            levels += noise[(y / height * specks).astype(int), (x / width * specks).astype(int)]
        line = _pixels(self.line, side)
        near, far = (top, bottom) if self.lip else (np.minimum(left, top), np.minimum(right, bottom))
        if self.bevel:
            rim = (down if self.lip else depth) < _pixels(self.bevel, side) + line * (self.line_sides == "all")
            levels += rim * np.select([near < far, near > far], [self.light, self.shade])
        pixels = (np.array(self.colour, np.float32) + levels[..., None]).clip(0, 255)
        if line:
            lined = {"all": depth, "near": np.minimum(left, top), "far": np.minimum(right, bottom)}[self.line_sides]
            lined = np.where(np.maximum(across, down) < self.line_break * side, side, lined)
            pixels += (line + 0.5 - lined).clip(0, 1)[..., None] * (self.line_colour - pixels)
        return (grout + (depth + 0.5).clip(0, 1)[..., None] * (pixels - grout)).astype(np.float32)


def _pixels(share, side):
    return max(round(share * side), 1) if share else 0


def raised(dice, tile):
    light, shade = dice.scale(15, 110), -dice.scale(15, 130)
    if dice.chance(0.12):
        return replace(tile, bevel=dice.uniform(0.06, 0.16), lip=True, light=light * dice.chance(0.3), shade=shade)
    return replace(tile, bevel=dice.uniform(0.04, 0.18), light=light * dice.chance(0.92), shade=shade)


def sunken(dice, tile):
    return replace(tile, bevel=dice.uniform(0.03, 0.1), light=-dice.scale(12, 80), shade=dice.uniform(0, 40))


def lined(dice, tile):
    colour = dice.shade_of(tile.colour, 12, 140) if dice.chance(0.4) else shifted(tile.colour, -dice.scale(14, 130))
    colour = mixed(colour, dice.vivid(), 0.5) if dice.chance(0.1) else colour
    return replace(tile, line=dice.scale(0.015, 0.075), line_colour=colour, line_sides=dice.among(all=3, near=2, far=1))


def polished(dice, tile):
    """With a gradient, a glow, a gloss or a texture."""
    finish = {
        "slope": (dice.choice((0, dice.signed(10, 50))), dice.signed(10, 70)),
        "glow": dice.signed(10, 60),
        "gloss": dice.uniform(10, 50),
        "inset": dice.signed(6, 25),
        "texture": (dice.getrandbits(32), dice.randint(4, 16), dice.scale(2, 12)),
    }
    chosen = {dice.among(slope=5, glow=3, gloss=1.5, inset=0.7, texture=1.5) for _ in range(dice.choice((1, 1, 2)))}
    return replace(tile, **{name: finish[name] for name in chosen})
