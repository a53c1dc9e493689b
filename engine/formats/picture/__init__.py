"""A screenshot of any Minesweeper: find its board, see how that ends, read the cells, and then the counter."""

from __future__ import annotations

from dataclasses import replace

from PIL import Image

from sapper.engine.formats.decoding import Source
from sapper.engine.formats.picture import cells, network
from sapper.engine.formats.picture.board import Board
from sapper.engine.formats.picture.counter import Counters, counters, shows_usual_level, usual_total
from sapper.engine.formats.picture.doubts import listed, observed
from sapper.engine.formats.picture.opening import opened
from sapper.engine.formats.picture.search import the_board
from sapper.engine.formats.picture.sides import Sides, sides_of
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.legality import counts_fit
from sapper.engine.observation import Observation
from sapper.engine.position import FLAG, Position


def read(source: Source, options: Options) -> list[Reading]:
    picture, notes = opened(source.binary)
    board, sides = sides_of(picture, the_board(picture))
    observation, how = _counters(picture, board).counted(observed(board, sides, options))
    may_be_whole = sides.unproved and not sides.cut and not options.cropped
    if may_be_whole and _is_shown_whole(observation, sides) and counts_fit(Position(observation.position.rows)):
        observation = replace(observation, unproved_sides=())
    observation = _with_flags_in_doubt(observation, board)

    if sides.cut:
        notes.append(f"read a {observation.grid} part of a board, which goes on past its {listed(sides.cut)}")
    elif options.total is None and not options.cropped:
        notes.append(f"read a {observation.grid} board; {how}")
    else:
        notes.append(f"read a {observation.grid} board")
    return [Reading(observation, tuple(notes))]


def _is_shown_whole(observation: Observation, sides: Sides) -> bool:
    """Say whether two signs agree that the board is whole, where its frame alone is too simple to prove it."""
    if sides.has_rim and observation.possible_totals:  # the counter is outside the rim, so the rim is the game's own
        return True
    if sides.has_panel and usual_total(observation.grid):
        return True
    # An 8x8 grid can be cut from 9x9 or from 10x8, which have as many mines.
    may_be_cut_from_another = observation.grid.width == observation.grid.height == 8 and not sides.has_surroundings
    return shows_usual_level(observation) and not may_be_cut_from_another


def _with_flags_in_doubt(observation: Observation, board: Board) -> Observation:
    """Add the totals that a misread flag would give. A usual level, or a lost game's mines, confirm the flags."""
    if observation.mines_left is None or shows_usual_level(observation) or board.count(network.MINE):
        return observation
    symbols = observation.position.symbols
    fewer, more = cells.flags_in_doubt(board.cells, symbols)
    if not fewer and not more:
        return observation
    total = observation.mines_left + symbols.count(FLAG)
    others = range(max(total - fewer, 0), total + more + len(observation.unsure) + 1)
    return replace(observation, totals=(*observation.totals, *others))


def _counters(picture: Image.Image, board: Board) -> Counters:
    mines = board.count(network.MINE)
    uncovered = mines - board.count(network.WRONG_FLAG) if mines else None
    return Counters(counters(picture, board.cells.lattice), uncovered)
