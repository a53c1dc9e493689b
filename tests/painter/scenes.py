"""A whole screenshot, with the truth about it."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from painter import games, wear
from painter.decoys import decoy
from painter.dice import Dice
from painter.marks import mark_up
from painter.skins import DIGITS, Skin
from painter.surroundings import backdrop, framed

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
    mines: int | None
    family: str


def invent(seed, fonts="built-in", *, kind="whole", small=False, scrambled=False):
    """A `whole` board, a `part` of one, or a `decoy`. A small scene has little around its board, and is quick."""
    dice = Dice(f"scene {seed}")
    side = round(dice.scale(13, 44 if small else 56))
    skin = game = symbols = None
    if kind == "decoy":
        board, *size = decoy(dice, fonts, side)
    else:
        size = [round(dice.triangular(3, 18, 11)) for _ in "xy"] if small or dice.chance(0.2) else dice.choice(_SIZES)
        size = [max(count, 10) for count in size] if kind == "part" else size
        side = min(side, 1300 // max(size))
        cell = dice.sample((side, round(side * dice.uniform(1, 1.35)) if dice.chance(0.1) else side), 2)
        skin = Skin(dice, fonts, *cell)
        game = games.game(dice, *size, may_be_untouched=skin.family != "merged")
        game = games.scrambled(dice, game) if scrambled else game
        board = Image.fromarray(skin.board(game.symbols).clip(0, 255).astype(np.uint8))
        symbols = np.where(np.isin(game.symbols, list(DIGITS)) & skin.has_pips, UNSEEN, game.symbols)
        for covered in mark_up(dice, fonts, board, game.symbols, pointers=5 if scrambled else 1):
            symbols[covered] = UNSEEN

    whole = view = np.array([0, 0, *board.size], float)
    if kind == "part":
        view = whole + _cuts(dice, 0.15, 2.85) * np.tile(np.divide(board.size, size), 2)
    in_a_frame = kind == "part" and dice.chance(0.35)  # as when a large board is scrolled
    shown = view.round() if in_a_frame else whole
    window, corner = framed(dice, fonts, board.crop(tuple(shown)), side, skin, game, ruled=not in_a_frame)
    margins = _margins(dice, side, small)
    picture = backdrop(
        dice, fonts, (window.width + margins[0] + margins[2], window.height + margins[1] + margins[3]), side, skin
    )
    picture.paste(window, margins[:2])
    moved = np.tile(np.add(corner, margins[:2]) - shown[:2], 2)
    frame = np.array([0, 0, *picture.size], float)
    if kind == "part" and not in_a_frame:
        frame = np.where(view != whole, view + moved, frame)
    elif kind != "part" and dice.chance(0.3):  # cut to the board's edge, or near it
        sides = _cuts(dice, 1, 1)
        frame = np.where(
            sides,
            whole + moved + sides * side * dice.choice((0, dice.uniform(-0.1, 0.12), -dice.uniform(0.1, 0.9))),
            frame,
        )
    frame = frame.round().clip(0, np.tile(picture.size, 2))
    cut = picture.crop(tuple(frame))
    picture = wear.compressed(dice, wear.scaled(dice, cut, side))
    board, view = (
        (box + moved - np.tile(frame[:2], 2)) * np.tile(np.divide(picture.size, cut.size), 2) for box in (whole, view)
    )
    view = view.clip(0, np.tile(picture.size, 2))
    return Scene(
        picture,
        tuple(board),
        tuple(view),
        tuple(size[::-1]),
        symbols,
        game and game.mines,
        skin.family if skin else kind,
    )


def _cuts(dice, least, most):
    """How far in from the left, top, right and bottom some of the sides are cut."""
    sides = dice.sample(range(4), dice.randint(1, 4))
    return np.array([dice.uniform(least, most) * (side in sides) * (1 if side < 2 else -1) for side in range(4)])


def _margins(dice, side, small):
    if dice.chance(0.3):
        return [0, 0, 0, 0]
    is_desktop = not small and dice.chance(0.35)
    return [round(dice.uniform(0, 600) if is_desktop else side * dice.uniform(0, 2.5)) for _ in range(4)]
