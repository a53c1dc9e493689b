"""Fit the look-ahead's weights: python tests/benchmarks/fit.py [GAMES]

At each look-ahead guess in an expert game, the best few cells are each opened in turn and the game is played
out. The differences between their results are regressed on the differences between their prospects.
The seeds are fit-0, fit-1, ..., which no reported win rate uses.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from sapper.engine import Level
from sapper.engine.deal import Deal
from sapper.solver.guessing import PLAYING, Strategy
from sapper.solver.guessing.budgets import Budgets
from sapper.solver.guessing.lookahead import Prospect
from sapper.solver.guessing.methods import looking_ahead
from sapper.solver.play.autoplay import Player

EXPERT = Level.parse("expert")
WORTH = 0.6
"""About the chance to win after a guess that survives."""

SMALL_ENDGAMES = Budgets(most_searched=400, search_effort=60_000)
"""For speed."""


def watching(looked_at):
    """The strategy being fitted. It adds the prospects behind each look-ahead guess to this list."""

    def watched(stuck):
        guess = looking_ahead(stuck)
        if guess.method == "lookahead":
            looked_at.append(stuck.prospects)
        return guess

    methods = tuple(watched if method is looking_ahead else method for method in PLAYING.methods)
    return Strategy(methods, PLAYING.weights, SMALL_ENDGAMES)


def play_on(layout, opened):
    """The result after these guesses, and the later guesses: each a cell, its luck and its prospects."""
    player = Player(layout, layout.first)
    for cell in opened:
        if cell in layout.mines:
            return 0.0, []
        player.knowledge.reveal(player.field.uncover(cell))
    guesses, looked_at = [], []
    for step in player.play(watching(looked_at)):
        if step.rule == "guess":
            if step.win_odds is not None:
                return float(step.win_odds), guesses
            luck = float(step.mine_odds) - (step.cell in layout.mines)
            guesses.append((step.cell, luck, looked_at.pop() if step.method == "lookahead" else {}))
    return float(player.won), guesses


def rows(number):
    """Luck averages to nothing, so taking it off each result cuts the noise and adds no bias."""
    layout = Deal(EXPERT, f"fit-{number}").ordinary_layout(EXPERT.grid.default_first)
    _, guesses = play_on(layout, [])
    found = []
    for turn, (_, _, prospects) in enumerate(guesses):
        cells = list({prospect: cell for cell, prospect in prospects.items()}.values())  # one of each that are alike
        cells = cells[:3] + random.Random(number).sample(cells[3:], len(cells) > 3)
        table = []
        for cell in cells if len(cells) > 1 else ():
            result, later = play_on(layout, [*(guess[0] for guess in guesses[:turn]), cell])
            luck = (cell not in layout.mines) - prospects[cell].safety_squared ** 0.5 + sum(guess[1] for guess in later)
            table.append([*prospects[cell], result / WORTH - luck])
        found += list(np.array(table) - np.mean(table, axis=0)) if table else []
    return found


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 60_000
    with ProcessPoolExecutor() as pool:
        data = np.array([row for found in pool.map(rows, range(games), chunksize=50) for row in found])
    weights = np.linalg.lstsq(data[:, :-1], data[:, -1], rcond=None)[0]
    errors = data[:, -1].std() * np.sqrt(np.diag(np.linalg.inv(data[:, :-1].T @ data[:, :-1])))
    for name, weight, error in zip(Prospect._fields, weights, errors):
        print(f"    {name}={weight:.4f},  # +- {error:.4f}")
