"""Trying the meanings of a table's symbols. Each meaning gives a candidate: a position, or a layout."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.symbols import (
    ANY_MEANING,
    BLANK,
    CLUES,
    DIALECTS,
    EMOJI,
    LAYOUT_MINES,
    LAYOUT_SAFE_CELLS,
    MEANING_NAMES,
    QUESTION_MARKS,
    SHOWN_MINE,
    ZERO,
    Dialect,
    Meanings,
    shown,
    usual_meanings,
)
from sapper.engine.formats.text.cells import has_spoilers
from sapper.engine.formats.text.heading import Heading
from sapper.engine.formats.text.margins import Rectangle
from sapper.engine.grid import Cell, Grid
from sapper.engine.labels import Labels, file_labels
from sapper.engine.layout import Layout
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, NUMBERS, SIDES, Position

MOST_SYMBOLS = 7
"""Beside the digits 1 to 8, a lost game has the most: 0, closed, a question mark, two flags and two mines."""
SMALLEST_MATRIX = 16
"""A grid of 0 and 1 with fewer cells than this is more likely a scrap of a position than a matrix of mines."""


@dataclass(frozen=True, eq=False)
class Interpretation:
    """A table with a meaning for each of its symbols."""

    table: Rectangle
    heading: Heading
    meanings: Meanings
    is_told: bool = False
    """A dialect gave the meanings, so they need no confirming."""
    layout: Layout | None = None
    """If the table shows every mine, this is its layout."""

    @cached_property
    def cells(self) -> list[str]:
        return list(chain.from_iterable(self.table.rows))

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.cells)

    @cached_property
    def labels(self) -> Labels:
        block = self.table.block
        return file_labels(block.columns.numbering if block.columns else None, block.row_numbering)

    @property
    def looks_like_part(self) -> bool:
        return self.heading.is_part or self.labels.start_inside(len(self.table.rows))

    @cached_property
    def position(self) -> Position:
        seen = {symbol: CLOSED if meaning == SHOWN_MINE else meaning for symbol, meaning in self.meanings.items()}
        rows = ["".join(map(seen.get, row, row)) for row in self.table.rows]
        cropped = self.heading.cropped or (SIDES if self.looks_like_part else ())
        return Position(rows, None if cropped else self._count, cropped)

    @property
    def board(self) -> Position | Layout:
        return self.layout or self.position

    @property
    def _count(self) -> int | None:
        shows_every_mine = self.table.size.total is None and self.meanings.get("M") == SHOWN_MINE  # as LeetCode does
        return len(self.cells_of(SHOWN_MINE)) if shows_every_mine else self.table.size.total

    @property
    def totals(self) -> tuple[int, ...]:
        """The totals that the count could mean. The mines left leave out the flags, of any of their symbols."""
        if (count := self._count) is None:
            return ()
        totals = {count}
        if self.table.size.may_be_mines_left and self.heading.mines_left != count - len(self.cells_of(FLAG)):
            for symbol in self.symbols_for(FLAG, KNOWN_MINE):
                totals |= {total + self.counts[symbol] for total in totals}
        return tuple(sorted(totals))

    def symbols_for(self, *meanings: str) -> list[str]:
        return [symbol for symbol, meaning in self.meanings.items() if meaning in meanings]

    def cells_of(self, *meanings: str) -> list[Cell]:
        return self.cells_with(self.symbols_for(*meanings))

    def cells_with(self, symbols: list[str]) -> list[Cell]:
        return [cell for cell, symbol in enumerate(self.cells) if symbol in symbols] if symbols else []

    def touches(self, cell: Cell, shown_symbols: str) -> bool:
        """Tell whether any neighbour shows one of these symbols in the position."""
        symbols = self.position.symbols
        return any(symbols[near] in shown_symbols for near in self.position.grid.neighbours[cell])

    def excess(self, marked: list[Cell]) -> Iterator[int]:
        """Yield for each number how many more of these cells it touches than it shows."""
        neighbours, symbols = self.position.grid.neighbours, self.position.symbols
        around = Counter(near for cell in marked for near in neighbours[cell])
        return (around[cell] - int(symbols[cell]) for cell in self.position.cells(NUMBERS))

    def reading(self) -> Reading:
        table, block = self.table, self.table.block
        notes = [*self.heading.notes, block.guess, table.size.note]
        if self.layout:
            return Reading(self.layout, tuple(filter(None, notes)))
        foreign = [(symbol, meaning) for symbol, meaning in self.meanings.items() if symbol.upper() != meaning]
        if foreign:
            notes.append("read " + ", ".join(f"{shown(symbol)} as {MEANING_NAMES[each]}" for symbol, each in foreign))
        cut = self.heading.cropped
        is_sized = None not in (table.size.width, table.size.height) and not self.looks_like_part
        observation = Observation(self.position.rows, cut, () if cut or is_sized else SIDES, totals=self.totals)
        observation = replace(observation, labels=self.labels, looks_like_part=self.looks_like_part)
        return Reading(observation, tuple(filter(None, notes)))


def candidates(table: Rectangle, heading: Heading, options: Options) -> list[Interpretation]:
    """Return a candidate for each meaning that the table's symbols can have, or raise the reason why there is none."""
    bare = Interpretation(table, heading, {})
    if mine := _mine_of_a_bare_layout(bare.counts, options):
        return [replace(bare, layout=_layout(bare, bare.cells_with([mine])))]
    symbols = sorted(bare.counts.keys() - CLUES)
    if options.format == EMOJI and all(symbol.isascii() and not symbol.startswith(":") for symbol in symbols):
        raise InputError("--from says emoji, but no cell is one")
    if len(symbols) > MOST_SYMBOLS:
        raise not_a_cell(table, min(sorted(set(symbols) - {ZERO}), key=bare.counts.__getitem__))
    if dialect := _dialect(bare, symbols, options):
        meanings = {symbol: _in_dialect(symbol, dialect, table, options) for symbol in symbols}
        found = [replace(bare, meanings=meanings, is_told=True)]
    else:
        choices = {symbol: _choices(symbol, symbols, heading, options) for symbol in symbols}
        every_way = [dict(zip(symbols, picked)) for picked in product(*choices.values())]
        found = [replace(bare, meanings=way) for way in every_way if _tells_cells_apart(way, choices, bare.counts)]
        found = [each for each in found if not _has_doubtful_hashes(each)]
    if not found:
        raise table.fault or not_a_cell(table, min(sorted(set(symbols) - {ZERO}), key=bare.counts.__getitem__))
    layouts = [_as_layout(each) for each in found if _is_filled_in_layout(each, options)]
    return layouts or found


def not_a_cell(table: Rectangle, symbol: str, where: str = "here") -> InputError:
    lines = table.block.lines
    line = next((line for line in lines if symbol in line.text), lines[0])
    return at_line(line.number, f"{shown(symbol)} is not a cell {where}: expected 0-8, ?, F or *")


def _dialect(bare: Interpretation, symbols: list[str], options: Options) -> Dialect | None:
    """Return the dialect that the user names, or that the grid is plainly in."""
    if options.format in DIALECTS:
        return DIALECTS[options.format]
    if options.closed is not None or (CLOSED in bare.heading.legend.values() and CLOSED not in bare.heading.legend):
        return None
    if CLOSED in symbols and set(symbols) <= set("0?Ff*"):
        return DIALECTS["text"]
    signed = (each for each in DIALECTS.values() if any(set(sign.split()) <= set(symbols) for sign in each.signs))
    return next((dialect for dialect in signed if _fits(dialect, bare, symbols)), None)


def _fits(dialect: Dialect, bare: Interpretation, symbols: list[str]) -> bool:
    """Tell whether the dialect has every symbol, and makes of them what its program would write."""
    candidate = replace(bare, meanings={symbol: each for symbol in symbols if (each := dialect.meaning(symbol))})
    if len(candidate.meanings) < len(symbols) or len(candidate.symbols_for(ZERO)) > 1:
        return False
    if not dialect.shows_every_mine:
        # Programs' numeric codes clash, so flags that are numbers must fit.
        flags = candidate.cells_with([flag for flag in candidate.symbols_for(FLAG) if flag in ("9", "11")])
        zeros = candidate.cells_with([zero for zero in candidate.symbols_for(ZERO) if zero != ZERO])
        is_overfilled = max(candidate.excess(flags), default=0) > 0
        return not is_overfilled and not any(candidate.touches(zero, CLOSED) for zero in zeros)
    mines = candidate.cells_of(FLAG, SHOWN_MINE)
    # Otherwise the marked cells may be only flags, with more mines to come.
    are_all = len(mines) == bare.table.size.total or "B" in symbols or len(candidate.symbols_for(FLAG, SHOWN_MINE)) > 1
    return not any(candidate.excess(mines)) and (are_all or not all(candidate.touches(mine, NUMBERS) for mine in mines))


def _in_dialect(symbol: str, dialect: Dialect, table: Rectangle, options: Options) -> str:
    meaning = CLOSED if is_named_closed(symbol, options) else dialect.meaning(symbol)
    if meaning is None:
        raise not_a_cell(table, symbol, f"in {options.format}")
    return meaning


def is_named_closed(symbol: str, options: Options) -> bool:
    if options.closed is None:
        return False
    named = options.closed.strip().lower()
    return symbol.lower() == named or (symbol in (BLANK, "[]") and named in ("", "blank", "space", "[ ]"))


def _choices(symbol: str, symbols: list[str], heading: Heading, options: Options) -> tuple[str, ...]:
    """Return the meanings to try for one symbol. The user decides first, and then the text's own key."""
    is_in_both_cases = symbol.swapcase() != symbol and symbol.swapcase() in symbols
    if is_named_closed(symbol, options) and (symbol == options.closed or not is_in_both_cases):
        return (CLOSED,)
    told = heading.legend.get(symbol) or heading.legend.get(symbol.swapcase())
    if told and options.closed is None:
        return (told,)
    if symbol == "💣" and "💥" in symbols:
        return (SHOWN_MINE,)
    if symbol == "#" and CLOSED in symbols:  # these are the closed cells, with question marks among them
        return (CLOSED,)
    if symbol == "B" and "E" in symbols:  # these are LeetCode's, though the rest of the grid is not
        return (ZERO,)
    choices = usual_meanings(symbol) or ANY_MEANING
    is_another_closed = options.closed is not None or CLOSED in heading.legend.values()
    if is_another_closed and len(choices) > 1:
        return tuple(meaning for meaning in choices if meaning != CLOSED)
    return choices


def _tells_cells_apart(meanings: Meanings, choices: dict[str, tuple[str, ...]], counts: Counter[str]) -> bool:
    # Nobody has two symbols for an open 0. Nor for a closed cell, beside a few question marks.
    zeros = {symbol.lower() for symbol, meaning in meanings.items() if meaning == ZERO}
    closed = [symbol for symbol, meaning in meanings.items() if meaning == CLOSED]
    marks = sum(counts[symbol] for symbol in closed if symbol in QUESTION_MARKS)
    main = [symbol for symbol in closed if symbol not in QUESTION_MARKS]
    if all(len(choices[symbol]) == 1 for symbol in closed):  # as with `H` and `?`, which can mean nothing else
        return len(zeros) < 2
    return len(zeros) < 2 and len({symbol.lower() for symbol in main}) == 1 and marks < counts[main[0]]


def _has_doubtful_hashes(candidate: Interpretation) -> bool:
    # A `#` is nearly always a closed cell. It is tried as a flag only if every one of them fits the numbers.
    hashes = [each for each in candidate.symbols_for(FLAG) if "#" in each and each not in candidate.heading.legend]
    return bool(hashes) and max(candidate.excess(candidate.cells_with(hashes)), default=1) > 0


def _mine_of_a_bare_layout(counts: Counter[str], options: Options) -> str | None:
    """Return the symbol for a mine, if the grid has just that and one symbol for a safe cell."""
    if options.closed is not None or options.format not in (None, "text"):
        return None
    used = {symbol.lower(): symbol for symbol in counts}
    mine = next((symbol for symbol in LAYOUT_MINES if symbol in used), None)
    safe = used.keys() - {mine}
    if len(safe) > 1 or not safe <= set(LAYOUT_SAFE_CELLS) or (mine == "1" and safe != {"0"}):
        return None
    if options.want == "layout":
        return used[mine] if mine else "*"
    if mine == "1":
        return mine if counts.total() >= SMALLEST_MATRIX else None
    could_be_position = not safe or (safe == {"0"} and options.want == "position")
    return used[mine] if mine in ("*", "💣", "m") and not could_be_position else None


def _is_filled_in_layout(candidate: Interpretation, options: Options) -> bool:
    """Tell whether the grid is a layout with its numbers, in which each cell that is not open is a mine."""
    symbols = [symbol for symbol, meaning in candidate.meanings.items() if meaning != ZERO]
    mines = {symbol.lower() for symbol in symbols}
    named_mines = {mine for mine in mines if mine[0] in ":💥🚩" and CLOSED not in usual_meanings(mine)}
    if not mines or not mines <= {*LAYOUT_MINES, *named_mines}:
        return False
    # A grid whose numbers are all met by one of these was more likely printed by a generator than won.
    is_generated = options.want is None and mines <= {"9", "10", "-1", "💣", "m"}
    if has_spoilers("".join(candidate.table.block.texts)) or (options.want == "layout" and mines == {"*"}):
        return True
    return (is_generated or options.want == "layout") and not any(candidate.excess(candidate.cells_with(symbols)))


def _as_layout(candidate: Interpretation) -> Interpretation:
    """Return the candidate with its layout, whose numbers are checked."""
    position = candidate.position
    mines = [cell for cell, symbol in enumerate(position.symbols) if symbol not in NUMBERS]
    for cell, excess in zip(position.cells(NUMBERS), candidate.excess(mines)):
        if excess:
            number = int(position.symbols[cell])
            raise InputError(f"{position.grid.name(cell)} shows {number}, but touches {number + excess} mines")
    return replace(candidate, layout=_layout(candidate, mines))


def _layout(candidate: Interpretation, mines: list[Cell]) -> Layout:
    rows, total, first = candidate.table.rows, candidate.table.size.total, candidate.heading.first
    if total not in (None, len(mines)):
        raise InputError(f"the heading says {total} mines, but the layout has {len(mines)}")
    grid = Grid(len(rows[0]), len(rows))
    return Layout(grid, frozenset(mines), grid.cell(first) if first else None)
