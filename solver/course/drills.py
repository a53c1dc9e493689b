"""A drill, the check of its answer, and the score. The caller does the drawing and the timing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Any, NamedTuple

from sapper.engine.grid import Cell, Grid
from sapper.engine.position import CLOSED, FLAG, Position
from sapper.solver.analysis.lesson import Explanation, Lesson, lesson_for
from sapper.solver.analysis.verdict import Analysis, quick_analysis
from sapper.solver.core.constraint import Constraint, cells_of
from sapper.solver.course.introductions import INTRODUCTIONS, Introduction
from sapper.solver.words import phrases as say

PATTERNS = tuple(INTRODUCTIONS)
"""The player can ask for drills of these patterns."""
LONGEST_PROOF = 560
"""A proof of more characters than this, or with a line for each case, would not fit on a screen with its board."""
LAYOUT_TIME_LIMIT = 2.0
"""The player waits at most this many seconds for a layout that shows an answer to be wrong."""


class DrillAnswer(NamedTuple):
    right: bool
    verdict: str
    """One or two sentences, which the first explanation follows."""
    explanations: tuple[Explanation, ...] = ()


@dataclass(frozen=True)
class Drill:
    """A drill asks the player to name a safe cell. Any safe cell is right, and the lesson explains the easiest."""

    analysis: Analysis
    lesson: Lesson
    topic: str = ""
    """The one of `PATTERNS` that the drill was found for. It is empty for a player's own mistake."""
    introduction: Introduction | None = None
    """If there is one, it is shown before the drill."""
    tip: str = ""
    remark: str = ""
    """Where the drill stands in the course."""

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
        focus = lesson.explanation.focus.union(*(step.clues for step in lesson.groundwork))
        return focus.union(self.position.cells(CLOSED)) if lesson.main_step.uses_total else focus

    def is_open(self, cell: Cell) -> bool:
        return self.position.symbols[cell] not in (CLOSED, FLAG)

    def answer(self, cell: Cell | None) -> DrillAnswer:
        """Check the player's answer, and explain it. None means that the player gave up."""
        grid, solution = self.position.grid, self._solution()
        is_safe = f"{grid.name(self.lesson.cell)} is safe."
        if cell is None:
            return DrillAnswer(False, is_safe, (solution,))
        name = grid.name(cell)
        if cell in solution.safe and cell in solution.focus:
            return DrillAnswer(True, f"Right: {name} is safe.", (solution._replace(cell=cell),))
        if cell in self.analysis.safe and (proof := self._proof_of(cell)):
            return DrillAnswer(True, f"Right: {name} is safe.", (proof,))
        if cell in self.analysis.safe:
            easier = f"though the proof is long. {grid.name(self.lesson.cell)} is easier to see."
            return DrillAnswer(
                True, f"Right: {name} is safe, {easier}", (solution._replace(safe=solution.safe | {cell}),)
            )
        if self.is_open(cell):
            return DrillAnswer(False, f"Wrong: {name} is already open. {is_safe}", (solution,))
        if cell in solution.mines:  # the solution says why
            return DrillAnswer(False, f"Wrong: {name} is a mine. {is_safe}", (solution,))
        verdict = f"Wrong: {name} {'is' if cell in self.analysis.mines else 'could be'} a mine."
        solution = solution._replace(text=f"{is_safe} {solution.text}")
        return DrillAnswer(False, verdict, (self._proof_of(cell) or self._layout_with_mine(cell), solution))

    def _solution(self) -> Explanation:
        """Explain the lesson. A 1-2-1 or 1-2-2-1 is explained whole, by its rule, where a step takes only one end."""
        lesson, grid = self.lesson, self.position.grid
        clues = sorted(lesson.move.long_pattern, key=lambda each: each.clue)
        if not clues or lesson.groundwork or not lines_up(grid, clues):
            return lesson.explanation._replace(focus=self.focus)
        pattern, cells = lesson.pattern, frozenset(cells_of(clues))
        safe, mines = cells.intersection(self.analysis.safe), cells.intersection(self.analysis.mines)
        shown = "-".join(str(each.number) for each in clues)
        place = f"from {grid.name(clues[0].clue)} to {grid.name(clues[-1].clue)}"
        subtracted = "" if shown == pattern else f" show {shown}. With their flags subtracted, they"
        facing = "its first and last numbers" if pattern == "1-2-1" else "its two middle numbers"
        text = (
            f"The numbers {place}{subtracted} form a {pattern} pattern. "
            f"Its mines are right across from {facing}, so {say.settled(grid, safe, mines)}."
        )
        return Explanation(text, lesson.cell, safe, mines, lesson.explanation.clues, focus=self.focus)

    def _proof_of(self, cell: Cell) -> Explanation | None:
        lesson = lesson_for(self.analysis, cell)
        if lesson is None or len(lesson.text) > LONGEST_PROOF or "\n" in lesson.text:
            return None
        return lesson.explanation._replace(focus=Drill(self.analysis, lesson).focus)

    def _layout_with_mine(self, cell: Cell) -> Explanation:
        grid, name = self.position.grid, self.position.grid.name(cell)
        numbers = list(filter(self.is_open, grid.neighbours[cell]))
        focus = self.focus.union([cell], numbers)
        why = quick_analysis(self.position, LAYOUT_TIME_LIMIT, why=cell).why
        if why is None or why.with_mine is None:
            return Explanation("Time ran out before a layout was found to show it.", cell, focus=focus)
        beside = {near for number in numbers for near in grid.neighbours[number]} & why.with_mine
        beside = beside.difference(self.position.cells(FLAG)) | {cell}
        if cell in self.analysis.mines:
            text = f"Every layout that fits the numbers has a mine at {name}, though the proof is long."
        elif numbers:
            mines = f"{'A mine' if len(beside) == 1 else 'Mines'} at {say.cells(grid, beside)}"
            text = f"{mines} would fit the numbers next to {name}, and no other number rules that out."
        else:
            text = f"No number touches {name}, so opening it would be a guess."
        return Explanation(text, cell, layout=frozenset(why.with_mine), focus=focus)

    def to_json(self) -> dict[str, Any]:
        return {"pattern": self.pattern, "position": list(self.position.rows), "total_mines": self.position.total_mines}

    def answer_json(self, answer: DrillAnswer) -> dict[str, Any]:
        safe = self.position.grid.names(self.analysis.safe)
        text = " ".join([answer.verdict, *(each.text for each in answer.explanations)])
        return {"right": answer.right, "safe": safe, "text": text}


def lines_up(grid: Grid, clues: Sequence[Constraint]) -> bool:
    """Return whether the numbers stand side by side along a line of closed cells, as a pattern's rule has them.

    Only the cells of the numbers that need the most mines must be in that line.
    """
    most = max(clue.mines for clue in clues)
    xs, ys = zip(*(grid.xy(clue.clue) for clue in clues))
    columns, rows = zip(*map(grid.xy, cells_of([clue for clue in clues if clue.mines == most])))
    in_a_row = len(set(ys)) == len(set(rows)) == 1 and max(xs) - min(xs) == len(clues) - 1
    in_a_column = len(set(xs)) == len(set(columns)) == 1 and max(ys) - min(ys) == len(clues) - 1
    return in_a_row or in_a_column


@dataclass
class PatternScore:
    """The answers for one pattern.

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
        pattern = "basic" if drill.pattern in ("all-safe", "all-mines") else drill.pattern
        for score in (self.overall, self.by_pattern.setdefault(pattern, PatternScore())):
            score.asked += 1
            if answer.right:
                score.times.append(seconds)
