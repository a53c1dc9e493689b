"""A drill, its answer and the score. Any way to train asks these, and does the drawing and the timing itself."""

from __future__ import annotations

from dataclasses import dataclass, field
from statistics import median
from typing import Any, NamedTuple

from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, FLAG, Position
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.teaching.lesson import Lesson

PATTERNS = ("1-1", "1-2", "1-2-1", "1-2-2-1", "chain", "minecount")
"""Those that can be asked for."""


class Answer(NamedTuple):
    right: bool
    verdict: str
    """One or two sentences, which the lesson's words can follow."""


@dataclass(frozen=True)
class Drill:
    """A position in which to name a safe cell. Any safe cell is right; the lesson has the easiest."""

    analysis: Analysis
    lesson: Lesson

    @property
    def position(self) -> Position:
        return self.lesson.position

    @property
    def pattern(self) -> str:
        return self.lesson.pattern

    @property
    def mines_left(self) -> int:
        """As the game's counter would show it."""
        assert self.position.total_mines is not None
        return self.position.total_mines - self.position.symbols.count(FLAG)

    @property
    def focus(self) -> frozenset[Cell]:
        """The cells that must be in sight to find the move: for a minecount, all that may hold a mine."""
        lesson = self.lesson
        focus = lesson.focus.union(*(step.clues for step in lesson.groundwork))
        return focus.union(self.position.cells(CLOSED)) if lesson.key.uses_total else focus

    def is_open(self, cell: Cell) -> bool:
        return self.position.symbols[cell] not in (CLOSED, FLAG)

    def answer(self, cell: Cell | None) -> Answer:
        """With no cell, the player gives up."""
        grid, move = self.position.grid, self.lesson.move
        solution = f"{grid.name(self.lesson.cell)} is safe."
        if cell is None:
            return Answer(False, solution)
        name = grid.name(cell)
        if cell in move.safe:
            return Answer(True, f"Right: {name} is safe.")
        if cell in self.analysis.safe:
            return Answer(True, f"Right: {name} is safe. The easiest move was {grid.name(self.lesson.cell)}.")
        if self.is_open(cell):
            return Answer(False, f"Wrong: {name} is already open. {solution}")
        return Answer(False, f"Wrong: {name} {'is' if cell in self.analysis.mines else 'could be'} a mine. {solution}")

    def to_json(self) -> dict[str, Any]:
        return {"pattern": self.pattern, "position": list(self.position.rows), "total_mines": self.position.total_mines}

    def answer_json(self, answer: Answer) -> dict[str, Any]:
        safe = self.position.grid.names(self.analysis.safe)
        return {"right": answer.right, "safe": safe, "text": f"{answer.verdict} {self.lesson.text}"}


@dataclass
class Tally:
    """How one pattern has gone. Only right answers are timed, since a quick wrong one is no feat."""

    asked: int = 0
    times: list[float] = field(default_factory=list)

    @property
    def right(self) -> int:
        return len(self.times)

    @property
    def median_seconds(self) -> float | None:
        return median(self.times) if self.times else None

    @property
    def best_seconds(self) -> float | None:
        return min(self.times, default=None)


@dataclass
class Score:
    overall: Tally = field(default_factory=Tally)
    by_pattern: dict[str, Tally] = field(default_factory=dict)

    def add(self, drill: Drill, answer: Answer, seconds: float) -> None:
        for tally in (self.overall, self.by_pattern.setdefault(drill.pattern, Tally())):
            tally.asked += 1
            if answer.right:
                tally.times.append(seconds)
