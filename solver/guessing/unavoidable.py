"""Guesses that must be made some time, since nothing that is opened elsewhere can spare their risk."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.advice import Coin
from sapper.solver.core.clock import TooHard
from sapper.solver.core.constraint import Group, Total, cells_of, groups
from sapper.solver.core.grade import coin_is_owed
from sapper.solver.core.knowledge import UNDECIDED
from sapper.solver.counting.layouts import layouts
from sapper.solver.counting.table import table_of
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.fifty import coin_of, linked_coin
from sapper.solver.guessing.stuck import Stuck


def is_unavoidable(stuck: Stuck, cell: Cell) -> bool:
    """Whether that can be shown of this undecided cell, within the budgets."""
    with suppress(TooHard):
        # A search has the last word: one side of a long 50/50 may tell more than the other, and so win more.
        if stuck.endgame and not stuck.endgame.is_best(cell):
            return False
        # If a guess wins as much as the safe cells do, nothing that they could show would spare it.
        if stuck.endgame and (stuck.unopened or _has_a_twin(stuck, stuck.endgame, cell)):
            return True
    return cell in unavoidable_by_shape(stuck, {cell})


def unavoidable_by_shape(stuck: Stuck, cells: Collection[Cell]) -> set[Cell]:
    """Those of these cells of which it can be shown with no search of the whole position."""
    found: set[Cell] = set()
    for with_shape in (_in_sealed_coins, _best_of_walled_off_groups, _mined_only_in_owed_coins):
        if left := {cell for cell in cells if cell in stuck.risk and cell not in found}:
            with suppress(TooHard):
                found.update(with_shape(stuck, left))
    return found


def game_of_its_own(stuck: Stuck, group: Group) -> Endgame | None:
    """A group is walled off if it always holds as many mines, and no cell outside it can tell anything about it."""
    knowledge, cells = stuck.knowledge, cells_of(group)
    around = (near for cell in cells for near in knowledge.neighbours[cell])
    if any(near not in cells and knowledge.state[near] == UNDECIDED for near in around):
        return None
    table = table_of(group)
    if len(table.ways) > 1 or table.ways[0] > stuck.budgets.most_walled_off:
        return None
    # A safe cell that is still closed is outside too, and leaves the wall whole only if its number is already certain.
    unopened = stuck.unopened_beside(cells)
    listed = layouts(group, Total(len(cells), table.least), ())
    endgame = Endgame(knowledge.grid, sorted(cells) + unopened, listed, stuck.budgets.walled_off_effort)
    return None if any(map(endgame.tells, unopened)) else endgame


def mined_only_in_coins(stuck: Stuck) -> Iterator[tuple[Cell, Coin]]:
    """Each cell that is only ever a mine as half of a sealed 50/50, with that 50/50."""
    for coin, chance in stuck.coins:
        for cell in coin.cells:
            if cell in stuck.risk and chance / 2 > stuck.risk[cell] * (1 - 1e-9):
                yield cell, coin


def _in_sealed_coins(stuck: Stuck, cells: set[Cell]) -> Iterator[Cell]:
    seen: set[Cell] = set()
    for cell in cells:
        clock.tick()
        if cell not in seen and (coin := linked_coin(stuck.knowledge, cell)):
            seen.update(coin.cells)
            if coin.sealed:
                yield from cells.intersection(coin.cells)


def _best_of_walled_off_groups(stuck: Stuck, cells: set[Cell]) -> Iterator[Cell]:
    for group in groups(stuck.constraints):
        clock.tick()
        with suppress(TooHard):
            if (own := cells & cells_of(group)) and (endgame := game_of_its_own(stuck, group)):
                yield from filter(endgame.is_best, sorted(own))


def _mined_only_in_owed_coins(stuck: Stuck, cells: set[Cell]) -> Iterator[Cell]:
    for cell, coin in mined_only_in_coins(stuck):
        if cell in cells and coin_is_owed(coin, stuck.odds.at(cell)):
            yield cell


def _has_a_twin(stuck: Stuck, endgame: Endgame, cell: Cell) -> bool:
    """A cell that no number can tell from this one, and is never a mine with it. It may be the total that says so."""
    return any(
        endgame.never_both_mined(cell, other) and coin_of(stuck.knowledge, (cell,), (other,)).sealed
        for other in stuck.undecided
    )
