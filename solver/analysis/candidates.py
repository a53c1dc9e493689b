"""The best few guesses, each with the exact figures of what opening it would bring."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from sapper.engine.grid import Cell, Grid
from sapper.solver.core import clock
from sapper.solver.core.advice import Advice
from sapper.solver.core.constraint import Constraint, Contradiction, suppose
from sapper.solver.core.knowledge import MINE, UNDECIDED
from sapper.solver.counting.exact import Count, count
from sapper.solver.counting.odds import as_float
from sapper.solver.guessing.ranking import ranked
from sapper.solver.guessing.stuck import Stuck

NUMBERS = range(9)


@dataclass(frozen=True)
class Candidate:
    grid: Grid
    cell: Cell
    mine_odds: Fraction
    win_odds: Fraction | None
    """The chance to win with perfect play, where that was searched."""
    progress: Fraction | None = None
    """The chance that the cell is safe and its number frees another. None if too hard to count in time."""
    shows: tuple[Fraction, ...] | None = None
    """The chances that it is safe and shows 0 to 8. None if too hard to count in time."""

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": self.grid.name(self.cell),
            "mine_odds": as_float(self.mine_odds),
            "win_odds": None if self.win_odds is None else as_float(self.win_odds),
            "progress": None if self.progress is None else as_float(self.progress),
            "shows": None if self.shows is None else [as_float(chance) for chance in self.shows],
        }


def candidates(stuck: Stuck, advice: Advice, most: int, earlier: Sequence[Candidate] = ()) -> list[Candidate]:
    """The advised cell comes first. If time or effort runs out, the rest are those of an `earlier` list."""
    found: dict[Cell, Candidate] = {}
    with suppress(clock.OutOfTime, clock.TooHard):
        for _, choice in zip(range(most), ranked(stuck, advice)):
            found[choice.cell] = bare = Candidate(advice.grid, choice.cell, choice.mine_odds, choice.win_odds)
            with suppress(clock.TooHard):
                found[choice.cell] = _counted(stuck, bare)
    return [*found.values(), *(each for each in earlier if each.cell not in found)][:most]


def _counted(stuck: Stuck, candidate: Candidate) -> Candidate:
    """The position is counted again for each number that the cell could show."""
    cell, state, neighbours = candidate.cell, stuck.knowledge.state, stuck.knowledge.neighbours
    around = tuple(near for near in neighbours[cell] if state[near] == UNDECIDED)
    known = sum(state[near] == MINE for near in neighbours[cell])
    layouts = stuck.odds.layouts
    shows, progress = [Fraction(0) for _ in NUMBERS], Fraction(0)
    for mines in range(len(around) + 1):
        supposed = [suppose(cell, False), *([Constraint(around, mines)] if around else [])]
        with suppress(Contradiction):
            counted = count([*stuck.constraints, *supposed], stuck.total)
            shows[known + mines] = chance = Fraction(counted.layouts, layouts)
            progress += chance * _frees_another(counted, cell)
    return replace(candidate, progress=progress, shows=tuple(shows))


def _frees_another(counted: Count, opened: Cell) -> bool:
    frees_unseen = counted.unseen > 0 and counted.unseen_odds == 0
    return frees_unseen or any(share == 0 and cells != [opened] for cells, share, _ in counted.boxes)
