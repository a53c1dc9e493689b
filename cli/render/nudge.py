"""`check --hint` says which numbers to look at and names the pattern, but gives no cell away."""

from __future__ import annotations

from typing import Any

from sapper.cli.render import conditions, landmark, report
from sapper.engine.grid import Cell
from sapper.solver.analysis.answer import Answer
from sapper.solver.teaching.lesson import Lesson
from sapper.solver.words import phrases

_PATTERNS = {
    "all-safe": "The pattern is a number that already has all its mines.",
    "all-mines": "The pattern is a number that needs all its closed cells.",
    "chain": "The pattern is a chain: take those numbers together.",
    "minecount": "The pattern is a minecount: compare what the numbers need with the mines that are left.",
}


def clues_of(lesson: Lesson | None) -> set[Cell]:
    """Return every number that the move rests on."""
    return {clue for step in lesson.steps for clue in step.clues} if lesson else set()


def words(answer: Answer) -> str:
    """Say where to look. If no cell is safe, there is nothing to say."""
    condition, lesson = conditions.easiest_move(answer)
    if lesson is None:
        return ""
    position, main = lesson.position, set(lesson.main_step.clues)
    parts = [f"{conditions.supposing(condition)}, no guess is needed."] if condition else []
    if others := clues_of(lesson) - main:
        parts.append(f"Work out what follows from {_numbers(lesson, others)}.")
    where = f"look at {_numbers(lesson, main)}" if main else "count the mines that are left"
    parts += [
        phrases.sentence("also " * bool(others) + where),
        _PATTERNS.get(lesson.pattern, f"The pattern is {lesson.pattern}."),
    ]
    if main and answer.observation.is_picture:
        parts.append(f"{position.grid.name(min(main))} is {landmark.place(position, min(main))}.")
    return " ".join(parts)


def _numbers(lesson: Lesson, clues: set[Cell]) -> str:
    return f"the {'number' if len(clues) == 1 else 'numbers'} at {phrases.cells(lesson.position.grid, clues)}"


def to_json(answer: Answer) -> dict[str, Any]:
    """Return the keys that go with those of `--quiet`. They are about the same position as its verdict."""
    lesson = report.next_move(answer.certain if answer.has_certain_move else answer.reported)
    lesson = lesson if answer.reported.verdict == "safe-move" else None
    return {"clues": answer.observation.grid.names(clues_of(lesson)), "pattern": lesson and lesson.pattern}
