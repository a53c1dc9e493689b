"""Hints that teach: where to look, then the reasoning, and only then the cell."""

from __future__ import annotations

from typing import Any, NamedTuple

from sapper.engine.grid import Cell
from sapper.engine.position import FLAG, Position
from sapper.solver.analysis.verdict import Analysis, analyze
from sapper.solver.core.step import RULES, Step
from sapper.solver.teaching.lesson import easiest_safe_move, lesson_for
from sapper.solver.words import phrases as say
from sapper.solver.words.steps import nudge

TOLD = 3
"""How many of the steps that a move rests on are told in full."""


class Stage(NamedTuple):
    text: str
    look_at: Cell | None = None
    clues: tuple[Cell, ...] = ()
    safe: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    guess: Cell | None = None


class Hint(NamedTuple):
    stages: list[Stage]
    """Each gives away more than the one before."""
    step: dict[str, Any] | None
    """The whole answer as one step in JSON, for programs. None if time ran out."""


def hint(position: Position, first_is_safe: bool, time_limit: float) -> Hint:
    grid = position.grid
    if not position.started and position.total_mines != grid.size:
        cell, name = grid.default_first, grid.name(grid.default_first)
        odds = 0.0 if first_is_safe else (position.total_mines or 0) / grid.size
        text = f"Open any cell, such as {name}: " + (
            "the first is always safe." if first_is_safe else "on this board the first is a guess."
        )
        return Hint([Stage(text, cell, guess=cell)], {"rule": "guess", "cell": name, "mine_odds": odds, "text": text})
    analysis = analyze(position, time_limit=time_limit)
    if analysis.safe:  # a game has a layout, even if time ran out before one was found
        return _safe_move(analysis)
    if analysis.verdict == "solved":
        return Hint([Stage("Only mines are closed, so there is nothing to open.")], None)
    if guess := analysis.best_guess:
        text = f"No cell is safe: this is a true guess. {guess.text}"
        return Hint([Stage(text, guess.cell, guess=guess.cell)], guess.to_step_json())
    if analysis.verdict == "guess":
        return Hint([Stage("No cell is safe: this is a true guess. The odds could not be counted in time.")], None)
    return Hint([Stage("Time ran out before a safe move was found. There may still be one.")], None)


def _safe_move(analysis: Analysis) -> Hint:
    position, grid = analysis.position, analysis.position.grid
    wrong = analysis.wrong_flags
    lesson = min((lesson_for(analysis.steps, cell) for cell in wrong[:5]), key=len, default=None)
    *earlier, step = lesson or easiest_safe_move(analysis.steps)
    wrong = [cell for cell in step.safe if cell in wrong]
    # What the player has flagged needs no telling.
    new = [each for each in earlier if each.safe or any(position.symbols[mine] != FLAG for mine in each.mines)]
    mines = tuple(mine for each in new for mine in each.mines if position.symbols[mine] != FLAG)
    clues = tuple(sorted({clue for each in (*new, step) for clue in each.clues}))

    start = None if step.uses_total else next(clue for each in (*new, step) for clue in each.clues)
    where = "Count the mines that are left." if start is None else f"Look around {grid.name(start)}."
    opening = f"The flag on {grid.name(wrong[0])} is wrong." if wrong else "There is a safe move."
    groundwork = _groundwork(new, mines, step.safe)
    answer = f"{groundwork}{step.text}"
    action = f"Take the flag off {grid.name(wrong[0])} and open it." if wrong else f"Open {say.cells(grid, step.safe)}."
    stages = [
        Stage(f"{opening} {where}", start),
        Stage(f"{groundwork}{nudge(step)}", start, clues, (), mines),
        Stage(f"{action} {step.text}", (wrong or step.safe)[0], clues, step.safe, mines + step.mines),
    ]
    whole = step.to_json() | {
        "rule": max((each.rule for each in (*new, step)), key=RULES.index),
        "mines": grid.names(mines + step.mines),
        "clues": grid.names(clues),
        "uses_total": any(each.uses_total for each in (*new, step)),
        "wrong_flags": grid.names(wrong),
        "text": f"{opening} {answer}" if wrong else answer,
    }
    return Hint(stages, whole)


def _groundwork(steps: list[Step], mines: tuple[Cell, ...], kept_back: tuple[Cell, ...]) -> str:
    """The steps in full, or just their mines if they are many, or would name a cell that is kept back."""
    words = {word.strip(".,;") for step in steps[-TOLD:] for word in step.text.split()}
    gives_away = any(step.grid.name(cell) in words for step in steps[:1] for cell in kept_back)
    if (len(steps) > TOLD or gives_away) and mines:
        return f"First, {say.settled(steps[0].grid, (), mines)}. "
    return "".join(f"{step.text} " for step in steps[-TOLD:])
