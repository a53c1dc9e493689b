"""How steps are told, and how soon a drill is ready: python benchmarks/teaching.py [GAMES] [EARLIER_SAPPER]

EARLIER_SAPPER is the `sapper` command of another install, to compare `solve --explain` with.
"""

import os
import resource
import subprocess
import sys
from collections import Counter
from statistics import mean, median

from common import SAPPER, cpu, percentile, yardstick
from sapper.solver import Step, solve
from sapper.solver.course import seeded_drills
from sapper.solver.course.drills import PATTERNS
from sapper.solver.proof.chains import chain_of

SHORT = 60
"""Words."""
LEVELS = ("expert", "evil")
DRILLS = 300
COMPARED_GAMES = 60


def explanations(games):
    sat_steps, patterns, solving, wording = [], Counter(), 0, 0
    for number in range(games):
        steps = []
        solving += cpu(lambda: steps.extend(solve(LEVELS[number % 2], f"teaching-{number}", guess=True).steps))  # noqa: B023
        wording += cpu(list, (step.text for step in steps))
        patterns.update(step.pattern for step in steps)
        sat_steps += [step for step in steps if isinstance(step, Step) and step.rule == "sat"]
    words = [len(step.text.split()) for step in sat_steps]
    print(f"{len(sat_steps)} SAT steps in {games} expert and evil games")
    for pattern in ("chain", "minecount"):
        told = [chain_of(step) is not None for step in sat_steps if step.pattern == pattern]
        print(f"  {mean(told):.1%} of {len(told)} {pattern} steps are told one number at a time")
    print(f"  with teams {mean(step.teams is not None for step in sat_steps):.2%}")
    short = mean(count <= SHORT for count in words)
    print(f"  at most {SHORT} words {short:.1%}; median {median(words):.0f}, longest {max(words)}")
    print(f"  a game takes {1000 * solving / games:.1f} ms to solve and {1000 * wording / games:.1f} ms to word")
    print("  " + ", ".join(f"{pattern} {count}" for pattern, count in patterns.most_common()))


def drills():
    for pattern in PATTERNS:
        runs = [seeded_drills(f"teaching-{number}", pattern) for number in range(DRILLS // 5)]
        times = [cpu(next, run) / yardstick() for run in runs for _ in range(5)]  # three plain, and two disguised
        spread = f"mean {mean(times):.3f} Y, 99th percentile {percentile(times, 0.99):.3f}, slowest {max(times):.3f}"
        print(f"{pattern:<10} drill: {spread}")
    first = [process_cpu(SAPPER, "train", "1-2-2-1", "--seed", seed) / yardstick() for seed in range(COMPARED_GAMES)]
    print(f"the first 1-2-2-1, with start-up: mean {mean(first):.3f} Y, slowest {max(first):.3f}")


def against(earlier):
    """The two take turns, so that a busy machine slows both."""
    its_own = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    ours = theirs = 0
    for seed in range(COMPARED_GAMES):
        arguments = ["solve", "expert", "--seed", seed, "--guess", "--explain"]
        ours += process_cpu(SAPPER, *arguments)
        theirs += process_cpu(earlier, *arguments, environment=its_own)
    print(f"solve --explain takes {ours / theirs:.2f}x the time of {earlier}")


def process_cpu(*command, environment=None):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, env=environment)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


if __name__ == "__main__":
    yardstick()
    explanations(int(sys.argv[1]) if sys.argv[1:] else 1500)
    drills()
    if sys.argv[2:]:
        against(sys.argv[2])
