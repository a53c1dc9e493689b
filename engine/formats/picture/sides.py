"""How a board ends on each side: in a frame, at the picture's edge, or not at all."""

from __future__ import annotations

from typing import NamedTuple

from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.search import Board
from sapper.engine.position import SIDES

LEAST_ROOM = 0.12
"""Of a cell. In less room than this between a board and the picture's edge, nothing can be made out."""
CUT_BY_THE_PICTURE, CUT_BY_A_WINDOW = 0.4, 0.75
"""The share of the sites past a side that must be cut cells. Within a picture, a bar or a frame can resemble those."""
BLURRED = 0.25
"""A side is in doubt if more than this share of the sites past it could be cells, or of its own could be none."""


class Sides(NamedTuple):
    cut: tuple[str, ...]
    """The board goes on past these."""
    touching: tuple[str, ...]
    """The picture ends with the board."""
    unclear: tuple[str, ...]


def sides(board: Board, size: tuple[int, int]) -> Sides:
    x, y = board.cells.lattice
    on_board = board.cells.on_board
    rooms = (y.start / y.pitch, (size[0] - x.end) / x.pitch, (size[1] - y.end) / y.pitch, x.start / x.pitch)
    last_lines = (on_board[0], on_board[:, -1], on_board[-1], on_board[:, 0])
    cut, touching, unclear = [], [], []
    for side, room, last_line, next_line in zip(SIDES, rooms, last_lines, board.beyond()):
        beyond = next_line.mean(axis=0)
        if last_line.mean() < 1 - BLURRED:
            unclear.append(side)
        elif room < LEAST_ROOM:
            touching.append(side)
        elif beyond[network.CUT] > (CUT_BY_THE_PICTURE if room < 1 else CUT_BY_A_WINDOW):
            cut.append(side)
        elif beyond[: network.CUT].sum() > BLURRED:
            unclear.append(side)
    return Sides(tuple(cut), tuple(touching), tuple(unclear))
