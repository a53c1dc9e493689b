"""A screenshot of any Minesweeper: find its board, see how that ends, read the cells, and then the counter."""

from __future__ import annotations

from PIL import Image

from sapper.engine.errors import InputError
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.picture import cells, network, rules, search
from sapper.engine.formats.picture.counter import Counters, counters
from sapper.engine.formats.picture.opening import opened
from sapper.engine.formats.picture.search import Board
from sapper.engine.formats.picture.sheet import looked_at_again
from sapper.engine.formats.picture.sides import Sides, sides
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import CLOSED, NUMBERS, Position

_TYPE_IT = "type the position as text"
RIVAL = 0.5
"""A second board of this share of the first's area could as well be the one that is meant."""
MOST_UNSURE = 0.4
"""The share of a board's cells beyond which it would be quicker to type them all."""
MOST_CLASHING = 0.5
"""The share of a board's numbers beyond which, if they break the rules, it is some other game."""
FEW = 9
"""So many cells are always asked about, since one misread number can involve all its neighbours."""
MOST_LOOKED_AT_AGAIN = 3000
"""Sites. A larger board has witnesses enough among its own cells."""
SURELY_UNTOUCHED = 0.99
"""A board with no number has only its look to tell it from squared paper."""


def read(source: Source, options: Options) -> list[Reading]:
    picture, notes = opened(source.binary)
    board = _the_board(search.boards(picture))
    if board.sheet.lattice.sites < MOST_LOOKED_AT_AGAIN:
        board = board._replace(sheet=looked_at_again(picture, board.sheet))
    ends = sides(board, picture.size)
    position = options.confirm(*_position(board, ends, options))

    if position.cropped:
        notes.append(f"read a {position.grid} part of a board, which goes on past its {_listed(position.cropped)}")
    elif options.total is not None or options.cropped:
        notes.append(f"read a {position.grid} board")
    else:
        total, how = _counters(picture, board).total(position, options.legal)
        notes.append(f"read a {position.grid} board; {how}{', so add --mines N' if total is None else ''}")
        position = Position(position.rows, total)
    if walls := [side for side in ends.touching if side not in position.cropped + options.cropped]:
        edges = "edge" if len(walls) == 1 else "edges"
        notes.append(f"the board runs to the picture's {_listed(walls)} {edges}, and is taken to end there")
    return [Reading(position, tuple(notes), pictured=True)]


def _the_board(boards: list[Board]) -> Board:
    boards = [board for board in boards if board.numbers or _is_untouched(board)]
    if not boards:
        raise InputError(
            "no Minesweeper board found in this picture. sapper reads screenshots of square grids, "
            f"at 12 pixels a cell or more; otherwise {_TYPE_IT}"
        )
    best = boards[0]
    for other in boards[1:]:
        if other.numbers > FEW and other.area > RIVAL * best.area and not best.overlaps(other.cells.lattice.box()):
            raise InputError("this picture holds more than one board: crop it to the one that you mean")
    return best


def _is_untouched(board: Board) -> bool:
    """Closed cells throughout, and plainly nothing of the kind around them."""
    around = max(line[:, : network.OUTSIDE].sum(axis=1).mean() for line in board.beyond())
    return bool(board.cells.on_board.mean() > SURELY_UNTOUCHED and around < 0.5)


def _position(board: Board, ends: Sides, options: Options) -> tuple[Position, list[Cell]]:
    """With the likeliest symbol in each of the cells to ask about."""
    grid = Grid(board.cells.lattice.x.cells, board.cells.lattice.y.cells)
    if board.count(network.UNSEEN) > max(board.numbers, FEW):
        raise InputError(f"the cells of this {grid} board are covered, or show no digits: {_TYPE_IT}")
    if ends.unclear:
        raise InputError(
            f"the board's {_listed(ends.unclear)} cannot be made out: something covers it, or it fades into its "
            f"background. Take another screenshot, or {_TYPE_IT}"
        )
    if options.size not in (None, grid):
        raise InputError(f"--size says {options.size}, but the picture's board is {grid}")
    may_go_on = ends.cut + options.cropped
    certain = cells.certain(board.cells, rules.Rules(grid, may_go_on + ends.touching, options.legal))
    symbols = "".join(symbol or guess for symbol, guess in zip(certain, cells.likeliest(board.cells)))
    doubtful = {cell for cell, symbol in enumerate(certain) if not symbol}

    # A side that only touches the picture's edge is a wall, unless the numbers say that it is not.
    known = Position(grid.rows("".join(symbol or CLOSED for symbol in certain)), None, may_go_on)
    as_a_part = Position(known.rows, None, may_go_on + ends.touching)
    if ends.touching and not options.legal(known) and options.legal(as_a_part):
        known = as_a_part
    position = Position(grid.rows(symbols), None, [side for side in known.cropped if side in ends.cut + ends.touching])
    unsure = doubtful | rules.blanks_beside_closed(position) | _against_the_rules(known, board, options)
    if len(unsure) > max(MOST_UNSURE * grid.size, FEW):
        raise InputError(
            f"{len(unsure)} cells of this {grid} board cannot be read for certain. "
            f"Take a sharper screenshot, or {_TYPE_IT}"
        )
    return position, sorted(unsure)


def _against_the_rules(position: Position, board: Board, options: Options) -> set[Cell]:
    if options.legal(position):
        return set()
    clashing = rules.clashing(position)
    if not 0 < len(clashing) <= max(MOST_CLASHING * len(position.cells(NUMBERS[1:])), FEW):
        raise InputError(
            f"the numbers on this {position.grid} grid break the rules of Minesweeper, so it is another game, "
            f"or is misread. If it is part of a board, add --cropped; otherwise {_TYPE_IT}"
        )
    return set() if cells.are_beyond_doubt(board.cells, position.grid, clashing) else clashing


def _counters(picture: Image.Image, board: Board) -> Counters:
    mines = board.count(network.MINE)
    uncovered = mines - board.count(network.WRONG_FLAG) if mines else None
    return Counters(counters(picture, board.cells.lattice), uncovered)


def _listed(names: tuple[str, ...] | list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
