"""Finding drills in real play: in seeded games that the solver plays, or in the player's own games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf
from typing import Literal

from sapper.engine.deal import Deal, Stream
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.level import Level
from sapper.engine.position import CLOSED, FLAG, Position, changed
from sapper.engine.record import Record
from sapper.solver.analysis.lesson import easiest_safe_move, lesson_for
from sapper.solver.analysis.verdict import Analysis, analyze, quick_analysis
from sapper.solver.autoplay import Player
from sapper.solver.core.constraint import cells_of
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.course.drills import Drill, lines_up
from sapper.solver.reviewing import judged_moves
from sapper.solver.tiers import BASIC, PAIR, SIMPLE_TIERS, TIERS, next_step, pair
from sapper.solver.tiers.step import Step

Form = Literal["plain", "disguised", "any"]
"""A plain pattern shows the numbers of its name, and a disguised one shows them only once flags are subtracted.

The other drills have no such name, so for them plain means the simplest kind, and disguised means any kind.
"""

LEVEL = Level.parse("12x12/30")
"""As dense as expert, so it has the same patterns. All of it fits a screen, with an explanation."""
MOST_CLUES = 4
"""A step with more clues than this is a puzzle to work out, not a pattern to know by sight."""


def mistakes(records: Iterable[Record], time_limit: float) -> Iterator[Drill]:
    """Yield each position in which the player took a risk while a cell was safe.

    Each game's last mistake comes first.
    """
    for record in records:
        for move in reversed(list(judged_moves(record, time_limit))):
            if move.missed is not None:
                analysis = analyze(move.missed.position, time_limit=time_limit)
                if analysis.complete:  # otherwise a right answer might be called wrong
                    yield Drill(analysis, move.missed)


def find(pattern: str, form: Form, stream: Stream) -> Drill:
    while True:
        layout = Deal(LEVEL, f"drill-{stream.below(2**64)}").ordinary_layout(stream.below(LEVEL.grid.size))
        if (pattern, form) == ("1-2-2-1", "plain"):
            layout = _with_one_two_two_one(layout, stream)
        assert layout.first is not None
        player = Player(layout, layout.first, [BASIC])
        if pattern == "basic":
            drills: Iterable[Drill | None] = [_basic_drill(player.position(), with_flags=form == "plain")]
        else:
            drills = (_as_drill(position, pattern, form) for position in _calling_for(pattern, form, player, stream))
        if drill := next(filter(None, drills), None):
            return replace(drill, topic=pattern)


def _with_one_two_two_one(layout: Layout, stream: Stream) -> Layout:
    """Lay two mines at the edge of a clearing, and start the game there. By chance alone, this shape is rare."""
    grid, length, depth = layout.grid, 6, 4
    start, edge = stream.below(grid.width - length + 1), 1 + stream.below(grid.width - depth)
    is_upright, is_mirrored = stream.below(2), stream.below(2)

    def at(along: int, inward: int) -> Cell:
        x, y = start + along, grid.width - 1 - edge - inward if is_mirrored else edge + inward
        return grid.at(y, x) if is_upright else grid.at(x, y)

    clearing = {at(along, inward) for along in range(length) for inward in range(depth)}
    return Layout(grid, layout.mines - clearing | {at(2, 0), at(3, 0)}, at(2, 2))


def _basic_drill(opened: Position, with_flags: bool) -> Drill | None:
    """Return a drill in which one number gives a mine, and another then gives a safe cell.

    With the mine flagged, only the second of the two rules is left to apply.
    """
    analysis = quick_analysis(opened, inf)
    lesson = easiest_safe_move(analysis)
    if lesson is None or lesson.rule != "basic" or len(lesson.groundwork) != 1:
        return None
    return _with_flags(analysis, lesson.groundwork if with_flags else (), lesson.cell)


def _calling_for(pattern: str, form: Form, player: Player, stream: Stream) -> Iterator[Position]:
    """Play a game, putting the pattern off while any step as easy is available. Yield the positions where none is."""
    knowledge = player.knowledge
    tiers = TIERS if pattern in ("chain", "minecount") else SIMPLE_TIERS  # for a pair, a guess is quicker than SAT
    tiers = tuple(PAIR._replace(quick=pair.step) if tier is PAIR else tier for tier in tiers)  # reasons name a pattern
    while True:
        list(player.play())  # make every basic move
        if player.won:
            return
        step = _pair_other_than(pattern, form, knowledge)
        if step is not None:
            knowledge.settle(step.safe, step.mines)
        elif (step := next_step(knowledge, tiers, quick=True)) and step.pattern == pattern:
            yield player.position()
        player.open(step.safe if step else [_lucky_guess(player, stream)])


def _pair_other_than(pattern: str, form: Form, knowledge: Knowledge) -> Step | None:
    steps = (step for clue in knowledge.active_clues.values() for step in pair.steps_at(knowledge, clue))
    return next((step for step in steps if not _shows(step, pattern, form)), None)


def _lucky_guess(player: Player, stream: Stream) -> Cell:
    """Pick a safe cell, beside a number if possible.

    A real guess would take longer to choose, and might lose the game.
    """
    safe = [cell for cell in player.knowledge.cells(UNDECIDED) if cell not in player.field.mines]
    frontier = cells_of(player.knowledge.constraints())
    return stream.choice([cell for cell in safe if cell in frontier] or safe)


def _as_drill(played: Position, pattern: str, form: Form) -> Drill | None:
    """Return a drill if the first safe step has the pattern, and only simpler rules come before it.

    The mines that those rules find are flagged, so that the pattern is all that is left to see.
    """
    analysis = quick_analysis(played, inf)
    index = next((index for index, step in enumerate(analysis.steps) if step.safe), None)
    if index is None:
        return None
    earlier, move = analysis.steps[:index], analysis.steps[index]
    # The total by itself is called a minecount too, but it is a basic step.
    is_the_pattern = move.rule != "basic" and _shows(move, pattern, form)
    stands_alone = all(step.rule != move.rule for step in earlier)
    if not (is_the_pattern and stands_alone and len(move.reasons) <= MOST_CLUES and move.teams is not None):
        return None
    return _with_flags(analysis, earlier, move.safe[0])


def _shows(step: Step, pattern: str, form: Form) -> bool:
    """Return whether the step is an example of the pattern in this form."""
    if step.pattern != pattern:
        return False
    if pattern == "minecount":  # it is plain if one or two numbers need every mine that is left
        return form != "plain" or (len(step.reasons) <= 2 and step.teams is not None and not step.teams.allowing)
    if pattern == "chain":
        return form != "plain" or (len(step.reasons) == 3 and not step.mines)
    clues = step.long_pattern or step.reasons
    is_unflagged = all(clue.mines == clue.number for clue in clues)
    return form == "any" or (is_unflagged == (form == "plain") and lines_up(step.grid, clues))


def _with_flags(analysis: Analysis, steps: Iterable[Step], cell: Cell) -> Drill:
    """Return the drill for a safe cell, with the mines of these steps flagged."""
    flags = dict.fromkeys(analysis.position.cells(FLAG), CLOSED) | {mine: FLAG for step in steps for mine in step.mines}
    flagged = changed(analysis.position, flags)
    analysis = replace(analysis, position=flagged)  # flags are only notes, so the steps stand
    lesson = lesson_for(analysis, cell)
    assert lesson is not None
    return Drill(analysis, lesson)
