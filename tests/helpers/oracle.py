"""Brute force, sharing no code with sapper: what the tests hold it to."""

import json
from fractions import Fraction
from functools import cache
from itertools import combinations
from pathlib import Path

from hypothesis import strategies as st


def cases(name):
    return [json.loads(line) for line in (Path(__file__).parents[1] / "cases" / f"{name}.jsonl").open(encoding="utf-8")]


def around(cell, width, height):
    y, x = divmod(cell, width)
    near = [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
    return [b * width + a for a, b in near if 0 <= a < width and 0 <= b < height]


def rows_of(width, height, mines, opened, flags=()):
    symbols = [
        str(len(set(around(cell, width, height)) & set(mines))) if cell in opened else "F" if cell in flags else "?"
        for cell in range(width * height)
    ]
    return ["".join(symbols[y * width : (y + 1) * width]) for y in range(height)]


def fitting(rows, total, clues=None, settled=None):
    """Every set of mines that fits the numbers (or just those at `clues`), the total and the settled cells."""
    width, height, symbols = len(rows[0]), len(rows), "".join(rows)
    settled = settled or {}
    known = {c for c, symbol in enumerate(symbols) if symbol == "*" or settled.get(c)}
    free = [c for c, symbol in enumerate(symbols) if symbol in "?F" and c not in settled]
    clues = [c for c, symbol in enumerate(symbols) if symbol.isdigit()] if clues is None else clues
    checks = [(set(around(c, width, height)), int(symbols[c])) for c in clues]
    sizes = range(len(free) + 1) if total is None else [total - len(known)] if total >= len(known) else []
    every = (known.union(chosen) for size in sizes for chosen in combinations(free, size))
    return [mines for mines in every if all(len(cells & mines) == number for cells, number in checks)]


def closed(rows):
    return [cell for cell, symbol in enumerate("".join(rows)) if symbol in "?F"]


def odds(rows, layouts):
    return {cell: Fraction(sum(cell in mines for mines in layouts), len(layouts)) for cell in closed(rows)}


def best_win_odds(rows, layouts):
    """For each closed cell, the chance to win by opening it next: plain search, with no pruning."""
    width, height = len(rows[0]), len(rows)

    def opening(cell, alive):
        parts = {}
        for mines in alive:
            if cell not in mines:
                parts.setdefault(len(mines & set(around(cell, width, height))), []).append(mines)
        return [frozenset(part) for part in parts.values()]

    @cache
    def wins(alive):
        moves = [parts for cell in closed(rows) if (parts := opening(cell, alive)) != [alive]]
        return max([1, *(sum(map(wins, parts)) for parts in moves)])

    everything = frozenset(map(frozenset, layouts))
    return {cell: Fraction(sum(map(wins, opening(cell, everything))), len(layouts)) for cell in closed(rows)}


def small_position(random, most_closed=11, faults=True):
    """Rows and a total: with or without one, with wrong flags and known mines, and sometimes impossible."""
    width, height = random.randint(1, 6), random.randint(1, 5)
    cells = range(width * height)
    shut = set(random.sample(cells, min(len(cells), random.randint(most_closed // 2, most_closed))))
    density = random.choice([0.25, 0.4, 0.6])
    mines = {cell for cell in shut if random.random() < density}
    flags = {cell for cell in shut if random.random() < 0.15}
    symbols = list("".join(rows_of(width, height, mines, set(cells) - shut, flags)))
    total = len(mines)
    if faults:
        for cell in mines:
            symbols[cell] = "*" if random.random() < 0.1 else symbols[cell]
        if random.random() < 0.15:
            symbols[random.choice(cells)] = random.choice("01234")
        total = random.choice([total, total, total, None, None, total + 1, max(total - 1, 0)])
    return ["".join(symbols[y * width : (y + 1) * width]) for y in range(height)], total


def positions(**options):
    return st.randoms(use_true_random=True).map(lambda random: small_position(random, **options))


@st.composite
def puzzles(draw, widest, tallest):
    """Scattered numbers, which call for far more SAT, and far longer chains, than play does."""
    random = draw(st.randoms(use_true_random=True))
    width, height = random.randint(4, widest), random.randint(4, tallest)
    mines = {cell for cell in range(width * height) if random.random() < 0.3}
    opened = {cell for cell in range(width * height) if cell not in mines and random.random() < 0.45}
    return rows_of(width, height, mines, opened), random.choice([None, len(mines)])
