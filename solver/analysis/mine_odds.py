"""The odds of a position: exact ones from its total, or else an estimate from a density of mines."""

from __future__ import annotations

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, NamedTuple, overload

from sapper.engine.errors import InputError, as_switch, as_time_limit
from sapper.engine.grid import Cell, Grid
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.position import CLOSED, FLAG, Position, as_position
from sapper.solver.core import clock
from sapper.solver.core.constraint import Contradiction
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds, as_float
from sapper.solver.counting.what_if import float_odds
from sapper.solver.proof import bounds
from sapper.solver.tiers import BASIC, next_step

AnyOdds = dict[Cell, Fraction] | dict[Cell, float]
USUAL_DENSITY = Fraction(19, 100)
"""Between those of intermediate and expert."""
FEW_CELLS = 40
"""With more cells than this that no number touches, the total seldom changes the choice."""


class Estimate(NamedTuple):
    """The odds if, before any number was seen, each closed cell had the same chance of a mine by itself."""

    grid: Grid
    density: Fraction
    odds: dict[Cell, Fraction]
    best_guess: Cell | None
    """A cell with the least chance, unless no cell is closed."""
    needs_total: bool
    """So few cells are left that the choice may well depend on the total."""

    def to_json(self) -> dict[str, Any]:
        grid = self.grid
        best = None if self.best_guess is None else grid.name(self.best_guess)
        return {"density": as_float(self.density), "odds": odds_json(grid, self.odds), "best_guess": best}


class Counts(NamedTuple):
    counted: Odds | None = None
    layouts: int | None = None
    odds: dict[Cell, Fraction] | None = None
    estimate: Estimate | None = None


def estimated(position: Position, knowledge: Knowledge, cells: list[Cell], density: Fraction) -> Estimate:
    counted = Odds(knowledge, density)
    odds, neighbours = counted.of(cells), position.grid.neighbours
    chances = _distinct(odds)
    least = min(chances.values(), default=0)
    is_least = {key: chance == least for key, chance in chances.items()}
    # Among equals, a cell with few neighbours is the likeliest to show a number that helps.
    safest = (cell for cell in cells if is_least[id(odds[cell])])
    best = min(safest, key=lambda cell: (position.symbols[cell] == FLAG, len(neighbours[cell])), default=None)
    unseen = knowledge.undecided - len(counted.frontier)
    # If numbers see every cell, the total matters only where the density does.
    needs_total = unseen <= FEW_CELLS if unseen else Odds(knowledge, density / 2).frontier != counted.frontier
    return Estimate(position.grid, density, odds, best, needs_total)


@overload
def mine_odds(
    position: Position, *, exact: Literal[True] = True, density: float | None = None, time_limit: float = ...
) -> dict[Cell, Fraction] | None: ...
@overload
def mine_odds(
    position: Position, *, exact: bool, density: float | None = None, time_limit: float = ...
) -> AnyOdds | None: ...
def mine_odds(
    position: Position, *, exact: bool = True, density: float | None = None, time_limit: float = DEFAULT_TIME_LIMIT
) -> AnyOdds | None:
    """Return each closed cell's chance of a mine, or None if it is too hard to count in time.

    This is quicker than a whole analysis. With `exact=False` the odds are floats, which is quicker again. Even then,
    only a certainty is 0 or 1. Where there is no total, a `density` between 0 and 1 gives an estimate.
    """
    position, time_limit, exact = as_position(position), as_time_limit(time_limit), as_switch("exact", exact)
    assumed = None if density is None else _as_density(density)
    if position.cropped and assumed is None:
        raise InputError("a part of a board has no exact odds. For an estimate, give a density")
    if position.total_mines is None and assumed is None:
        raise InputError("odds need the mine total, or else a density for an estimate")
    try:
        with clock.limit(time_limit):
            knowledge, closed = Knowledge(position), position.cells(CLOSED + FLAG)
            while next_step(knowledge, [BASIC], quick=True):
                clock.tick()
            if not exact and knowledge.total is not None:
                with suppress(clock.TooHard):
                    return float_odds(knowledge, closed)
            odds = _counted(knowledge, assumed).of(closed)
            return odds if exact else _as_floats(odds)
    except Contradiction:
        raise InputError("no layout of mines fits this position") from None
    except (clock.OutOfTime, clock.TooHard):
        return None


def _as_density(value: object) -> Fraction:
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise InputError("density must be a number above 0 and below 1, such as 0.19")
    return Fraction(str(value))  # so that 0.19 is 19/100


def _counted(knowledge: Knowledge, density: Fraction | None) -> Odds:
    try:
        return Odds(knowledge, density)
    except clock.TooHard:
        if knowledge.total is not None and bounds.rule_out(knowledge.constraints(), knowledge.total):
            raise Contradiction from None
        raise


def odds_json(grid: Grid, odds: dict[Cell, Fraction]) -> dict[str, float]:
    return {grid.name(cell): chance for cell, chance in _as_floats(odds).items()}


def _as_floats(odds: dict[Cell, Fraction]) -> dict[Cell, float]:
    floats = {key: as_float(chance) for key, chance in _distinct(odds).items()}
    return {cell: floats[id(chance)] for cell, chance in odds.items()}


def _distinct(odds: dict[Cell, Fraction]) -> dict[int, Fraction]:
    """Return the fractions by their `id`. Many cells share one, which on a large board is slow even to hash."""
    return {id(chance): chance for chance in odds.values()}


def decimal_digits(number: int) -> str:
    """Return the number as `str` would, but without Python's limit of 4,300 digits."""
    return f"{Decimal(number):f}"
