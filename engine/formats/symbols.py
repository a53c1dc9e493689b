"""Choosing what a grid's symbols mean. A reading is taken only where the grid itself settles it."""

from __future__ import annotations

from typing import NamedTuple

from sapper.engine.errors import InputError, at_line, quoted
from sapper.engine.formats.dialects import BLANK, DIALECTS, TEXT, Dialect, closed_by, listed
from sapper.engine.formats.heading import Heading
from sapper.engine.formats.reading import Options, Reading
from sapper.engine.formats.rows import Row
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout
from sapper.engine.position import NUMBERS, Position

_MEANING = {"?": "closed", "0": "an open 0", "F": "a flag", "*": "a mine"}
_TOO_DOUBTFUL = 9


class _Candidate(NamedTuple):
    dialect: Dialect
    meanings: dict[str, str]
    """Of the symbols in the grid."""
    position: Position
    mines: frozenset[int] | None
    """Where the mines are, if no cell is closed and so this may be a whole board."""


def interpret(rows: list[Row], heading: Heading, options: Options) -> Reading:
    grid = Grid(len(rows[0].cells), len(rows))
    heading.check_size(grid)
    cells = [cell for row in rows for cell in row.cells]
    if "h" in cells:  # the one place where case matters: the Java programs' M is a flag, and m a hidden mine
        cells = ["f" if cell == "M" else cell for cell in cells]
    cells = [cell.lower() for cell in cells]
    used = set(cells)
    want = "layout" if heading.first else options.want

    native = want == "position" and "0" in used  # so 0 and * are an impossible position, not a layout
    plain = used <= {"*", "."} or used <= {"*", "0"} or used <= {"*", "-"}
    if plain and options.closed is None and (want == "layout" or ("*" in used and len(used) == 2 and not native)):
        return _layout(grid, frozenset(cell for cell, symbol in enumerate(cells) if symbol == "*"), heading)

    dialects = _dialects(rows, used, options)
    candidates = [_candidate(dialect, grid, cells, used, heading.total) for dialect in dialects]
    for candidate in candidates:
        if candidate.mines and (want == "layout" or (want is None and "*" not in candidate.position.symbols)):
            fault = _wrong_number(candidate)
            if fault is None and (want == "layout" or all(other.mines for other in candidates)):
                return _layout(grid, candidate.mines, heading)
            if fault and want == "layout" and all(other.mines for other in candidates):
                raise InputError(fault)
    chosen = _choose(candidates, options)
    return Reading(chosen.position, (*heading.notes, *_said(chosen)))


def _layout(grid: Grid, mines: frozenset[int], heading: Heading) -> Reading:
    if heading.total not in (None, len(mines)):
        raise InputError(f"the heading says {heading.total} mines, but the layout has {len(mines)}")
    return Reading(Layout(grid, mines, grid.cell(heading.first) if heading.first else None), tuple(heading.notes))


def _dialects(rows: list[Row], used: set[str], options: Options) -> list[Dialect]:
    """Those that have all of the grid's symbols, and one at least that is their own."""
    if options.closed is not None:
        custom = closed_by(options.closed.lower())
        allowed = [custom._replace(closed=f"{custom.closed} ?", marked="x #")]
    else:
        allowed = [dialect for dialect in DIALECTS if options.format in (None, dialect.name)]
    if len(allowed) > 1:
        own = [
            d for d in allowed if d is TEXT or used & listed(d.needs or f"{d.closed} {d.mine} {d.marked} {d.hidden}")
        ]
        allowed = own or allowed
    fitting = [dialect for dialect in allowed if used <= dialect.meanings().keys()]
    if fitting:
        return fitting
    nearest = max((dialect.meanings() for dialect in allowed), key=lambda meanings: len(used & meanings.keys()))
    row, symbol = next((row, cell) for row in rows for cell in row.cells if cell.lower() not in nearest)
    advice = f"if it means closed, add --closed {quoted(symbol)}" if len(symbol) == 1 else "separate every cell"
    raise at_line(row.line.number, f"{quoted(symbol)} is not a cell here: expected 0-8, ?, F or *; {advice}")


def _candidate(dialect: Dialect, grid: Grid, cells: list[str], used: set[str], total: int | None) -> _Candidate:
    table = dialect.meanings()
    mine_symbols = listed(f"{dialect.mine} {dialect.marked} {dialect.hidden}") - listed(dialect.closed)
    whole = all(symbol in mine_symbols or table[symbol] in NUMBERS for symbol in used)
    mines = None
    if whole or dialect.shows_every_mine:
        mines = frozenset(cell for cell, symbol in enumerate(cells) if symbol in mine_symbols)
        if dialect.shows_every_mine and total is None:
            total = len(mines)
    position = Position(grid.rows("".join(map(table.__getitem__, cells))), total)
    meanings = {symbol: table[symbol] for symbol in sorted(used)}
    return _Candidate(dialect, meanings, position, mines if whole else None)


def _wrong_number(candidate: _Candidate) -> str | None:
    position = candidate.position
    numbers = Layout(position.grid, candidate.mines or frozenset()).numbers()
    for cell in position.cells(NUMBERS):
        if int(position.symbols[cell]) != numbers[cell]:
            return f"{position.grid.name(cell)} shows {position.symbols[cell]}, but touches {numbers[cell]} mines"
    return None


def _doubt(candidate: _Candidate) -> int:
    """Two symbols for 0 are strange. So, less, is a supposed 0 beside a closed cell: it would have cascaded."""
    zeros = [symbol for symbol, meaning in candidate.meanings.items() if meaning == "0"]
    position = candidate.position
    numbered = not set(position.symbols).isdisjoint(NUMBERS[1:])
    doubt = candidate.dialect.doubt * (1 if numbered else 2 * _TOO_DOUBTFUL) + 2 * max(len(zeros) - 1, 0)
    if zeros not in ([], ["0"]):
        symbols, neighbours = position.symbols, position.grid.neighbours
        if any(symbols[near] in "?F" for cell in position.cells("0") for near in neighbours[cell]):
            doubt += 1 if numbered and BLANK not in zeros else _TOO_DOUBTFUL
    return doubt


def _choose(candidates: list[_Candidate], options: Options) -> _Candidate:
    # A grid with nothing closed is a rival to one with closed cells only if it is a true whole board.
    open_ended = [c for c in candidates if "?" in c.position.symbols or (c.mines and not _wrong_number(c))]
    distinct: dict[str, _Candidate] = {}
    for candidate in sorted(open_ended or candidates, key=lambda candidate: candidate.dialect.doubt):
        # Readings that differ only in how far they trust a mark are no rivals: the first is taken.
        kinds = ("?" if symbol == "*" else meaning.replace("F", "?") for symbol, meaning in candidate.meanings.items())
        distinct.setdefault("".join(kinds), candidate)
    doubts = [(_doubt(candidate), candidate) for candidate in distinct.values()]
    least = min(doubt for doubt, _ in doubts)
    rivals = [candidate for doubt, candidate in doubts if doubt == least]
    if least >= _TOO_DOUBTFUL and options.closed is None and options.format is None:
        unsettled = " and ".join(_shown(symbol) for symbol in rivals[0].meanings if not symbol.isdigit())
        raise InputError(f"nothing settles what {unsettled} mean: write 0 for an open 0, or add --closed SYMBOL")
    if len(rivals) == 1:
        return rivals[0]
    legal = [candidate for candidate in rivals if options.legal(candidate.position)]
    if len(legal) == 1:
        return legal[0]
    one, other = (legal or rivals)[:2]
    symbol = next(symbol for symbol, meaning in one.meanings.items() if meaning != other.meanings[symbol])
    raise InputError(
        f"{_shown(symbol)} could be {_MEANING[one.meanings[symbol]]} or {_MEANING[other.meanings[symbol]]}, and "
        f"{'both readings are' if legal else 'neither reading is'} legal: add {_flag(one)} or {_flag(other)}"
    )


def _flag(candidate: _Candidate) -> str:
    closed = [s for s, meaning in candidate.meanings.items() if meaning == "?" and len(s) == 1]
    return f"--closed {quoted(closed[0])}" if closed else f"--from {candidate.dialect.name or 'text'}"


def _shown(symbol: str) -> str:
    return "an empty cell" if symbol == BLANK else quoted(symbol)


def _said(chosen: _Candidate) -> list[str]:
    foreign = [f"{_shown(s)} as {_MEANING[m]}" for s, m in chosen.meanings.items() if s != m.lower()]
    return [f"read {', '.join(foreign)}"] if foreign else []
