"""`check --hint` says which numbers to look at and names the pattern, but gives no cell away."""

from __future__ import annotations

from typing import Any

from sapper.cli.render import conditions, landmark, report
from sapper.engine.grid import Cell
from sapper.solver.analysis.answer import Answer
from sapper.solver.teaching.lesson import Lesson
from sapper.solver.words import phrases

_PATTERNS = {
    "all-safe": "That number already has all its mines.",
    "all-mines": "That number needs all its closed cells.",
    "chain": "The pattern is a chain: take those numbers together.",
    "minecount": "The pattern is a minecount: compare what the numbers need with the mines that are left.",
}


def clues_of(lesson: Lesson | None) -> set[Cell]:
    """Return every number that the move rests on."""
    return {clue for step in lesson.steps for clue in step.clues} if lesson else set()


def words(answer: Answer) -> list[str]:
    condition, lesson = conditions.easiest_move(answer)
    if lesson is None:
        return []
    position, main = lesson.position, lesson.main_step.clues
    where = f"look at {_numbers(lesson, set(main))}" if main else "count the mines that are left"
    if main and answer.observation.is_picture:
        where += f" ({position.grid.name(min(main))} is {landmark.place(position, min(main))})"
    parts = [f"{conditions.supposing(condition)}, {where}." if condition else phrases.sentence(where)]
    parts.append(_PATTERNS.get(lesson.pattern, f"The pattern is {lesson.pattern}."))
    if others := clues_of(lesson).difference(main):
        parts.append(f"You will also need {_numbers(lesson, others)}.")
    return [" ".join(parts)]


def _numbers(lesson: Lesson, clues: set[Cell]) -> str:
    return f"the {'number' if len(clues) == 1 else 'numbers'} at {phrases.cells(lesson.position.grid, clues)}"


def to_json(answer: Answer) -> dict[str, Any]:
    """Return the keys that go with those of `--quiet`. They are about the same position as its verdict."""
    lesson = report.next_move(answer.certain if answer.has_certain_move else answer.reported)
    lesson = lesson if answer.reported.verdict == "safe-move" else None
    return {"clues": answer.observation.grid.names(clues_of(lesson)), "pattern": lesson and lesson.pattern}
