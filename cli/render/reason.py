"""Why one closed cell is safe, a mine or neither: in words, with the marks to draw beside them."""

from __future__ import annotations

from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.teaching.lesson import Lesson, Marks, lesson_for
from sapper.solver.words.phrases import percent


class Reason(NamedTuple):
    text: str = ""
    marks: Marks = Marks()
    lesson: Lesson | None = None


def reason_for(analysis: Analysis, cell: Cell) -> Reason:
    """Some layout must fit the position."""
    name = analysis.position.grid.name(cell)
    if lesson := lesson_for(analysis, cell):
        claim = "safe" if cell in lesson.move.safe else "a mine"
        return Reason(f"{name} is {claim}. {lesson.text}", lesson.marks, lesson)
    if not analysis.complete:
        return Reason(f"Time ran out before {name} was settled. It may still be forced.")
    odds = f": it is a mine in {percent(analysis.odds[cell])} of layouts" if analysis.odds else ""
    return Reason(f"{name} can go either way{odds}.")
