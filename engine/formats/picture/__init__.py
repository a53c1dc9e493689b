"""A screenshot of any Minesweeper: find its board, see how that ends, read the cells, and then the counter."""

from __future__ import annotations

from PIL import Image

from sapper.engine.formats.decoding import Source
from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.board import Board
from sapper.engine.formats.picture.counter import Counters, counters
from sapper.engine.formats.picture.doubts import listed, position_and_doubts
from sapper.engine.formats.picture.opening import opened
from sapper.engine.formats.picture.search import the_board
from sapper.engine.formats.picture.sides import ends_of
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.position import Position


def read(source: Source, options: Options) -> list[Reading]:
    picture, notes = opened(source.binary)
    board = the_board(picture)
    ends = ends_of(picture, board)
    position = options.confirm(*position_and_doubts(board, ends, options))

    if position.cropped:
        notes.append(f"read a {position.grid} part of a board, which goes on past its {listed(position.cropped)}")
    elif options.total is not None or options.cropped:
        notes.append(f"read a {position.grid} board")
    else:
        total, how = _counters(picture, board).total(position, options.legal)
        notes.append(
            f"read a {position.grid} board; {how}{', so there is no total without --mines N' if total is None else ''}"
        )
        position = Position(position.rows, total)
    if walls := [side for side in ends.touching if side not in position.cropped + options.cropped]:
        edges = "edge" if len(walls) == 1 else "edges"
        notes.append(f"the board runs to the picture's {listed(walls)} {edges}, and is taken to end there")
    if walls := [side for side in ends.suspect if side not in position.cropped + options.cropped]:
        notes.append(f"the board is taken to end at its {listed(walls)}; if it goes on there, add --cropped")
    return [Reading(position, tuple(notes), pictured=True)]


def _counters(picture: Image.Image, board: Board) -> Counters:
    mines = board.count(network.MINE)
    uncovered = mines - board.count(network.WRONG_FLAG) if mines else None
    return Counters(counters(picture, board.cells.lattice), uncovered)
