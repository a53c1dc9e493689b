"""Typefaces: Debian's, Pillow's own, and some of pixels. Each gives a character as a mask."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

FOLDER = Path("/usr/share/fonts")
FAMILIES = {
    # Debian's package, less its `fonts-`, and the files that are used.
    "training": {
        "b612": "*/b612/*",
        "cantarell": "*/cantarell/*",
        "comfortaa": "*/comfortaa/*",
        "comic-neue": "*/comic-neue/*",
        "crosextra-carlito": "*/crosextra/Carlito*",
        "dejavu": "*/dejavu/DejaVuS*",
        "dseg": "*/dseg/DSEG7[CM][lo][ad][se][sr][in]*-[BR]*",
        "firacode": "*/firacode/*",
        "freefont-ttf": "*/freefont/*",
        "inter": "*/inter/Inter-*",
        "jetbrains-mono": "*/jetbrains-mono/*",
        "jura": "*/jura/*",
        "lato": "*/lato/*",
        "league-spartan": "*/league-spartan/*",
        "liberation": "*/liberation/*",
        "open-sans": "*/open-sans/*",
        "play": "*/play/*",
        "quicksand": "*/quicksand/*",
        "roboto-unhinted": "*/roboto/*/*/*.ttf",
        "sil-andika": "*/andika/*",
        "unifont": "*/unifont/unifont.otf",
        "urw-base35": "opentype/urw-base35/[CNPU][0i5R]*",
    },
    "unseen": {
        "cabin": "*/cabin/*",
        "hack": "*/hack/*",
        "manrope": "*/manrope/*",
        "noto-mono": "*/noto/Noto*Mono*",
        "oxygen": "*/oxygen/*",
    },
    "built-in": {},
}
"""Training has one set of fonts and measuring another. Tests take neither, so that they are the same everywhere."""
PICTOGRAMS = {
    "font-awesome": "truetype/font-awesome/fontawesome-webfont.ttf",
    "material-design-icons-iconfont": "truetype/material-design-icons-iconfont/MaterialIcons-Regular.ttf",
    "noto-color-emoji": "truetype/noto/NotoColorEmoji.ttf",
    "symbola": "truetype/ancient-scripts/Symbola_hint.ttf",
}
_RARE_STYLES = ("Italic", "Oblique", "Ita", "Thin", "Hair", "ExtraLight")

_PIXEL_DIGITS = {
    "heavy": """
.########. .....##... .########. #########. ..###.###. ########## .########. ########## .########. .########.
########## ....###... ########## ########## ..###.###. ########## #########. ########## ########## ##########
###....### ...####... ###....### .......### .###..###. ###....... ###....... .......### ###....### ###....###
###....### ..#####... .......### .......### .###..###. ###....... ###....... .......### ###....### ###....###
###....### ....###... .....####. ...######. ########## #########. #########. ......###. .########. ##########
###....### ....###... ...#####.. ...######. ########## ########## ########## ......###. .########. .#########
###....### ....###... .#####.... .......### ......###. .......### ###....### .....###.. ###....### .......###
###....### ....###... ####...... .......### ......###. .......### ###....### .....###.. ###....### .......###
########## ..#######. ########## ########## ......###. ########## ########## ....###... ########## .#########
.########. ..#######. ########## #########. ......###. #########. .########. ....###... .########. .########.
""",
    "arcade": """
..###.. ...##.. .#####. .###### ...###. ######. ..####. ####### .####.. .#####.
.#..##. ..###.. ##...## ....##. ..####. ##..... .##.... ##...## ##...#. ##...##
##...## ...##.. ....### ...##.. .##.##. ######. ##..... ....##. ###..#. ##...##
##...## ...##.. ..####. ..####. ##..##. .....## ######. ...##.. .####.. .######
##...## ...##.. .####.. .....## ####### .....## ##...## ..##... #..#### .....##
.##..#. ...##.. ###.... ##...## ....##. ##...## ##...## ..##... #....## ....##.
..###.. .###### ####### .#####. ....##. .#####. .#####. ..##... .#####. .####..
""",
    "tiny": """
### .#. ### ### #.# ### ### ### ### ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ### .## ### ### ### ..# ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
### ### ### ### ..# ### ### ..# ### ###
""",
}


class Typeface(NamedTuple):
    name: str | None
    """A font's file, a set of pixel digits, or None for Pillow's own font."""
    bolder: float = 0
    """The outline that is added, as a share of the height."""
    stretch: float = 1
    pixels: int | None = None
    """The height at which it is drawn without smoothing, and then enlarged."""

    def mask(self, character, height):
        """The character, in a box twice as high as a digit, with a digit's middle at the box's."""
        drawn = _drawn(self.name, character, self.bolder, self.pixels)
        size = (max(round(drawn.width * self.stretch * 2 * height / drawn.height), 1), 2 * round(height))
        return drawn.resize(size, Image.Resampling.BOX if self.pixels else Image.Resampling.LANCZOS)


def typeface(dice, fonts, pixelated=0.2):
    if dice.chance(pixelated / 2):
        return Typeface(dice.choice(list(_PIXEL_DIGITS)), stretch=dice.uniform(0.8, 1.15))
    family = dice.choice([*_families(fonts), [None]])
    common = [name for name in family if not any(style in str(name) for style in _RARE_STYLES)]
    name = dice.choice(common if common and dice.chance(0.9) else family)
    bolder = dice.choice((0.02, 0.04, 0.06)) if dice.chance(0.25) and "Black" not in str(name) else 0
    stretch = dice.uniform(0.8, 1.45) if dice.chance(0.3) else 1
    return Typeface(name, bolder, stretch, dice.randint(8, 13) if dice.chance(pixelated / 2) else None)


@cache
def pictogram(package, character):
    """An icon from a font, cut to its outline. Only an emoji has colours of its own; the rest are white."""
    image = Image.new("RGBA", (200, 200), (255, 255, 255, 0))
    font = ImageFont.truetype(_installed(package, PICTOGRAMS[package])[0], 109)  # the one size of the emoji
    ImageDraw.Draw(image).text((20, 20), character, "white", font, embedded_color=True)
    return image.crop(image.getchannel("A").getbbox())


@cache
def _families(fonts):
    return [_installed(package, pattern) for package, pattern in FAMILIES[fonts].items()]


def _installed(package, pattern):
    files = sorted(map(str, FOLDER.glob(pattern)))
    if not files:
        raise SystemExit(f"The painter needs Debian's fonts-{package}. tools/training/run installs all its fonts.")
    return files


@lru_cache(2000)
def _font(name, height):
    """The font at the size where a digit is so high."""

    def sized(size):
        return ImageFont.truetype(name, size) if name else ImageFont.load_default(size)

    _, top, _, bottom = sized(100).getbbox("8")
    return sized(100 * height / (bottom - top))


@lru_cache(20_000)
def _drawn(name, character, bolder, pixels):
    if name in _PIXEL_DIGITS:
        return _pixel_digit(name, character) if character.isdigit() else _drawn(None, character, 0.04, 10)
    height = pixels or 36
    font, outline = _font(name, height), int(bolder * height + 0.6)
    _, top, _, bottom = font.getbbox("8")
    image = Image.new("L", (max(round(font.getlength(character)), 1) + 2 * outline, 2 * (height + 2 * outline)))
    draw = ImageDraw.Draw(image)
    draw.fontmode = "1" if pixels else "L"
    place = (outline, (image.height - top - bottom) // 2)
    draw.text(place, character, 255, font, stroke_width=0 if pixels else outline)
    if pixels and bolder:
        draw.text((place[0] + 1, place[1]), character, 255, font)
    return image


def _pixel_digit(name, digit):
    rows = [line.split()[int(digit)] for line in _PIXEL_DIGITS[name].strip().splitlines()]
    dots = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(255 * (dot == "#") for dot in "".join(rows)))
    image = Image.new("L", (6 * dots.width + 6, 12 * dots.height))
    image.paste(dots.resize((6 * dots.width, 6 * dots.height), Image.Resampling.NEAREST), (3, 3 * dots.height))
    return image


if __name__ == "__main__":
    print(*(f"fonts-{package}" for packages in (*FAMILIES.values(), PICTOGRAMS) for package in packages))
