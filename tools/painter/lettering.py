"""Text around a board: counters, timers, titles and buttons. Every character's place is kept, to train on."""

import string
from typing import NamedTuple

from PIL import Image, ImageDraw

from painter import icons
from painter.classic import BARS, SEGMENTS
from painter.fonts import typeface

ICONS = {"⚑": "flag", "✹": "mine", "◷": "clock", "☺": "other"}
_WORDS = """
Game Options Help Easy Medium Hard Beginner Expert Custom New Restart Pause Score Best Level Width Height Settings
Minesweeper File Edit View Undo Hint Start Over Solve IOS Isls Ops Clicks Board Size Seed Lives BIG SOLO
""".split()  # noqa: SIM905
_NAMES = {
    "mines": ["Mines:", "Mines", "MINES", "Mines left:", "Bombs:", "mines:", "Mines remaining:"],
    "flags": ["Flags:", "Flags", "FLAGS", "Flags left:", "Marked:"],
    "time": ["Time:", "Time", "TIME", "Timer:"],
}


class Count(NamedTuple):
    mines: int
    flags: int


class Mark(NamedTuple):
    character: str
    x: float
    y: float
    height: float
    """Of a digit in the same text."""


class Label(NamedTuple):
    image: Image.Image
    marks: list

    def put(self, picture, left, middle):
        """Draws it, and returns its marks in the picture's own pixels."""
        left, top = round(left), round(middle - self.image.height / 2)
        picture.paste(self.image, (left, top), self.image)
        return [mark._replace(x=mark.x + left, y=mark.y + top) for mark in self.marks]


class Pen:
    """One typeface, size and ink. An icon's character draws that icon."""

    def __init__(self, dice, fonts, height, ground):
        self.dice, self.fonts, self.height, self.ground = dice, fonts, max(height, 6), ground
        self.face = typeface(dice, fonts, 0.1)
        self.plain = typeface(dice, "built-in", 0) if "DSEG" in str(self.face.name) else self.face
        self.ink = dice.unlike(ground, wish=dice.choice((icons.BLACK, icons.WHITE, None)))
        self.icon_size = self.height * dice.uniform(1.1, 2.4)
        self.space = self.height * dice.uniform(0.35, 0.9)

    def label(self, text):
        pieces = [self._piece(character) for character in text]
        width = sum(piece.width for piece in pieces)
        image = Image.new("RGBA", (width, round(2.5 * self.height) + 2))
        marks, x = [], 0
        for character, piece in zip(text, pieces):
            middle = (x + piece.width / 2, image.height / 2)
            icons.stamp(image, piece, middle)
            marks += [Mark(character, *middle, self.height)] * (character != " ")
            x += piece.width
        return Label(image, marks)

    def _piece(self, character):
        if character == " ":
            return Image.new("RGBA", (round(self.space), 1))
        if character in ICONS and self.dice.varies(0.3):
            return icons.fitted(icons.badge(self.dice, ICONS[character], self.ground, self.fonts), self.icon_size)
        if character in ICONS:
            return icons.fitted(icons.icon(self.dice, ICONS[character], self.ground, self.fonts), self.icon_size)
        return icons.inked((self.face if character.isdigit() else self.plain).mask(character, self.height), self.ink)


def display(dice, text, height, dimming=1):
    """Red segments on black, as the classic game has them."""
    image = Image.new("RGBA", (13 * len(text), 23), "black")
    lit, unlit = (round(255 * dimming), 0, 0), (round(dice.uniform(0, 90) * dimming), 0, 0)
    for place, digit in enumerate(text):
        for name, (a, b, c, d) in sorted(BARS.items(), key=lambda bar: bar[0] in SEGMENTS[digit]):
            box = (13 * place + a, b, 13 * place + c, d)
            ImageDraw.Draw(image).rectangle(box, lit if name in SEGMENTS[digit] else unlit)
    scale = height / 23
    marks = [Mark(digit, (13 * place + 6.5) * scale, height / 2, 21 * scale) for place, digit in enumerate(text)]
    return Label(image.resize((round(image.width * scale), round(height)), Image.Resampling.BOX), marks)


def counter(dice, game):
    """What a game might show of its mines. Some of these settle the total, and some only seem to."""
    left = game.mines - game.flags
    number = f"{left:03}" if dice.chance(0.25) else str(left)
    slash = dice.choice(("/", " / "))
    if dice.varies(0.35):
        shown = dice.choice((number, f"{dice.choice((game.flags, left))}{slash}{game.mines}"))
        remark = f"{dice.choice('([')}{dice.randrange(200)} {dice.choice(_WORDS).lower()})"
        gap, icon = " " * dice.randint(0, 2), dice.choice("✹✹⚑")
        return dice.choice((f"{shown}{gap}{icon}", f"{icon}{gap}{shown}", f"{icon}: {shown}", f"{shown} {remark}"))
    return dice.choice(
        [
            f"⚑ {number}",
            f"✹ {number}",
            f"{number} {dice.choice('✹⚑')}",
            f"✹ {game.mines}",
            f"⚑ {game.flags}",
            f"⚑ {game.flags}{slash}{game.mines}",
            f"{dice.choice(_NAMES['flags'])} {game.flags}{slash}{game.mines}",
            _named(dice.choice(_NAMES["mines"]), number, dice.choice((number, game.mines))),
            number,
        ]
    )


def _named(name, left, either):
    """No game calls its total the mines that are left."""
    return f"{name} {left if 'left' in name or 'remaining' in name else either}"


def timer(dice):
    seconds = int(dice.scale(1, 999))
    shown = dice.choice((f"{seconds:03}", str(seconds), f"{seconds // 60:02}:{seconds % 60:02}", f"{seconds / 10}s"))
    return dice.choice((f"◷ {shown}", f"◷ {shown}", f"{dice.choice(_NAMES['time'])} {shown}", shown))


def chatter(dice):
    """A few words, numbers or icons that say nothing of the mines."""

    def word():
        return {
            "word": dice.choice(_WORDS),
            "letters": "".join(dice.choices(string.ascii_letters + "()[]%.,-+?", k=dice.randint(1, 6))),
            "number": str(int(dice.scale(1, 3000))),
            "icon": "☺",
        }[dice.among(word=5, letters=2, number=1, icon=2)]

    return " ".join(word() for _ in range(dice.randint(1, 3)))
