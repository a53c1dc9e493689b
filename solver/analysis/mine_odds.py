"""The public `mine_odds`, and writing odds and layout counts for JSON."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import Literal, overload

from sapper.engine.errors import InputError, as_switch, as_time_limit
from sapper.engine.grid import Cell, Grid
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.position import Position, as_position
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting.odds import Odds, as_float
from sapper.solver.counting.what_if import float_odds
from sapper.solver.proof import bounds
from sapper.solver.tiers import BASIC, next_step

AnyOdds = dict[Cell, Fraction] | dict[Cell, float]


@overload
def mine_odds(
    position: Position, *, exact: Literal[True] = True, time_limit: float = ...
) -> dict[Cell, Fraction] | None: ...
@overload
def mine_odds(position: Position, *, exact: Literal[False], time_limit: float = ...) -> dict[Cell, float] | None: ...
@overload
def mine_odds(position: Position, *, exact: bool, time_limit: float = ...) -> AnyOdds | None: ...
def mine_odds(position: Position, *, exact: bool = True, time_limit: float = DEFAULT_TIME_LIMIT) -> AnyOdds | None:
    """Return each closed cell's chance of a mine, or None if it is too hard to count in time.

    This is quicker than a whole analysis. With `exact=False` the odds are floats, which is quicker again. Even then,
    only a certainty is 0 or 1.
    """
    position, time_limit, exact = (
        as_position(position),
        as_time_limit(time_limit),
        as_switch("exact", exact),
    )
    if position.cropped:
        raise InputError("a part of a board has no odds: they need the whole board and its mine total")
    if position.total_mines is None:
        raise InputError("odds need the mine total")
    try:
        with clock.limit(time_limit):
            knowledge = Knowledge(position)
            closed = knowledge.cells(UNDECIDED)
            while next_step(knowledge, [BASIC], quick=True):
                clock.tick()
            if exact:
                return _counted(knowledge).of(closed)
            try:
                return float_odds(knowledge, closed)
            except clock.TooHard:
                return _as_floats(_counted(knowledge).of(closed))
    except Contradiction:
        raise InputError("no layout of mines fits this position") from None
    except (clock.OutOfTime, clock.TooHard):
        return None


def _counted(knowledge: Knowledge) -> Odds:
    try:
        return Odds(knowledge)
    except clock.TooHard:
        assert knowledge.total is not None
        if bounds.rule_out(knowledge.constraints(), knowledge.total):
            raise Contradiction from None
        raise


def odds_json(grid: Grid, odds: dict[Cell, Fraction]) -> dict[str, float]:
    return {grid.name(cell): chance for cell, chance in _as_floats(odds).items()}


def _as_floats(odds: dict[Cell, Fraction]) -> dict[Cell, float]:
    # Many cells share one fraction, which on a large board is slow to divide and even to hash.
    floats = {key: as_float(chance) for key, chance in {id(chance): chance for chance in odds.values()}.items()}
    return {cell: floats[id(chance)] for cell, chance in odds.items()}


def decimal_digits(number: int) -> str:
    """Return the number as `str` would, but without Python's limit of 4,300 digits."""
    return f"{Decimal(number):f}"
