"""This module finds drills in real play: in seeded games that the solver plays, or in the player's own games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf

from sapper.engine.deal import Deal
from sapper.engine.grid import Cell
from sapper.engine.level import Level
from sapper.engine.position import CLOSED, FLAG, Position
from sapper.engine.record import Record
from sapper.engine.seeds import Stream
from sapper.solver.analysis.verdict import analyze, quick_analysis
from sapper.solver.core.constraint import cells_of
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.play.autoplay import Player
from sapper.solver.play.drills import PATTERNS, Drill
from sapper.solver.play.review.move_judge import MoveJudge
from sapper.solver.teaching.lesson import lesson_for
from sapper.solver.tiers import BASIC, SIMPLE_TIERS, TIERS, next_step, pair
from sapper.solver.tiers.step import Step

LEVEL = Level.parse("16x16/53")
"""This level is as dense as expert, so it has the same patterns. Of the sizes tried, it gives a 1-2-2-1 soonest."""
MOST_CLUES = 4
"""A step with more clues than this is a puzzle to work out, not a pattern to know by sight."""


def seeded_drills(seed: str, pattern: str | None = None) -> Iterator[Drill]:
    """Yield drills for ever. If no pattern is given, each round has every pattern once, in a random order."""
    stream = Stream(f"sapper-drills|{seed}")
    while True:
        waiting = list(PATTERNS) if pattern is None else [pattern]
        while waiting:
            yield _find(waiting.pop(stream.below(len(waiting))), stream)


def mistakes(records: Iterable[Record], time_limit: float) -> Iterator[Drill]:
    """Yield each position in which the player took a risk while a cell was safe.

    Each game's last mistake comes first.
    """
    for record in records:
        for move in reversed(list(MoveJudge(record, time_limit).moves())):
            if move.missed is not None:
                analysis = analyze(move.missed.position, time_limit=time_limit)
                if analysis.complete:  # otherwise a right answer might be called wrong
                    yield Drill(analysis, move.missed)


def _find(pattern: str, stream: Stream) -> Drill:
    while True:
        layout = Deal(LEVEL, f"drill-{stream.below(2**64)}").ordinary_layout(stream.below(LEVEL.grid.size))
        assert layout.first is not None
        for position in _calling_for(pattern, Player(layout, layout.first, [BASIC]), stream):
            if drill := _as_drill(position, pattern):
                return drill


def _calling_for(pattern: str, player: Player, stream: Stream) -> Iterator[Position]:
    """Play a game, putting the pattern off while any step as easy is available. Yield the positions where none is."""
    knowledge = player.knowledge
    tiers = TIERS if pattern in ("chain", "minecount") else SIMPLE_TIERS  # for a pair, a guess is quicker than SAT
    while True:
        list(player.play())  # make every basic move
        if player.won:
            return
        step = _pair_other_than(pattern, knowledge)
        if step is not None:
            knowledge.settle(step.safe, step.mines)
        elif (step := next_step(knowledge, tiers, quick=True)) and step.pattern == pattern:
            yield player.position()
        player.open(step.safe if step else [_lucky_guess(player, stream)])


def _pair_other_than(pattern: str, knowledge: Knowledge) -> Step | None:
    steps = (step for clue in knowledge.active_clues.values() for step in pair.steps_at(knowledge, clue))
    return next((step for step in steps if step.pattern != pattern), None)


def _lucky_guess(player: Player, stream: Stream) -> Cell:
    """Pick a safe cell, beside a number if possible.

    A real guess would take longer to choose, and might lose the game.
    """
    safe = [cell for cell in player.knowledge.cells(UNDECIDED) if cell not in player.field.mines]
    frontier = cells_of(player.knowledge.constraints())
    return stream.choice([cell for cell in safe if cell in frontier] or safe)


def _as_drill(played: Position, pattern: str) -> Drill | None:
    """Return a drill if the first safe step has the pattern, and only simpler rules come before it.

    The mines that those rules find are flagged, so that the pattern is all that is left to see.
    """
    analysis = quick_analysis(played, inf)
    index = next((index for index, step in enumerate(analysis.steps) if step.safe), None)
    if index is None:
        return None
    earlier, move = analysis.steps[:index], analysis.steps[index]
    # The total by itself is called a minecount too, but it is a basic step.
    is_the_pattern = move.pattern == pattern and move.rule != "basic"
    stands_alone = all(step.rule != move.rule for step in earlier)
    if not (is_the_pattern and stands_alone and len(move.reasons) <= MOST_CLUES and move.teams is not None):
        return None
    flagged = _flagged(played, [mine for step in earlier for mine in step.mines])
    analysis = replace(analysis, position=flagged)  # flags are only notes, so the steps stand
    lesson = lesson_for(analysis, move.safe[0])
    assert lesson is not None
    return Drill(analysis, lesson)


def _flagged(position: Position, mines: Iterable[Cell]) -> Position:
    """Return the position with flags on exactly these cells."""
    symbols = list(position.symbols.replace(FLAG, CLOSED))
    for mine in mines:
        symbols[mine] = FLAG
    return Position(position.grid.rows("".join(symbols)), position.total_mines)
