"""Measuring, shared by the benchmarks. Times are given in Y, so that machines can be compared."""

import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sapper.solver import solve

ROOT = Path(__file__).parents[1]
sys.path[:0] = [str(ROOT / folder) for folder in ("tests", "tests/helpers", "tools")]  # for the oracle and the painter

SAPPER = str(Path(sys.executable).with_name("sapper"))
SCRATCH = tempfile.TemporaryDirectory()
os.environ["SAPPER_HOME"] = SCRATCH.name
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the command

_LOOP = """
import time
start = time.process_time()
s = 0
for i in range(10**7):
    s += i * i
print(time.process_time() - start)
"""
# A child's peak memory starts from its parent's, so a small process in between does the starting.
_WATCH = """
import os, signal, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[2:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
signal.signal(signal.SIGALRM, lambda *_: child.kill())
signal.alarm(int(sys.argv[1]))
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    code: float

    def __str__(self):
        return f"{self.seconds:6.2f} s {self.megabytes:5.0f} MB  exit {self.code:.0f}"


@cache
def yardstick():
    """Y, in seconds."""
    seconds = min(float(subprocess.check_output([sys.executable, "-c", _LOOP])) for _ in range(3))
    print(f"{subprocess.check_output([SAPPER, '--version'], text=True).strip()}; Y = {seconds:.2f} s")
    return seconds


def process(*command, stdin=os.devnull, seconds=60):
    with open(stdin, "rb") as source:
        watch = [sys.executable, "-S", "-c", _WATCH, *map(str, (seconds, *command))]
        printed = subprocess.check_output(watch, stdin=source)
    return Run(*map(float, printed.split()))


def cpu(function, *arguments, **options):
    start = time.process_time()
    function(*arguments, **options)
    return time.process_time() - start


def file(name, content):
    path = Path(SCRATCH.name, name)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def stuck_positions(count, level="expert", seeds="stuck"):
    """Where logic alone stops, with the forced mines flagged."""
    games = (solve(level, f"{seeds}-{number}") for number in range(100 * count))
    return [game.position for _, game in zip(range(count), (game for game in games if game.result == "guess"))]


def percentile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]


def peer_board(position):
    """As ms_toollib takes it: 10 closed, 11 a known mine."""
    return [[{"?": 10, "F": 11}.get(symbol) or int(symbol) for symbol in row] for row in position.rows]
