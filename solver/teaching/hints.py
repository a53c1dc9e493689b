"""A hint teaches in stages. It says where to look, then gives the reasoning, and only then names the cell."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from sapper.engine.grid import Cell
from sapper.engine.position import FLAG, Position
from sapper.solver.analysis.verdict import quick_analysis
from sapper.solver.teaching.lesson import Lesson, Marks, easiest_safe_move
from sapper.solver.tiers.step import Step
from sapper.solver.words import phrases as say
from sapper.solver.words.steps import explain_without_answer


class Stage(NamedTuple):
    text: str
    look_at: Cell | None = None
    marks: Marks = Marks()
    guess: Cell | None = None


class Hint(NamedTuple):
    stages: list[Stage]
    """Each stage gives away more than the one before."""
    step: dict[str, Any] | None
    """This is the whole answer as one step in JSON, for programs. It is None if there is no move to give."""
    lesson: Lesson | None = None


def hint(position: Position, first_is_safe: bool, time_limit: float, first: Cell | None = None) -> Hint:
    """Return a hint. On an unopened board it suggests `first`, or else the grid's default first cell."""
    if not position.started and position.total_mines != position.grid.size:
        return _first_move(position, first_is_safe, position.grid.default_first if first is None else first)
    analysis = quick_analysis(position, time_limit)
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
    first_sentence = f"The flag on {name} is wrong." if is_flagged else "There is a safe move."
    action = f"Take the flag off {name} and open it." if is_flagged else f"Open {say.cells(grid, lesson.move.safe)}."
    start = _where_to_look(lesson)
    where = "Count the mines that are left." if start is None else f"Look around {grid.name(start)}."
    stages = [
        Stage(f"{first_sentence} {where}", start),
        Stage(_reasoning(lesson), start, _short_of_the_answer(lesson)),
        Stage(f"{action} {lesson.text}", lesson.cell, lesson.marks),
    ]
    text = f"{first_sentence} {lesson.text}" if is_flagged else lesson.text
    return Hint(stages, _as_one_step(lesson) | {"text": text}, lesson)


def _where_to_look(lesson: Lesson) -> Cell | None:
    """Return one of the move's numbers that touches the cell, or None if the move uses the mine total."""
    move = lesson.move
    return None if move.uses_total else next(each.clue for each in move.reasons if lesson.cell in each.cells)


def _reasoning(lesson: Lesson) -> str:
    """Return the lesson's text, with a question in place of its last step."""
    kept_back = set(lesson.position.grid.names(lesson.move.safe))
    groundwork = [_without_naming(step, kept_back) for step in lesson.explained]
    return " ".join(filter(None, [lesson.summary, *groundwork, explain_without_answer(lesson.move)]))


def _without_naming(step: Step, names: set[str]) -> str:
    """Return the step's text, or a shorter form if the text would give away one of these cells."""
    if names.isdisjoint(re.findall(r"\w+", step.text)):
        return step.text
    outcome = say.settled(step.grid, step.safe, step.mines)
    return say.sentence(f"by a {step.pattern} of {say.numbers(step.grid, step.reasons)}, {outcome}")


def _short_of_the_answer(lesson: Lesson) -> Marks:
    """Return the lesson's marks without the answer.

    The cells that only the allowing team sees would give it away too.
    """
    marks = lesson.marks
    return marks._replace(
        safe=marks.safe.difference(lesson.move.safe),
        mines=marks.mines.difference(lesson.move.mines),
        allowing=marks.allowing & (marks.needing | marks.clues),
    )


def _as_one_step(lesson: Lesson) -> dict[str, Any]:
    """Return the lesson as one step in JSON, with the main step's pattern and teams, and every clue and mine used."""
    position, grid = lesson.position, lesson.position.grid
    return lesson.main_step.to_json() | {
        "rule": lesson.rule,
        "safe": grid.names(lesson.move.safe),
        "mines": grid.names(mine for mine in lesson.marks.mines if position.symbols[mine] != FLAG),
        "clues": grid.names({clue for step in lesson.steps for clue in step.clues}),
        "wrong_flags": grid.names(cell for cell in lesson.move.safe if position.symbols[cell] == FLAG),
    }
