"""An invented skin: its tiles, digits, flags and mines, and what it does to a board as a whole."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageFilter

from painter import icons, tiles
from painter.dice import apart, lightness, mixed, shifted
from painter.fonts import Typeface, typeface
from painter.games import around
from painter.tiles import Tile

DIGITS = "12345678"
_USUAL_INKS = [(0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0), (0, 128, 128), (0, 0, 0), (128,) * 3]


class Skin:
    """Families are only ways to pair a closed tile with an open one. Every other trait is drawn for itself."""

    def __init__(self, dice, fonts, width, height):
        self.dice, self.fonts, self.width, self.height = dice, fonts, width, height
        self.family = dice.among(bevelled=25, spaced=25, ruled=15, glossy=14, chequered=10, merged=7, bare=7)
        if dice.varies(0.3):
            self.family = dice.among(merged=5, chequered=4, bare=1)
        if dice.is_homemade:
            self.family = dice.among(spaced=3, ruled=3, bevelled=1)
        self.is_retro = self.family == "bevelled" and not dice.is_homemade and dice.chance(0.45)
        self.closed, self.open, self.grout = getattr(self, f"_{self.family}")()
        if dice.is_homemade and dice.chance(0.6):
            self.open = self.closed
        is_chequered = self.family == "chequered" or dice.chance(0.6 if self.family == "merged" else 0.04)
        self.chequer = dice.signed(5, 16) if is_chequered else 0
        if self.family == "chequered" and dice.varies(0.3):
            self.chequer = dice.signed(16, 90)
        self.has_pips = dice.chance(0.015)
        self.dims_satisfied = dice.chance(0.1) or dice.varies(0.1)
        self.dimming = dice.uniform(0.25, 0.6) if dice.varies(1) else 0.5
        self._grounds = self._chosen_grounds()
        self._marks = self._chosen_marks()

    def board(self, symbols):
        """The board's pixels, as floats."""
        dice = self.dice
        is_open = np.isin(symbols, list("0" + DIGITS))
        looks = self._looks(symbols, is_open)
        kinds, which = np.unique(looks, return_inverse=True)
        cells = np.stack([self._cell(*kind) for kind in kinds])[which.reshape(symbols.shape)]
        if dice.chance(0.08):
            cells += dice.arrays().normal(0, dice.uniform(1, 5), (*symbols.shape, 1, 1, 1)).astype(np.float32)
        if dice.chance(0.5 if self.family == "glossy" else 0.07):
            cells += self._sweep(is_open)[:, :, None, None]
        pixels = cells.swapaxes(1, 2).reshape(len(symbols) * self.height, -1, 3)
        if self.family == "merged" and dice.varies(0.65):
            self._round_off(pixels, np.isin(symbols, list("?Q")))
        elif dice.chance({"chequered": 0.7, "glossy": 0.4, "merged": 0.3}.get(self.family, 0.05)):
            self._outline(pixels, is_open)
        if dice.varies(0.05):  # a shadow falls on one end of the board
            ramp = np.linspace(dice.uniform(1, 3), dice.uniform(0.4, 0.8), len(pixels)).clip(max=1)
            pixels *= ramp[:: dice.choice((1, -1)), None, None]
        return pixels

    # Each family gives a closed tile, an open one, and the colour that shows between them.

    def _bevelled(self):
        dice = self.dice
        grey = (dice.choice((192, 192, 198, 189, dice.randint(40, 235))),) * 3
        colour = grey if dice.chance(0.8 if self.is_retro else 0.35) else dice.colour()
        closed = tiles.raised(dice, Tile(colour))
        if self.is_retro:
            closed = Tile(colour, bevel=0.125, light=dice.uniform(0.25, 0.4) * lightness(colour) + 8)
            closed = replace(closed, shade=-dice.uniform(0.25, 0.45) * lightness(colour) - 5)
        if lightness(colour) < 40:
            closed = replace(closed, light=dice.uniform(20, 70))
        floor = {"same": colour, "near": dice.shade_of(colour, 6, 50), "other": dice.colour()}
        opened = tiles.lined(dice, Tile(floor[dice.among(same=5, near=4, other=0.3 if self.is_retro else 2)]))
        if self.is_retro and lightness(opened.colour) > 30:
            line = mixed(opened.colour, icons.BLACK, dice.uniform(0.25, 0.45))
            opened = replace(opened, line=dice.choice((0.0625, 0.0625, 0.04)), line_colour=line, line_sides="near")
        elif dice.chance(0.15):
            opened = tiles.sunken(dice, Tile(opened.colour))
        elif dice.chance(0.3):
            closed = replace(closed, line=opened.line, line_colour=opened.line_colour, line_sides=opened.line_sides)
        gap = 0 if self.is_retro or dice.chance(0.8) else dice.uniform(0.03, 0.1)
        return replace(closed, gap=gap), replace(opened, gap=gap), dice.colour()

    def _spaced(self):
        dice = self.dice
        closed, opened = self._two_colours()
        shape = {"gap": dice.scale(0.03, 0.24), "radius": dice.choice((0, 0, 0.08, 0.15, dice.uniform(0, 0.5)))}
        grout = dice.unlike(closed, opened, least=14, wish=dice.choice((dice.shade_of(opened, 14, 60), dice.colour())))
        return self._adorned(Tile(closed, **shape), 0.3), self._adorned(Tile(opened, **shape), 0.12), grout

    def _ruled(self):
        closed, opened = self._two_colours()
        ruled = tiles.lined(self.dice, Tile(opened))
        if min(apart(ruled.line_colour, closed), apart(ruled.line_colour, opened)) < 10:
            ruled = replace(ruled, line_colour=self.dice.unlike(closed, opened, least=20))
        return self._adorned(ruled.recoloured(closed), 0.2), ruled, ruled.line_colour

    def _glossy(self):
        dice = self.dice
        closed, opened = self._two_colours(40)
        shape = {"gap": dice.scale(0.03, 0.12), "radius": dice.choice((0, 0.06, 0.12))}
        grout = dice.unlike(closed, opened, least=25, wish=mixed(closed, icons.BLACK, dice.uniform(0.5, 0.95)))
        closed = tiles.polished(dice, Tile(closed, **shape))
        return self._adorned(closed, 0.6), self._adorned(Tile(opened, **shape), 0.6), grout

    def _chequered(self):
        closed, opened = self._two_colours(30)
        return Tile(closed), Tile(opened), opened

    def _merged(self):
        closed, opened = self._two_colours(45)
        if self.dice.chance(0.4):
            return (
                Tile(closed),
                replace(tiles.lined(self.dice, Tile(opened)), line_break=self.dice.uniform(0, 0.3)),
                opened,
            )
        grout = self.dice.shade_of(opened, 5, 25)
        return Tile(closed), Tile(opened, self.dice.uniform(0.05, 0.2), self.dice.uniform(0, 0.2)), grout

    def _bare(self):
        """Open cells have no outline at all."""
        closed, opened = self._two_colours(20)
        shape = {"gap": self.dice.scale(0.04, 0.2), "radius": self.dice.choice((0, 0.1, 0.2))}
        return self._adorned(Tile(closed, **shape), 0.4), Tile(opened), opened

    def _two_colours(self, least=18):
        dice = self.dice
        closed = dice.colour()
        wish = dice.shade_of(closed, least, 110) if dice.chance(0.45) else dice.colour()
        return closed, dice.unlike(closed, least=least, wish=wish)

    def _adorned(self, tile, odds):
        for adorn, share in ((tiles.raised, 0.7), (tiles.polished, 0.8), (tiles.lined, 0.5)):
            tile = adorn(self.dice, tile) if self.dice.chance(odds * share) else tile
        return tile

    def _chosen_grounds(self):
        dice = self.dice
        grounds = dict.fromkeys("0" + DIGITS, self.open) | dict.fromkeys("?QF", self.closed)
        tinting = dice.among(none=60 if self.is_retro else 8, each=1.2, alike=0.6)
        tint, strength = dice.colour(), dice.uniform(0.15, 0.7)
        for digit in DIGITS * (tinting != "none"):
            tint = dice.vivid() if tinting == "each" else tint
            grounds[digit] = self.open.recoloured(mixed(self.open.colour, tint, strength))
        if dice.chance(0.04 if self.is_retro else 0.25):
            grounds["F"] = self.closed.recoloured(mixed(self.closed.colour, dice.colour(), dice.uniform(0.3, 1)))
        if self.family == "merged":
            grounds["F"] = self.open.recoloured(dice.shade_of(self.closed.colour, 5, 80))
            if dice.varies(0.6):
                colour = dice.shade_of(dice.choice((self.open, self.closed)).colour, 20, 90)
                grounds["F"] = Tile(colour, dice.uniform(0.04, 0.2), dice.uniform(0.05, 0.3))
        grounds["*"] = grounds["X"] = self.open if self.is_retro or dice.chance(0.6) else self.closed
        grounds["@"] = grounds["*"].recoloured(icons.RED if dice.chance(0.75) else dice.vivid())
        if not self.is_retro and dice.chance(0.25):
            grounds["*"] = grounds["@"]
        return grounds

    def _chosen_marks(self):
        """What is drawn on each kind of cell."""
        dice, side = self.dice, min(self.width, self.height)
        room = side * (1 - self.closed.gap)
        grounds = {symbol: tile.colour for symbol, tile in self._grounds.items()}
        face = typeface(dice, self.fonts)
        height = max(room * dice.triangular(0.3, 0.8, 0.55), 7)
        if dice.varies(0.15):
            height = max(room * dice.uniform(0.22, 0.38), 7)
        if self.is_retro and dice.chance(0.7):
            face, height = Typeface("heavy", stretch=dice.choice((1, 1, 0.9))), side * dice.uniform(0.58, 0.68)
        height = min(height, 0.95 * room / face.stretch)
        palette = dice.among(usual=12 if self.is_retro else 3, lighter=2, any=3, one=1.5)
        one = dice.unlike(grounds["1"], wish=dice.choice((icons.BLACK, icons.WHITE)))
        wishes = {
            "usual": _USUAL_INKS,
            "lighter": [mixed(ink, icons.WHITE, 0.45) for ink in _USUAL_INKS],
            "any": [None] * 8,
            "one": [one] * 8,
        }["one" if dice.is_homemade and dice.chance(0.5) else palette]
        marks, least = {}, dice.choice((50, 65, 85))
        pip_counts = dice.choice((range(1, 9), [1] * 8))
        for digit, wish, count in zip(DIGITS, wishes, pip_counts):
            ink = dice.unlike(grounds[digit], least=least, wish=wish)
            pips = icons.fitted(icons.pips(dice, count, ink), height * 1.2) if self.has_pips else None
            marks[digit] = pips or icons.inked(face.mask(digit, height), ink)
        asking = typeface(dice, self.fonts, 0) if "DSEG" in str(face.name) else face
        marks["Q"] = icons.inked(asking.mask("?", height), dice.unlike(grounds["Q"], wish=one))

        if dice.is_homemade:
            marks["0"] = icons.inked(face.mask("0", height), dice.unlike(grounds["0"], least=least, wish=wishes[-1]))
        elif not self.is_retro and not self.has_pips and dice.chance(0.07):  # some games write their zeros
            zero = face.mask("0", height) if dice.chance(0.75) else asking.mask("·", height)
            marks["0"] = icons.inked(zero, dice.unlike(grounds["0"], least=30, wish=dice.choice((one, None))))
        if not self.is_retro and self.family != "merged" and dice.chance(0.03):
            emblem = icons.icon(dice, "other", grounds["?"], self.fonts).getchannel("A")
            marks["?"] = icons.fitted(icons.inked(emblem, dice.shade_of(grounds["?"], 15, 60)), room * 0.6)

        pixels = dice.randint(10, 14) if dice.chance(0.7 if self.is_retro else 0.08) else None
        flag, mine = (icons.icon(dice, kind, grounds[s], self.fonts) for kind, s in (("flag", "F"), ("mine", "*")))
        if not self.is_retro and dice.chance(0.06):  # letters, in the simplest games
            flag, mine = (
                icons.trimmed(icons.inked(asking.mask(dice.choice(letters), 40), dice.unlike(grounds[symbol])))
                for letters, symbol in (("FFFP!", "F"), ("**XM", "*"))
            )
        if not self.is_retro and dice.varies(0.06):  # any emoji or pictogram may stand for a flag
            flag = icons.icon(dice, "other", grounds["F"], self.fonts)
        size = max(room * dice.uniform(0.42, 0.88), 8)
        mine_size = max(room * dice.uniform(0.5, 0.9), 8)
        if dice.varies(0.2):
            size, mine_size = (max(room * dice.uniform(0.28, 0.5), 8) for _ in range(2))
        marks["F"] = icons.fitted(flag, side * dice.uniform(0.56, 0.72) if self.is_retro else size, pixels)
        marks["*"] = marks["@"] = icons.fitted(mine, mine_size, pixels)
        wrong = icons.crossed(dice, mine if self.is_retro or dice.chance(0.5) else flag, grounds["X"])
        marks["X"] = icons.fitted(wrong, max(mine_size, 0.75 * room), pixels)
        spare = (room - height) / 2 if dice.chance(0.12) else 0  # not every game centres its marks
        self._offset = [dice.gauss(0, 0.03) * side + dice.uniform(-0.5, 0.5) * spare for _ in "xy"]
        if not self.is_retro and dice.chance(0.12):
            spread, colour = dice.uniform(0.02, 0.06) * side, dice.choice((icons.BLACK, icons.WHITE, dice.vivid()))
            marks = {symbol: _haloed(mark, spread, colour) for symbol, mark in marks.items()}
        return marks

    def _looks(self, symbols, is_open):
        """For each cell its symbol, whether it is a chequer's other shade, and whether it is dimmed."""
        rows, columns = np.indices(symbols.shape)
        other = ((rows + columns) % 2 == 1) & bool(self.chequer) & (is_open | (self.family != "merged"))
        dimmed = is_open & self.dims_satisfied & (symbols == around(symbols == "F").astype(str))
        return np.char.add(symbols, np.char.add(other.astype(int).astype(str), dimmed.astype(int).astype(str)))

    def _cell(self, symbol, other, dimmed):
        tile = self._grounds[symbol]
        if other == "1":
            has_room = 0 <= lightness(tile.colour) + self.chequer <= 255
            tile = tile.recoloured(shifted(tile.colour, self.chequer if has_room else -self.chequer))
        pixels = tile.drawn(self.width, self.height, np.array(self.grout, np.float32))
        if symbol in self._marks:
            layer = Image.new("RGBA", (self.width, self.height))
            middle = (self.width / 2 + self._offset[0], self.height / 2 + self._offset[1])
            icons.stamp(layer, self._marks[symbol], middle)
            mark = np.asarray(layer, np.float32)
            pixels += mark[..., 3:] / 255 * (self.dimming if dimmed == "1" else 1) * (mark[..., :3] - pixels)
        return pixels

    def _sweep(self, is_open):
        """A gradient across the board, strongest on the closed cells."""
        dice = self.dice
        rows, columns = np.indices(is_open.shape)
        x, y = columns / is_open.shape[1] - dice.random(), rows / is_open.shape[0] - dice.random()
        ramp = np.hypot(x, y) if dice.chance(0.5) else dice.uniform(-1, 1) * x + dice.uniform(-1, 1) * y
        ramp = (ramp - ramp.mean()) * np.where(is_open, dice.choice((0, 0.3, 1)), 1)
        most = min(apart(self.closed.colour, self.open.colour) + 10, 120)
        return (ramp[..., None] * [most * dice.uniform(0.3, 1.2) for _ in range(3)]).astype(np.float32)

    def _round_off(self, pixels, is_closed):
        """Shrink the shape that the closed cells make together, round its corners, and perhaps dot their joints."""
        dice = self.dice
        closed = is_closed.repeat(self.height, 0).repeat(self.width, 1)
        blurred = Image.fromarray(np.pad(closed, self.width).astype(np.uint8) * 255)
        blurred = blurred.filter(ImageFilter.GaussianBlur(self.width * dice.uniform(0.04, 0.13)))
        depth = np.asarray(blurred)[self.width : -self.width, self.width : -self.width]
        if dice.chance(0.4):
            y, x = ((np.arange(length) + 1) % side for length, side in zip(closed.shape, (self.height, self.width)))
            joints = (y[:, None] <= self.width // 14) & (x <= self.width // 14)
            pixels[closed & joints] = dice.shade_of(self.closed.colour, 8, 40)
        pixels[closed & (depth < dice.uniform(130, 215))] = self.grout

    def _outline(self, pixels, is_open):
        """A line or a shadow where closed cells meet open ones."""
        dice = self.dice
        opened = is_open.repeat(self.height, 0).repeat(self.width, 1)
        reach = max(round(self.width * dice.uniform(0.04, 0.14)), 1)
        padded = np.pad(~opened, reach, "edge")
        is_shadow = self.family == "glossy"
        beside = np.zeros_like(opened)
        for down in (0, reach) if is_shadow else (0, reach, 2 * reach):
            for across in (0, reach) if is_shadow else (0, reach, 2 * reach):
                beside |= padded[down : down + opened.shape[0], across : across + opened.shape[1]]
        edge = opened & beside
        if is_shadow:
            pixels[edge] *= dice.uniform(0.5, 0.85)
        else:
            pixels[edge] = shifted(self.closed.colour, -dice.uniform(0, 45) * (self.family != "merged"))


def _haloed(mark, spread, colour):
    """With a glow or a soft outline behind it."""
    border = round(2 * spread) + 1
    padded = mark.crop((-border, -border, mark.width + border, mark.height + border))
    halo = icons.inked(padded.getchannel("A").filter(ImageFilter.GaussianBlur(spread)), colour)
    return Image.alpha_composite(halo, padded)
