"""Start-up, large boards, hard positions, play and screenshots: python benchmarks/speed.py"""

import contextlib
import io
import json
import os
import pty
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

from common import SAPPER, SCRATCH, cpu, file, percentile, process, stuck_positions, yardstick
from sapper.cli.session import Session
from sapper.cli.typed import play
from sapper.engine import Game, Level
from sapper.engine.deal import Deal
from sapper.engine.formats import writers
from sapper.engine.formats.observation import Observation
from sapper.solver import analyze, solve
from sapper.solver.assists import open_fairly

import oracle
import painter

EXPERT = Level.parse("expert")


def start_up():
    files = [
        file(f"{n}.txt", writers.write_text(Observation.of(position))) for n, position in enumerate(stuck_positions(30))
    ]
    pairs = [
        (process(SAPPER, "check", path), process(sys.executable, "-c", "import click, pysat.solvers")) for path in files
    ]
    ours, imports = ([run.seconds for run in runs] for runs in zip(*pairs))
    print(
        f"check on a stuck expert position: {median(ours) / median(imports):.2f}x the imports (median of 30; ", end=""
    )
    print(f"slowest {max(ours) / median(imports):.2f}x)")


def large_boards():
    small, large = (
        [process(SAPPER, "solve", level, "--seed", seed) for seed in range(5)]
        for level in ("95x95/900", "300x300/9000")
    )
    ratio = sum(run.seconds for run in large) / sum(run.seconds for run in small)
    print(f"solve 300x300/9000: {ratio:.1f}x the time of 95x95/900, {max(run.megabytes for run in large):.0f} MB")


def hard_positions():
    for case in oracle.cases("positions"):
        if case["name"].startswith(("pockets", "lattice")):
            print(f"check {case['name']:<14}{process(SAPPER, 'check', file('hard', json.dumps(case)), '--json')}")


def sessions(games):
    """Expert games, each with the cells that the solver opens."""
    for seed in map(str, range(games)):
        session = Session(10)
        session.start(Deal.seeded(EXPERT, seed))
        steps = solve(EXPERT, seed, guess=True).steps
        cells = [93, *(cell for step in steps for cell in ([step.cell] if step.rule == "guess" else step.safe))]
        yield session, (cell for cell in cells if not session.game.is_open(cell))


def report(name, seconds, y):
    print(f"{name}: mean {mean(seconds) / y:.4f} Y, 99th percentile {percentile(seconds, 0.99) / y:.4f} Y")


def typed_play(y):
    moves, hints = [], []
    for session, cells in sessions(40):
        for cell in cells:
            for line, times in (("hint", hints), (EXPERT.grid.name(cell), moves)):
                start = time.perf_counter()
                with contextlib.redirect_stdout(io.StringIO()):
                    play.Printer(session).show(play.answer(session, line))
                times.append(time.perf_counter() - start)
    report("typed move, saved and drawn", moves, y)
    report("hint", hints, y)


def full_screen_start(*command):
    """Return the seconds until the screen is up, and the peak megabytes by then."""
    ours, theirs = pty.openpty()
    start = time.perf_counter()
    size = os.environ | {"COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen([SAPPER, *command], stdin=theirs, stdout=theirs, stderr=theirs, env=size) as game:
        seen = b""
        while b"Q quit" not in seen:
            seen += os.read(ours, 1 << 16)
        seconds = time.perf_counter() - start
        peak = re.search(r"VmHWM:\s*([0-9]+)", Path(f"/proc/{game.pid}/status").read_text())
        game.kill()
    return seconds, int(peak[1]) / 1024


def many_saved_games(y, count=10_000):
    """Save one expert game that ends in a blunder, copy it many times, and start to drill the mistakes."""
    os.environ["SAPPER_HOME"] = home = tempfile.mkdtemp(dir=SCRATCH.name)
    solution = solve("expert", "2")
    safe = [cell for step in solution.steps for cell in step.safe]
    cells = [solution.first, *safe[:-5], next(step.mines[0] for step in solution.steps if step.mines)]
    process(SAPPER, "play", "expert", "--seed", 2, stdin=file("moves", " ".join(map(EXPERT.grid.name, cells))))
    with contextlib.closing(sqlite3.connect(Path(home, "sapper.db"))) as db, db:
        (game,), (lines,) = db.execute("SELECT * FROM games"), db.execute("SELECT lines FROM moves")
        for row in range(2, count + 1):
            db.execute(f"INSERT INTO games VALUES ({', '.join('?' * len(game))})", (row, *game[1:]))
            db.execute("INSERT INTO moves (game, lines) VALUES (?, ?)", (row, *lines))
    seconds, megabytes = full_screen_start("train", "mistakes", "--tui")
    print(f"train mistakes up, on {count:,} saved games: {seconds / y:.2f} Y, {megabytes:.0f} MB")
    print(f"the home screen up, on those: {median(full_screen_start()[0] for _ in range(5)) / y:.2f} Y")


def fair_moves(y):
    """Open every safe cell of expert games, and guess at random when there is none."""
    seconds, dice = [], random.Random(1)
    for seed in range(40):
        game = Game.from_deal(replace(Deal.seeded(EXPERT, f"fair-{seed}"), fair=True))
        while not game.over:
            analysis = analyze(game.position)
            for cell in analysis.safe or [dice.choice(sorted(set(game.position.cells("?")) - set(analysis.mines)))]:
                if not game.over and not game.is_open(cell):
                    seconds.append(cpu(open_fairly, game, cell))
    report("fair move", seconds, y)


def screenshots(y):
    (position,) = stuck_positions(1)
    picture = painter.on_a_page(painter.window(position.rows, 99 - position.symbols.count("F")))
    for pitch in (16, 32, 80):
        run = process(SAPPER, "check", file("shot.png", painter.saved(picture, pitch)))
        print(f"screenshot {picture.width * pitch // 16} pixels wide: {run.seconds / y:.2f} Y, {run.megabytes:.0f} MB")


def watching(y):
    """Time the answer to each new expert screenshot in a folder, and the CPU that an idle watcher takes."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    command, times = [SAPPER, "check", "--watch", folder, "--json"], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as watcher:
        watcher.stderr.readline()
        for number, position in enumerate(stuck_positions(9)):
            picture = painter.on_a_page(painter.window(position.rows, 99 - position.symbols.count("F")))
            (folder / f"{number}.png").write_bytes(painter.saved(picture, 24))
            start = time.perf_counter()
            watcher.stdout.readline()
            times.append(time.perf_counter() - start)
        before = cpu_so_far(watcher.pid)
        time.sleep(10)
        idle = (cpu_so_far(watcher.pid) - before) / 10
        watcher.kill()
    print(
        f"--watch: {median(times) / y:.2f} Y to an answer, slowest {max(times) / y:.2f} Y; idle, {idle:.1%} of a core"
    )


def cpu_so_far(pid):
    """Return the seconds of a process and of its finished children."""
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:17])) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    y = yardstick()
    start_up()
    large_boards()
    hard_positions()
    typed_play(y)
    fair_moves(y)
    print(f"full-screen game up: {median(full_screen_start('play', 'expert', '--tui')[0] for _ in range(7)) / y:.2f} Y")
    screenshots(y)
    watching(y)
    many_saved_games(y)
