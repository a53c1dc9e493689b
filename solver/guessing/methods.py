"""The ways to choose a guess, surest first. Each gives None, or raises TooHard, where it does not apply."""

from __future__ import annotations

from fractions import Fraction
from math import inf

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.core.constraint import Total, cells_of, groups, unseen_among
from sapper.solver.core.knowledge import UNDECIDED, Knowledge
from sapper.solver.counting.layouts import layouts
from sapper.solver.counting.odds import Odds
from sapper.solver.counting.table import table_of
from sapper.solver.guessing import lookahead
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.fifty import Coin, coins_in_the_making, linked_coin
from sapper.solver.guessing.guess import Choice, Guess, Method
from sapper.solver.guessing.outlook import Outlook

ALWAYS_SEARCHED = 500
MOST_SEARCHED = 1000
"""Layouts in the largest endgame that is tried. On expert, doubling it wins 0.02% more for a third more time."""
SEARCH_BUDGET = 600_000


class Stuck:
    """A position with no safe cell, and its exact odds."""

    def __init__(self, knowledge: Knowledge, odds: Odds, insist: bool) -> None:
        assert knowledge.total is not None
        self.knowledge = knowledge
        self.total = knowledge.total
        self.insist = insist
        self.constraints = knowledge.constraints()
        self.odds = odds
        self.risk = {cell: float(odds.frontier[cell]) for cell in sorted(odds.frontier)}
        self.undecided = knowledge.cells(UNDECIDED)
        self.unseen = unseen_among(self.undecided, self.constraints)
        self.unseen_risk = float(odds.unseen)
        corner = min(self.unseen, key=lambda cell: len(knowledge.neighbours[cell]), default=None)
        cells = list(self.risk) if corner is None else [*self.risk, corner]
        self.safest = min(cells, key=lambda cell: self.risk.get(cell, self.unseen_risk))

    def choice(self, cell: Cell, win_odds: Fraction | None = None, progress: float | None = None) -> Choice:
        return Choice(cell, self.odds.at(cell), win_odds, progress)

    def guess(self, method: Method, chosen: Choice, safest: Choice | None = None, coin: Coin | None = None) -> Guess:
        if coin is None and 2 * chosen.mine_odds == 1:
            coin = linked_coin(self.knowledge, chosen.cell)
        return Guess(self.knowledge.grid, method, chosen, safest or self.choice(self.safest), coin)


def perfect_play(stuck: Stuck) -> Guess | None:
    if len(stuck.unseen) > MOST_SEARCHED or (count := stuck.odds.layouts) > MOST_SEARCHED:
        return None
    budget = inf if stuck.insist and count <= ALWAYS_SEARCHED else SEARCH_BUDGET
    listed = layouts(stuck.constraints, stuck.total, stuck.unseen)
    endgame = Endgame(stuck.knowledge.grid, stuck.undecided, listed, budget)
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
            if len(table.ways) == 1 and table.ways[0] <= ALWAYS_SEARCHED:
                listed = layouts(group, Total(len(cells), table.least), ())
                cell, _ = Endgame(knowledge.grid, sorted(cells), listed, SEARCH_BUDGET).best()
                return stuck.guess("unavoidable", stuck.choice(cell))
    return None


def looking_ahead(stuck: Stuck) -> Guess | None:
    outlook = Outlook(stuck.knowledge, stuck.total)
    coins = list(coins_in_the_making(outlook))
    for coin, chance in coins:
        for cell in coin.cells:
            # If the cell is only ever a mine as half of a sealed 50/50, opening it now costs nothing.
            if cell in stuck.risk and chance / 2 > stuck.risk[cell] * (1 - 1e-9):
                return stuck.guess("unavoidable", stuck.choice(cell), coin=coin)
    prospects = lookahead.prospects(outlook, stuck.risk, stuck.unseen, stuck.unseen_risk, coins)
    ranked = sorted(prospects, key=lambda cell: -prospects[cell].score())
    safest = min(ranked, key=lambda cell: stuck.risk.get(cell, stuck.unseen_risk))
    chosen, safer = (stuck.choice(cell, progress=prospects[cell].progress) for cell in (ranked[0], safest))
    return stuck.guess("lookahead", chosen, safer)
