"""A screenshot of any Minesweeper: find its board, see how that ends, read the cells, and then the counter."""

from __future__ import annotations

from dataclasses import replace

from PIL import Image

from sapper.engine.formats.decoding import Source
from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.board import Board
from sapper.engine.formats.picture.counter import Counters, counters
from sapper.engine.formats.picture.doubts import listed, observed
from sapper.engine.formats.picture.opening import opened
from sapper.engine.formats.picture.search import the_board
from sapper.engine.formats.picture.sides import ends_of
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.observation import Screenshot


def read(source: Source, options: Options) -> list[Reading]:
    picture, notes = opened(source.binary)
    board = the_board(picture)
    ends = ends_of(picture, board)
    observation = observed(board, ends, options)

    if ends.cut:
        notes.append(f"read a {observation.grid} part of a board, which goes on past its {listed(ends.cut)}")
    else:
        notes.append(f"read a {observation.grid} board")
    if options.total is None and not options.cropped:
        observation, how = _counters(picture, board).counted(observation)
        if not ends.cut:
            notes[-1] += f"; {how}"
    observation = replace(observation, screenshot=Screenshot(picture, board.cells.lattice.box()))
    return [Reading(observation, tuple(notes))]


def _counters(picture: Image.Image, board: Board) -> Counters:
    mines = board.count(network.MINE)
    uncovered = mines - board.count(network.WRONG_FLAG) if mines else None
    return Counters(counters(picture, board.cells.lattice), uncovered)
