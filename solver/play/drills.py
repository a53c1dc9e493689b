"""This module defines a drill, checks its answer and keeps the score. The caller does the drawing and the timing."""

from __future__ import annotations

from dataclasses import dataclass, field
from statistics import median
from typing import Any, NamedTuple

from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, FLAG, Position
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.teaching.lesson import Lesson

PATTERNS = ("1-1", "1-2", "1-2-1", "1-2-2-1", "chain", "minecount")
"""The player can ask for drills of these patterns."""


class DrillAnswer(NamedTuple):
    right: bool
    verdict: str
    """This is one or two sentences, which the lesson's text can follow."""


@dataclass(frozen=True)
class Drill:
    """A drill asks the player to name a safe cell. Any safe cell is right, and the lesson explains the easiest."""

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
        """Return the number that the game's mine counter would show."""
        assert self.position.total_mines is not None
        return self.position.total_mines - self.position.symbols.count(FLAG)

    @property
    def focus(self) -> frozenset[Cell]:
        """Return the cells that must be on screen to find the move.

        If it uses the total, that includes every `?` cell.
        """
        lesson = self.lesson
        focus = lesson.focus.union(*(step.clues for step in lesson.groundwork))
        return focus.union(self.position.cells(CLOSED)) if lesson.main_step.uses_total else focus

    def is_open(self, cell: Cell) -> bool:
        return self.position.symbols[cell] not in (CLOSED, FLAG)

    def answer(self, cell: Cell | None) -> DrillAnswer:
        """Check the player's answer. None means that the player gave up."""
        grid, move = self.position.grid, self.lesson.move
        solution = f"{grid.name(self.lesson.cell)} is safe."
        if cell is None:
            return DrillAnswer(False, solution)
        name = grid.name(cell)
        if cell in move.safe:
            return DrillAnswer(True, f"Right: {name} is safe.")
        if cell in self.analysis.safe:
            return DrillAnswer(True, f"Right: {name} is safe. The easiest move was {grid.name(self.lesson.cell)}.")
        if self.is_open(cell):
            return DrillAnswer(False, f"Wrong: {name} is already open. {solution}")
        return DrillAnswer(
            False, f"Wrong: {name} {'is' if cell in self.analysis.mines else 'could be'} a mine. {solution}"
        )

    def to_json(self) -> dict[str, Any]:
        return {"pattern": self.pattern, "position": list(self.position.rows), "total_mines": self.position.total_mines}

    def answer_json(self, answer: DrillAnswer) -> dict[str, Any]:
        safe = self.position.grid.names(self.analysis.safe)
        return {"right": answer.right, "safe": safe, "text": f"{answer.verdict} {self.lesson.text}"}


@dataclass
class PatternScore:
    """This counts the answers for one pattern.

    Only right answers are timed, since a quick wrong one is worth nothing.
    """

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
    overall: PatternScore = field(default_factory=PatternScore)
    by_pattern: dict[str, PatternScore] = field(default_factory=dict)

    def add(self, drill: Drill, answer: DrillAnswer, seconds: float) -> None:
        for score in (self.overall, self.by_pattern.setdefault(drill.pattern, PatternScore())):
            score.asked += 1
            if answer.right:
                score.times.append(seconds)
