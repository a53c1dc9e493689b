"""Hints that teach: where to look, then the reasoning, and only then the cell."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from sapper.engine.grid import Cell
from sapper.engine.position import FLAG, Position
from sapper.solver.analysis.verdict import glance
from sapper.solver.core.step import Step
from sapper.solver.teaching.lesson import Lesson, easiest_safe_move
from sapper.solver.teaching.marks import Marks
from sapper.solver.words import phrases as say
from sapper.solver.words.steps import nudge


class Stage(NamedTuple):
    text: str
    look_at: Cell | None = None
    marks: Marks = Marks()
    guess: Cell | None = None


class Hint(NamedTuple):
    stages: list[Stage]
    """Each gives away more than the one before."""
    step: dict[str, Any] | None
    """The whole answer as one step in JSON, for programs. None if time ran out."""
    lesson: Lesson | None = None


def hint(position: Position, first_is_safe: bool, time_limit: float, first: Cell | None = None) -> Hint:
    """`first` is the cell to suggest on an unopened board, if not the grid's own."""
    if not position.started and position.total_mines != position.grid.size:
        return _first_move(position, first_is_safe, position.grid.default_first if first is None else first)
    analysis = glance(position, time_limit)
    # A game has a layout, even if time ran out before one was found. A flag that is provably wrong comes first.
    if lesson := easiest_safe_move(analysis, analysis.wrong_flags):
        return _safe_move(lesson)
    if analysis.verdict == "solved":
        return Hint([Stage("Only mines are closed, so there is nothing to open.")], None)
    if guess := analysis.best_guess:
        text = f"No cell is safe: this is a true guess. {guess.text}"
        return Hint([Stage(text, guess.cell, guess=guess.cell)], guess.to_step_json())
    if analysis.verdict == "guess":
        return Hint([Stage("No cell is safe: this is a true guess. The odds could not be counted in time.")], None)
    return Hint([Stage("Time ran out before a safe move was found. There may still be one.")], None)


def _first_move(position: Position, is_safe: bool, cell: Cell) -> Hint:
    grid = position.grid
    name = grid.name(cell)
    odds = 0.0 if is_safe else (position.total_mines or 0) / grid.size
    remark = "the first is always safe" if is_safe else "on this board the first is a guess"
    text = f"Open any cell, such as {name}: {remark}."
    step = {"rule": "guess", "pattern": "guess", "teams": None, "cell": name, "mine_odds": odds, "win_odds": None}
    return Hint([Stage(text, cell, guess=cell)], step | {"text": text})


def _safe_move(lesson: Lesson) -> Hint:
    grid, name = lesson.position.grid, lesson.position.grid.name(lesson.cell)
    is_flagged = lesson.position.symbols[lesson.cell] == FLAG
    opening = f"The flag on {name} is wrong." if is_flagged else "There is a safe move."
    action = f"Take the flag off {name} and open it." if is_flagged else f"Open {say.cells(grid, lesson.move.safe)}."
    start = _where_to_look(lesson)
    where = "Count the mines that are left." if start is None else f"Look around {grid.name(start)}."
    stages = [
        Stage(f"{opening} {where}", start),
        Stage(_reasoning(lesson), start, _short_of_the_answer(lesson)),
        Stage(f"{action} {lesson.text}", lesson.cell, lesson.marks),
    ]
    text = f"{opening} {lesson.text}" if is_flagged else lesson.text
    return Hint(stages, _as_one_step(lesson) | {"text": text}, lesson)


def _where_to_look(lesson: Lesson) -> Cell | None:
    """One of the move's numbers that touches the cell. None if it takes the mine total."""
    move = lesson.move
    return None if move.uses_total else next(each.clue for each in move.reasons if lesson.cell in each.cells)


def _reasoning(lesson: Lesson) -> str:
    """The lesson's words, with a question in place of the move."""
    kept_back = set(lesson.position.grid.names(lesson.move.safe))
    groundwork = [_without_naming(step, kept_back) for step in lesson.told]
    return " ".join(filter(None, [lesson.summary, *groundwork, nudge(lesson.move)]))


def _without_naming(step: Step, names: set[str]) -> str:
    if names.isdisjoint(re.findall(r"\w+", step.text)):
        return step.text
    outcome = say.settled(step.grid, step.safe, step.mines)
    return say.sentence(f"by a {step.pattern} of {say.numbers(step.grid, step.reasons)}, {outcome}")


def _short_of_the_answer(lesson: Lesson) -> Marks:
    """The allowing team's own cells are left unmarked, since they are the answer."""
    marks = lesson.marks
    return marks._replace(
        safe=marks.safe.difference(lesson.move.safe),
        mines=marks.mines.difference(lesson.move.mines),
        allowing=marks.allowing & (marks.needing | marks.clues),
    )


def _as_one_step(lesson: Lesson) -> dict[str, Any]:
    """The key step's pattern and teams, with the move's cells and all that they rest on."""
    position, grid = lesson.position, lesson.position.grid
    return lesson.key.to_json() | {
        "rule": lesson.rule,
        "safe": grid.names(lesson.move.safe),
        "mines": grid.names(mine for mine in lesson.marks.mines if position.symbols[mine] != FLAG),
        "clues": grid.names({clue for step in lesson.steps for clue in step.clues}),
        "wrong_flags": grid.names(cell for cell in lesson.move.safe if position.symbols[cell] == FLAG),
    }
