"""A table boiled down to which symbols touch which, so that a meaning for them can be weighed at once."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sapper.engine.formats.text.draft import Table
from sapper.engine.formats.text.habits import UNSEEN_MINE, ZERO
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE

RARE = 3
"""A symbol that stands fewer times than this, and out of its habits, may well be a slip of the finger."""
CLUES = frozenset("12345678")

Meanings = dict[str, str]
"""For each symbol but the digits 1 to 8: `0`, closed, a flag, a known mine or an unseen mine."""


class Evidence(NamedTuple):
    """What the rules of the game make of one meaning of the symbols."""

    uncascaded: set[str]
    """The symbols for 0 that touch a closed cell, which a game would have opened."""
    overfilled: int
    """Numbers with more flags and mines around them than they show."""
    unseen: Counter[str]
    """For each symbol, its cells that no number touches."""
    flags_touch_closed: bool
    marks_are_exact: bool
    """Each number has just as many flags and mines around it as it shows."""
    is_won: bool
    """Each number has just as many cells around it that are not open as it shows."""


class Census:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.cells = list(chain.from_iterable(table.rows))
        self.counts = Counter(self.cells)
        self.symbols = sorted(self.counts.keys() - CLUES)
        self.has_clues = len(self.symbols) < len(self.counts)

    @cached_property
    def surroundings(self) -> Counter[tuple[str, tuple[int, ...]]]:
        """How many cells have each symbol, with each count of `symbols` and then of clues around them."""
        around = [self._around({symbol}) for symbol in self.symbols] + [self._around(CLUES)]
        return Counter(zip(self.cells, zip(*around)))

    def _around(self, symbols: set[str] | frozenset[str]) -> bytes:
        """For each cell, how many neighbours have one of these. A long integer holds a byte for each cell, and
        an empty one after each row, so that a few shifts add up every cell's neighbours at once."""
        rows = self.table.rows
        stride = len(rows[0]) + 1
        board = int.from_bytes(b"".join(bytes(map(symbols.__contains__, row)) + b"\0" for row in rows), "little")
        across = board + (board << 8) + (board >> 8)
        sums = across + (across << 8 * stride) + (across >> 8 * stride) - board
        data = sums.to_bytes(stride * (len(rows) + 2), "little")
        return b"".join(data[start : start + stride - 1] for start in range(0, stride * len(rows), stride))

    def keeps_to_the_rim(self, symbol: str) -> bool:
        """Whether the symbol fills whole edges of the table and nothing else, as a frame would."""
        rows = self.table.rows
        rows = [row for y, row in enumerate(rows) if 0 < y < len(rows) - 1 or set(row) != {symbol}]
        columns = list(zip(*rows))
        inside = [column for x, column in enumerate(columns) if 0 < x < len(columns) - 1 or set(column) != {symbol}]
        return not any(symbol in column for column in inside)

    def is_framed_by(self, symbol: str) -> bool:
        rows = self.table.rows
        return set(rows[0]) == set(rows[-1]) == {symbol} and self.keeps_to_the_rim(symbol)

    def counts_along_an_edge(self) -> bool:
        """Whether the top row or the left column counts 1, 2, 3, 4 from its corner, as labels do."""
        rows = self.table.rows
        edges = ("".join(rows[0][:6]), "".join(row[0] for row in rows[:6]))
        return any(re.match(".?0?1234|.?0123$", edge) for edge in edges)

    def evidence(self, meanings: Meanings) -> Evidence:
        closed = [index for index, symbol in enumerate(self.symbols) if meanings[symbol] == CLOSED]
        marks = [i for i, symbol in enumerate(self.symbols) if meanings[symbol] in (FLAG, KNOWN_MINE, UNSEEN_MINE)]
        uncascaded: set[str] = set()
        unseen: Counter[str] = Counter()
        overfilled = 0
        flags_touch_closed, marks_are_exact, is_won = False, True, True
        for (symbol, around), cells in self.surroundings.items():
            marked = sum([around[index] for index in marks])
            shut = sum([around[index] for index in closed])
            if symbol in CLUES or meanings[symbol] == ZERO:
                shown = int(symbol) if symbol in CLUES else 0
                overfilled += cells * (marked > shown)
                marks_are_exact &= marked == shown
                is_won &= marked + shut == shown
                if shown == 0 and shut + marked:
                    uncascaded.add(symbol)
            else:
                unseen[symbol] += cells * (around[-1] == 0)
                flags_touch_closed |= meanings[symbol] != CLOSED and shut > 0
        return Evidence(uncascaded, overfilled, unseen, flags_touch_closed, marks_are_exact, is_won)
