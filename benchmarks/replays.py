"""Reviewing expert replays, as whole processes: python benchmarks/replays.py [--count N]... [REPLAY]...

Without files, the replays are made up: won games with flags and chords, a few careless guesses, and as much of the
pointer's travel as a real one has. They are repeated to fill a folder of each count, such as 1000 and 10000.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from common import SAPPER, SCRATCH, file, yardstick
from sapper.engine import Game
from sapper.solver import solve

import recorder

GAMES = 100
EVENTS = 10_000
CARELESS_GUESSES = 4
FORMS = ["avf", "rmv-1", "evf-4", "mvf-7", "rawvf"]

# A child's peak memory starts from its parent's, so a small process in between does the starting.
WATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024)
"""


def script(layout, rng):
    """The solver's game, but for some lucky guesses at the frontier."""
    game, lines = Game.from_layout(layout), [f"open {layout.first_name}"]
    steps = solve(layout, guess=True).steps
    careless = rng.sample(range(len(steps)), CARELESS_GUESSES)
    grid = layout.grid

    def make(gesture, cell):
        if not game.over and (game.flag(cell) if gesture == "flag" else game.open(cell)):
            lines.append(f"{gesture} {grid.name(cell)}")

    for number, step in enumerate(steps):
        if number in careless:
            closed = [cell for cell in game.position.cells("?") if cell not in layout.mines]
            frontier = [cell for cell in closed if any(map(game.is_open, grid.neighbours[cell]))]
            for cell in rng.sample(frontier, min(len(frontier), 1)):
                make("open", cell)
        if step.rule == "guess":
            safe = [step.cell]
        else:
            safe = step.safe
            for mine in step.mines:
                make("flag", mine)
            for clue in step.clues:
                make("chord", clue)
        for cell in safe:
            if not game.is_open(cell):
                make("open", cell)
    return ", ".join(lines)


def with_travel(events, rng):
    """Each event is followed by its share of the pointer's moves, which take up the time between them."""
    tape, time = [], 0
    for kind, _, x, y in events:
        for each in [kind] + ["mv"] * (EVENTS // len(events) - 1):
            tape.append((each, time, x, y))
            time += rng.choice([0, 10, 10, 20])
    return tape


def made_up():
    rng = random.Random(0)
    games = (solve("expert", f"replay-{number}", guess=True) for number in range(10 * GAMES))
    for won, form in zip(islice((game for game in games if game.result == "won"), GAMES), cycle(FORMS)):
        game = Game("expert", won.seed)
        game.open(won.first)
        layout = game.hidden_layout
        events = with_travel(recorder.tape(layout.grid, script(layout, rng)), rng)
        yield file(f"{won.seed}.{form.partition('-')[0]}", recorder.WRITERS[form](layout, events))


def folder_of(count, paths):
    folder = Path(SCRATCH.name, f"{count} replays")
    folder.mkdir()
    copies = [shutil.copy(path, Path(SCRATCH.name, f"copy-{number}")) for number, path in enumerate(paths[:count])]
    for number, (path, copy) in enumerate(islice(cycle(zip(paths, copies)), count)):
        os.link(copy, folder / f"{number}{Path(path).suffix}")
    return folder


def review(path):
    """The CPU time of all the processes, the time on the clock, and the peak megabytes of the largest process."""
    return [*map(float, subprocess.check_output([sys.executable, "-S", "-c", WATCH, SAPPER, "review", path]).split())]


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--count", type=int, action="append")
    parser.add_argument("replays", nargs="*")
    given = parser.parse_args()
    paths = given.replays or list(made_up())
    y = yardstick()
    singly = [review(path)[0] / y for path in paths[:20]]
    print(f"one replay: median {median(singly):.2f} Y, slowest of {len(singly)} {max(singly):.2f} Y", flush=True)
    for count in given.count or [GAMES]:
        cpu, clock, megabytes = review(folder_of(count, paths))
        print(
            f"{count:,} replays: {cpu / y:.1f} Y of CPU, {clock / y:.1f} Y on the clock with {os.cpu_count()} cores, "
            f"{megabytes:.0f} MB in the largest process",
            flush=True,
        )
