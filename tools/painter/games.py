"""Games caught at some moment, as rows of symbols to paint.

A number, `?` closed, `F` a flag, `Q` a question mark; after a loss `*` a mine, `@` the one hit, `X` a wrong flag.
"""

from typing import NamedTuple

import numpy as np

AS_READ = str.maketrans("Q*@X", "???F")


class Game(NamedTuple):
    symbols: np.ndarray
    mines: int

    @property
    def flags(self):
        return int(np.isin(self.symbols, ["F", "X"]).sum())


def around(cells):
    """How many of these each cell has around it, itself included."""
    padded = np.pad(cells.astype(int), 1)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    return columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]


def game(dice, width, height, may_be_untouched=True):
    arrays = dice.arrays()

    def some(share):
        return arrays.random((height, width)) < share

    first = np.zeros((height, width), bool)
    first[dice.randrange(height), dice.randrange(width)] = True
    mines = some(dice.uniform(0.1, 0.23) if dice.chance(0.85) else dice.uniform(0.23, 0.42)) & (around(first) == 0)
    counts = around(mines)
    if may_be_untouched and dice.chance(0.025):
        return Game(np.full((height, width), "?"), int(mines.sum()))

    spread = (lambda cells, _: cells) if dice.is_homemade and dice.chance(0.7) else _cascaded
    opened = spread(first | (some(dice.choice((0, 0, 0, 0.01, 0.04))) & ~mines), counts)
    for _ in range(int(dice.scale(1, 11)) - 1):
        more = spread(opened | (some(0.4) & (around(opened) > 0) & ~mines), counts)
        opened = opened if (more | mines).all() else more
    opened = ~mines if dice.chance(0.02) else opened
    symbols = np.where(opened, counts.astype(str), "?")
    frontier = ~opened & (around(opened) > 0)
    flagged = frontier & mines & some(dice.choice((0, 0.1, 0.5, 0.9, 1)))
    is_lost = dice.chance(0.15) and (mines & ~flagged).any()
    wrong = frontier & ~mines & some(0.1 if dice.chance(0.6 if is_lost else 0.1) else 0)
    wrong |= ~opened & ~mines & some(0.02 if dice.chance(0.05) else 0)
    symbols[frontier & some(0.15 if dice.chance(0.1) or dice.varies(0.1) else 0)] = "Q"
    symbols[flagged | wrong] = "F"
    if is_lost:
        symbols[mines & ~flagged] = "*"
        symbols[tuple(arrays.choice(np.argwhere(symbols == "*")))] = "@"
        symbols[wrong] = "X"
    return Game(symbols, int(mines.sum()))


def scrambled(dice, played):
    """Against the rules, so that a network must go by looks: any digits at all, and blanks beside closed cells."""
    arrays, symbols = dice.arrays(), played.symbols
    symbols = np.where(np.isin(symbols, list("12345678")), arrays.integers(1, 9, symbols.shape).astype(str), symbols)
    swapped = arrays.random(symbols.shape) < dice.choice((0, 0, 0.02, 0.06))
    symbols = np.select([swapped & (symbols == "0"), swapped & (symbols == "?")], ["?", "0"], symbols)
    return played._replace(symbols=symbols)


def _cascaded(opened, counts):
    while True:
        more = opened | (around(opened & (counts == 0)) > 0)
        if (more == opened).all():
            return opened
        opened = more
