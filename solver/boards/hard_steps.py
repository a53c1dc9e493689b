"""Counting a no-guess board's hard steps, and moving its mines until it has more.

The count does not depend on the order of play, so neither does a seed's board. docs/no-guess.md gives the method.
"""

from __future__ import annotations

from collections.abc import Callable

from sapper.engine.deal import Stream
from sapper.engine.field import Field
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout, unchecked_layout
from sapper.solver.core import clock
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.tiers import next_step

MOST_IDLE_MOVES = 2000
"""After this many moves of a mine with no gain, the board is given up."""


def hard_steps(layout: Layout) -> int | None:
    """Count the times that single numbers get stuck, or return None if the board needs a guess.

    Each time, every cell that can be proved safe is opened. Single numbers then start again from what is on the board,
    with no memory of the mines that were proved on the way.
    """
    assert layout.first is not None
    field, count = Field(layout), 0
    field.uncover(layout.first)
    while True:
        knowledge = Knowledge(field.position())
        while (step := next_step(knowledge, quick=True)) and step.rule == "basic" and not step.uses_total:
            clock.tick()
            for cell in step.safe:
                knowledge.reveal(field.uncover(cell))
        if not field.safe_left:
            return count
        safe: list[Cell] = []
        while step:  # this is the first step that single numbers could not make
            clock.tick()
            safe += step.safe
            step = next_step(knowledge, quick=True)
        if not safe:
            return None
        for cell in safe:
            field.uncover(cell)
        count += 1


def hardened(
    layout: Layout, wanted: int, allowed: list[Cell], is_acceptable: Callable[[Layout], bool], stream: Stream
) -> Layout | None:
    """Move one mine at a time, and keep each move that loses no hard step. Return None if that stops gaining."""
    count, idle = hard_steps(layout) or 0, 0
    most_idle = min(MOST_IDLE_MOVES, len(layout.mines) * (len(allowed) - len(layout.mines)))
    while count < wanted:
        if idle == most_idle:
            return None
        source = stream.choice(sorted(layout.mines))
        target = stream.choice([cell for cell in allowed if cell not in layout.mines])
        moved = unchecked_layout(layout.grid, layout.mines ^ {source, target}, layout.first)
        after = hard_steps(moved)
        idle += 1
        if after is not None and after >= count and is_acceptable(moved):
            idle = 0 if after > count else idle
            layout, count = moved, after
    return layout
