"""This module lists the best few guesses, each with the exact chances of what opening it would show."""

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
from sapper.solver.guessing.stuck import StuckPosition
from sapper.solver.words.phrases import percent

NUMBERS = range(9)


@dataclass(frozen=True)
class Candidate:
    grid: Grid
    cell: Cell
    mine_odds: Fraction
    win_odds: Fraction | None
    """This is the chance to win with perfect play. It is None if no search was made."""
    progress: Fraction | None = None
    """This is the chance that the cell is safe and proves another safe. It is None if it was too hard to count."""
    shows: tuple[Fraction, ...] | None = None
    """These are the chances that the cell is safe and shows 0 to 8. They are None if they were too hard to count."""

    def __repr__(self) -> str:
        return f"<Candidate {self.grid.name(self.cell)}, mine odds {percent(self.mine_odds)}>"

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": self.grid.name(self.cell),
            "mine_odds": as_float(self.mine_odds),
            "win_odds": None if self.win_odds is None else as_float(self.win_odds),
            "progress": None if self.progress is None else as_float(self.progress),
            "shows": None if self.shows is None else [as_float(chance) for chance in self.shows],
        }


def candidates(stuck: StuckPosition, advice: Advice, most: int, earlier: Sequence[Candidate] = ()) -> list[Candidate]:
    """Return the best guesses, the advised one first. If time or effort runs out, `earlier` supplies the rest."""
    found: dict[Cell, Candidate] = {}
    with suppress(clock.OutOfTime, clock.TooHard):
        for _, choice in zip(range(most), ranked(stuck, advice)):
            found[choice.cell] = bare = Candidate(advice.grid, choice.cell, choice.mine_odds, choice.win_odds)
            with suppress(clock.TooHard):
                found[choice.cell] = _counted(stuck, bare)
    return [*found.values(), *(each for each in earlier if each.cell not in found)][:most]


def _counted(stuck: StuckPosition, candidate: Candidate) -> Candidate:
    """Add `progress` and `shows`, by counting the position again for each number that the cell could show."""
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
            progress += chance * _proves_another_safe(counted, cell)
    return replace(candidate, progress=progress, shows=tuple(shows))


def _proves_another_safe(counted: Count, opened: Cell) -> bool:
    unseen_are_safe = counted.unseen > 0 and counted.unseen_odds == 0
    return unseen_are_safe or any(share == 0 and cells != [opened] for cells, share, _ in counted.boxes)
