"""Read a screenshot of any Minesweeper.

`read` lists the steps. `board` finds the board, `sides` sees how it ends, `cells` reads its cells, and `counter` reads
its counter. Beneath them, `lattice` holds the geometry, and `network` and `lettering` hold the two small networks.
"""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from sapper.engine.errors import InputError
from sapper.engine.formats.legality import fitting_totals
from sapper.engine.formats.observation import Observation, Screenshot
from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.board import BoardArea, find_board
from sapper.engine.formats.picture.cells import count_unsure_flags, read_cells
from sapper.engine.formats.picture.counter import Counters, counters, shows_usual_level, usual_total
from sapper.engine.formats.picture.sides import Sides, find_sides
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.source import Source
from sapper.engine.limits import MAX_ANIMATION_PIXELS, MAX_PIXELS
from sapper.engine.position import FLAG, SIDES, Position

KINDS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "AVIF")
_HEIC = rb".{4}ftyp(?!.{0,60}avi[fs]).{0,60}he[iv][cx]"
_OTHER_KINDS = rb"II\*\0|MM\0\*|.{4}ftyp(?!.{0,60}avi[fs])"
"""TIFF and video files start like this. HEIC and AVIF do too, and each has its name among the brands after `ftyp`."""
LONGEST_SIDE = 30_000
FLAT_SHARE = 0.08
"""The three commonest shades of nearly every screenshot cover more than this share of it."""
BEHIND = (160, 160, 160)
"""The colour that shows where a picture is transparent. Both black ink and white can be seen on it."""


def read(source: Source, options: Options) -> list[Reading]:
    picture, notes = open_picture(source.binary)
    try:
        board, sides = find_sides(picture, find_board(picture))
        observation = read_cells(board, sides, options)
    except InputError:
        if _is_photograph(picture):
            raise InputError("no Minesweeper board found: this looks like a photograph, so take a screenshot") from None
        raise
    observation, how = _counters(picture, board).counted(observation)
    is_whole = not sides.cut and not options.cropped and _is_shown_whole(observation, sides, board, options)
    unproved = tuple(side for side in SIDES if side in sides.unproved + sides.may_scroll)
    observation = replace(observation, unproved_sides=() if is_whole and _can_be_whole(observation) else unproved)
    observation = _allow_for_unsure_flags(observation, board)

    if sides.cut:
        notes.append(f"read {observation.grid} cells of a board, which goes on past its {_listed(sides.cut)}")
    elif options.total is None and not options.cropped:
        notes.append(f"read the board as {observation.grid}; {how}")
    else:
        notes.append(f"read the board as {observation.grid}")
    observation = replace(observation, screenshot=Screenshot(picture, board.cells.lattice.box()))
    return [Reading(observation, tuple(notes))]


def _is_photograph(picture: Image.Image) -> bool:
    """Say whether no shade of grey is common. A program paints flat areas, which a camera never sees as flat."""
    counts = sorted(picture.convert("L").histogram()[1:-1])  # a camera does clip to pure black and white
    return 2 * sum(counts) > picture.width * picture.height and sum(counts[-3:]) < FLAT_SHARE * sum(counts)


def _can_be_whole(observation: Observation) -> bool:
    return bool(fitting_totals(Position(observation.position.rows), range(observation.grid.size)))


def _is_shown_whole(observation: Observation, sides: Sides, board: BoardArea, options: Options) -> bool:
    """Say whether two signs agree that the board is whole. A frame is only one, since a board may scroll inside it."""
    totals, usual = observation.possible_totals, usual_total(observation.grid)
    is_own_rim = sides.has_rim and bool(totals)  # the counter is outside it, so it is not that of a pasted crop
    is_usual = usual is not None and (usual in totals or not totals)
    shows_every_mine = bool(totals) and board.count(network.MINE) > 0  # a lost game has a total only if it does
    if (not sides.unproved or is_own_rim or sides.has_panel) and (is_usual or shows_every_mine or options.size):
        return True
    # An 8x8 grid can be cut from 9x9 or from 10x8, which have as many mines.
    may_be_cut_from_another = observation.grid.width == observation.grid.height == 8 and not sides.has_surroundings
    return shows_usual_level(observation) and not may_be_cut_from_another


def _allow_for_unsure_flags(observation: Observation, board: BoardArea) -> Observation:
    """Add the totals that a misread flag would give. A usual level, or a lost game's mines, confirm the flags."""
    if observation.mines_left is None or shows_usual_level(observation) or board.count(network.MINE):
        return observation
    symbols = observation.position.symbols
    fewer, more = count_unsure_flags(board.cells, symbols)
    if not fewer and not more:
        return observation
    total = observation.mines_left + symbols.count(FLAG)
    others = range(max(total - fewer, 0), total + more + len(observation.unsure) + 1)
    return replace(observation, totals=(*observation.totals, *others))


def _counters(picture: Image.Image, board: BoardArea) -> Counters:
    mines = board.count(network.MINE)
    uncovered = mines - board.count(network.WRONG_FLAG) if mines else None
    return Counters(counters(picture, board.cells.lattice), uncovered)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def open_picture(data: bytes) -> tuple[Image.Image, list[str]]:
    """Decode a file into an upright, opaque picture. Also return a note if it is one frame of several."""
    if re.match(_HEIC, data, re.DOTALL):
        raise InputError("this picture is a HEIC, which sapper cannot open: save or share it as a PNG or a JPEG")
    if re.match(_OTHER_KINDS, data, re.DOTALL):
        raise InputError("this file is not a PNG, JPEG, WebP, AVIF, BMP or GIF: save the picture as one of those")
    too_large = InputError(f"the picture is too large: the limit is {MAX_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            picture = Image.open(io.BytesIO(data), formats=KINDS)
            if picture.width * picture.height > MAX_PIXELS or max(picture.size) > LONGEST_SIDE:
                raise too_large
            notes = _go_to_last_frame(picture)
            picture.load()
            with suppress(Exception):  # malformed EXIF data does no harm to the pixels
                ImageOps.exif_transpose(picture, in_place=True)
            return _opaque(picture), notes
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # Pillow's decoders raise errors of many kinds on bad bytes
        raise InputError("the picture is damaged or cut short: save it again") from None


def is_damaged(data: bytes) -> bool:
    """Return whether the picture cannot be opened, as happens while its file is still being written."""
    try:
        open_picture(data)
    except InputError:
        return True
    return False


def _go_to_last_frame(picture: Image.Image) -> list[str]:
    """Move to an animation's last frame. A JPEG's further frames are only previews and depth maps."""
    frames = 1 if picture.format == "MPO" else getattr(picture, "n_frames", 1)
    if frames == 1:
        return []
    if frames * picture.width * picture.height > MAX_ANIMATION_PIXELS:
        raise InputError(f"this animation is too long, at {frames:,} frames: save the one that you mean as a picture")
    picture.seek(frames - 1)
    return [f"read the last of the animation's {frames} frames"]


def _opaque(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # sixteen bits of grey, which Pillow would clip to white
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if "A" not in picture.mode and "transparency" not in picture.info:
        return picture if picture.mode == "RGB" else picture.convert("RGB")
    picture = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    ground = Image.new("RGB", picture.size, BEHIND)
    ground.paste(picture, mask=picture)
    return ground
