"""Flags, mines, clocks and other small drawings. Each is a new design, cut to its outline, on a clear ground."""

import math

from PIL import Image, ImageDraw

from painter.dice import mixed
from painter.fonts import pictogram

SIDE = 64
RED, BLACK, WHITE = (240, 10, 10), (0, 0, 0), (255, 255, 255)
# Each package's characters for a kind of icon.
_PICTOGRAMS = {
    "flag": ("\uf024\uf024\uf11d", "\ue153\ue16e", "🚩🚩🚩🚩⛳", "⚑⚐🚩"),
    "mine": ("\uf1e2\uf0a3", "\ue3ab\ue3ac", "💣💣💣💥", "💣✹✸☀"),
    "clock": ("\uf017\uf252", "\ue425\ue192\ue855", "⏱⏰⌛🕒⏲", "⏱⌚🕒⌛"),
    "other": (
        "\uf015\uf01e\uf028\uf00d\uf0c9\uf04c\uf091\uf004\uf005\uf0eb\uf1e0\uf1eb\uf240\uf002\uf00c\uf060\uf007",
        "\ue5d5\ue5c4\ue5d2\ue04f\ue80d\ue87d\ue838\ue1a4\ue8fd\ue166\ue037\ue5cd\ue3ae",
        "🙂😎😵🏆💡❤⭐🔍🔊💰💎🔄🎮",
        "♔♕♖♗♘♙♚♛♜♝♞♟☺★♥",
    ),
}
_PACKAGES = ("font-awesome", "material-design-icons-iconfont", "noto-color-emoji", "symbola")


def icon(dice, kind, ground, fonts):
    """A `flag`, `mine`, `clock` or `other` that shows on this colour."""
    if fonts != "built-in" and dice.chance(0.8 if kind == "other" else 0.25):
        package, characters = dice.choice(list(zip(_PACKAGES, _PICTOGRAMS[kind])))
        drawn = pictogram(package, dice.choice(characters))
        if "emoji" not in package:
            return inked(drawn.getchannel("A"), dice.unlike(ground))
        if not _is_lost_on(drawn, ground):
            return drawn
    image = Image.new("RGBA", (SIDE, SIDE))
    {"flag": _flag, "mine": _mine, "clock": _clock, "other": _face}[kind](dice, ImageDraw.Draw(image), ground)
    image = trimmed(image)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if kind == "flag" and dice.chance(0.4) else image


def badge(dice, kind, ground, fonts):
    """Draw an icon on a round button."""
    face, image = dice.unlike(ground, least=20, wish=dice.colour()), Image.new("RGBA", (SIDE, SIDE))
    ImageDraw.Draw(image).ellipse((0, 0, SIDE - 1, SIDE - 1), face, dice.shade_of(face, 5, 120), dice.randint(1, 5))
    stamp(image, fitted(icon(dice, kind, face, fonts), SIDE * dice.uniform(0.6, 0.85)), (SIDE / 2, SIDE / 2))
    return image


def inked(mask, colour):
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


def trimmed(image):
    return image.crop(image.getbbox())


def crossed(dice, image, ground):
    """The icon struck out, as a wrong flag is after a loss."""
    struck = Image.new("RGBA", (SIDE, SIDE))
    stamp(struck, fitted(image, SIDE * 0.95), (SIDE / 2, SIDE / 2))
    ink, width = dice.unlike(ground, least=45, wish=RED), dice.randint(5, 10)
    ImageDraw.Draw(struck).line((3, 3, SIDE - 3, SIDE - 3), ink, width)
    ImageDraw.Draw(struck).line((3, SIDE - 3, SIDE - 3, 3), ink, width)
    return struck


def pips(dice, count, ink):
    """A number as dots, which the reader is not meant to know."""
    image = Image.new("RGBA", (SIDE, SIDE))
    radius = 28 if count == 1 else 11
    turn = dice.choice((0, math.pi / 2))
    for pip in range(count):
        x, y = _on_circle(turn + 2 * math.pi * pip / count, 20 * (count > 1))
        ImageDraw.Draw(image).ellipse((x - radius, y - radius, x + radius, y + radius), ink)
    return image


def pointer(dice):
    """An arrow or a hand, white with a black outline or the other way round."""
    arrow = [(2, 2), (2, 50), (14, 39), (23, 60), (31, 56), (22, 36), (37, 36)]
    hand = [(15, 2), (23, 2), (23, 20), (48, 26), (48, 46), (43, 60), (18, 60), (2, 32), (8, 28), (15, 34)]
    image = Image.new("RGBA", (SIDE, SIDE))
    fill, outline = (WHITE, BLACK) if dice.chance(0.75) else (BLACK, WHITE)
    ImageDraw.Draw(image).polygon(arrow if dice.chance(0.75) else hand, fill, outline, dice.randint(2, 7))
    return trimmed(image)


def fitted(image, side, pixels=None):
    """Scaled so that its longer side is so long; by way of so many coarse pixels, if given."""
    if pixels:
        image = image.resize(_size(image, pixels), Image.Resampling.NEAREST)
    return image.resize(_size(image, side), Image.Resampling.BOX if pixels else Image.Resampling.BICUBIC)


def stamp(image, drawing, middle):
    corner = (round(middle[0] - drawing.width / 2), round(middle[1] - drawing.height / 2))
    if image.mode == "RGBA":
        image.alpha_composite(drawing, corner)
    else:
        image.paste(drawing, corner, drawing)


def _size(image, side):
    return tuple(max(round(length * side / max(image.size)), 1) for length in image.size)


def _is_lost_on(drawing, ground):
    *colour, _ = drawing.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))
    return max(abs(a - b) for a, b in zip(colour, ground)) < 70


def _on_circle(angle, radius):
    return SIDE / 2 + radius * math.cos(angle), SIDE / 2 + radius * math.sin(angle)


def _flag(dice, draw, ground):
    cloth = dice.unlike(ground, least=55, wish=RED if dice.chance(0.65) else None)
    pole = cloth if dice.chance(0.4) else dice.unlike(ground, least=60, wish=dice.choice((BLACK, BLACK, WHITE)))
    x, thickness = 20, dice.uniform(3, 8)
    reach, drop = x + dice.uniform(22, 42), dice.uniform(24, 40)
    foot = dice.among(none=4, bar=2, steps=3, mound=2)
    spread, middle = dice.uniform(9, 21), x + thickness / 2 + dice.choice((0, 0, 5))
    draw.rectangle((x, dice.choice((2, 6, 20)), x + thickness, 61), pole)
    if foot in ("bar", "steps"):
        draw.rectangle((middle - spread, 62 - dice.uniform(4, 12), middle + spread + 4, 62), pole)
    if foot == "steps":
        draw.rectangle((middle - spread / 2, dice.uniform(43, 50), middle + spread / 2, 60), pole)
    if foot == "mound":
        draw.polygon((middle - spread, 62, middle, dice.uniform(42, 53), middle + spread, 62), pole)
    half, wave = (x + reach) / 2, dice.uniform(3, 7)
    outline = {
        "pennant": [(reach, 2 + drop * dice.choice((0.5, 0.5, dice.random())))],
        "square": [(reach, 2), (reach, drop)],
        "swallowtail": [(reach, 2), (reach - 11, drop / 2), (reach, drop)],
        "waving": [
            (half, 2),
            (half, 2 + wave),
            (reach, 2 + wave),
            (reach, drop + wave),
            (half, drop + wave),
            (half, drop),
        ],
    }[dice.among(pennant=6, square=1.5, swallowtail=1, waving=2)]
    draw.polygon([(x, 2), *outline, (x, drop)], cloth, pole if dice.chance(0.15) else None, 3)


def _mine(dice, draw, ground):
    body = dice.unlike(ground, least=60, wish=BLACK if dice.chance(0.65) else None)
    spikes = dice.choice((0, 4, 6, 8, 8, 8, 8, 10, 12))
    radius = dice.uniform(16, 27)
    width, short = dice.randint(4, 10), dice.choice((1, 0.87))
    for spike in range(spikes):
        draw.line((32, 32, *_on_circle(2 * math.pi * spike / spikes, 31 * (short if spike % 2 else 1))), body, width)
    if not spikes:  # a bomb with a fuse
        draw.line((32, 32, 50, 10), body, 12)
        draw.line((48, 12, 58, 3), dice.vivid(), 5)
    draw.ellipse((32 - radius, 32 - radius, 32 + radius, 32 + radius), body)
    if dice.chance(0.3):  # lit from one side
        for step in range(1, 8):
            reach, middle = radius * (1 - step / 9), 32 - step
            draw.ellipse(
                (middle - reach, middle - reach, middle + reach, middle + reach), mixed(body, WHITE, step / 11)
            )
    if dice.chance(0.6):
        glint = dice.choice((20, 20, 27))
        draw.ellipse((glint, glint, glint + 10, glint + 10), dice.choice((WHITE, WHITE, RED, ground)))


def _clock(dice, draw, ground):
    rim = dice.unlike(ground)
    dial = dice.choice((ground, WHITE, rim))
    hands = dice.unlike(dial, wish=rim)
    top = dice.choice((2, 12))
    if top > 2:  # a stopwatch
        draw.rectangle((26, 0, 38, dice.choice((5, 14))), rim)
    draw.ellipse((1 + top / 2, top, 63 - top / 2, 62), dial, rim, dice.randint(3, 9))
    for length in (19, 14):
        x, y = _on_circle(dice.choice((-math.pi / 2, 0, dice.uniform(0, 7))), length)
        draw.line((32, 31 + top / 2, x, y + top / 2), hands, dice.randint(3, 6))


def _face(dice, draw, ground):
    draw.ellipse((2, 2, 62, 62), (255, 230, 0) if dice.chance(0.7) else dice.unlike(ground), BLACK, 3)
    draw.ellipse((19, 19, 27, 27), BLACK)
    draw.ellipse((37, 19, 45, 27), BLACK)
    draw.arc((16, 20, 48, 50), 20, 160, BLACK, 4)
