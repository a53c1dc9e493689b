"""Recognising an unavoidable guess: one whose risk nothing that is opened elsewhere can remove."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.clock import TooHard
from sapper.solver.core.constraint import Group, Total, cells_of
from sapper.solver.core.knowledge import UNDECIDED
from sapper.solver.counting.layouts import layouts
from sapper.solver.counting.table import table_of
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.fifty_fifty import fifty_fifty_of, linked_fifty_fifty
from sapper.solver.guessing.guess import FiftyFifty, must_be_guessed
from sapper.solver.guessing.stuck import StuckPosition


def is_unavoidable(stuck: StuckPosition, cell: Cell) -> bool:
    """Return whether guessing this undecided cell can be proved unavoidable within the budgets."""
    with suppress(TooHard):
        # The search overrules the shapes, since one side of a long 50/50 may reveal more than the other, and win more.
        if stuck.endgame and not stuck.endgame.is_best(cell):
            return False
        # If a guess wins as often as opening the safe cells first, nothing that they could show would avoid it.
        if stuck.endgame and (stuck.closed_safe or _has_indistinguishable_partner(stuck, stuck.endgame, cell)):
            return True
    return cell in unavoidable_by_shape(stuck, {cell})


def unavoidable_by_shape(stuck: StuckPosition, cells: Collection[Cell]) -> set[Cell]:
    """Return those of the cells that can be proved unavoidable without searching the whole position."""
    found: set[Cell] = set()
    for with_shape in (_in_unavoidable_fifty_fifties, _best_of_isolated_groups, _mined_only_in_unavoidable):
        if left := {cell for cell in cells if cell in stuck.risk and cell not in found}:
            with suppress(TooHard):
                found.update(with_shape(stuck, left))
    return found


def isolated_endgame(stuck: StuckPosition, group: Group) -> Endgame | None:
    """Return the search for perfect play in an isolated group, or None if the group is not isolated or is too large.

    A group is isolated if it always holds the same number of mines, and no cell outside it can reveal anything about
    it.
    """
    knowledge, cells = stuck.knowledge, cells_of(group)
    around = (near for cell in cells for near in knowledge.neighbours[cell])
    if any(near not in cells and knowledge.state[near] == UNDECIDED for near in around):
        return None
    table = table_of(group)
    if len(table.ways) > 1 or table.ways[0] > stuck.budgets.isolated_layouts:
        return None
    # A safe cell that is still closed could reveal something about the group, unless its number is already certain.
    closed_safe = stuck.closed_safe_beside(cells)
    listed = layouts(group, Total(len(cells), table.least), ())
    endgame = Endgame(knowledge.grid, sorted(cells) + closed_safe, listed, stuck.budgets.isolated_effort)
    return None if any(map(endgame.is_live, closed_safe)) else endgame


def mined_only_in_fifty_fifties(stuck: StuckPosition) -> Iterator[tuple[Cell, FiftyFifty]]:
    """Yield each cell that can be a mine only as part of an unavoidable 50/50, with that 50/50."""
    for fifty_fifty, chance in stuck.possible_fifty_fifties:
        for cell in fifty_fifty.cells:
            if cell in stuck.risk and chance / 2 > stuck.risk[cell] * (1 - 1e-9):
                yield cell, fifty_fifty


def _in_unavoidable_fifty_fifties(stuck: StuckPosition, cells: set[Cell]) -> Iterator[Cell]:
    seen: set[Cell] = set()
    for cell in cells:
        clock.tick()
        if cell not in seen and (fifty_fifty := linked_fifty_fifty(stuck.knowledge, cell)):
            seen.update(fifty_fifty.cells)
            if fifty_fifty.unavoidable:
                yield from cells.intersection(fifty_fifty.cells)


def _best_of_isolated_groups(stuck: StuckPosition, cells: set[Cell]) -> Iterator[Cell]:
    for group in stuck.groups:
        clock.tick()
        with suppress(TooHard):
            if (own := cells & cells_of(group)) and (endgame := isolated_endgame(stuck, group)):
                yield from filter(endgame.is_best, sorted(own))


def _mined_only_in_unavoidable(stuck: StuckPosition, cells: set[Cell]) -> Iterator[Cell]:
    for cell, fifty_fifty in mined_only_in_fifty_fifties(stuck):
        if cell in cells and must_be_guessed(fifty_fifty, stuck.odds.at(cell)):
            yield cell


def _has_indistinguishable_partner(stuck: StuckPosition, endgame: Endgame, cell: Cell) -> bool:
    """Return whether some cell is never a mine together with this one, and no number can tell the two apart.

    It may be only the total that keeps them from both being mines.
    """
    return any(
        endgame.never_both_mined(cell, other) and fifty_fifty_of(stuck.knowledge, (cell,), (other,)).unavoidable
        for other in stuck.undecided
    )
