"""A lesson is the step that settles one cell, together with the earlier steps that it depends on.

Hints, `check`, `review` and drills all explain a cell with a lesson, and draw its `Explanation`.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from sapper.engine.grid import Cell
from sapper.engine.position import FLAG, Position
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.core.constraint import cells_of
from sapper.solver.tiers import RULES
from sapper.solver.tiers.step import Step
from sapper.solver.words import phrases as say


class Explanation(NamedTuple):
    """Some words, and the cells to show beside them. The cells all lie on the board."""

    text: str = ""
    cell: Cell | None = None
    """The cell that it is about."""
    safe: frozenset[Cell] = frozenset()
    mines: frozenset[Cell] = frozenset()
    clues: frozenset[Cell] = frozenset()
    """The numbers that the words mention."""
    facts: tuple[frozenset[Cell], ...] = ()
    """The cells of each fact that the words carry from one number to the next."""
    links: tuple[Explanation, ...] = ()
    """The same reason in parts, to be shown one at a time."""
    guess: Cell | None = None
    layout: frozenset[Cell] = frozenset()
    """If this is not empty, the mines of a layout that fits the position and has one on the cell."""
    focus: frozenset[Cell] = frozenset()
    """The cells that must be in sight for the words to make sense."""


def explanation_of(step: Step) -> Explanation:
    on_board = range(step.grid.size).__contains__
    facts: list[frozenset[Cell]] = []
    links, clues = [], set[Cell]()
    for link in step.links:
        if cells := frozenset(filter(on_board, link.cells)).difference(step.mines):
            facts.append(cells)
        clues.update([] if link.clue is None else [link.clue])
        if link.text:
            links.append(Explanation(link.text.strip(), clues=frozenset(clues), facts=tuple(facts)))
            clues.clear()
    cell, named = next(iter(step.safe + step.mines), None), step.long_pattern_clues.union(step.clues)
    focus = named.union(step.safe, step.mines, filter(on_board, cells_of(step.reasons)))
    safe, mines = frozenset(step.safe), frozenset(step.mines)
    return Explanation(step.text, cell, safe, mines, named, tuple(facts), tuple(links), focus=focus)


COMPARED_STEPS = 40
"""The easiest safe move is chosen among this many. Steps come simplest first, so later ones are seldom easier."""
MOST_EXPLAINED = 3
"""At most this many earlier steps are put into words.

A reader cannot keep more in mind, so the rest are only marked.
"""


@dataclass(frozen=True)
class Lesson:
    position: Position
    cell: Cell
    groundwork: tuple[Step, ...]
    """The move depends on these earlier steps, in this order. A mine that the player has flagged needs no step."""
    move: Step
    """The step that settles the cell."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return (*self.groundwork, self.move)

    @property
    def rule(self) -> str:
        """Return the hardest rule that any of the steps uses."""
        return max((step.rule for step in self.steps), key=RULES.index)

    @property
    def main_step(self) -> Step:
        """Return the step that names the lesson: one that uses the total, or else the hardest. Ties go to the last."""
        return max(reversed(self.steps), key=_importance)

    @property
    def pattern(self) -> str:
        return self.main_step.pattern

    @cached_property
    def explained(self) -> tuple[Step, ...]:
        """Return the earlier steps that are put into words. A basic step is only marked, unless it is the only one."""
        if len(self.groundwork) == 1 and self.rule == "basic":
            return self.groundwork
        hard = [
            step for step in self.groundwork if step.rule != "basic" or step.outside
        ]  # outside cells cannot be drawn
        hardest = sorted(hard, key=_importance)[-MOST_EXPLAINED:]
        return tuple(step for step in hard if step in hardest)

    @cached_property
    def told(self) -> list[tuple[str, Step]]:
        """Each step that is put into words, after a sentence on what it takes from the steps that are not."""
        told, grid, untold = [], self.position.grid, []
        safe, mines = set[Cell](), set[Cell]()
        for step in self.steps:
            if step not in (*self.explained, self.move):
                untold.append(step.rule)
                safe.update(step.safe)
                mines.update(mine for mine in step.mines if self.position.symbols[mine] != FLAG)
                continue
            in_view = (
                safe | mines if step.uses_total else {near for clue in step.clues for near in grid.neighbours[clue]}
            )
            found = say.settled(grid, safe & in_view, mines & in_view)
            source = "Single numbers" if set(untold) == {"basic"} else "Earlier steps"
            told.append((found and f"{source} show that {found}.", step))
            safe, mines = safe - in_view, mines - in_view
        return told

    @property
    def action(self) -> str:
        name = self.position.grid.name(self.cell)
        return f"Take the flag off {name} and open it." if self.position.symbols[self.cell] == FLAG else f"Open {name}."

    @property
    def text(self) -> str:
        return " ".join(part for found, step in self.told for part in (found, step.text) if part)

    @cached_property
    def explanation(self) -> Explanation:
        """The text, with every cell that the steps settle, the numbers that it names, and the main step's facts."""
        told = [explanation_of(step) for _, step in self.told]
        links = (link for (found, _), each in zip(self.told, told) for link in (Explanation(found), *each.links))
        return explanation_of(self.main_step)._replace(
            text=self.text,
            cell=self.cell,
            safe=frozenset(cell for step in self.steps for cell in step.safe),
            mines=frozenset(cell for step in self.steps for cell in step.mines),
            clues=frozenset[Cell]().union(*(each.clues for each in told)),
            links=tuple(link for link in links if link.text),
            focus=frozenset[Cell]().union(*(each.focus for each in told)),
        )


def explain_cell(analysis: Analysis, cell: Cell, with_odds: bool = True) -> Explanation:
    """Say why a closed cell is safe, is a mine, or can go either way. Some layout must fit the position."""
    name = analysis.position.grid.name(cell)
    if lesson := lesson_for(analysis, cell):
        return lesson.explanation._replace(
            text=f"{name} is {'safe' if cell in lesson.move.safe else 'a mine'}. {lesson.text}"
        )
    if not analysis.complete:
        return Explanation(f"Time ran out before {name} was settled. It may still be forced.", cell)
    odds = f": its chance of a mine is {say.percent(analysis.odds[cell])}" if analysis.odds else ""
    if analysis.estimate and cell in analysis.estimate.odds:
        odds = f": its chance of a mine is estimated at {say.percent(analysis.estimate.odds[cell], 0)}"
    return Explanation(f"{name} can go either way{odds if with_odds else ''}.", cell)


def lesson_for(analysis: Analysis, cell: Cell) -> Lesson | None:
    """Return the lesson for this cell, or None if the cell is not forced."""
    settled_by = _settled_by(analysis)
    return _lesson(analysis, settled_by, cell) if cell in settled_by else None


def easiest_safe_move(analysis: Analysis, among: Collection[Cell] = ()) -> Lesson | None:
    """Return the simplest and then shortest lesson for a safe cell, or for one of `among`.

    Return None if none is safe.
    """
    settled_by = _settled_by(analysis)
    cells = among or (step.safe[0] for step in analysis.steps if step.safe)
    lessons = [_lesson(analysis, settled_by, cell) for cell in islice(cells, COMPARED_STEPS)]
    return min(lessons, key=lambda each: (RULES.index(each.rule), len(each.groundwork)), default=None)


def _importance(step: Step) -> tuple[bool, int]:
    return step.uses_total, RULES.index(step.rule)


def _settled_by(analysis: Analysis) -> dict[Cell, int]:
    """Map each forced cell to the index of the step that settles it."""
    return {cell: index for index, step in enumerate(analysis.steps) for cell in step.safe + step.mines + step.outside}


def _lesson(analysis: Analysis, settled_by: dict[Cell, int], cell: Cell) -> Lesson:
    steps, last = analysis.steps, settled_by[cell]
    needed, waiting = {last}, [last]
    while waiting:
        index = waiting.pop()
        step = steps[index]
        for near in _in_view(step, analysis):
            earlier = settled_by.get(near, index)
            if earlier < index and earlier not in needed and _rests_on(step, near, steps[earlier], analysis.position):
                needed.add(earlier)
                waiting.append(earlier)
    *groundwork, move = (_without_remark(steps[index]) for index in sorted(needed))
    return Lesson(analysis.position, cell, tuple(groundwork), move)


def _in_view(step: Step, analysis: Analysis) -> list[Cell]:
    """Return the cells on whose state the step may depend."""
    around = [near for clue in step.clues for near in step.grid.neighbours[clue]]
    if not step.uses_total:
        return around
    # The mines left depend on every mine found. Safe cells elsewhere matter only if the proof says they need room.
    teams = step.teams
    only_allows = teams is not None and teams.total_weight < 0
    return around + analysis.mines + ([] if only_allows else analysis.safe)


def _without_remark(step: Step) -> Step:
    """Drop a basic step's remark about a 1-2-1 or 1-2-2-1, which does not help to reach the cell."""
    return step._replace(long_pattern=()) if step.rule == "basic" else step


def _rests_on(step: Step, cell: Cell, earlier: Step, position: Position) -> bool:
    """Return whether the step makes sense only after the player is shown this cell, which the earlier step settled."""
    if cell in earlier.mines:
        return position.symbols[cell] != FLAG
    # A number that already has its mines does not depend on the safe cells around it.
    return cell in earlier.outside_mines or step.pattern != "all-safe"
