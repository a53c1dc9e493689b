"""`check --odds` on paper puzzles: sparse clues over a closed grid. Takes the puzzles of each kind, 10 by default."""

import json
import random
import subprocess
import sys
from statistics import median

from common import file

import oracle

SIDE = 20
KINDS = [(mines, clues) for mines in (100, 160) for clues in (70, 90, 110, 130)]

# Each puzzle has a process of its own, for its peak memory. The limit is on CPU time, so other work cannot spoil a run.
_COUNT = """
import sys, time
from sapper.engine import read_position
from sapper.solver import analyze
from sapper.solver.core import clock
clock.monotonic = time.process_time
analysis = analyze(read_position(open(sys.argv[1]).read()), odds=True)
peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print(int(analysis.odds is not None), time.process_time(), peak)
"""


def puzzle(mines, clues, number):
    """As in print, the clues are spread out, and none is a 0."""
    draw = random.Random(f"{mines} {clues} {number}")
    cells = draw.sample(range(SIDE * SIDE), SIDE * SIDE)
    mined, opened = set(cells[:mines]), set()
    around = {cell: set(oracle.around(cell, SIDE, SIDE)) for cell in cells}
    usable = [cell for cell in cells[mines:] if around[cell] & mined]
    for _ in range(clues):
        opened.add(min((cell for cell in usable if cell not in opened), key=lambda cell: len(around[cell] & opened)))
    return {"position": oracle.rows_of(SIDE, SIDE, mined, opened), "total_mines": mines}


def measured(case):
    printed = subprocess.check_output([sys.executable, "-c", _COUNT, file("puzzle.json", json.dumps(case))])
    return map(float, printed.split())


def main(count=3):
    print("mines clues finished  median s  slowest s  peak MB")
    for mines, clues in KINDS:
        finished, seconds, kilobytes = zip(*(measured(puzzle(mines, clues, number)) for number in range(count)))
        times = f"{median(seconds):9.2f} {max(seconds):10.2f}"
        print(f"{mines:5} {clues:5} {sum(finished):5.0f}/{count:<2} {times} {max(kilobytes) / 1024:8.0f}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
