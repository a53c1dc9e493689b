"""CPU time beside an earlier release, which is installed in FOLDER: python benchmarks/release.py FOLDER

The two take turns, each turn on seeds of its own. Every game that both play must be the same.
"""

import json
import os
import random
import resource
import subprocess
import sys
from pathlib import Path
from statistics import mean

import gymnasium

from common import ROOT, SAPPER, SCRATCH, cpu, file, stuck_positions, yardstick
from sapper.engine import Game, read_position
from sapper.solver import analyze, generate

TURNS, POSITIONS, GAMES = 6, 300, 1000


def move_times(level, seed):
    """Return the time of each move after the first, in a `Game` with its array and in the environment."""
    layout, game = generate(level, seed).layout, Game(level, seed)
    safe = sorted(set(range(layout.grid.size)) - layout.mines)
    random.Random(seed).shuffle(safe)
    first, *cells = [cell for cell in (layout.first, *safe) if not game.is_open(cell) and game.open(cell)]
    game, env = Game(level, seed), gymnasium.make("sapper.solver.gym:Minesweeper-v0", level=level)
    game.open(first)
    env.reset(seed=seed)
    env.step(first)
    moves = ((game.open(cell), game.position.to_array().size) for cell in cells)
    return cpu(list, moves), cpu(list, (env.step(cell)[1] for cell in cells)), len(cells)


def in_python(turn, *texts):
    """Print the mean seconds of each job."""
    positions = [read_position(text) for text in Path(*texts).read_text().split("\n\n")]
    times = {"analyze().verdict": cpu(lambda: [analyze(each).verdict for each in positions]) / len(positions)}
    for level, boards in (("expert", 300), ("30x16/170", 60), ("9x9/35", 200)):
        generate(level, "warm", no_guess=True)
        times[f"no-guess {level}"] = mean(cpu(generate, level, f"{turn}-{n}", no_guess=True) for n in range(boards))
    for level in ("beginner", "expert"):
        game, env, moves = map(sum, zip(*(move_times(level, 1000 * turn + n) for n in range(100))))
        times |= {f"{level} move and array": game / moves, f"{level} Gymnasium step": env / moves}
    print(json.dumps(times))


def timed(folder, *command, stdin=os.devnull):
    """Return a command's CPU seconds, and what it printed."""
    paths = {"PYTHONPATH": os.pathsep.join(map(str, [*filter(None, [folder]), Path(__file__).parent]))}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with open(stdin, "rb") as source:
        done = subprocess.run(list(map(str, command)), env=os.environ | paths, stdin=source, capture_output=True)
    assert done.returncode <= 1, done.stderr
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2]), done.stdout


def jobs(folder, turn, positions, picture):
    """Return the seconds of each job, and the logs of the games."""
    texts = ["\n".join([each.heading, *each.rows]) for each in positions]
    many = file("many.txt", "\n\n".join(texts))
    lines = file("lines", "".join(json.dumps({"position": each.rows, "total_mines": 99}) + "\n" for each in positions))
    times = json.loads(
        timed(folder, sys.executable, "-c", f"import release; release.in_python({turn}, {str(many)!r})")[1]
    )
    times["check --quiet, a file"] = timed(folder, SAPPER, "check", many, "--quiet")[0] / POSITIONS
    times["check --hint, a file"] = timed(folder, SAPPER, "check", many, "--hint")[0] / POSITIONS
    times["check --quiet, streamed"] = timed(folder, SAPPER, "check", "--json", "--quiet", stdin=lines)[0] / POSITIONS
    logs = []
    for level in ("expert", "evil", "16x16/64", "9x9/23"):
        log = Path(SCRATCH.name, f"{turn}-{len(logs)}-{bool(folder)}")
        options = ("--games", GAMES, "--seed", 7_000_000 + turn * GAMES, "--jobs", 1, "--log", log)
        times[f"bench {level}"] = timed(folder, SAPPER, "bench", level, *options)[0] / GAMES
        logs.append(log.read_text())
    commands = {
        "importing Click and python-sat": lambda _: (sys.executable, "-c", "import click, pysat.solvers"),
        "check, one stuck position": lambda text: (SAPPER, "check", file("one.txt", text)),
        "check --quiet, one stuck position": lambda text: (SAPPER, "check", file("one.txt", text), "--quiet"),
        "check, a screenshot": lambda _: (SAPPER, "check", picture),
        "review": lambda _: (SAPPER, "review", ROOT / "examples" / "lost-game.txt"),
    }
    for text in texts[:5]:
        for name, command in commands.items():
            times[name] = times.get(name, 0) + timed(folder, *command(text))[0] / 5
    return times, logs


def compare(folder):
    import painter

    theirs, ours = [], []
    for turn in range(1, TURNS + 1):
        positions = stuck_positions(POSITIONS, seeds=f"release-{turn}")
        window = painter.window(positions[0].rows, 99 - positions[0].symbols.count("F"))
        picture = file("shot.png", painter.saved(painter.on_a_page(window), 24))
        (before, games), (now, same_games) = (jobs(each, turn, positions, picture) for each in (folder, None))
        assert games == same_games
        theirs.append(before)
        ours.append(now)
    for job in ours[0]:
        before, now = (1000 * mean(times[job] for times in side) for side in (theirs, ours))
        print(f"{job}: {now:.4g} ms, against {before:.4g} ms: {before / now:.2f}x as fast")


if __name__ == "__main__":
    yardstick()
    compare(sys.argv[1])
