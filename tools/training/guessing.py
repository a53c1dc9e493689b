"""Fit the look-ahead's weights: python tools/training/guessing.py [GAMES]

At each look-ahead guess in a game, the best few cells are each opened in turn and the game is played out. The
differences between their results are regressed on the differences between their features.
The seeds are fit-0, fit-1, ..., which no reported win rate uses.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np

from sapper.engine.deal import Deal
from sapper.solver.autoplay import Player
from sapper.solver.counting.odds import Odds
from sapper.solver.guessing import PLAYING
from sapper.solver.guessing.features import GuessFeatures
from sapper.solver.guessing.stuck import StuckPosition

LEVELS = ["expert"] * 6 + ["8x8/10", "9x9/10", "16x16/40"]
"""Taken in turn, each under both rules."""
GAMES = 120_000
TRIED = 3
"""The best so many cells are tried, and one of the others."""
BUDGETS = PLAYING.budgets._replace(endgame_layouts=400, endgame_effort=100_000)
"""Small endgames, for speed."""
TRAITS = 8


class Ending(NamedTuple):
    """Luck averages to nothing, so taking it off a result cuts the noise and adds no bias."""

    result: float
    luck: np.ndarray
    """For each guess on the way: its risk if it lived, or that less 1 if not, times the traits of its position."""


class Trial(NamedTuple):
    """The cells tried in one position. Each of the last three has a row for each cell, less the mean row."""

    traits: np.ndarray
    own: Ending | None
    """How the game ended after its own guess, if that lived."""
    features: np.ndarray
    results: np.ndarray
    lucks: np.ndarray


def traits_of(stuck):
    """What the chance to win after a guess is estimated from."""
    unseen, frontier = len(stuck.unseen), len(stuck.risk)
    density, early = stuck.total.mines / stuck.total.cells, unseen / (unseen + 60)
    wide, risk = frontier / (frontier + 20), stuck.risk.get(stuck.safest, stuck.unseen_risk)
    return np.array([1, early, unseen / (unseen + 8), wide, density, density * early, early * early, risk])


class Branches:
    """The ways that one board can be played. They often meet again, so each position's ending is kept."""

    def __init__(self, layout):
        self.layout = layout
        self.endings = {}
        self.turns = []
        """For each look-ahead guess: the open cells, the traits and the features."""

    def from_open(self, cells):
        player = Player(self.layout, self.layout.first)
        player.open(cells)
        return self.play_on(player)

    def play_on(self, player):
        for _ in player.play():
            pass
        if player.won:
            return Ending(1.0, np.zeros(TRAITS))
        is_open = bytes(player.field.is_open)
        if is_open not in self.endings:
            self.endings[is_open] = self.guess_on(player)
        return self.endings[is_open]

    def guess_on(self, player):
        stuck = StuckPosition(player.knowledge, Odds(player.knowledge), PLAYING.weights, BUDGETS)
        guess, traits = PLAYING.choose(stuck), traits_of(stuck)
        if guess.win_odds is not None:
            return Ending(float(guess.win_odds), np.zeros(TRAITS))
        if guess.method == "lookahead":
            best_first = {cell: stuck.features[cell] for cell in stuck.scores}
            self.turns.append((np.flatnonzero(player.field.is_open).tolist(), traits, best_first))
        if guess.cell in self.layout.mines:
            return Ending(0.0, (float(guess.mine_odds) - 1) * traits)
        player.open([guess.cell])
        result, luck = self.play_on(player)
        return Ending(result, luck + float(guess.mine_odds) * traits)

    def trial(self, opened, traits, features, cells):
        """The first cell is the one that the game itself chose."""
        results, lucks, own = [], [], None
        for cell in cells:
            lives = cell not in self.layout.mines
            ending = self.from_open([*opened, cell]) if lives else Ending(0.0, np.zeros(TRAITS))
            own = ending if lives and cell == cells[0] else own
            results.append(ending.result)
            lucks.append(ending.luck + (lives - features[cell].safety) * traits)
        tables = ([features[cell] for cell in cells], results, lucks)
        return Trial(traits, own, *(np.array(table) - np.mean(table, axis=0) for table in tables))


def trials(number):
    deal = Deal.seeded(LEVELS[number // 2 % len(LEVELS)], f"fit-{number}", classic=number % 2 == 1)
    branches = Branches(deal.ordinary_layout(deal.first_cell(None)))
    branches.from_open([])
    found = []
    for opened, traits, features in list(branches.turns):
        unlike = {}
        for cell, cell_features in features.items():
            unlike.setdefault(tuple(np.round(cell_features, 9)), cell)
        cells = list(unlike.values())
        cells = cells[:TRIED] + random.Random(number).sample(cells[TRIED:], len(cells) > TRIED)
        if len(cells) > 1:
            found.append(branches.trial(opened, traits, features, cells))
    return found


def regression(tried):
    """The terms and the results less their luck. A score is a share of what the position is worth."""
    lived = [trial for trial in tried if trial.own]
    worth = np.linalg.lstsq([trial.traits for trial in lived], [trial.own.result for trial in lived], rcond=None)[0]
    terms = np.concatenate([trial.features * (trial.traits @ worth) for trial in tried])
    results = np.concatenate([trial.results - trial.lucks @ worth for trial in tried])
    return terms, results


def main():
    games = int(sys.argv[1]) if sys.argv[1:] else GAMES
    with ProcessPoolExecutor() as pool:
        terms, results = regression(
            [trial for found in pool.map(trials, range(games), chunksize=50) for trial in found]
        )
    weights = np.linalg.lstsq(terms, results, rcond=None)[0]
    errors = results.std() * np.sqrt(np.diag(np.linalg.inv(terms.T @ terms)))
    for name, weight, error in zip(GuessFeatures._fields, weights / weights[0], errors / weights[0]):
        print(f"    {name}={weight:.4f},  # +- {error:.4f}")


if __name__ == "__main__":
    main()
