"""Everything that can be said about one position."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from sapper.engine.errors import InputError
from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, FLAG, Position
from sapper.solver import clock
from sapper.solver.conflict import Conflict, find_conflict
from sapper.solver.constraint import Contradiction
from sapper.solver.counting.exact import count
from sapper.solver.guessing import Guess, best_guess
from sapper.solver.knowledge import Knowledge
from sapper.solver.odds import decimal_digits, odds_json, odds_of
from sapper.solver.step import Step
from sapper.solver.tiers import next_step
from sapper.solver.why import Why, why_cell

Verdict = Literal["safe-move", "guess", "solved", "unstarted", "impossible", "undecided"]


@dataclass
class Analysis:
    position: Position
    verdict: Verdict = "undecided"
    steps: list[Step] = field(default_factory=list)
    complete: bool = True
    """False if time ran out before every forced cell was found. What is listed is still certain."""
    conflict: Conflict | None = None
    layouts: int | None = None
    odds: dict[Cell, Fraction] | None = None
    best_guess: Guess | None = None
    why: Why | None = None

    @property
    def safe(self) -> list[Cell]:
        return sorted(cell for step in self.steps for cell in step.safe)

    @property
    def mines(self) -> list[Cell]:
        return sorted(cell for step in self.steps for cell in step.mines)

    @property
    def wrong_flags(self) -> list[Cell]:
        return [cell for cell in self.safe if self.position.symbols[cell] == FLAG]

    def to_json(self) -> dict[str, Any]:
        grid = self.position.grid
        return {
            "position": list(self.position.rows),
            "total_mines": self.position.total_mines,
            "verdict": self.verdict,
            "safe": grid.names(self.safe),
            "mines": grid.names(self.mines),
            "wrong_flags": grid.names(self.wrong_flags),
            "steps": [step.to_json() for step in self.steps],
            "complete": self.complete,
            "conflict": self.conflict and self.conflict.to_json(),
            "layouts": None if self.layouts is None else decimal_digits(self.layouts),
            "odds": None if self.odds is None else odds_json(grid, self.odds),
            "best_guess": self.best_guess and self.best_guess.to_json(),
            "why": self.why and self.why.to_json(),
        }


def analyze(
    position: Position,
    *,
    odds: bool = False,
    why: Cell | str | None = None,
    time_limit: float = clock.DEFAULT_TIME_LIMIT,
) -> Analysis:
    """Find every forced cell, and so whether a guess is needed.

    On a guess, or with `odds`, the layouts are counted too. `why` names a closed cell to account for.
    """
    asked = None if why is None else _closed_cell(position, why)
    analysis = Analysis(position)
    with clock.limit(time_limit):
        knowledge = Knowledge(position)
        try:
            analysis.steps.extend(deductions(knowledge))
        except Contradiction:
            conflict = find_conflict(position)
            unexplained = None if asked is None else Why(position.grid, asked, None, None)
            return Analysis(position, "impossible", [], conflict.minimal, conflict, why=unexplained)
        except clock.OutOfTime:
            analysis.complete = False
        analysis.verdict = _verdict(analysis, knowledge)
        if analysis.complete:
            with suppress(clock.OutOfTime, clock.TooHard):
                if asked is not None:
                    analysis.why = why_cell(knowledge, asked)
                if odds or analysis.verdict == "guess":
                    _add_odds(analysis, knowledge)
    return analysis


def deductions(knowledge: Knowledge) -> Iterator[Step]:
    """Every step there is, with nothing opened between them."""
    clock.tick()
    while step := next_step(knowledge):
        yield step
        clock.tick()


def _closed_cell(position: Position, name: Cell | str) -> Cell:
    cell = position.grid.cell(name)
    if position.symbols[cell] not in (CLOSED, FLAG):
        what = "a known mine" if position.symbols[cell] == "*" else "open"
        raise InputError(f"{position.grid.name(cell)} is already {what}: ask about a closed cell")
    return cell


def _verdict(analysis: Analysis, knowledge: Knowledge) -> Verdict:
    if analysis.complete and not analysis.position.started:
        return "unstarted"
    if any(step.safe for step in analysis.steps):
        return "safe-move"
    if not analysis.complete:
        return "undecided"
    return "guess" if knowledge.undecided else "solved"


def _add_odds(analysis: Analysis, knowledge: Knowledge) -> None:
    if knowledge.total is None:
        return
    counted = count(knowledge.constraints(), knowledge.total)
    analysis.odds, analysis.layouts = odds_of(analysis.position, knowledge, counted), counted.layouts
    if analysis.verdict == "guess":
        analysis.best_guess = best_guess(knowledge, counted, insist=True)
