"""A player that knows only the two basic rules. Measure it with: sapper bench easy --player examples.player:move"""

import numpy as np

from sapper.engine import Position

CLOSED = -1


def move(position: Position) -> tuple[int, int]:
    board = position.to_array()
    closed = [(row, column) for row, column in np.argwhere(board == CLOSED).tolist()]
    clues = [
        (board[row, column], {(y, x) for y, x in closed if abs(y - row) <= 1 and abs(x - column) <= 1})
        for row, column in np.argwhere(board > 0)
    ]
    mines = {cell for number, around in clues if number == len(around) for cell in around}
    safe = {cell for number, around in clues if number == len(around & mines) for cell in around - mines}
    return min(safe or set(closed) - mines)
