"""The ways to choose a guess, surest first. Each gives None, or raises TooHard, where it does not apply."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import inf

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Total, cells_of, groups
from sapper.solver.core.knowledge import UNDECIDED
from sapper.solver.counting.layouts import layouts
from sapper.solver.counting.table import table_of
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.fifty import linked_coin
from sapper.solver.guessing.guess import Guess
from sapper.solver.guessing.stuck import Stuck

Method = Callable[[Stuck], Guess | None]


def perfect_play(stuck: Stuck) -> Guess | None:
    budgets = stuck.budgets
    if len(stuck.unseen) > budgets.most_searched or (count := stuck.odds.layouts) > budgets.most_searched:
        return None
    effort = inf if count <= budgets.always_searched else budgets.search_effort
    listed = layouts(stuck.constraints, stuck.total, stuck.unseen)
    endgame = Endgame(stuck.knowledge.grid, stuck.undecided, listed, effort)
    cell, won = endgame.best()
    chosen = safest = stuck.choice(cell, Fraction(won, count))
    if chosen.mine_odds != stuck.choice(stuck.safest).mine_odds:
        safest = stuck.choice(stuck.safest, Fraction(endgame.wins_with(stuck.safest), count))
    return stuck.guess("endgame", chosen, safest)


def sealed_fifty(stuck: Stuck) -> Guess | None:
    """It must be guessed some time, and its number may help elsewhere, so it goes first."""
    seen: set[Cell] = set()
    for cell, risk in stuck.risk.items():
        if risk == 0.5 and cell not in seen and (coin := linked_coin(stuck.knowledge, cell)):
            if coin.sealed:
                return stuck.guess("unavoidable", stuck.choice(cell), coin=coin)
            seen.update(coin.cells)
    return None


def walled_off(stuck: Stuck) -> Guess | None:
    """A group that touches no other undecided cell, and always holds as many mines, is a game of its own."""
    knowledge = stuck.knowledge
    for group in groups(stuck.constraints):
        clock.tick()
        cells = cells_of(group)
        around = (near for cell in cells for near in knowledge.neighbours[cell])
        if all(near in cells or knowledge.state[near] != UNDECIDED for near in around):
            table = table_of(group)
            if len(table.ways) == 1 and table.ways[0] <= stuck.budgets.most_walled_off:
                listed = layouts(group, Total(len(cells), table.least), ())
                cell, _ = Endgame(knowledge.grid, sorted(cells), listed, stuck.budgets.search_effort).best()
                return stuck.guess("unavoidable", stuck.choice(cell))
    return None


def looking_ahead(stuck: Stuck) -> Guess | None:
    for coin, chance in stuck.coins:
        for cell in coin.cells:
            # If the cell is only ever a mine as half of a sealed 50/50, opening it now costs nothing.
            if cell in stuck.risk and chance / 2 > stuck.risk[cell] * (1 - 1e-9):
                return stuck.guess("unavoidable", stuck.choice(cell), coin=coin)
    prospects = stuck.prospects
    ranked = list(prospects)
    safest = min(ranked, key=lambda cell: stuck.risk.get(cell, stuck.unseen_risk))
    chosen, safer = (stuck.choice(cell, progress=prospects[cell].progress) for cell in (ranked[0], safest))
    return stuck.guess("lookahead", chosen, safer)
