"""Each closed cell's exact chance of a mine."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from math import nextafter

from sapper.engine.errors import InputError
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import CLOSED, FLAG, Position
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction
from sapper.solver.core.knowledge import MINE, SAFE, UNDECIDED, Knowledge
from sapper.solver.counting.exact import Count, count
from sapper.solver.proof import bounds
from sapper.solver.tiers import BASIC, next_step


def mine_odds(position: Position, *, time_limit: float = clock.DEFAULT_TIME_LIMIT) -> dict[Cell, Fraction] | None:
    """The odds alone, which is quicker than a whole analysis. None if they are too hard to count in time."""
    if position.cropped:
        raise InputError("a part of a board has no odds: they need the whole board and its mine total")
    if position.total_mines is None:
        raise InputError("odds need the mine total")
    try:
        with clock.limit(time_limit):
            knowledge = Knowledge(position)
            while next_step(knowledge, [BASIC]):
                clock.tick()
            return odds_of(position, knowledge, _counted(knowledge))
    except Contradiction:
        raise InputError("no layout of mines fits this position") from None
    except (clock.OutOfTime, clock.TooHard):
        return None


def _counted(knowledge: Knowledge) -> Count:
    constraints, total = knowledge.constraints(), knowledge.total
    assert total is not None
    try:
        return count(constraints, total)
    except clock.TooHard:
        if bounds.rule_out(constraints, total):
            raise Contradiction from None
        raise


def odds_of(position: Position, knowledge: Knowledge, counted: Count) -> dict[Cell, Fraction]:
    by_state = {SAFE: Fraction(0), MINE: Fraction(1), UNDECIDED: counted.unseen_odds}
    state = knowledge.state
    return {cell: by_state[state[cell]] for cell in position.cells(CLOSED + FLAG)} | counted.frontier_odds()


def as_float(chance: Fraction) -> float:
    """The nearest float, except that only a certainty becomes 0 or 1."""
    if chance.denominator == 1:
        return float(chance)
    return min(max(float(chance), nextafter(0, 1)), nextafter(1, 0))


def odds_json(grid: Grid, odds: dict[Cell, Fraction]) -> dict[str, float]:
    # Many cells share one fraction, which on a large board is slow to divide and even to hash.
    floats = {key: as_float(chance) for key, chance in {id(chance): chance for chance in odds.values()}.items()}
    return {grid.name(cell): floats[id(chance)] for cell, chance in odds.items()}


def decimal_digits(number: int) -> str:
    """`str`, without Python's limit of 4,300 digits."""
    return f"{Decimal(number):f}"
