"""Taking the one reading that is left, or asking, with a flag that is known to settle it."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from sapper.engine.errors import InputError, quoted
from sapper.engine.formats.reading import Options, Question, Reading
from sapper.engine.formats.text.candidates import MEANING_NAMES, Candidate
from sapper.engine.formats.text.census import RARE
from sapper.engine.formats.text.heading import Heading
from sapper.engine.formats.text.meanings import not_a_cell, shown
from sapper.engine.position import CLOSED

MOST_OFFERED = 3
"""Readings that a question lists."""

Judge = Callable[[Options], list[Candidate]]
"""Gives the rival readings of the same text under other options."""


def settle(judge: Judge, heading: Heading, options: Options) -> tuple[Candidate, Reading]:
    rivals = judge(options)
    if _is_settled(rivals, options):
        return rivals[0], rivals[0].reading(heading)
    rivals = rivals[:MOST_OFFERED]
    question = Question(_cause(rivals), [rival.reading(heading) for rival in rivals])
    if options.pick and (picked := options.pick(question)):
        return rivals[question.readings.index(picked)], picked
    flags = [_flag(rival, number, judge, options) for number, rival in enumerate(rivals, 1)]
    if len(rivals) == 1:
        taken = f"one board of {rivals[0].board.grid}" if rivals[0].caveat else _described(rivals[0], [])
        raise InputError(f"{question.cause}; to take it as {taken}, add {flags[0]}")
    offers = [f"{flag} ({_described(rival, rivals)})" for flag, rival in zip(flags, rivals)]
    other_size = ", or its true size" if any(rival.caveat for rival in rivals) else ""
    raise InputError(f"{question.cause}: add {' or '.join(offers)}{other_size}")


def _is_settled(rivals: list[Candidate], options: Options) -> bool:
    if len(rivals) != 1 or rivals[0].caveat:
        return False
    is_told = options.format is not None or (options.closed is not None and CLOSED in rivals[0].meanings.values())
    return is_told or not rivals[0].is_too_doubtful


def _cause(rivals: list[Candidate]) -> str:
    best = rivals[0]
    if best.is_too_doubtful:
        return _unsettled_symbols(best)
    if caveats := [rival.caveat for rival in rivals if rival.caveat]:
        return caveats[0]
    other = rivals[1]
    legal = "both readings are legal"
    if best.illegality or other.illegality:
        legal = "neither reading is legal" if best.illegality and other.illegality else "the plainer is impossible"
    for symbol, meaning in best.meanings.items():
        if (rival_meaning := other.meanings.get(symbol, meaning)) != meaning:
            return f"{shown(symbol)} could be {MEANING_NAMES[meaning]} or {MEANING_NAMES[rival_meaning]}, and {legal}"
    lines = [{line.number for line in rival.census.table.lines} for rival in (best, other)]
    if disputed := lines[0] ^ lines[1]:
        return f"line {min(disputed)} may or may not be a row, and {legal}"
    if best.board.grid == other.board.grid and best.census.table.total != other.census.table.total:
        return "the number above the rows could be their count or the mine total"
    return f"it is not clear where the board's edges are, from line {min(lines[0])} on, and {legal}"


def _unsettled_symbols(best: Candidate) -> str:
    census = best.census
    foreign = [symbol for symbol, meaning in best.meanings.items() if symbol.upper() != meaning] or census.symbols
    rarest = min(foreign, key=census.counts.__getitem__)
    if census.has_clues and census.counts[rarest] < RARE:
        return str(not_a_cell(census, rarest))
    return f"nothing settles what {' and '.join(map(shown, foreign))} mean{'s' * (len(foreign) == 1)}"


def _described(candidate: Candidate, rivals: list[Candidate]) -> str:
    """What sets this reading apart from its rivals."""
    table = candidate.census.table
    parts = [
        f"{shown(symbol)} {MEANING_NAMES[meaning]}"
        for symbol, meaning in candidate.meanings.items()
        if (not rivals and symbol != meaning) or any(rival.meanings.get(symbol, meaning) != meaning for rival in rivals)
    ]
    parts += [note for note in table.notes if not all(note in rival.census.table.notes for rival in rivals)]
    is_sized_apart = any(rival.board.grid != candidate.board.grid for rival in rivals)
    return ", ".join([f"one board of {candidate.board.grid}"] * (is_sized_apart or not parts) + parts)


def _flag(rival: Candidate, number: int, judge: Judge, options: Options) -> str:
    """The plainest flag that leaves just this reading. Each is tried before it is offered."""
    for flag, changed in _flags(rival, options):
        try:
            left = judge(changed)
        except InputError:
            continue
        if _is_settled(left, changed) and left[0].board == rival.board:
            return flag
    return f"--reading {number}"


def _flags(rival: Candidate, options: Options) -> Iterator[tuple[str, Options]]:
    closed = [symbol for symbol, meaning in rival.meanings.items() if meaning == CLOSED]
    if options.closed is None:
        for symbol in sorted(closed, key=lambda symbol: symbol == CLOSED):
            yield f"--closed {quoted(symbol)}", options._replace(closed=symbol)
    if options.size is None:
        yield f"--size {rival.board.grid}", options._replace(size=rival.board.grid)
