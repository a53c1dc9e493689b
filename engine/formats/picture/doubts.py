"""Turn a board into an observation with its unsure cells. If too many are unsure, refuse it and name the cause."""

from __future__ import annotations

from collections.abc import Sequence

from sapper.engine.errors import InputError
from sapper.engine.formats.picture import cells, network, rules
from sapper.engine.formats.picture.board import Board
from sapper.engine.formats.picture.sides import Sides
from sapper.engine.formats.reading import Options
from sapper.engine.grid import Cell, Grid
from sapper.engine.legality import counts_fit
from sapper.engine.observation import Observation
from sapper.engine.position import CLOSED, NUMBERS, Position

_TYPE_IT = "type the position as text"
MOST_UNSURE = 0.4
"""If more than this share of the cells are unsure, the lattice or the skin is mistaken, so the rest may be too."""
MOST_CLASHING = 0.5
"""The share of a board's numbers beyond which, if they break the rules, it is some other game."""
MOST_HELD_DOWN = 9
"""A chord makes so many closed cells look like blanks. If more blanks touch closed cells, one kind is misread."""
FEW = 9
"""So many cells may be unsure on any board, since one misread number can involve all its neighbours."""


def observed(board: Board, ends: Sides, options: Options) -> Observation:
    """Return the board's cells and sides. Its counter is not read yet."""
    grid = Grid(board.cells.lattice.x.cells, board.cells.lattice.y.cells)
    _check_readable(board, grid, options)
    may_go_on = ends.cut + ends.unproved + options.cropped
    certain = cells.certain(board.cells, rules.Rules(grid, may_go_on))
    symbols = "".join(symbol or guess for symbol, guess in zip(certain, cells.likeliest(board.cells)))
    doubtful = {cell for cell, symbol in enumerate(certain) if not symbol}

    known = Position(grid.rows("".join(symbol or CLOSED for symbol in certain)), None, may_go_on)
    position = Position(grid.rows(symbols))
    held_down = rules.blanks_beside_closed(position)
    unsure = doubtful | held_down | _against_the_rules(known, board, options)
    if len(unsure) > max(MOST_UNSURE * grid.size, FEW):
        raise InputError(
            f"{len(unsure)} cells of this {grid} board cannot be read for certain. "
            f"Take a sharper screenshot, or {_TYPE_IT}"
        )
    if len(held_down) > MOST_HELD_DOWN:
        raise InputError(
            f"the closed cells of this {grid} board cannot be told from its blanks, or from the page around it. "
            f"Crop the picture to the game, or {_TYPE_IT}"
        )
    return Observation(position.rows, ends.cut, ends.unproved, frozenset(unsure), is_picture=True)


def _check_readable(board: Board, grid: Grid, options: Options) -> None:
    if board.count(network.UNSEEN) > max(board.numbers, FEW):
        raise InputError(f"the cells of this {grid} board are covered, or show no digits: {_TYPE_IT}")
    if options.size not in (None, grid):
        raise InputError(f"--size says {options.size}, but the picture's board is {grid}")


def _against_the_rules(position: Position, board: Board, options: Options) -> set[Cell]:
    if counts_fit(position):
        return set()
    numbers, clashing = position.cells(NUMBERS[1:]), rules.clashing(position)
    if len(clashing) <= max(MOST_CLASHING * len(numbers), FEW):
        # Counting neighbours does not find every clash. Then any number may be the one.
        if cells.are_beyond_doubt(board.cells, position.grid, clashing or numbers):
            return set()
        if clashing:
            return clashing
    raise InputError(
        f"the numbers on this {position.grid} grid break the rules of Minesweeper, so it is another game, "
        f"or is misread. If it is part of a board, add --cropped; otherwise {_TYPE_IT}"
    )


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
