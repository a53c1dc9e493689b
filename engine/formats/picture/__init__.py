"""A screenshot of any Minesweeper: find its board, see how that ends, read the cells, and then the counter."""

from __future__ import annotations

from dataclasses import replace

from PIL import Image

from sapper.engine.formats.decoding import Source
from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.board import Board
from sapper.engine.formats.picture.counter import USUAL_TOTALS, Counters, counters
from sapper.engine.formats.picture.doubts import listed, observed
from sapper.engine.formats.picture.opening import opened
from sapper.engine.formats.picture.search import the_board
from sapper.engine.formats.picture.sides import Sides, sides_of
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.observation import Observation
from sapper.engine.position import FLAG, Position


def read(source: Source, options: Options) -> list[Reading]:
    picture, notes = opened(source.binary)
    board, sides = sides_of(picture, the_board(picture))
    observation, how = _counters(picture, board).counted(observed(board, sides, options))
    if sides.unproved and not options.cropped and _is_shown_whole(observation, sides):
        if options.legal(Position(observation.position.rows)):
            observation = replace(observation, unproved_sides=())

    if sides.cut:
        notes.append(f"read a {observation.grid} part of a board, which goes on past its {listed(sides.cut)}")
    elif options.total is None and not options.cropped:
        notes.append(f"read a {observation.grid} board; {how}")
    else:
        notes.append(f"read a {observation.grid} board")
    return [Reading(observation, tuple(notes))]


def _is_shown_whole(observation: Observation, sides: Sides) -> bool:
    """Say whether the counter makes up for a frame that is simple or missing.

    A rim with a counter outside it is the game's own. With no rim, the size and the counter must match a usual level.
    """
    if not observation.possible_totals:
        return False
    if sides.has_rim:
        return True
    grid = observation.grid
    size = min(grid.width, grid.height), max(grid.width, grid.height)
    usual, totals = USUAL_TOTALS.get(size), set(observation.totals)
    if observation.mines_left is not None:
        totals.add(observation.mines_left + observation.likeliest.symbols.count(FLAG))
    # 8x8 can be cut from 9x9 or 10x8, which have as many mines.
    return usual in totals and (sides.has_surroundings or size != (8, 8))


def _counters(picture: Image.Image, board: Board) -> Counters:
    mines = board.count(network.MINE)
    uncovered = mines - board.count(network.WRONG_FLAG) if mines else None
    return Counters(counters(picture, board.cells.lattice), uncovered)
