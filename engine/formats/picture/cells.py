"""Read what each cell shows, and decide which cells are unsure.

A misreading is often a legal position, so legality proves nothing. A cell is read where the network is sure of it.
Where a symbol is only likely, a second opinion must agree: the cell's neighbours, or a sure cell that looks the same.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

import numpy as np

from sapper.engine.errors import InputError
from sapper.engine.formats.legality import counts_fit, first_clash
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.picture import network
from sapper.engine.formats.picture.board import BoardArea
from sapper.engine.formats.picture.lattice import Array
from sapper.engine.formats.picture.network import Predictions
from sapper.engine.formats.picture.sides import Sides
from sapper.engine.formats.reading import Options
from sapper.engine.grid import Cell, Grid
from sapper.engine.position import CLOSED, FLAG, NUMBERS, SIDES, Position, changed

_TYPE_IT = "type the position as text"
MOST_UNSURE = 0.4
"""If more than this share of the cells are unsure, the lattice or the skin is mistaken, so the rest may be too."""
MOST_CLASHING = 0.5
"""If more than this share of a board's numbers break the rules, it is some other game."""
MOST_HELD_DOWN = 9
"""A chord makes so many closed cells look like blanks. If more blanks touch closed cells, one kind is misread."""
FEW = 9
"""So many cells may be unsure on any board, since one misread number can involve all its neighbours."""

SYMBOLS = NUMBERS + CLOSED + FLAG
SURE = dict.fromkeys(NUMBERS, 0.98) | {"0": 0.99, CLOSED: 0.95, FLAG: 0.95}
"""A cell with this chance is read with no second opinion. A wrong number can kill, so a number needs the most."""
OTHER_NUMBERS = 0.003
"""A number is unsure if the other numbers together have this share of its chance."""
UNMISTAKABLE = 0.997
"""A cell with this chance is believed even if it breaks the rules."""
CLEAR, BEYOND_DOUBT = 0.99, 0.999
"""Around a cell with less than the first chance, a closed cell that could be open needs the second."""
LEAST_PRINTED = 3
"""So many clear zeros beside closed cells show a game that does not cascade. Fewer could be misread 8s."""
LEAST_CHANCE = dict.fromkeys(NUMBERS, 0.5) | {CLOSED: 0.1, FLAG: 0.1}
"""A symbol needs this chance however well it suits its neighbours, so that the rules make no cell up."""
WORTH_RULING_OUT = 0.0003
"""A rival symbol with less chance than this is taken as possible, without testing it against the numbers."""
MOST_QUESTIONS = 150
"""At most so many symbols are tested against the numbers, which bounds the time on a poor picture."""
SAME, ALIKE = 0.3, 0.7
"""Two cells look the same, or much the same, if they differ by less than this share of what is drawn on them."""
RIVAL_NUMBER = dict.fromkeys(SYMBOLS, 0.05) | {FLAG: 0.2}
"""If another number has this chance, a lookalike proves nothing, since blurred digits of one colour look the same."""
MOST_COMPARED = 200
BLOT_LEVELS, BLOT_SHARE, FEW_BLOTS = 55, 0.6, 2
"""A blot changes that share of a cell's middle by so many levels. More such cells, if alike, are the skin's own."""
MARK_LEVELS, MARK_SHARE = 30, 0.05
"""A mark changes that share of a closed cell's middle by so many levels."""
SURE_FLAG, FAINT_FLAG = 0.98, 0.0002
"""To count in the total, a flag needs the first chance or a lookalike. A marked cell with the second may be a flag."""
LIKELY = 0.7
"""If a cell has this chance of being closed or a number, a comparison with other cells may rule out a flag."""

NEARBY = 4
"""A symbol is tested against the numbers within so many cells of it."""
MOST_SUSPECTS = 100
"""The search for clashing numbers stops at this many."""


def read_cells(board: BoardArea, ends: Sides, options: Options) -> Observation:
    """Return the board's cells and sides, without its counter. If too many are unsure, refuse it and name the cause."""
    grid = Grid(board.cells.lattice.x.cells, board.cells.lattice.y.cells)
    if board.count(network.HIDDEN) > max(board.numbers, FEW):
        raise InputError(f"the cells of this {grid} board are covered, or show no digits: {_TYPE_IT}")
    may_go_on = ends.cut + ends.unproved + options.cropped
    printed = _printed_zeros(board.cells, grid)
    certain = _sure_symbols(board.cells, NeighbourCheck(grid, may_go_on, printed))
    symbols = "".join(symbol or guess for symbol, guess in zip(certain, _likeliest_symbols(board.cells)))
    unread = {cell for cell, symbol in enumerate(certain) if not symbol}

    known = Position(grid.rows("".join(symbol or CLOSED for symbol in certain)), None, may_go_on)
    position = Position(grid.rows(symbols))
    held_down = _blanks_beside_closed(position, printed)
    unsure = unread | held_down | _against_the_rules(known, board, options)
    if len(unsure) > max(MOST_UNSURE * grid.size, FEW):
        raise InputError(
            f"{len(unsure)} cells of this {grid} board are blurred, drawn over or unfamiliar. "
            f"Take a clean, sharp screenshot, or {_TYPE_IT}"
        )
    if len(held_down) > MOST_HELD_DOWN or _has_closed_and_blank_swapped(position, may_go_on):
        raise InputError(
            f"the closed cells of this {grid} board cannot be told from its blanks, or from the page around it. "
            f"Crop the picture to the game, or {_TYPE_IT}"
        )
    return Observation(position.rows, ends.cut, ends.unproved, frozenset(unsure), is_picture=True)


def _printed_zeros(predictions: Predictions, grid: Grid) -> set[Cell]:
    """Find the zeros of a game that prints them and does not open their neighbours. They are not blanks."""
    chances = _symbol_chances(predictions)
    zeros, is_closed = np.flatnonzero(chances.argmax(axis=1) == 0), chances[:, network.CLOSED] >= SURE[CLOSED]
    clear = [cell for cell in zeros if chances[cell, 0] >= SURE["0"] and is_closed[list(grid.neighbours[cell])].any()]
    if len(clear) < LEAST_PRINTED:
        return set()
    is_marked = _inked(predictions.thumbnails[:, :, 3:-3, 3:-3]) > 2 * MARK_SHARE
    return set(zeros[is_marked[zeros]].tolist()) if is_marked[clear].sum() >= LEAST_PRINTED else set()


def _inked(thumbnails: Array) -> Array:
    """Return the share of each cell's pixels that stand out from its background."""
    pixels = thumbnails.reshape(len(thumbnails) * thumbnails.shape[1], -1, 3).astype(np.int16)
    shares: Array = (np.abs(pixels - np.median(pixels, axis=1, keepdims=True)).max(axis=2) > MARK_LEVELS).mean(axis=1)
    return shares


def _has_closed_and_blank_swapped(position: Position, may_go_on: tuple[str, ...]) -> bool:
    """Say whether the cells break the rules as they were read, but keep them with closed and blank cells exchanged."""

    def keeps_the_rules(symbols: str) -> bool:
        part = Position(position.grid.rows(symbols), None, may_go_on)
        return not _blanks_beside_closed(part) and first_clash(part) is None

    swapped = position.symbols.translate(str.maketrans("0" + CLOSED, CLOSED + "0"))
    return not keeps_the_rules(position.symbols) and keeps_the_rules(swapped)


def _against_the_rules(position: Position, board: BoardArea, options: Options) -> set[Cell]:
    """Return the numbers that cannot hold and may be misread. Refuse a grid where most cannot hold.

    Counting neighbours misses a few clashes. The solver finds those, and then names no cell.
    """
    clashing = _clashing(position)
    most = max(MOST_CLASHING * len(position.cells(NUMBERS[1:])), FEW)
    if len(clashing) <= most:
        return set() if not clashing or _are_unmistakable(board.cells, position.grid, clashing) else clashing
    advice = _TYPE_IT.capitalize()
    if len(_clashing(Position(position.rows, None, SIDES))) <= most:
        advice = f"If it is part of a board, add {options.spelled('cropped')}; otherwise {_TYPE_IT}"
    raise InputError(
        f"the numbers on this {position.grid} grid break the rules of Minesweeper, so it is another game, "
        f"or is misread. {advice}"
    )


def _symbol_chances(predictions: Predictions) -> Array:
    """Return the chances by cell and symbol. A lost game's mines count as closed, and its wrong flags as flags."""
    kinds = predictions.chances.reshape(-1, network.KINDS)
    chances = kinds[:, : len(SYMBOLS)].copy()
    chances[:, network.CLOSED] += kinds[:, network.MINE]
    if (kinds[:, network.MINE] > 0.5).any():  # otherwise a cross is a pen's, and may hide anything
        chances[:, network.FLAG] += kinds[:, network.WRONG_FLAG]
    # Inside the board's box, a square that could be a cell is one. What cannot be seen could be any symbol.
    chances /= predictions.cell_chances.reshape(-1, 1).clip(min=0.3)
    with_unseen: Array = chances + (1 - chances.sum(axis=1, keepdims=True)) / len(SYMBOLS)
    return with_unseen


def _likeliest_symbols(predictions: Predictions) -> str:
    return "".join(SYMBOLS[index] for index in _symbol_chances(predictions).argmax(axis=1))


def _sure_symbols(predictions: Predictions, check: NeighbourCheck) -> list[str]:
    """Return each cell's symbol, or an empty string where it is unsure."""
    chances = _symbol_chances(predictions)
    symbols = [_clear_winner(dict(zip(SYMBOLS, row))) for row in chances.tolist()]
    opinions = _SecondOpinions(symbols, chances, predictions, check)
    while opinions.settle_some():
        pass
    mines = np.flatnonzero(predictions.chances[..., network.MINE] > 0.5).tolist()
    lone_mine = mines if len(mines) == 1 else []  # a loss shows more, so this may be a blot too
    blots = _blots(predictions, symbols, check.grid)
    for cell in lone_mine + blots:
        if (cell in blots and FLAG in symbols) or check.could_be_open(symbols, cell):
            symbols[cell] = ""
    for cell in _blanks_like_closed(predictions, symbols, check.grid) - check.printed:
        symbols[cell] = ""
    for cell in _doubtful_moves(predictions, symbols, check):
        symbols[cell] = ""
    return symbols


def _doubtful_moves(predictions: Predictions, symbols: list[str], check: NeighbourCheck) -> list[Cell]:
    """Find the cells beside numbers that are read as closed, but may be open.

    Such a misreading is always legal, and the cell would be given as the move. What causes it, such as a shadow or a
    window, covers an area. So doubt spreads from each unclear cell, until it meets cells that are closed beyond doubt.
    """
    kinds = predictions.chances.reshape(-1, network.KINDS)
    closed = kinds[:, network.CLOSED : network.HIDDEN].sum(axis=1)
    unclear = np.flatnonzero(np.maximum(closed, kinds.max(axis=1)) < CLEAR).tolist()
    weak = {cell for cell, symbol in enumerate(symbols) if symbol in ("", CLOSED, FLAG) and closed[cell] < BEYOND_DOUBT}
    doubtful = [cell for cell in _spread(unclear, weak, check.grid) & weak if symbols[cell]]
    beside = [cell for cell in doubtful if any(symbols[near].isdigit() for near in check.grid.neighbours[cell])]
    return [cell for cell in beside if any(check.numbers_allow(symbols, cell, number) for number in NUMBERS)]


def _spread(first: Iterable[Cell], through: set[Cell], grid: Grid) -> set[Cell]:
    """Return the first cells, and those of the others that are joined to them."""
    found: set[Cell] = set()
    waiting = set(first)
    while waiting:
        found |= waiting
        waiting = {near for cell in waiting for near in grid.neighbours[cell] if near in through} - found
    return found


def _clear_winner(chances: dict[str, float]) -> str:
    """Return the symbol that is far likelier than the rest of these, or an empty string."""
    best = max(chances, key=chances.__getitem__, default="")
    if not best or chances[best] < max(LEAST_CHANCE[best], SURE[best] * sum(chances.values())):
        return ""
    others = sum(chance for symbol, chance in chances.items() if symbol in NUMBERS and symbol != best)
    return "" if best in NUMBERS and others > OTHER_NUMBERS * chances[best] else best


def _blanks_like_closed(predictions: Predictions, symbols: list[str], grid: Grid) -> set[Cell]:
    """Find blanks that look the same as a seemingly closed cell beside them, and the rest of their opening.

    Where a lattice is a little out, the network can take a whole line of closed cells for blanks.
    """
    thumbnails = predictions.thumbnails.reshape(grid.size, *predictions.thumbnails.shape[2:])
    closed = [cell for cell, symbol in enumerate(_likeliest_symbols(predictions)) if symbol == CLOSED]
    pairs = [(cell, near) for cell in closed for near in grid.neighbours[cell] if symbols[near] == "0"]
    contrasts = thumbnails.std(axis=(1, 2)).mean(axis=1)
    alike = {b for a, b in pairs if _nearest(thumbnails[[a]], thumbnails[[b]]) < SAME * contrasts[b]}
    return _spread(alike, {cell for cell, symbol in enumerate(symbols) if symbol == "0"}, grid)


def count_unsure_flags(predictions: Predictions, symbols: str) -> tuple[int, int]:
    """Count the flags that may be none, and the closed cells with a mark on them that may be a flag.

    Both are closed to the solver, so only the total depends on them.
    """
    read, chances = np.array(list(symbols)), _symbol_chances(predictions)[:, SYMBOLS.index(FLAG)]
    inked, closed = _inked(predictions.thumbnails[:, :, 1:-1, 1:-1]), read == CLOSED
    is_marked = inked > (np.quantile(inked[closed], 0.25) if closed.any() else 0) + MARK_SHARE
    flags = np.flatnonzero(read == FLAG)
    sure = flags[chances[flags] >= SURE_FLAG].tolist()
    odd = [cell for cell in flags.tolist() if cell not in sure and not _has_lookalike(predictions, cell, sure, ALIKE)]
    return len(odd), int((closed & is_marked & (chances > FAINT_FLAG)).sum())


def _blots(predictions: Predictions, symbols: list[str], grid: Grid) -> list[Cell]:
    """Find cells beside open ones that are taken for closed, but look like no other, so may hide something."""
    is_closed = predictions.chances[..., network.CLOSED].ravel() > 0.5
    closed = np.flatnonzero(is_closed & (np.array(symbols) == CLOSED))
    thumbnails = predictions.middles.reshape(grid.size, -1, 3)[closed].astype(np.int16)
    if len(closed) < 3:
        return []

    def differs(own: Array, others: Array) -> Array:
        shares: Array = (np.abs(others - own).max(axis=-1) > BLOT_LEVELS).mean(axis=-1)
        return shares > BLOT_SHARE

    unusual = np.flatnonzero(differs(np.median(thumbnails, axis=0), thumbnails))[:MOST_COMPARED]
    alone = [closed[index] for index in unusual if (~differs(thumbnails[index], thumbnails)).sum() <= FEW_BLOTS]
    return [int(cell) for cell in alone if any(symbols[near].isdigit() for near in grid.neighbours[cell])]


def _are_unmistakable(predictions: Predictions, grid: Grid, suspects: Iterable[Cell]) -> bool:
    """Say whether these cells and their neighbours are so clear that any clash is really in the picture."""
    around = {near for cell in suspects for near in (cell, *grid.neighbours[cell])}
    return bool(_symbol_chances(predictions)[sorted(around)].max(axis=1).min() > UNMISTAKABLE)


class _SecondOpinions:
    """Further looks at the cells, which fill in `symbols`.

    Each cell that is settled can settle others, so the quick tests come first.
    """

    def __init__(self, symbols: list[str], chances: Array, predictions: Predictions, check: NeighbourCheck) -> None:
        self.symbols, self.chances, self.predictions, self.check = symbols, chances, predictions, check
        self.thumbnails = predictions.thumbnails.reshape(-1, *predictions.thumbnails.shape[2:])
        self.questions_left = MOST_QUESTIONS

    def settle_some(self) -> bool:
        for opinion in (self._by_neighbours, self._by_lookalike, self._by_numbers):
            unread = [cell for cell, symbol in enumerate(self.symbols) if not symbol]
            for cell in unread:
                self.symbols[cell] = opinion(cell)
            if any(self.symbols[cell] for cell in unread):
                return True
        return False

    def _by_neighbours(self, cell: Cell) -> str:
        return self._choose(cell, self._allowed(cell))

    def _by_numbers(self, cell: Cell) -> str:
        def is_allowed(symbol: str) -> bool:
            if self._chance(cell, symbol) < WORTH_RULING_OUT:
                return True
            self.questions_left -= 1
            return self.check.numbers_allow(self.symbols, cell, symbol)

        if self.questions_left <= 0:
            return ""
        return self._choose(cell, filter(is_allowed, self._allowed(cell)))

    def _by_lookalike(self, cell: Cell) -> str:
        """Accept a likely symbol if a sure cell looks the same, since a game draws each kind the same way."""
        symbol = self._likeliest(cell)
        if any(self._chance(cell, number) > RIVAL_NUMBER[symbol] for number in NUMBERS[1:] if number != symbol):
            return ""
        is_drawn_on = symbol not in ("0", CLOSED) and self._chance(cell, symbol) > 0.5
        return symbol if is_drawn_on and _has_lookalike(self.predictions, cell, self._showing(symbol), SAME) else ""

    def _allowed(self, cell: Cell) -> list[str]:
        allowed = [symbol for symbol in SYMBOLS if self.check.neighbours_allow(self.symbols, cell, symbol)]
        ruled_out = {FLAG: self._is_no_flag, CLOSED: self._looks_blank}
        return [symbol for symbol in allowed if symbol not in ruled_out or not ruled_out[symbol](cell)]

    def _looks_blank(self, cell: Cell) -> bool:
        """Say whether a likely blank is far more like a sure blank than like any sure closed cell."""
        if self._chance(cell, "0") < LIKELY or CLOSED not in self.symbols:
            return False
        blank, closed = (_nearest(self.thumbnails[[cell]], self.thumbnails[self._showing(each)]) for each in "0?")
        return 2 * blank < closed

    def _is_no_flag(self, cell: Cell) -> bool:
        """Rule out a flag on a cell that is probably something else.

        A pointer or a tint on a closed cell can suggest a flag. But it is unlike the board's real flags or, if there
        are none, unlike every other unsure cell. A blurred number can too, but it is like the others of its kind.
        """
        likeliest = self._likeliest(cell)
        if self._chance(cell, "0") >= LIKELY:
            return any(self.symbols[near] == "0" for near in self.check.grid.neighbours[cell])
        if likeliest in NUMBERS[1:] and self._chance(cell, likeliest) >= LIKELY:
            return _has_lookalike(self.predictions, cell, self._showing(likeliest), ALIKE)
        if self._chance(cell, CLOSED) < LIKELY:
            return False
        others = self._showing(FLAG) or [other for other in self._showing("") if other != cell]
        return not _has_lookalike(self.predictions, cell, others, ALIKE if FLAG in self.symbols else SAME)

    def _showing(self, symbol: str) -> list[Cell]:
        return list(islice((cell for cell, each in enumerate(self.symbols) if each == symbol), MOST_COMPARED))

    def _choose(self, cell: Cell, allowed: Iterable[str]) -> str:
        best = _clear_winner({symbol: self._chance(cell, symbol) for symbol in allowed})
        return best if best and not self._looks_otherwise(cell, best) else ""

    def _looks_otherwise(self, cell: Cell, symbol: str) -> bool:
        """Say whether both the network and the cell's lookalikes oppose this symbol. The picture may be edited."""
        likeliest = self._likeliest(cell)
        if likeliest == symbol or symbol not in self.symbols:
            return False
        own, rivals = self.thumbnails[[cell]], self.thumbnails[self._showing(likeliest)]
        return _nearest(own, rivals) < _nearest(own, self.thumbnails[self._showing(symbol)])

    def _likeliest(self, cell: Cell) -> str:
        return SYMBOLS[int(self.chances[cell].argmax())]

    def _chance(self, cell: Cell, symbol: str) -> float:
        return float(self.chances[cell, SYMBOLS.index(symbol)])


def _has_lookalike(predictions: Predictions, cell: Cell, others: list[Cell], tolerance: float) -> bool:
    width = predictions.lattice.x.cells
    own = predictions.thumbnails[divmod(cell, width)]
    middles = predictions.thumbnails[np.divmod(np.array(others, int), width)][:, 1:-1, 1:-1]
    return _nearest(_shifted_middles(own), middles) < tolerance * float(own[1:-1, 1:-1].std(axis=(0, 1)).mean())


def _shifted_middles(own: Array) -> Array:
    """Return a thumbnail's middle at offsets of up to a pixel, since a lattice is never exactly in step."""
    size = len(own) - 2
    starts = [(first, last) for first in range(3) for last in (first, first + 1) if last < 3]
    rows = [(own[a : a + size].astype(np.float32) + own[b : b + size]) / 2 for a, b in starts]
    return np.stack([(row[:, a : a + size] + row[:, b : b + size]) / 2 for row in rows for a, b in starts])


def _nearest(thumbnails: Array, others: Array) -> float:
    """Return the least difference, in levels, between one of these thumbnails and one of the others."""
    ours, theirs = (each.reshape(len(each), thumbnails[0].size).astype(np.float64) for each in (thumbnails, others))
    squared = (ours**2).sum(axis=1)[:, None] - 2 * ours @ theirs.T + (theirs**2).sum(axis=1)
    return float(np.sqrt(squared.clip(min=0).min(initial=np.inf) / thumbnails[0].size))


def _clashing(position: Position) -> set[Cell]:
    """Find the numbers that cannot hold, and those beside them, since any of them may be the misread one."""
    suspects: set[Cell] = set()
    while len(suspects) < MOST_SUSPECTS and (clue := first_clash(position)) is not None:
        near = {clue, *(cell for cell in position.grid.neighbours[clue] if position.symbols[cell] in NUMBERS[1:])}
        suspects |= near
        position = changed(position, dict.fromkeys(near, CLOSED))
    return suspects


def _blanks_beside_closed(position: Position, printed: Collection[Cell] = ()) -> set[Cell]:
    """Find blanks that touch closed cells, which play never leaves. Of each pair, blame the one in more such pairs."""
    symbols, neighbours = position.symbols, position.grid.neighbours
    blanks = [cell for cell in position.cells("0") if cell not in printed]
    pairs = [(cell, near) for cell in blanks for near in neighbours[cell] if symbols[near] == CLOSED]
    at_odds = Counter(cell for pair in pairs for cell in pair)
    return {cell for pair in pairs for cell in pair if at_odds[cell] == max(at_odds[each] for each in pair)}


class NeighbourCheck:
    """A test of a symbol against the sure cells. The rest are taken as closed, which allows them anything."""

    def __init__(self, grid: Grid, cropped: Collection[str], printed: set[Cell]) -> None:
        self.grid, self.cropped, self.printed = grid, cropped, printed

    def neighbours_allow(self, certain: Sequence[str], cell: Cell, symbol: str) -> bool:
        """Say whether the symbol leaves no blank beside a closed cell. An unsure cell is empty in `certain`."""
        never_beside = {"0": CLOSED, CLOSED: "0"}.get(symbol)
        at_odds = [near for near in self.grid.neighbours[cell] if certain[near] == never_beside]
        return all((cell if symbol == "0" else near) in self.printed for near in at_odds)

    def could_be_open(self, certain: Sequence[str], cell: Cell) -> bool:
        allowed = (number for number in NUMBERS if self.neighbours_allow(certain, cell, number))
        return any(self.numbers_allow(certain, cell, number) for number in allowed)

    def numbers_allow(self, certain: Sequence[str], cell: Cell, symbol: str) -> bool:
        grid = self.grid
        x, y = grid.xy(cell)
        columns = range(max(x - NEARBY, 0), min(x + NEARBY + 1, grid.width))
        rows = range(max(y - NEARBY, 0), min(y + NEARBY + 1, grid.height))
        part = [[certain[grid.at(column, row)] or CLOSED for column in columns] for row in rows]
        part[y - rows.start][x - columns.start] = symbol
        goes_on = (rows.start > 0, columns.stop < grid.width, rows.stop < grid.height, columns.start > 0)
        cropped = [side for side, is_cut in zip(SIDES, goes_on) if is_cut or side in self.cropped]
        return counts_fit(Position(map("".join, part), None, cropped))
