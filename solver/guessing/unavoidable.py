"""Guesses that must be made some time, since nothing that is opened elsewhere can spare their risk."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from sapper.engine.grid import Cell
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
    for has_shape in (_in_a_sealed_coin, _best_of_a_walled_off_group, _mined_only_in_a_coin):
        with suppress(TooHard):
            if has_shape(stuck, cell):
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
    # A safe cell that is still closed is outside too, and leaves the wall whole only if its number is already certain.
    unopened = stuck.unopened_beside(cells)
    listed = layouts(group, Total(len(cells), table.least), ())
    endgame = Endgame(knowledge.grid, sorted(cells) + unopened, listed, stuck.budgets.search_effort)
    return None if any(map(endgame.tells, unopened)) else endgame


def mined_only_in_coins(stuck: Stuck) -> Iterator[tuple[Cell, Coin]]:
    """Each cell that is only ever a mine as half of a sealed 50/50, with that 50/50."""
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
    if cell not in stuck.risk:
        return False
    coins = (coin for found, coin in mined_only_in_coins(stuck) if found == cell)
    return any(coin_is_owed(coin, stuck.odds.at(cell)) for coin in coins)


def _has_a_twin(stuck: Stuck, endgame: Endgame, cell: Cell) -> bool:
    """A cell that no number can tell from this one, and is never a mine with it. It may be the total that says so."""
    return any(
        endgame.never_both_mined(cell, other) and coin_of(stuck.knowledge, (cell,), (other,)).sealed
        for other in stuck.undecided
    )
