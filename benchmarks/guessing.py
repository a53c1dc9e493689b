"""What sapper's look-ahead gains over a rival's, and what it still gives away, in points of win rate.

python benchmarks/guessing.py paired LEVEL GAMES SEED [classic]   whole games, as `sapper bench` deals them
python benchmarks/guessing.py regret GAMES                        against perfect play, late in expert games
python benchmarks/guessing.py searches GAMES                      how often `check` finishes its search, and how soon
python benchmarks/guessing.py estimates GAMES                     the estimate with no total, against the exact odds
"""

import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from common import cpu
from sapper.engine import Position
from sapper.engine.deal import Deal
from sapper.solver import analyze, mine_odds, solve
from sapper.solver.autoplay import Player
from sapper.solver.core.clock import TooHard
from sapper.solver.counting.odds import Odds
from sapper.solver.counting.sweep import _quick_sweep
from sapper.solver.counting.table import _kept_table
from sapper.solver.guessing import ADVISING, PLAYING
from sapper.solver.guessing.stuck import StuckPosition

RIVALS = {"the safest cell": lambda stuck: stuck.safest}
"""Each chooses in sapper's place wherever sapper would look ahead. Add one to try an idea."""
USUAL_WORTH = 0.65
"""About this share of games is won after a guess that lived. Any number would do, but a good one cuts more noise."""
CLOSE = 0.01
"""Two scores are close if they differ by no more than this."""
OPENING = 3
"""Positions with so few open cells come up in game after game, so their choices are kept."""
_openings = {}


class Turn(NamedTuple):
    choices: list
    """The cell and its risk, for sapper and then for each rival."""
    win_odds: object
    """The exact chance to win, if the position was searched to the end."""


def turn_at(knowledge):
    stuck = StuckPosition(knowledge, Odds(knowledge), PLAYING.weights, PLAYING.budgets)
    guess = PLAYING.choose(stuck)
    cells = [rival(stuck) if guess.method == "lookahead" else guess.cell for rival in RIVALS.values()]
    return Turn([(cell, stuck.risk.get(cell, stuck.unseen_risk)) for cell in (guess.cell, *cells)], guess.win_odds)


def layout_of(level, seed, classic):
    deal = Deal.seeded(level, str(seed), classic=classic)
    return deal.ordinary_layout(deal.first_cell(None))


def paired_game(level, classic, seed):
    """Return whether each player won, and that result with its luck taken out. They share a game until they differ.

    Luck is whether a guess lived, less its chance to. It averages to nothing, so taking it out adds no bias.
    Once perfect play takes over, the exact chance to win stands in for the result.
    """
    layout, turns = layout_of(level, seed, classic), {}
    won, luck, exact = np.zeros(1 + len(RIVALS)), np.zeros(1 + len(RIVALS)), {}
    games = [([layout.first], range(len(won)))]
    while games:
        opened, players = games.pop()
        game = Player(layout, layout.first)
        game.open(opened)
        while players:
            for _ in game.play():
                pass
            if game.won:
                won[list(players)] = 1
                break
            is_open = bytes(game.field.is_open)
            if is_open.count(1) <= OPENING:
                known, key = _openings, (level, "".join(game.field.symbols()))
            else:
                known, key = turns, is_open
            turn = known[key] = known.get(key) or turn_at(game.knowledge)
            by_cell = defaultdict(list)
            for player in players:
                cell, risk = turn.choices[player]
                if turn.win_odds is not None:
                    exact.setdefault(player, float(turn.win_odds))
                if player not in exact:
                    luck[player] += risk - (cell in layout.mines)
                if cell not in layout.mines:
                    by_cell[cell].append(player)
            cell, players = by_cell.popitem() if by_cell else (None, [])
            games += [([*np.flatnonzero(list(is_open)).tolist(), other], them) for other, them in by_cell.items()]
            if players:
                game.open([cell])
    return won, [exact.get(player, won[player]) for player in range(len(won))] - USUAL_WORTH * luck


def points(values):
    return f"{100 * np.mean(values):.3f} ± {196 * np.std(values) / np.sqrt(len(values)):.3f}"


def report_paired(results):
    won, luckless = results[:, 0], results[:, 1]
    print(f"sapper won {won[:, 0].sum():.0f} of {len(won)}: {points(won[:, 0])}; without luck {points(luckless[:, 0])}")
    for column, name in enumerate(RIVALS, 1):
        gain, luckless_gain = (points(each[:, 0] - each[:, column]) for each in (won, luckless))
        print(f"  over {name}, which won {won[:, column].sum():.0f}: {gain}; without luck {luckless_gain}")


def paired(level, games, first_seed, rule=""):
    seeds = range(int(first_seed), int(first_seed) + int(games))
    with ProcessPoolExecutor() as pool:
        report_paired(np.array(list(pool.map(partial(paired_game, level, rule == "classic"), seeds, chunksize=100))))


def regrets(number):
    """Return the kinds of each position that only `check` can search, and the winning chance that each player loses."""
    layout, found = layout_of("expert", f"regret-{number}", number % 2 == 1), []
    game = Player(layout, layout.first)
    for move in game.play(PLAYING):
        if move.rule == "guess" and move.win_odds is not None:
            break
        if move.rule == "guess" and move.method == "lookahead":
            stuck = StuckPosition(game.knowledge, Odds(game.knowledge), ADVISING.weights, ADVISING.budgets)
            with suppress(TooHard):
                if endgame := stuck.endgame:
                    cells = [move.cell, *(rival(stuck) for rival in RIVALS.values())]
                    most = endgame.win_odds(endgame.best()[0])
                    found.append((kinds_of(stuck), [float(most - endgame.win_odds(cell)) for cell in cells]))
    return found


def kinds_of(stuck):
    best, *others = dict.fromkeys(round(score, 9) for score in stuck.scores.values())
    return (
        "all",
        "under 5,000 layouts" if stuck.odds.layouts < 5000 else "5,000 layouts or more",
        "a 50/50 is likely" if any(chance > 0.1 for _, chance in stuck.possible_fifty_fifties) else "no likely 50/50",
        "close scores" if others and best - others[0] <= CLOSE else "a clear best score",
    )


def regret(games):
    by_kind = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for found in pool.map(regrets, range(int(games)), chunksize=20):
            for kinds, lost in found:
                for kind in kinds:
                    by_kind[kind].append(lost)
    print(f"points lost at one guess by sapper, and with {', '.join(RIVALS)}")
    for kind, lost in sorted(by_kind.items()):
        print(f"  {kind:<24}{len(lost):5} guesses: {'; '.join(map(points, zip(*lost)))}")


def stuck_analyses(games):
    for level in ("expert", "intermediate"):
        for solution in (solve(level, f"measuring-{number}") for number in range(int(games))):
            if solution.result == "guess":
                yield analyze(solution.position)


def searches(games):
    by_size = defaultdict(list)
    for analysis in stuck_analyses(games):
        if PLAYING.budgets.endgame_layouts < analysis.layouts <= ADVISING.budgets.endgame_layouts:
            seconds = cpu(getattr, analysis, "best_guess")
            by_size[analysis.layouts > 20_000].append((seconds, analysis.best_guess.win_odds is not None))
    for is_large, found in sorted(by_size.items()):
        seconds, finished = zip(*found)
        print(f"{'over' if is_large else 'up to'} 20,000 layouts: {sum(finished)} of {len(found)} finished; ", end="")
        print(f"mean {np.mean(seconds):.2f} s, slowest {max(seconds):.2f} s")


def estimates(games):
    extra_risks, seconds = defaultdict(list), np.zeros(2)
    for exact in stuck_analyses(games):
        bare = Position(exact.position.rows)
        for side, (position, density) in enumerate(((exact.position, None), (bare, 0.19))):
            _kept_table.cache_clear()
            _quick_sweep.cache_clear()
            seconds[side] += cpu(mine_odds, position, density=density)
        estimate = analyze(bare).estimate
        extra_risks[estimate.needs_total].append(float(exact.odds[estimate.best_guess] - min(exact.odds.values())))
    for few, extra in sorted(extra_risks.items()):
        print(f"{'few' if few else 'other'} cells: {len(extra)} positions, ", end="")
        print(f"truly safest in {np.mean(np.array(extra) == 0):.0%}, {100 * np.mean(extra):.1f} points more risk")
    print(f"the estimate takes {seconds[1] / seconds[0]:.2f}x the time of exact odds")


if __name__ == "__main__":
    {"paired": paired, "regret": regret, "searches": searches, "estimates": estimates}[sys.argv[1]](*sys.argv[2:])
