"""Taking the one candidate that is left, or asking. A question names flags that are known to settle it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from sapper.engine.errors import InputError, at_line
from sapper.engine.formats.legality import counts_fit
from sapper.engine.formats.reading import Options, Question, Reading
from sapper.engine.formats.symbols import CLUES, MEANING_NAMES, ZERO, shown, usual_meanings
from sapper.engine.formats.text.habits import is_legal
from sapper.engine.formats.text.meanings import Interpretation, is_named_closed, not_a_cell
from sapper.engine.position import CLOSED

MOST_OFFERED = 3
"""A question lists at most this many readings."""
RARE = 3
"""A symbol that stands fewer times than this may be a slip of the finger."""

Reader = Callable[[Options], list[Interpretation]]
"""A function that reads the same text under some options, and returns the candidates that are left."""


def settle(read: Reader, options: Options) -> tuple[Interpretation, Reading]:
    """Return the one candidate that is left, or that the user picks, with its reading. Otherwise raise the question."""
    rivals = read(options)
    if len(rivals) == 1 and not is_legal(rivals[0], options):
        rivals += _with_0_as_closed(rivals[0], read, options)
    if _is_settled(rivals, options):
        return rivals[0], rivals[0].reading()
    rivals = rivals[:MOST_OFFERED]
    doubt = _doubt(rivals, options)
    question = Question(str(doubt), [rival.reading() for rival in rivals])
    if options.reading is not None and not 1 <= options.reading <= len(rivals):
        raise InputError(f"{options.spelled('reading', options.reading)}: there are only {len(rivals)} to pick from")
    if number := options.reading or (options.ask and options.ask(question)):
        return rivals[number - 1], question.readings[number - 1]._replace(was_picked=True)
    flags = [_flag_for(rival, number, read, options) for number, rival in enumerate(rivals, 1)]
    if len(rivals) == 1:
        raise InputError(f"{doubt.cause}; to take it as {_described(rivals[0], [])}, add {flags[0]}", doubt.place)
    offers = [f"{flag} ({_described(rival, rivals)})" for flag, rival in zip(flags, rivals)]
    other_size = ", or its true size" if any(map(_unproved_size, rivals)) else ""
    raise InputError(f"{doubt.cause}: add {' or '.join(offers)}{other_size}", doubt.place)


def _with_0_as_closed(impossible: Interpretation, read: Reader, options: Options) -> list[Interpretation]:
    # Some programs print 0 for a closed cell. That is offered only in place of an impossible position.
    others = impossible.meanings.keys() - {ZERO}
    could_be_zero = not others or any(ZERO in usual_meanings(symbol) for symbol in others)
    is_told = impossible.is_told or options.closed is not None or CLOSED in impossible.heading.legend.values()
    if ZERO not in impossible.meanings or is_told or not could_be_zero:
        return []
    try:
        return [each for each in read(options._replace(closed=ZERO)) if is_legal(each, options)]
    except InputError:
        return []


def _is_settled(rivals: list[Interpretation], options: Options) -> bool:
    return len(rivals) == 1 and not _unproved_size(rivals[0]) and not _unproved_symbols(rivals[0], options)


def _unproved_size(candidate: Interpretation) -> InputError | None:
    """Say why the size must be confirmed even with no rival, if it must."""
    table, block = candidate.table, candidate.table.block
    if table.question or candidate.layout or table.size.width:
        return InputError(table.question) if table.question else None
    rows, line = table.rows, block.lines[0].number
    edges = ["".join(rows[end][:6]) for end in (0, -1)] + ["".join(row[end] for row in rows[:6]) for end in (0, -1)]
    has_space_around = block.above or block.below or block.texts[0].startswith(" ")
    if any(re.match(".?0?1234|.?0123$", edge) for edge in edges):
        doubt = at_line(line, "the numbers along the edge look like labels, but do not fit the rows")
    elif len(rows[0]) == 2 and "".join(candidate.cells).isdigit() and not candidate.is_told:
        doubt = at_line(line, "this looks like a list of coordinates, and sapper reads only grids")
    elif has_space_around and not candidate.symbols_for(CLOSED):
        doubt = InputError("no cell is closed, so blank ones may have been trimmed away")
    else:
        return None
    return None if counts_fit(candidate.position) else doubt


def _unproved_symbols(candidate: Interpretation, options: Options) -> InputError | None:
    """Say why the meanings must be confirmed even with no rival, if they must."""
    is_named = options.closed is not None and CLOSED in candidate.meanings.values()
    if (
        options.closed is not None
        and not candidate.layout
        and not any(is_named_closed(each, options) for each in candidate.counts)
    ):
        option = options.spelled("closed", options.closed)
        return InputError(f"{option} was given, but no cell is {shown(options.closed)}")
    if candidate.layout or candidate.is_told or is_named or options.format:
        return None
    counts = candidate.counts
    symbols = [each for each in candidate.meanings if each != ZERO and each not in candidate.heading.legend]
    is_among_codes = all(symbol.lstrip("-").isdigit() or len(symbol) > 2 for symbol in candidate.meanings)
    for symbol in sorted(symbols, key=counts.__getitem__):
        is_like_a_digit = (symbol == "9" and not is_among_codes) or (symbol in "oO" and CLOSED in counts)
        if counts[symbol] < RARE and (is_like_a_digit or not usual_meanings(symbol)):
            return not_a_cell(candidate.table, symbol)
    # To take an unknown symbol as closed claims nothing about its cells.
    unproved = [symbol for symbol in symbols if not usual_meanings(symbol) and candidate.meanings[symbol] != CLOSED]
    # A 0 beside a closed cell proves that cell safe all by itself, and a game would have opened it.
    zeros = [symbol for symbol in symbols if candidate.meanings[symbol] == ZERO]
    if any(candidate.touches(cell, CLOSED) for cell in candidate.cells_with(zeros)) and is_legal(candidate, options):
        unproved += zeros
    if CLUES.isdisjoint(counts):  # with no number, the game has nothing to judge by
        unproved += [symbol for symbol in symbols if not usual_meanings(symbol) and symbol not in unproved]
    mean = "means" if len(unproved) == 1 else "mean"
    return InputError(f"nothing settles what {' and '.join(map(shown, unproved))} {mean}") if unproved else None


def _doubt(rivals: list[Interpretation], options: Options) -> InputError:
    best, fault = rivals[0], rivals[0].table.fault
    symbols = _unproved_symbols(best, options)
    doubts = [symbols if len(rivals) == 1 or (symbols and symbols.place) else None, *map(_unproved_size, rivals)]
    if doubt := next(filter(None, doubts), None):
        return InputError(f"{fault.cause}; or {doubt}", fault.place) if fault else doubt
    return InputError(_difference(best, rivals[1], options))


def _difference(best: Interpretation, other: Interpretation, options: Options) -> str:
    legal = ("neither reading is legal", "the likelier reading is impossible", "both readings are legal")[
        is_legal(best, options) + is_legal(other, options)
    ]
    for symbol, meaning in best.meanings.items():
        if (rival_meaning := other.meanings.get(symbol, meaning)) != meaning:
            return f"{shown(symbol)} could be {MEANING_NAMES[meaning]} or {MEANING_NAMES[rival_meaning]}, and {legal}"
    lines = [{line.number for line in rival.table.block.lines} for rival in (best, other)]
    if disputed := lines[0] ^ lines[1]:
        return f"line {min(disputed)} may or may not be a row, and {legal}"
    if best.board.grid == other.board.grid and best.table.size.total != other.table.size.total:
        return "the number above the rows could be their count or the mine total"
    return f"it is not clear where the board's edges are, from line {min(lines[0])} on, and {legal}"


def _described(candidate: Interpretation, rivals: list[Interpretation]) -> str:
    """Say what sets this candidate apart from its rivals."""
    parts = [
        f"{shown(symbol)} {MEANING_NAMES[meaning]}"
        for symbol, meaning in candidate.meanings.items()
        if (not rivals and symbol != meaning) or any(rival.meanings.get(symbol, meaning) != meaning for rival in rivals)
    ]
    notes = [(each.table.block.guess, each.table.size.note) for each in (candidate, *rivals)]
    parts += [note for note in notes[0] if note and not all(note in others for others in notes)]
    is_sized_apart = _unproved_size(candidate) or any(rival.board.grid != candidate.board.grid for rival in rivals)
    return ", ".join(([f"one board of {candidate.board.grid}"] if is_sized_apart or not parts else []) + parts)


def _flag_for(rival: Interpretation, number: int, read: Reader, options: Options) -> str:
    """Return the plainest flag that leaves just this candidate. Each is tried before it is offered."""
    for flag, changed in _flags(rival, options):
        try:
            left = read(changed)
        except InputError:
            continue
        if _is_settled(left, changed) and left[0].board == rival.board:
            return flag
    return options.spelled("reading", number)


def _flags(rival: Interpretation, options: Options) -> Iterator[tuple[str, Options]]:
    if options.closed is None:
        for symbol in sorted(rival.symbols_for(CLOSED), key=lambda symbol: symbol == CLOSED):
            yield options.spelled("closed", symbol), options._replace(closed=symbol)
    if options.size is None:
        yield options.spelled("size", str(rival.board.grid)), options._replace(size=rival.board.grid)
