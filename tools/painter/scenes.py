"""A whole screenshot, with the truth about it."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from painter import games, wear
from painter.decoys import decoy
from painter.dice import Dice
from painter.marks import mark_up
from painter.skins import DIGITS, Skin
from painter.surroundings import backdrop, framed, on_a_phone

UNSEEN = "H"
"""In place of the symbol of a cell that is covered, or that shows pips."""
_SIZES = [(9, 9), (9, 9), (8, 8), (10, 8), (10, 10), (16, 16), (16, 16), (18, 14), (30, 16), (16, 30), (24, 20)]


class Scene(NamedTuple):
    picture: Image.Image
    board: tuple
    """Left, top, right and bottom, in pixels. It may run off the picture."""
    view: tuple
    """The same for the part of it that can be seen."""
    shape: tuple
    """Rows and columns."""
    symbols: np.ndarray | None
    """None for a grid that is not Minesweeper."""
    game: games.Game | None
    """It also knows the cells that cannot be seen."""
    family: str


class _Painted(NamedTuple):
    image: Image.Image
    size: tuple
    """Columns and rows."""
    side: int
    """Pixels across a cell."""
    skin: Skin | None = None
    game: games.Game | None = None
    symbols: np.ndarray | None = None


def invent(seed, fonts="built-in", *, kind="whole", small=False, scrambled=False, varied=False, homemade=False):
    """Paint a `whole` board, a `part` of one, a `phone`'s zoomed view, a `scrap` of a few cells, or a `decoy`.

    A small scene has little around its board, and is quick. A varied one may have drawn marks and a rarer skin.
    A homemade game prints its zeros, seldom opens their neighbours, and may keep one tile for closed and open cells.
    """
    dice = Dice(f"scene {seed}")
    dice.is_varied, dice.is_homemade = varied, homemade
    side = round(dice.scale(13, 44 if small else 56))
    if kind in ("phone", "scrap"):
        size = [dice.randint(7, 11), dice.randint(9, 15)] if kind == "phone" else [8, 7]
        painted = _board(dice, fonts, size, round(dice.scale(22, 64 if small else 130)), scrambled)
    elif kind == "decoy":
        image, *size = decoy(dice, fonts, side)
        painted = _Painted(image, size, side)
    else:
        size = [round(dice.triangular(3, 18, 11)) for _ in "xy"] if small or dice.chance(0.2) else dice.choice(_SIZES)
        size = [max(count, 10) for count in size] if kind == "part" else size
        painted = _board(dice, fonts, size, min(side, 1300 // max(size)), scrambled)

    if kind in ("phone", "scrap"):
        cut, boxes = _zoomed(dice, fonts, painted, kind == "phone")
    else:
        cut, boxes = _on_a_screen(dice, fonts, painted, kind == "part", small)
    picture = wear.compressed(dice, wear.scaled(dice, cut, painted.side))
    board, view = boxes * _box(np.divide(picture.size, cut.size))
    view = view.clip(0, _box(picture.size))
    family = kind if kind == "decoy" else painted.skin.family
    return Scene(picture, tuple(board), tuple(view), tuple(size[::-1]), painted.symbols, painted.game, family)


def _board(dice, fonts, size, side, scrambled):
    cell = dice.sample((side, round(side * dice.uniform(1, 1.35)) if dice.chance(0.1) else side), 2)
    skin = Skin(dice, fonts, *cell)
    game = games.game(dice, *size, may_be_untouched=skin.family != "merged")
    game = games.scrambled(dice, game) if scrambled else game
    image = Image.fromarray(skin.board(game.symbols).clip(0, 255).astype(np.uint8))
    symbols = np.where(np.isin(game.symbols, list(DIGITS)) & skin.has_pips, UNSEEN, game.symbols)
    for covered in mark_up(dice, fonts, image, game.symbols, pointers=5 if scrambled else 1):
        symbols[covered] = UNSEEN
    return _Painted(image, size, side, skin, game, symbols)


def _on_a_screen(dice, fonts, painted, is_part, small):
    """The board in a window on a desktop, cropped. With it come the boxes of the board and of what shows of it."""
    image, size, side, skin, game, _ = painted
    board = view = np.array([0, 0, *image.size], float)
    if is_part:
        view = board + _cuts(dice, 0.15, 2.85) * _box(np.divide(image.size, size))
    is_scrolled = is_part and dice.chance(0.35)  # cut by its own window, and not by the picture's edge
    shown = view.round() if is_scrolled else board
    window, corner = framed(dice, fonts, image.crop(tuple(shown)), side, skin, game, ruled=not is_scrolled)

    left, top, right, bottom = _margins(dice, side, small)
    screen = backdrop(dice, fonts, (left + window.width + right, top + window.height + bottom), side, skin)
    screen.paste(window, (left, top))
    board, view = np.array([board, view]) + _box(np.add(corner, (left, top)) - shown[:2])

    crop = np.array([0, 0, *screen.size], float)
    if is_part and not is_scrolled:
        crop = np.where(view != board, view, crop)
    elif not is_part and dice.chance(0.3):  # to the board's edge, or near it
        sides = _cuts(dice, 1, 1)
        inward = side * dice.choice((0, dice.uniform(-0.1, 0.12), -dice.uniform(0.1, 0.9)))
        crop = np.where(sides, board + sides * inward, crop)
    crop = crop.round().clip(0, _box(screen.size))
    return screen.crop(tuple(crop)), np.array([board, view]) - _box(crop[:2])


def _zoomed(dice, fonts, painted, has_bars):
    """Show a few of the board's cells, with no frame. Return the picture and the same boxes as `_on_a_screen`."""
    image, size, side, skin, game, symbols = painted
    board = np.array([0, 0, *image.size], float)
    if has_bars:
        view = np.array([0, 0, *size]) + _cuts(dice, 0.1, 1.9)
    else:
        shown = np.array([dice.randint(3, 6), dice.randint(3, 5)])
        middle = dice.choice(np.argwhere(np.isin(symbols.T, list(DIGITS))).tolist() or [(0, 0)])
        first = (middle - shown // 2).clip(1, size - shown - 1)
        stray = dice.choice((0.05, 0.3, 0.7))
        view = np.array([*first, *first + shown]) + [way * dice.uniform(-0.05, stray) for way in (-1, -1, 1, 1)]
    view = (view * _box(np.divide(image.size, size))).round()
    screen, top = image.crop(tuple(view)), 0
    if has_bars:
        screen, top = on_a_phone(dice, fonts, screen, side, skin, game)
    return screen, np.array([board, view]) + _box((0, top) - view[:2])


def _box(pair):
    """An x and a y, to be used on both corners of a box."""
    return np.tile(pair, 2)


def _cuts(dice, least, most):
    """How far in from the left, top, right and bottom some of the sides are cut."""
    sides = dice.sample(range(4), dice.randint(1, 4))
    return np.array([dice.uniform(least, most) * (side in sides) * (1 if side < 2 else -1) for side in range(4)])


def _margins(dice, side, small):
    if dice.chance(0.3):
        return [0, 0, 0, 0]
    is_desktop = not small and dice.chance(0.35)
    return [round(dice.uniform(0, 600) if is_desktop else side * dice.uniform(0, 2.5)) for _ in range(4)]
