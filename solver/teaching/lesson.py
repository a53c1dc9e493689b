"""A lesson: the step that settles one cell, and what it rests on. Hints, `check`, `review` and drills all give one."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from sapper.engine.grid import Cell
from sapper.engine.position import FLAG, Position
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.core.deduction import Rule
from sapper.solver.core.step import RULES, Step
from sapper.solver.teaching.marks import Marks, marks_of
from sapper.solver.words import phrases as say

COMPARED_STEPS = 40
"""Steps come simplest first, so the easiest safe move is looked for among this many."""
MOST_TOLD = 3
"""Steps of groundwork that are told. A reader can keep no more in mind, so the rest are only marked."""


@dataclass(frozen=True)
class Lesson:
    position: Position
    cell: Cell
    groundwork: tuple[Step, ...]
    """The steps that the move rests on, in order. A mine that the player has rightly flagged needs none."""
    move: Step
    """The step that settles the cell."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return (*self.groundwork, self.move)

    @property
    def rule(self) -> Rule:
        """The hardest that it takes."""
        return max((step.rule for step in self.steps), key=RULES.index)

    @property
    def key(self) -> Step:
        """The step that the lesson is named for and drawn by: a minecount, or else the hardest. Of equals, the last."""
        return max(reversed(self.steps), key=_prominence)

    @property
    def pattern(self) -> str:
        return self.key.pattern

    @cached_property
    def told(self) -> tuple[Step, ...]:
        """The groundwork that is put in words. What one number shows is only marked, unless that is all there is."""
        if len(self.groundwork) == 1 and self.rule == "basic":
            return self.groundwork
        hard = [step for step in self.groundwork if step.rule != "basic" or step.outside]  # no mark can go outside
        hardest = sorted(hard, key=_prominence)[-MOST_TOLD:]
        return tuple(step for step in hard if step in hardest)

    @property
    def summary(self) -> str:
        """The groundwork that is not told, in one sentence that names no cell. Empty if there is none."""
        untold = [step for step in self.groundwork if step not in self.told]
        counts = {
            "mine": sum(self.position.symbols[mine] != FLAG for step in untold for mine in step.mines),
            "safe cell": sum(len(step.safe) for step in untold),
            "outside cell": sum(len(step.outside) for step in untold),
        }
        found = [say.plural(count, noun) for noun, count in counts.items() if count]
        source = "single numbers" if all(step.rule == "basic" for step in untold) else "earlier steps"
        return f"Groundwork: {source} give {say.joined(found)}." if found else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.summary, *(step.text for step in (*self.told, self.move))]))

    @property
    def marks(self) -> Marks:
        """Everything that the steps settle, the numbers that are spoken of, and the key step's teams."""
        of_key = marks_of(self.key)
        return of_key._replace(
            safe=frozenset(cell for step in self.steps for cell in step.safe),
            mines=frozenset(cell for step in self.steps for cell in step.mines),
            clues=of_key.clues.union(*(step.clues for step in (*self.told, self.move))),
        )

    @property
    def focus(self) -> frozenset[Cell]:
        """The cells that must be in sight to follow the words."""
        marks, told = self.marks, (*self.told, self.move)
        return marks.clues.union(marks.needing, marks.allowing, *(step.safe + step.mines for step in told))


def lesson_for(analysis: Analysis, cell: Cell) -> Lesson | None:
    """None if the cell is not forced."""
    settled_by = _settled_by(analysis)
    return _lesson(analysis, settled_by, cell) if cell in settled_by else None


def easiest_safe_move(analysis: Analysis, among: Collection[Cell] = ()) -> Lesson | None:
    """The shortest of the simplest ways to a safe cell, or to one of these. None if no cell is safe."""
    settled_by = _settled_by(analysis)
    cells = among or (step.safe[0] for step in analysis.steps if step.safe)
    lessons = [_lesson(analysis, settled_by, cell) for cell in islice(cells, COMPARED_STEPS)]
    return min(lessons, key=lambda each: (RULES.index(each.rule), len(each.groundwork)), default=None)


def _prominence(step: Step) -> tuple[bool, int]:
    return step.uses_total, RULES.index(step.rule)


def _settled_by(analysis: Analysis) -> dict[Cell, int]:
    """For each forced cell, the index of its step."""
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
    *groundwork, move = (_to_the_point(steps[index]) for index in sorted(needed))
    return Lesson(analysis.position, cell, tuple(groundwork), move)


def _in_view(step: Step, analysis: Analysis) -> list[Cell]:
    """The cells on whose state the step may depend."""
    around = [near for clue in step.clues for near in step.grid.neighbours[clue]]
    if not step.uses_total:
        return around
    # What is left of the total depends on every mine. Safe cells elsewhere matter only if it is short of room.
    teams = step.teams
    only_allows = teams is not None and teams.total_weight < 0
    return around + analysis.mines + ([] if only_allows else analysis.safe)


def _to_the_point(step: Step) -> Step:
    """A row that a basic step only tells of is no part of the way to the cell."""
    return step._replace(row=()) if step.rule == "basic" else step


def _rests_on(step: Step, cell: Cell, earlier: Step, position: Position) -> bool:
    """Whether the step needs the player to be shown this cell, which the earlier one settled."""
    if cell in earlier.mines:
        return position.symbols[cell] != FLAG
    # A number that has its mines owes nothing to the safe cells around it.
    return cell in earlier.outside_mines or step.pattern != "all-safe"
