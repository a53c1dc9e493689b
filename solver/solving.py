"""The public `solve`, which takes a board in any form and has the solver play it."""

from __future__ import annotations

from dataclasses import replace

from sapper.engine.deal import AnySeed, Deal, as_seed
from sapper.engine.errors import InputError, as_switch, as_time_limit
from sapper.engine.grid import AnyCell
from sapper.engine.layout import Layout
from sapper.engine.level import Level
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.position import Position
from sapper.solver.autoplay import Solution, first_cell_of, play_out
from sapper.solver.boards import Board, lay_mines
from sapper.solver.guessing import PLAYING


def solve(
    board: Level | Layout | Board | str = "beginner",
    seed: AnySeed | None = None,
    *,
    first: AnyCell | None = None,
    classic: bool = False,
    no_guess: bool = False,
    guess: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Solution:
    """Play a level's seeded board, or a ready one, until a guess is needed. If `guess` is set, play on to the end.

    The time limit applies to each position separately.
    """
    seed, time_limit = None if seed is None else as_seed(seed), as_time_limit(time_limit)
    strategy = PLAYING if as_switch("guess", guess) else None
    classic, no_guess = as_switch("classic", classic), as_switch("no_guess", no_guess)
    if isinstance(board, Position):
        raise InputError("solve plays a whole board. To find the forced cells of a position, use analyze")
    if not isinstance(board, (Layout, Board)):
        deal = Deal.seeded(board, seed, no_guess, classic=classic)
        board, seed = lay_mines(deal, deal.first_cell(first), time_limit), deal.seed
    elif classic or no_guess:
        wish = "classic" if classic else "no_guess"
        raise InputError(f"{wish} cannot be used with a layout, whose mines are already placed")
    elif isinstance(board, Board):
        seed, classic, board = seed or board.seed, board.classic, board.layout
    solution = play_out(board, seed, first_cell_of(board, first), strategy, time_limit, quick=False)
    return replace(solution, classic=classic)
