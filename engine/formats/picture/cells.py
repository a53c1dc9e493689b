"""What each cell shows, and which are in doubt.

A misreading is often a legal position, so legality proves nothing. A cell is read where the network is sure of it.
Where it only leans one way, a second witness must agree: the rules of the game, or a certain cell that looks the same.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

import numpy as np

from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.layers import Array
from sapper.engine.formats.picture.rules import Rules
from sapper.engine.formats.picture.sheet import Sheet
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import CLOSED, FLAG, NUMBERS

SYMBOLS = NUMBERS + CLOSED + FLAG
SURE = dict.fromkeys(NUMBERS, 0.98) | {"0": 0.99, CLOSED: 0.95, FLAG: 0.95}
"""The least chance at which a cell is read with no witness. A wrong number can kill, so a number needs the most."""
OTHER_NUMBERS = 0.003
"""A number is in doubt if the other numbers together have this share of its chance."""
BEYOND_DOUBT = 0.997
"""The least chance at which a cell is believed against the rules."""
FAIRLY_SEEN = dict.fromkeys(NUMBERS, 0.5) | {CLOSED: 0.1, FLAG: 0.1}
"""The least chance of a symbol that the rules may settle on. They are a witness, and do not make cells up."""
WORTH_RULING_OUT = 0.0003
"""A rival with less chance than this is counted against a symbol without asking the numbers about it."""
MOST_JUDGED = 150
"""Questions that the numbers are asked, which bounds the time. A picture that needs more is a poor one."""
TWIN, ALIKE = 0.3, 0.7
"""Two cells look the same, or much the same, if they differ by less than this share of what is drawn on them."""
MOST_COMPARED = 200
BLOT_LEVELS, BLOT_SHARE, FEW_BLOTS = 55, 0.6, 2
"""A blot changes that share of a cell's middle by so many levels. More such cells, if alike, are the skin's own."""
MARK_LEVELS, MARK_SHARE = 30, 0.05
"""A mark changes that share of a closed cell's middle by so many levels."""
SURE_FLAG, FAINT_FLAG = 0.98, 0.0002
"""To count in the total, a flag needs the first chance or a twin. A marked cell with the second may be a flag."""
LEANS = 0.7
"""The least chance of being closed, or a number, at which a cell's looks are heard against its being a flag."""


def symbol_chances(sheet: Sheet) -> Array:
    """By cell and symbol. A lost game is read as it was before the last move: mines closed, wrong flags standing."""
    kinds = sheet.chances.reshape(-1, network.KINDS)
    chances = kinds[:, : len(SYMBOLS)].copy()
    chances[:, network.CLOSED] += kinds[:, network.MINE]
    if (kinds[:, network.MINE] > 0.5).any():  # otherwise a cross is a pen's, and may hide anything
        chances[:, network.FLAG] += kinds[:, network.WRONG_FLAG]
    # Inside the board's box, a site that could be a cell is one. What cannot be seen could be any symbol.
    chances /= sheet.on_board.reshape(-1, 1).clip(min=0.3)
    with_unseen: Array = chances + (1 - chances.sum(axis=1, keepdims=True)) / len(SYMBOLS)
    return with_unseen


def likeliest(sheet: Sheet) -> str:
    return "".join(SYMBOLS[index] for index in symbol_chances(sheet).argmax(axis=1))


def certain(sheet: Sheet, rules: Rules) -> list[str]:
    """Each cell's symbol, or an empty string where it is in doubt."""
    chances = symbol_chances(sheet)
    symbols = [_standing_out(dict(zip(SYMBOLS, row))) for row in chances.tolist()]
    witnesses = _Witnesses(symbols, chances, sheet, rules)
    while witnesses.settle_some():
        pass
    mines = np.flatnonzero(sheet.chances[..., network.MINE] > 0.5).tolist()
    lone_mine = mines if len(mines) == 1 else []  # a loss shows more, so this may be a blot too
    blots = _blots(sheet, symbols, rules.grid)
    for cell in lone_mine + blots:
        if (cell in blots and FLAG in symbols) or rules.could_be_open(symbols, cell):
            symbols[cell] = ""
    for cell in _blanks_like_closed(sheet, symbols, rules.grid):
        symbols[cell] = ""
    return symbols


def _standing_out(chances: dict[str, float]) -> str:
    """Return the symbol that is far likelier than the rest of these, or an empty string."""
    best = max(chances, key=chances.__getitem__, default="")
    if not best or chances[best] < max(FAIRLY_SEEN[best], SURE[best] * sum(chances.values())):
        return ""
    others = sum(chance for symbol, chance in chances.items() if symbol in NUMBERS and symbol != best)
    return "" if best in NUMBERS and others > OTHER_NUMBERS * chances[best] else best


def _blanks_like_closed(sheet: Sheet, symbols: list[str], grid: Grid) -> set[Cell]:
    """Find blanks that look the same as a seemingly closed cell beside them, and the rest of their opening.

    Where a lattice is a little out, the network can take a whole line of closed cells for blanks.
    """
    looks = sheet.looks.reshape(grid.size, *sheet.looks.shape[2:])
    closed = [cell for cell, symbol in enumerate(likeliest(sheet)) if symbol == CLOSED]
    pairs = [(cell, near) for cell in closed for near in grid.neighbours[cell] if symbols[near] == "0"]
    waiting = {b for a, b in pairs if _nearest(looks[[a]], looks[[b]]) < TWIN * looks[b].std(axis=(0, 1)).mean()}
    found: set[Cell] = set()
    while waiting:
        found |= waiting
        waiting = {near for cell in waiting for near in grid.neighbours[cell] if symbols[near] == "0"} - found
    return found


def flags_in_doubt(sheet: Sheet, symbols: str) -> tuple[int, int]:
    """Count the flags that may be none, and the closed cells with a mark on them that may be a flag.

    Both are closed to the solver, so only the total depends on them.
    """
    read, chances = np.array(list(symbols)), symbol_chances(sheet)[:, SYMBOLS.index(FLAG)]
    middles = sheet.middles.reshape(len(symbols), -1, 3).astype(np.int16)
    inked = (np.abs(middles - np.median(middles, axis=1, keepdims=True)).max(axis=2) > MARK_LEVELS).mean(axis=1)
    closed = read == CLOSED
    is_marked = inked > (np.quantile(inked[closed], 0.25) if closed.any() else 0) + MARK_SHARE
    flags = np.flatnonzero(read == FLAG)
    sure = flags[chances[flags] >= SURE_FLAG].tolist()
    odd = [cell for cell in flags.tolist() if cell not in sure and not _has_a_twin(sheet, cell, sure, ALIKE)]
    return len(odd), int((closed & is_marked & (chances > FAINT_FLAG)).sum())


def _blots(sheet: Sheet, symbols: list[str], grid: Grid) -> list[Cell]:
    """Cells beside open ones that are taken for closed, but look like no other. A blot may hide a number or a flag."""
    is_plain = sheet.chances[..., network.CLOSED].ravel() > 0.5
    closed = np.flatnonzero(is_plain & (np.array(symbols) == CLOSED))
    looks = sheet.middles.reshape(grid.size, -1, 3)[closed].astype(np.int16)
    if len(closed) < 3:
        return []

    def differs(look: Array, others: Array) -> Array:
        shares: Array = (np.abs(others - look).max(axis=-1) > BLOT_LEVELS).mean(axis=-1)
        return shares > BLOT_SHARE

    unusual = np.flatnonzero(differs(np.median(looks, axis=0), looks))
    alone = [closed[index] for index in unusual[:MOST_COMPARED] if (~differs(looks[index], looks)).sum() <= FEW_BLOTS]
    return [int(cell) for cell in alone if any(symbols[near].isdigit() for near in grid.neighbours[cell])]


def are_beyond_doubt(sheet: Sheet, grid: Grid, suspects: Iterable[Cell]) -> bool:
    """Whether these cells and all around them are so plain that, if they break the rules, the picture does."""
    around = {near for cell in suspects for near in (cell, *grid.neighbours[cell])}
    return bool(symbol_chances(sheet)[sorted(around)].max(axis=1).min() > BEYOND_DOUBT)


class _Witnesses:
    """Fills in `symbols`. Each cell that is settled can settle others, so the quick witnesses are heard first."""

    def __init__(self, symbols: list[str], chances: Array, sheet: Sheet, rules: Rules) -> None:
        self.symbols, self.chances, self.rules = symbols, chances, rules
        self.sheet, self.looks = sheet, sheet.looks.reshape(-1, *sheet.looks.shape[2:])
        self.questions_left = MOST_JUDGED

    def settle_some(self) -> bool:
        for witness in (self._by_neighbours, self._by_a_twin, self._by_numbers):
            doubtful = [cell for cell, symbol in enumerate(self.symbols) if not symbol]
            for cell in doubtful:
                self.symbols[cell] = witness(cell)
            if any(self.symbols[cell] for cell in doubtful):
                return True
        return False

    def _by_neighbours(self, cell: Cell) -> str:
        return self._the_one(cell, self._allowed(cell))

    def _by_numbers(self, cell: Cell) -> str:
        def is_allowed(symbol: str) -> bool:
            if self._chance(cell, symbol) < WORTH_RULING_OUT:
                return True
            self.questions_left -= 1
            return self.rules.numbers_allow(self.symbols, cell, symbol)

        if self.questions_left <= 0:
            return ""
        return self._the_one(cell, filter(is_allowed, self._allowed(cell)))

    def _by_a_twin(self, cell: Cell) -> str:
        """A game draws each kind of cell the same way every time."""
        symbol = self._leaning(cell)
        is_drawn_on = symbol not in ("0", CLOSED) and self._chance(cell, symbol) > 0.5
        return symbol if is_drawn_on and _has_a_twin(self.sheet, cell, self._showing(symbol), TWIN) else ""

    def _allowed(self, cell: Cell) -> list[str]:
        allowed = [symbol for symbol in SYMBOLS if self.rules.neighbours_allow(self.symbols, cell, symbol)]
        return [symbol for symbol in allowed if symbol != FLAG or not self._is_no_flag(cell)]

    def _is_no_flag(self, cell: Cell) -> bool:
        """A pointer or a tint on a closed cell can hint at a flag. But it is unlike the board's real flags, or where
        there are none, unlike any other cell in doubt, which a row of odd flags would not be.

        So can a blurred number. But that is much like the board's others of its kind, or is a blank in an opening."""
        leaning = self._leaning(cell)
        if self._chance(cell, "0") >= LEANS:
            return any(self.symbols[near] == "0" for near in self.rules.grid.neighbours[cell])
        if leaning in NUMBERS[1:] and self._chance(cell, leaning) >= LEANS:
            return _has_a_twin(self.sheet, cell, self._showing(leaning), ALIKE)
        if self._chance(cell, CLOSED) < LEANS:
            return False
        others = self._showing(FLAG) or [other for other in self._showing("") if other != cell]
        return not _has_a_twin(self.sheet, cell, others, ALIKE if FLAG in self.symbols else TWIN)

    def _showing(self, symbol: str) -> list[Cell]:
        return list(islice((cell for cell, each in enumerate(self.symbols) if each == symbol), MOST_COMPARED))

    def _the_one(self, cell: Cell, allowed: Iterable[str]) -> str:
        best = _standing_out({symbol: self._chance(cell, symbol) for symbol in allowed})
        return best if best and not self._looks_belie(cell, best) else ""

    def _looks_belie(self, cell: Cell, symbol: str) -> bool:
        """The rules cannot overrule both the network and the cell's likeness to others: a picture may be edited."""
        leaning = self._leaning(cell)
        if leaning == symbol or symbol not in self.symbols:
            return False
        own = self.looks[[cell]]
        return _nearest(own, self.looks[self._showing(leaning)]) < _nearest(own, self.looks[self._showing(symbol)])

    def _leaning(self, cell: Cell) -> str:
        return SYMBOLS[int(self.chances[cell].argmax())]

    def _chance(self, cell: Cell, symbol: str) -> float:
        return float(self.chances[cell, SYMBOLS.index(symbol)])


def _has_a_twin(sheet: Sheet, cell: Cell, others: list[Cell], tolerance: float) -> bool:
    width = sheet.lattice.x.cells
    look = sheet.looks[divmod(cell, width)]
    middles = sheet.looks[np.divmod(np.array(others, int), width)][:, 1:-1, 1:-1]
    return _nearest(_shifted_middles(look), middles) < tolerance * float(look[1:-1, 1:-1].std(axis=(0, 1)).mean())


def _shifted_middles(look: Array) -> Array:
    """A look's middle from up to a coarse pixel away, by halves. A lattice is never quite in step with every cell."""
    size = len(look) - 2
    starts = [(first, last) for first in range(3) for last in (first, first + 1) if last < 3]
    rows = [(look[a : a + size].astype(np.float32) + look[b : b + size]) / 2 for a, b in starts]
    return np.stack([(row[:, a : a + size] + row[:, b : b + size]) / 2 for row in rows for a, b in starts])


def _nearest(looks: Array, others: Array) -> float:
    """In levels, how far apart the likest two are, of these looks and those."""
    ours, theirs = (each.reshape(len(each), looks[0].size).astype(np.float64) for each in (looks, others))
    squared = (ours**2).sum(axis=1)[:, None] - 2 * ours @ theirs.T + (theirs**2).sum(axis=1)
    return float(np.sqrt(squared.clip(min=0).min(initial=np.inf) / looks[0].size))
