"""Growth with the board, time limits, and refusals past the limits: python benchmarks/scale.py"""

import json
import random
import re
import subprocess
from pathlib import Path

from PIL import Image

from common import SAPPER, SCRATCH, file, process, yardstick
from sapper.engine import Game
from sapper.engine.formats import writers
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.records import write_record
from sapper.engine.record import Record
from sapper.solver import generate, solve

import oracle
import painter

LEVELS = ("30x16/72", "70x69/724", "500x500/37500")
"""Expert's size, ten times its cells and the largest, at one density that logic gets far into."""


def growth(level):
    layout = generate(level, "1", no_guess=True, time_limit=100).layout
    grid = layout.grid
    opened = [cell for step in solve(layout).steps for cell in step.safe]
    moves = file(
        "moves", "\n".join(" ".join(map(grid.name, opened[n : n + 10_000])) for n in range(0, len(opened), 10_000))
    )
    position = file("position", writers.write_text(Observation.of(solve(level, "1").position)))
    board, record = file("board", writers.write_text(layout)), Path(SCRATCH.name, "record")
    commands = {
        "solve": ["solve", level, "--seed", 1],
        "solve --json": ["solve", level, "--seed", 1, "--json"],
        "solve --guess": ["solve", level, "--seed", 1, "--guess"],
        "check": ["check", position],
        "check --odds --json": ["check", position, "--odds", "--json"],
        "generate": ["generate", level, "--seed", 1],
        "generate --no-guess": ["generate", level, "--seed", 1, "--no-guess"],
        "convert": ["convert", board, "--to", "tatham"],
        "bench, 2 games": ["bench", level, "--games", 2, "--seed", 1],
        "play, a whole game": ["play", "--board", board, "--record", record],
        "review": ["review", record],
        "stats": ["stats"],
    }
    return {name: process(SAPPER, *command, stdin=moves) for name, command in commands.items()}


def lattice(side, density):
    draw = random.Random(side)
    opened = {y * side + x for y in range(1, side, 2) for x in range(1, side, 2)}
    mines = {cell for cell in range(side * side) if cell not in opened and draw.random() < density}
    return {"position": oracle.rows_of(side, side, mines, opened), "total_mines": len(mines)}


def time_limits():
    hard = {f"lattice {side}": lattice(side, 0.4) for side in (13, 15, 21, 41, 201, 499)}
    hard["lattice 41, a total near its least"] = {
        "position": oracle.cases("positions")[-1]["position"],
        "total_mines": 307,
    }
    hard["lattice 499, sparse"] = lattice(499, 0.08)
    hard["500x500, too many mines"] = {"position": solve(LEVELS[-1], "1").position.rows, "total_mines": 40_000}
    hard["500x500, one number"] = {"position": ["1" + "?" * 499] + ["?" * 500] * 499, "total_mines": 100_000}
    for name, position in hard.items():
        path = file("hard", json.dumps(position))
        runs = [
            process(SAPPER, "check", path, "--odds", flag, "--time-limit", limit)
            for limit, flag in ((2, "--explain"), (2, "--json"), (10, "--json"))
        ]
        print(f"{name:<36}", *runs, sep=" | ", flush=True)


def prose(words_a_line):
    """Return 3.9 million characters of the manual's words, in random order."""
    words = re.findall(r"[A-Za-z]+[,.]?", (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8"))
    draw = random.Random(1)
    lines = (" ".join(draw.choices(words, k=words_a_line)) for _ in range(1_000_000 // words_a_line))
    return "\n".join(lines)[:3_900_000]


def refusals():
    inputs = {
        "a header of 10^9 cells": file("header", "100000x10000/5\n???\n"),
        "an endless input": "/dev/zero",
        "a picture of 2.7 GB": file("bomb.png", _blank_png(30_000)),
        "the largest picture, of noise": file("noise.jpg", painter.saved(Image.effect_noise((6000, 6000), 40), 16, 30)),
        "JSON nested a million deep": file("deep", "[" * 10**6),
        "60 MB of JSON lists": file("lists", "[" + "[]," * 20_000_000 + "[]]"),
        "60 MB of line ends": file("lines", "\n" * 60_000_000 + "?"),
        "4 MB of commas": file("commas", ("?," * 500 + "\n") * 3900),
        **{f"prose, {words} words a line": file(f"prose{words}", prose(words)) for words in (5, 15, 200)},
        "199,999 rows": file("rows", "??\n" * 199_999),
        "a JSON object of 62 MB": file("object", json.dumps({f"key{n:07}": 0 for n in range(3_600_000)})),
        "200,000 small boards": file("boards", "1x1/0\n?\n" * 99_000),
    }
    for name, path in inputs.items():
        print(f"{name:<32}{process(SAPPER, 'check', stdin=path)}", flush=True)


def longest_record():
    game = Game("beginner", "1")
    game.open("C3")
    flag = game.grid.name(game.position.cells("?")[0])
    path = file(
        "flags", write_record(Record.of(game)) + "".join(f"flag {flag} {n / 4000:.3f}\n" for n in range(100_000))
    )
    print(f"{'review of 100,000 flags':<32}{process(SAPPER, 'review', path)}", flush=True)


def _blank_png(side):
    code = f"import sys; from PIL import Image; Image.new('1', ({side}, {side})).save(sys.stdout.buffer, 'PNG')"
    return subprocess.check_output([str(Path(SAPPER).with_name("python")), "-c", code])


if __name__ == "__main__":
    yardstick()
    tables = [growth(level) for level in LEVELS]
    print(f"{'':<22}", *(f"{level:<25}" for level in LEVELS), sep=" | ")
    for name in tables[0]:
        print(f"{name:<22}", *(table[name] for table in tables), sep=" | ", flush=True)
    print("check --odds, with --time-limit 2 --explain, 2 --json, and 10 --json")
    time_limits()
    refusals()
    longest_record()
