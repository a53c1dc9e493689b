"""Choosing where to click when no cell is safe. Effort is bounded by counts, so the choice never varies."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from math import inf

from sapper.engine.grid import Cell
from sapper.solver.clock import TooHard
from sapper.solver.constraint import Total, cells_of, groups
from sapper.solver.counting.table import table_of
from sapper.solver.counting.exact import Count
from sapper.solver.counting.layouts import layouts
from sapper.solver.guessing import lookahead
from sapper.solver.guessing.endgame import Endgame
from sapper.solver.guessing.fifty import Coin, coins_in_the_making, linked_coin
from sapper.solver.guessing.guess import Choice, Guess, Method
from sapper.solver.guessing.outlook import Outlook
from sapper.solver.knowledge import UNDECIDED, Knowledge

__all__ = ["Guess", "best_guess"]

ALWAYS_SEARCHED = 500
MOST_SEARCHED = 3000
SEARCH_BUDGET = 600_000


def best_guess(knowledge: Knowledge, counted: Count, insist: bool = False) -> Guess:
    """Every forced cell must be settled already. With `insist`, a small endgame is searched at any cost."""
    stuck = _Stuck(knowledge, counted)
    if counted.unseen <= MOST_SEARCHED and counted.layouts <= MOST_SEARCHED:
        with suppress(TooHard):
            return stuck.perfect(inf if insist and counted.layouts <= ALWAYS_SEARCHED else SEARCH_BUDGET)
    if guess := stuck.sealed_fifty():
        return guess
    with suppress(TooHard):
        if guess := stuck.walled_off():
            return guess
    with suppress(TooHard):
        return stuck.looking_ahead()
    return stuck.guess("safest", stuck.choice(stuck.safest))


class _Stuck:
    def __init__(self, knowledge: Knowledge, counted: Count) -> None:
        assert knowledge.total is not None
        self.knowledge = knowledge
        self.total = knowledge.total
        self.counted = counted
        self.odds = counted.frontier_odds()
        self.risk = {cell: float(odds) for cell, odds in self.odds.items()}
        self.unseen = [cell for cell in knowledge.cells(UNDECIDED) if cell not in self.odds]
        likely = [*sorted(self.odds), *sorted(self.unseen, key=lambda cell: len(knowledge.neighbours[cell]))[:1]]
        self.safest = min(likely, key=lambda cell: self.odds.get(cell, counted.unseen_odds))

    def choice(self, cell: Cell, win_odds: Fraction | None = None, progress: float | None = None) -> Choice:
        return Choice(cell, self.odds.get(cell, self.counted.unseen_odds), win_odds, progress)

    def guess(self, method: Method, chosen: Choice, safest: Choice | None = None, coin: Coin | None = None) -> Guess:
        if coin is None and 2 * chosen.mine_odds == 1:
            coin = linked_coin(self.knowledge, chosen.cell)
        return Guess(self.knowledge.grid, method, chosen, safest or self.choice(self.safest), coin)

    def perfect(self, budget: float) -> Guess:
        endgame = Endgame(self.knowledge.grid, self.knowledge.cells(UNDECIDED), layouts(self.knowledge.constraints(), self.total, self.unseen), budget)
        cell, won = endgame.best()
        chosen = self.choice(cell, Fraction(won, self.counted.layouts))
        if chosen.mine_odds == self.choice(self.safest).mine_odds:
            return self.guess("endgame", chosen, chosen)
        safest = self.choice(self.safest, Fraction(endgame.wins_with(self.safest), self.counted.layouts))
        return self.guess("endgame", chosen, safest)

    def sealed_fifty(self) -> Guess | None:
        """It must be guessed some time, and its number may help elsewhere, so it goes first."""
        seen: set[Cell] = set()
        for cell in sorted(self.odds):
            if self.risk[cell] == 0.5 and cell not in seen and (coin := linked_coin(self.knowledge, cell)):
                if coin.sealed:
                    return self.guess("fifty", self.choice(cell), coin=coin)
                seen.update(coin.cells)
        return None

    def walled_off(self) -> Guess | None:
        """A group that touches nothing else undecided, and always holds as many mines, is a game of its own."""
        knowledge = self.knowledge
        for group in groups(knowledge.constraints()):
            cells = cells_of(group)
            around = (near for cell in cells for near in knowledge.neighbours[cell])
            if all(near in cells or knowledge.state[near] != UNDECIDED for near in around):
                table = table_of(group)
                if len(table.ways) == 1 and table.ways[0] <= ALWAYS_SEARCHED:
                    listed = layouts(group, Total(len(cells), table.least), ())
                    cell, _ = Endgame(knowledge.grid, sorted(cells), listed, SEARCH_BUDGET).best()
                    return self.guess("walled", self.choice(cell))
        return None

    def looking_ahead(self) -> Guess:
        outlook = Outlook(self.knowledge, self.total)
        coins = list(coins_in_the_making(outlook))
        for coin, chance in coins:
            for cell in coin.cells:
                # If the cell is only ever a mine as half of a sealed 50/50, opening it now costs nothing.
                if cell in self.risk and chance / 2 > self.risk[cell] * (1 - 1e-9):
                    return self.guess("fifty", self.choice(cell), coin=coin)
        prospects = lookahead.prospects(outlook, self.risk, float(self.counted.unseen_odds), coins)
        global LAST
        LAST = prospects
        best = max(prospects, key=lookahead.score)
        return self.guess("lookahead", self.choice(best.cell))
