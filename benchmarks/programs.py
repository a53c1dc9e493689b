"""What programs wait for: judging, a stream of positions, boards made to order, and the Gymnasium environment."""

import json
import random
import time
from collections import defaultdict
from itertools import count, islice
from statistics import mean

import gymnasium

from common import SAPPER, cpu, file, process, yardstick
from sapper.solver import NoBoardError, generate, generate_positions, judge, mine_odds

POSITIONS, LINES, SEEDS = 300, 100_000, 5


def judging():
    """Each move has a position of its own, so that it meets no count that is cached."""
    made = generate_positions("expert", "judging")
    positions, draw, times = (
        [each.position for each in islice(made, 4 * POSITIONS)],
        random.Random(0),
        defaultdict(list),
    )
    odds = mean(cpu(mine_odds, position) for position in positions[:POSITIONS])
    for position in positions[POSITIONS:]:
        beside = {near for cell in position.cells("12345678") for near in position.grid.neighbours[cell]}
        cell, start = draw.choice(sorted(beside.intersection(position.cells("?")))), time.process_time()
        move = judge(position, cell)
        judged = time.process_time() - start
        times[move.kind].append((judged, judged + cpu(move.to_json)))
    print(f"mine_odds takes {1000 * odds:.2f} ms. As multiples of that:")
    for kind, each in sorted(times.items()):
        judged, explained = (mean(column) / odds for column in zip(*each))
        print(f"  {kind:<16}{len(each):4} moves: {judged:5.1f}, or {explained:5.1f} with its explanation")


def streaming(y):
    made = islice(generate_positions("beginner", "stream"), 5000)
    lines = [json.dumps(each.to_json() | {"move": [4, 4]}) + "\n" for each in made if each.safe]
    for length in (LINES // 10, LINES):
        sent = file("lines", "".join(lines[n % len(lines)] for n in range(length)))
        run = process(SAPPER, "check", "--json", stdin=sent, seconds=900)
        print(f"{length:,} beginner lines with a move: {run}; {length * y / run.seconds:,.0f} lines a Y")


def hard_boards(y):
    twelve = [cpu(generate, "expert", seed, hard_steps=12) / y for seed in range(20)]
    print(f"12 hard steps on expert: {mean(twelve):.2f} Y, and {max(twelve):.2f} Y for the slowest of 20")
    for steps in count(25, 5):
        made = sum(is_made(seed, steps) for seed in range(SEEDS))
        print(f"  {steps} in the default time limit: {made} of {SEEDS}", flush=True)
        if made <= SEEDS // 2:
            return


def is_made(seed, steps):
    try:
        return bool(generate("expert", seed, hard_steps=steps))
    except NoBoardError:
        return False


def stepping(y):
    """The agent knows the mines, and opens a random safe cell. So most of its moves are needless guesses."""
    for level in ("beginner", "expert"):
        for judges, games in ((False, 100), (True, 20 if level == "beginner" else 4)):
            env = gymnasium.make("sapper.solver.gym:Minesweeper-v0", level=level, judge=judges)
            steps, start = 0, time.process_time()
            for seed in range(games):
                layout, draw = generate(level, seed).layout, random.Random(seed)
                env.reset(seed=seed)
                _, reward, _, _, info = env.step(layout.first)
                while not reward:
                    closed = info["action_mask"].nonzero()[0].tolist()
                    _, reward, _, _, info = env.step(draw.choice([cell for cell in closed if cell not in layout.mines]))
                    steps += 1
            rate = steps / (time.process_time() - start)
            print(f"{level} environment, judge={judges}: {rate:,.0f} steps a second ({rate * y:,.0f} a Y)", flush=True)


def dense_boards(y):
    for level in ("10x10/46", "16x16/135", "30x16/240", "30x16/300", "30x16/400"):
        times = [cpu(generate, level, f"dense-{seed}", no_guess=True) / y for seed in range(100)]
        print(f"no-guess {level}: {mean(times):.3f} Y, and {max(times):.3f} Y for the slowest of 100", flush=True)


if __name__ == "__main__":
    y = yardstick()
    judging()
    stepping(y)
    hard_boards(y)
    dense_boards(y)
    streaming(y)
