"""The solver's help during a game: hints, odds, and why a cell is what it is.

A hint teaches in stages. It says where to look, then gives the reasoning, and only then names the cell.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from sapper.engine.grid import Cell
from sapper.engine.position import FLAG, Position
from sapper.solver.analysis.lesson import Explanation, Lesson, easiest_safe_move, explain_cell
from sapper.solver.analysis.verdict import Analysis, quick_analysis
from sapper.solver.analysis.why import Why
from sapper.solver.core.constraint import cells_of
from sapper.solver.tiers.step import Step
from sapper.solver.words import phrases as say
from sapper.solver.words.steps import explain_without_answer


class Hint(NamedTuple):
    stages: list[Explanation]
    """Each stage gives away more than the one before."""
    step: dict[str, Any] | None
    """The whole answer as one step in JSON, for programs. It is None if there is no move to give."""


def hint(position: Position, first_is_safe: bool, time_limit: float, first: Cell | None = None) -> Hint:
    """Return a hint. On an unopened board it suggests `first`, or else the grid's default first cell."""
    if not position.started and position.total_mines != position.grid.size:
        return _first_move(position, first_is_safe, position.grid.default_first if first is None else first)
    analysis = quick_analysis(position, time_limit)
    # A game has a layout, even if time ran out before one was found. A flag that is provably wrong comes first.
    if lesson := easiest_safe_move(analysis, analysis.wrong_flags):
        return _safe_move(lesson)
    if analysis.verdict == "solved":
        return Hint([Explanation("Only mines are closed, so there is nothing to open.")], None)
    if guess := analysis.best_guess:
        text = f"No cell is safe: this is a true guess. {guess.text}"
        return Hint([Explanation(text, guess.cell, guess=guess.cell)], guess.to_step_json())
    if analysis.verdict == "guess":
        return Hint(
            [Explanation("No cell is safe: this is a true guess. The odds could not be counted in time.")], None
        )
    return Hint([Explanation("Time ran out before a safe move was found. There may still be one.")], None)


def _first_move(position: Position, is_safe: bool, cell: Cell) -> Hint:
    grid = position.grid
    name = grid.name(cell)
    odds = 0.0 if is_safe else (position.total_mines or 0) / grid.size
    remark = "the first is always safe" if is_safe else "on this board the first is a guess"
    text = f"Open any cell, such as {name}: {remark}."
    step = {"rule": "guess", "pattern": "guess", "teams": None, "cell": name, "mine_odds": odds, "win_odds": None}
    return Hint([Explanation(text, cell, guess=cell)], step | {"text": text})


def _safe_move(lesson: Lesson) -> Hint:
    grid, name = lesson.position.grid, lesson.position.grid.name(lesson.cell)
    is_flagged = lesson.position.symbols[lesson.cell] == FLAG
    first_sentence = f"The flag on {name} is wrong." if is_flagged else "There is a safe move."
    action = lesson.action if is_flagged else f"Open {say.cells(grid, lesson.move.safe)}."
    start = _where_to_look(lesson)
    where = "Count the mines that are left." if start is None else f"Look around {grid.name(start)}."
    stages = [
        Explanation(f"{first_sentence} {where}", start),
        _short_of_the_answer(lesson)._replace(text=_reasoning(lesson), cell=start),
        lesson.explanation._replace(text=f"{action} {lesson.text}"),
    ]
    text = f"{first_sentence} {lesson.text}" if is_flagged else lesson.text
    return Hint(stages, _as_one_step(lesson) | {"text": text})


def _where_to_look(lesson: Lesson) -> Cell | None:
    """Return one of the move's numbers that touches the cell, or None if the move uses the mine total."""
    move = lesson.move
    return None if move.uses_total else next(each.clue for each in move.reasons if lesson.cell in each.cells)


def _reasoning(lesson: Lesson) -> str:
    """Return the lesson's text, with a question in place of its last step."""
    texts = [_without_naming(step, lesson.move.safe) for step in lesson.explained] + [
        explain_without_answer(lesson.move)
    ]
    return " ".join(part for (found, _), text in zip(lesson.told, texts) for part in (found, text) if part)


def _without_naming(step: Step, cells: Collection[Cell]) -> str:
    """Return the step's text, or a shorter form if the text would give away one of these cells."""
    if step.rule == "basic" or cells_of(step.reasons).isdisjoint(cells):
        return step.text
    outcome = say.settled(step.grid, step.safe, step.mines)
    return say.sentence(f"{say.numbers(step.grid, step.reasons)} together show that {outcome}")


def _short_of_the_answer(lesson: Lesson) -> Explanation:
    marks = lesson.explanation
    return marks._replace(
        safe=marks.safe.difference(lesson.move.safe),
        mines=marks.mines.difference(lesson.move.mines),
        links=(),
    )


def _as_one_step(lesson: Lesson) -> dict[str, Any]:
    """Return the lesson as one step in JSON, with the main step's pattern and teams, and every clue and mine used."""
    position, grid = lesson.position, lesson.position.grid
    return lesson.main_step.to_json() | {
        "rule": lesson.rule,
        "safe": grid.names(lesson.move.safe),
        "mines": grid.names(mine for mine in lesson.explanation.mines if position.symbols[mine] != FLAG),
        "clues": grid.names({clue for step in lesson.steps for clue in step.clues}),
        "wrong_flags": grid.names(cell for cell in lesson.move.safe if position.symbols[cell] == FLAG),
    }


@dataclass(frozen=True)
class Adviser:
    """The solver's help during a game. It holds only what the player sees, so any thread may use it."""

    position: Position
    first_is_safe: bool
    time_limit: float
    first: Cell
    has_odds: bool = True
    """Odds mean nothing in a game that may move its mines."""
    is_fair: bool = False

    @property
    def next_is_free(self) -> bool:
        return self.first_is_safe and not self.position.started

    def hint(self) -> Hint:
        found = hint(self.position, self.first_is_safe, self.time_limit, self.first)
        if self.is_fair and self.position.started and (guess := found.stages[0].guess) is not None and found.step:
            text = "No cell can be proved safe, so any guess is forced, and cannot lose. "
            text += f"Try {self.position.grid.name(guess)}."
            return Hint(
                [found.stages[0]._replace(text=text)], found.step | {"text": text, "mine_odds": 0.0, "win_odds": None}
            )
        return found

    def odds(self) -> Analysis:
        return quick_analysis(self.position, self.time_limit, odds=True)

    def why(self, cell: Cell) -> tuple[Explanation, Why]:
        """Explain a closed cell, and find the layouts that show it. There are none before the mines are laid."""
        grid = self.position.grid
        if self.next_is_free:
            text = f"{grid.name(cell)} is safe to open first: the first cell always is."
            return Explanation(text, cell), Why(grid, cell, None, None)
        analysis = quick_analysis(self.position, self.time_limit, odds=self.has_odds, why=cell)
        return explain_cell(analysis, cell, self.has_odds), analysis.why or Why(grid, cell, None, None)
