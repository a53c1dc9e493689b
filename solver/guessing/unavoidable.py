"""Guesses that must be made some time, since nothing that is opened elsewhere can spare their risk."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from sapper.engine.grid import Cell
from sapper.solver.core.advice import Coin
from sapper.solver.core.clock import TooHard
from sapper.solver.core.constraint import Group, Total, cells_of, groups
from sapper.solver.core.knowledge import UNDECIDED
from sapper.solver.counting.layouts import layouts
from sapper.solver.counting.table import table_of
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.fifty import linked_coin
from sapper.solver.guessing.stuck import Stuck


def is_unavoidable(stuck: Stuck, cell: Cell) -> bool:
    """Whether that can be shown of this undecided cell, within the budgets."""
    for test in (_in_a_sealed_coin, _best_of_a_walled_off_group, _mined_only_in_a_coin, _as_good_as_a_safe_cell):
        with suppress(TooHard):
            if test(stuck, cell):
                return True
    return False


def game_of_its_own(stuck: Stuck, group: Group) -> Endgame | None:
    """A group is walled off if it always holds as many mines, and no cell outside it can tell anything about it."""
    knowledge, cells = stuck.knowledge, cells_of(group)
    around = (near for cell in cells for near in knowledge.neighbours[cell])
    if any(near not in cells and knowledge.state[near] == UNDECIDED for near in around):
        return None
    table = table_of(group)
    if len(table.ways) > 1 or table.ways[0] > stuck.budgets.most_walled_off:
        return None
    unopened = stuck.unopened_beside(cells)
    listed = layouts(group, Total(len(cells), table.least), ())
    endgame = Endgame(knowledge.grid, sorted(cells) + unopened, listed, stuck.budgets.search_effort)
    return None if any(map(endgame.tells, unopened)) else endgame


def mined_only_in_coins(stuck: Stuck) -> Iterator[tuple[Cell, Coin]]:
    """Each cell that is only ever a mine as half of a sealed 50/50, so that opening it now costs nothing."""
    for coin, chance in stuck.coins:
        for cell in coin.cells:
            if cell in stuck.risk and chance / 2 > stuck.risk[cell] * (1 - 1e-9):
                yield cell, coin


def _in_a_sealed_coin(stuck: Stuck, cell: Cell) -> bool:
    coin = linked_coin(stuck.knowledge, cell)
    return coin is not None and coin.sealed


def _best_of_a_walled_off_group(stuck: Stuck, cell: Cell) -> bool:
    group = next((group for group in groups(stuck.constraints) if cell in cells_of(group)), None)
    endgame = None if group is None else game_of_its_own(stuck, group)
    return endgame is not None and endgame.is_best(cell)


def _mined_only_in_a_coin(stuck: Stuck, cell: Cell) -> bool:
    return cell in stuck.risk and any(cell == found for found, _ in mined_only_in_coins(stuck))


def _as_good_as_a_safe_cell(stuck: Stuck, cell: Cell) -> bool:
    """Perfect play wins no more by opening the safe cells first, whatever they show."""
    return bool(stuck.unopened) and stuck.endgame is not None and stuck.endgame.is_best(cell)
