"""Hold sapper to independent answers, on many seeded inputs: python benchmarks/soak.py [--full]

Without --full it runs a hundredth of each part. It exits 1 on any disagreement.
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import ms_toollib

from common import peer_board
from sapper.engine import Game, Level, Position
from sapper.engine.deal import Deal
from sapper.solver import analyze, generate, solve
from sapper.solver.analysis.mine_odds import mine_odds
from sapper.solver.core.constraint import Contradiction
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting.odds import Odds

import oracle
from prover import wins_without_guessing

LEVELS = ["beginner", "easy", "medium", "hard", "intermediate", "expert", "9x9/22", "20x4/16"]


def mid_game(draw):
    """A seeded board with a few safe cells opened at random, next to open ones or not."""
    level, seed = Level.parse(draw.choice(LEVELS)), str(draw.random())
    game = Game(level, seed)
    game.open(level.grid.default_first)
    mines = Deal(level, seed).ordinary_layout(level.grid.default_first).mines
    for _ in range(draw.randint(0, 25)):
        safe = [cell for cell in game.position.cells("?") if cell not in mines]
        beside = [cell for cell in safe if any(map(game.is_open, level.grid.neighbours[cell]))]
        if len(safe) > 1 and not game.over:
            game.open(draw.choice(beside if beside and draw.random() < 0.9 else safe))
    return game.position


def positions(number):
    """The tiers against the counter, which here is given the bare numbers; and small ones against brute force."""
    draw = random.Random(f"positions-{number}")
    small = number % 2 == 0
    position = Position(*oracle.small_position(draw, 12)) if small else mid_game(draw)
    analysis = analyze(position, time_limit=600)
    analysis.to_json()  # every explanation can be put in words
    answers = [None if analysis.verdict == "impossible" else (analysis.safe, analysis.mines)]
    tables = []
    if position.total_mines is not None:
        try:
            tables.append(Odds(Knowledge(position)).of(position.cells("?F")))
        except Contradiction:
            tables.append(None)
    if small:
        layouts = oracle.fitting(position.rows, position.total_mines)
        tables.append(oracle.odds(position.rows, layouts) if layouts else None)
    answers += [None if odds is None else tuple([c for c in odds if odds[c] == v] for v in (0, 1)) for odds in tables]
    return all(answer == answers[0] for answer in answers) and all(odds == tables[0] for odds in tables)


def peer_odds(number):
    games = (solve(LEVELS[number % 6], f"odds-{number}-{attempt}") for attempt in range(10**6))
    position = next(game.position for game in games if game.result == "guess")
    theirs, _ = ms_toollib.cal_probability_onboard(peer_board(position), position.total_mines)
    ours = mine_odds(position.trusting_flags())
    return all(abs(theirs[y][x] - ours[cell]) < 1e-9 for cell in ours for x, y in [position.grid.xy(cell)])


def games(number):
    level, seed = Level.parse(LEVELS[number % len(LEVELS)]), f"games-{number}"
    mines = Deal(level, seed).ordinary_layout(level.grid.default_first).mines
    solution = solve(level, seed, guess=True, time_limit=600)
    steps = [step for step in solution.steps if step.rule != "guess"]
    assert all(step.text for step in solution.steps if step.rule != "basic")
    return solution.result in ("won", "lost") and all(
        mines.isdisjoint(s.safe) and mines.issuperset(s.mines) for s in steps
    )


def boards(number):
    level = [*LEVELS, "9x9/35", "16x16/99", "30x16/170"][number % 11]
    needs = [None, None, "basic", "pair", "sat"][number % 5]
    layout = generate(level, f"boards-{number}", no_guess=True, needs=needs, time_limit=600).layout
    return layout.level == Level.parse(level) and wins_without_guessing(layout.rows, layout.first)


PARTS = {positions: 100_000, peer_odds: 10_000, games: 100_000, boards: 2000}

if __name__ == "__main__":
    outcomes = Counter()
    with ProcessPoolExecutor() as pool:
        for part, full in PARTS.items():
            size = full if "--full" in sys.argv else full // 100
            agreed = list(pool.map(part, range(size), chunksize=max(size // 200, 1)))
            faults = [number for number, good in enumerate(agreed) if not good]
            print(f"{part.__name__}: {sum(agreed):,} of {size:,} agree", *faults[:20], flush=True)
            outcomes.update(agreed)
    sys.exit(outcomes[False] > 0)
