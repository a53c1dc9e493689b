"""The fewest clicks: python benchmarks/clicks.py [CSV | BOARDS [LEVEL]]

CSV has the columns `board` and `fewest_clicks`. Without it, seeded boards are used: by default, 200 expert ones.
"""

import csv
import resource
import sys
import time
from statistics import mean, median

from common import percentile, yardstick
from sapper.engine.field import bbbv
from sapper.engine.formats import read_layout
from sapper.solver import generate
from sapper.solver.clicks import shortest_win


def boards(source="200", level="expert"):
    """Each layout with its published count, or None."""
    if source.isdigit():
        return [(generate(level, f"clicks-{number}").layout, None) for number in range(int(source))]
    with open(source, newline="", encoding="utf-8") as file:
        return [(read_layout(row["board"]), int(row["fewest_clicks"])) for row in csv.DictReader(file)]


def main(*arguments):
    y, times, wins, matches = yardstick(), [], [], []
    for layout, published in boards(*arguments):
        start = time.process_time()
        wins.append(shortest_win(layout))
        times.append((time.process_time() - start) / y)
        if published is not None:
            matches.append(len(wins[-1].clicks) == published)
    if matches:
        print(f"matches: {sum(matches)} of {len(matches)}")
    print(f"proved optimal: {sum(win.optimal for win in wins)} of {len(wins)}")
    print(f"mean clicks: {mean(len(win.clicks) for win in wins):.1f}, 3BV {mean(bbbv(win.layout) for win in wins):.1f}")
    spread = f"median {median(times):.3f}, 90% within {percentile(times, 0.9):.3f}, worst {max(times):.3f}"
    print(f"time in Y: mean {mean(times):.3f}, {spread}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
